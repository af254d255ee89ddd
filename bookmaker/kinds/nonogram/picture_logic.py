"""Line logic on a picture that is known, with all the lines of a pass at once.

Each pass settles the same cells as the engine's rules in `line.py`, several times as fast. The
generators need that, because they solve a picture again after every change to it.
"""

import sys
from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import itemgetter

from bookmaker.core.grid import Size
from bookmaker.kinds.nonogram.picture_pass import Pass
from bookmaker.kinds.runs.passes import lines

Cells = tuple[int, int]  # one set of cells, in the lanes of the rows and in those of the columns


@lru_cache(maxsize=16)
def _line_cutter(size: Size) -> Callable[[bytes], tuple[bytes, ...]]:
    return itemgetter(*(slice(line.start, line.stop, line.step) for line in lines(size)))


class PictureLogic:
    def __init__(self, size: Size, cells: bytes | bytearray) -> None:
        self._size = size
        every_line = _line_cutter(size)(bytes(cells))
        self.rows = Pass(every_line[: size.height])
        self.columns = Pass(every_line[size.height :])

    def solve(self, most_passes: int) -> tuple[list[int], list[int]]:
        """From blank, rows first: the cells left open, and the number settled after each pass."""
        blank = self.rows.lanes.cells, self.columns.lanes.cells
        (open_cells, _), left = self.propagate(blank, blank, most_passes)
        total = self._size.cells
        return self.rows.lanes.cells_of(open_cells), [total - one.bit_count() // 2 for one in left]

    def resume(self, undecided: Iterable[int]) -> list[int]:
        """The cells that line logic leaves open, once all but these are given."""
        lanes = self.rows.lanes
        stalled = self.both_ways(lanes.bits_of(undecided))
        (open_cells, _), _ = self.propagate(stalled, stalled)
        return lanes.cells_of(open_cells)

    def both_ways(self, in_rows: int) -> Cells:
        return in_rows, self.rows.lanes.transposed(in_rows)

    def propagate(
        self, open_cells: Cells, news: Cells, most_passes: int = sys.maxsize
    ) -> tuple[Cells, list[int]]:
        """Passes, rows first, starting with the lines through `news`.

        Gives the cells that are open at the end, and those that were after each pass.
        """
        this, other = self.rows, self.columns
        here, there = open_cells
        left: list[int] = []
        changed, waiting = news  # for this pass and for the next
        while changed and len(left) < most_passes:
            settled = this.narrow(here, changed)
            here ^= settled
            left.append(here)
            if not here:
                return (0, 0), left
            crossing = settled and this.lanes.transposed(settled)
            changed, waiting = crossing | waiting, 0
            here, there = there ^ crossing, here
            this, other = other, this
        return (here, there) if this is self.rows else (there, here), left
