"""All the rows of a grid, or all its columns, side by side in one large integer.

Each line has a lane of bits. From the top: an empty border, the line's cells, another border, and
a bit that parts it from the next lane. The first line's lane is the highest. The lanes are the
lower half of the integer, and their mirror image is the upper, so a cell has a bit in each half.
Cells are numbered line after line.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress, product

REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))

_BETWEEN_LINES = b"\0\0\0"  # a border, a parting bit and a border
_FIRST_CELL = 2  # the lowest bit of a lane that holds a cell
_AS_DIGITS = bytes.maketrans(b"\0\1", b"01")
_AS_FLAGS = bytes.maketrans(b"01", b"\0\1")
_from_bytes = int.from_bytes  # looked up once, as passes call it so often


class Lanes:
    def __init__(self, count: int, length: int) -> None:
        self.length = length
        self.width = width = length + len(_BETWEEN_LINES)
        width_across = count + len(_BETWEEN_LINES)
        # Rows and columns take the same number of bytes, so that they share a mirror.
        half = max(count * width, length * width_across) + 2
        self.bytes = (2 * half + 7) // 8
        self.lower_half = (1 << count * width) - 1
        self.cells = self.pack([b"\1" * length] * count)
        self.edge = self.outline(self.cells)

        # Carries run upwards, so in each half a lane starts at its lower border.
        lower = int("10".zfill(width) * count, 2)
        upper = lower << length + 1
        self.starts, self.ends = lower | self.mirrored(upper), upper | self.mirrored(lower)
        self.partings = self.starts >> 1

        self._padded_digits = f"0{width_across * width - 1}b"
        self._few = 6 + count * length // 48  # cells that are quicker to transpose one by one
        self._cell_at_digit = [
            line * length + place for line in range(count) for place in range(-1, width - 1)
        ]
        self._bit_of_cell: list[int] = []
        self._crossings = [(0, 0)] * (count * width)  # a bit and its transpose, by its bit length
        for lane, place in product(reversed(range(count)), reversed(range(length))):
            bit = 1 << lane * width + place + _FIRST_CELL
            across = place * width_across + lane + _FIRST_CELL
            self._bit_of_cell.append(bit)
            self._crossings[bit.bit_length()] = bit, 1 << across | 1 << 8 * self.bytes - 1 - across

    def mirrored(self, bits: int) -> int:
        return _from_bytes(bits.to_bytes(self.bytes, "little").translate(REVERSED_BITS))

    def pack(self, lines: Iterable[bytes]) -> int:
        """Lines of 0s and 1s, as lanes."""
        bits = int(_BETWEEN_LINES.join(lines).translate(_AS_DIGITS), 2) << _FIRST_CELL
        return bits | self.mirrored(bits)

    def bits_of(self, cells: Iterable[int]) -> int:
        bits = sum(map(self._bit_of_cell.__getitem__, cells))
        return bits | self.mirrored(bits)

    def cells_of(self, bits: int) -> list[int]:
        digits = f"{bits & self.lower_half:b}"
        flags = digits.rstrip("0").encode().translate(_AS_FLAGS)
        return list(compress(self._cell_at_digit[-len(digits) :], flags))

    def outline(self, bits: int) -> int:
        """Those of the cells that have a side on which the next cell isn't one of them."""
        return bits ^ bits & bits << 1 & bits >> 1 & bits << self.width & bits >> self.width

    def in_neither_half(self, cells: int, bits: int) -> int:
        """Those of the cells that have no bit here, in either half."""
        mirrored = _from_bytes(bits.to_bytes(self.bytes, "little").translate(REVERSED_BITS))
        return cells ^ cells & (bits | mirrored)

    def transposed(self, bits: int) -> int:
        """The same cells, in the lanes of the other direction.

        If there are many, one slice reads across the lanes again and again. Empty lanes give the
        bits between the new lines, and as the digits are one short of whole lanes, each round
        starts a cell further on.
        """
        bits &= self.lower_half
        if bits.bit_count() > self._few:
            digits = format(bits << self.width, self._padded_digits)
            across = int((digits * self.length)[:: self.width], 2) << 1
            return across | self.mirrored(across)
        crossings, across = self._crossings, 0
        while bits:
            bit, crossing = crossings[bits.bit_length()]
            bits ^= bit
            across |= crossing
        return across


@lru_cache(maxsize=16)
def lanes_for(count: int, length: int) -> Lanes:
    return Lanes(count, length)
