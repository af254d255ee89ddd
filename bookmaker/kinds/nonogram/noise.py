"""The shapes that an abstract nonogram starts from: the low ground of smoothed noise."""

from bisect import bisect_left

from bookmaker.core.grid import Size
from bookmaker.core.rng import Rng


def low_ground(size: Size, smoothing: int, count: int, rng: Rng) -> bytearray:
    """A picture with the `count` lowest cells filled. Of equal heights, the first is the lower.

    The top byte of a height decides nearly every cell, so only the ties at the cut are sorted.
    """
    heights, depth = _heights(size, smoothing, rng)
    tops = heights[depth - 1 :: depth]

    def under(top: int) -> bytes:
        return tops.translate(b"\1" * top + b"\0" * (256 - top))

    cut = bisect_left(range(256), count, key=lambda top: under(top + 1).count(1))
    cells, ties, cell = bytearray(under(cut)), [], -1
    while (cell := tops.find(cut, cell + 1)) >= 0:
        ties.append((heights[depth * cell : depth * (cell + 1)][::-1], cell))
    for _, cell in sorted(ties)[: count - cells.count(1)]:
        cells[cell] = 1
    return cells


def _heights(size: Size, smoothing: int, rng: Rng) -> tuple[bytes, int]:
    """The cells' heights, each in so many bytes with the lowest first, and that number.

    They start as random bytes, and each round sums them over 2x2, all in one integer.
    """
    bits = 8 + 2 * smoothing
    depth = (bits + 7) // 8
    stride = size.width + smoothing
    lanes = stride * (size.height + smoothing)
    packed = bytearray(depth * lanes)
    packed[::depth] = rng.bytes(lanes)
    field = int.from_bytes(packed, "little")
    for _ in range(smoothing):
        field += field >> 8 * depth
        field += field >> 8 * depth * stride
    # Shifted so that a height fills its top byte.
    heights = (field << 8 * depth - bits).to_bytes(depth * lanes, "little")
    starts = range(0, depth * stride * size.height, depth * stride)
    return b"".join([heights[start : start + depth * size.width] for start in starts]), depth
