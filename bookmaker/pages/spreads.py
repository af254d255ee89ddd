"""Cutting a grid that is too large for one page into parts, for facing pages."""

from itertools import product
from typing import NamedTuple

from bookmaker.core.grid import Size
from bookmaker.kinds.figure import COUNTING_STEP, Extent, Window

_WORTH_CHANGING = 1.1  # by how much larger cells a less natural cut must be repaid


class Spread(NamedTuple):
    windows: list[Window]  # in reading order, a page each
    cell: float


def spread_for(extent: Extent, width: float, height: float, in_half: bool = False) -> Spread | None:
    """Two pages if the type can be read on them, or else four. None if not even those do."""
    size = Size(extent.cells_across, extent.cells_down)
    rows, columns = Window.whole(size)
    side_by_side = [([rows], cut) for cut in _halves(size.width)]
    if in_half:
        side_by_side = side_by_side[-1:]
    upper_and_lower = [(cut, [columns]) for cut in _halves(size.height)]
    quarters = list(product(_halves(size.height), _halves(size.width)))
    for cuts in (side_by_side + upper_and_lower, quarters):
        best: Spread | None = None
        for down, across in cuts:
            windows = [Window(*own) for own in product(down, across)]
            cell = min(extent.through(window).cell_for(width, height) for window in windows)
            if cell >= (best.cell * _WORTH_CHANGING if best else extent.tightest_cell):
                best = Spread(windows, cell)
        if best:
            return best
    return None


def _halves(length: int) -> list[list[range]]:
    """At the bold line nearest the middle, and at the middle itself."""
    middle = (length + 1) // 2
    cuts = dict.fromkeys((round(middle / COUNTING_STEP) * COUNTING_STEP, middle))
    return [[range(cut), range(cut, length)] for cut in cuts if 0 < cut < length]
