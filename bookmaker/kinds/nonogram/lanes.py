"""All the rows of a grid, or all its columns, side by side in one large integer.

Each line has a lane of bits. From the top: a stop that is never set, so that a carry ends there,
an empty border, the line's cells, and another border. The first line's lane is the highest. The
lanes are the lower half of the integer, and their mirror image is the upper.
"""

from collections.abc import Iterable
from functools import lru_cache
from operator import itemgetter

_BETWEEN_LINES = "000"  # a border, a stop and a border
_REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
_from_bytes = int.from_bytes  # looking it up each time would cost a twentieth of a pass


def pack(lines: Iterable[str]) -> int:
    """Lines of 0s and 1s, as lanes."""
    return int(_BETWEEN_LINES.join(lines), 2) << 1


class Lanes:
    def __init__(self, count: int, length: int) -> None:
        self.width = width = length + len(_BETWEEN_LINES)
        self._length = length
        self._digits = f"0{count * width}b"
        self._padded_digits = f"0{(count + len(_BETWEEN_LINES)) * width - 1}b"
        starts = range(2, count * width, width)
        self._along = itemgetter(*(slice(start, start + length) for start in starts))
        # A spare lane between the halves takes what is shifted out of either.
        self._bytes = ((2 * count + 1) * width + 7) // 8

        self.cells = pack(["1" * length] * count)
        self.first_borders = int("1".zfill(width) * count, 2)
        last_borders = self.first_borders << length + 1
        self.mirrored_last_borders = self.mirrored(last_borders)
        inside = self.cells | self.first_borders | last_borders
        self.all_but_stops = inside | self.mirrored(inside)

    def mirrored_carries(self, bits: int) -> int:
        """The mirror image of bits that each stand one above their cell, as carries do."""
        return _from_bytes(bits.to_bytes(self._bytes, "little").translate(_REVERSED_BITS), "big")

    def mirrored(self, bits: int) -> int:
        return self.mirrored_carries(bits) >> 2

    def unpack(self, bits: int) -> str:
        """The cells of every line, as 0s and 1s."""
        return "".join(self._along(format(bits, self._digits)))

    def transposed(self, bits: int) -> int:
        """The same cells, in the lanes of the other direction.

        One slice reads across the lanes again and again. Empty lanes give the new borders and
        stops, and as the digits are one short of whole lanes, each round starts a cell further on.
        """
        digits = format(bits << self.width + 1, self._padded_digits)
        return int((digits * self._length)[:: self.width], 2)


@lru_cache(maxsize=32)
def lanes_for(count: int, length: int) -> Lanes:
    return Lanes(count, length)
