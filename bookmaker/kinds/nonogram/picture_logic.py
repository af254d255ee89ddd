"""Line logic on a picture that is known, with all the lines of a pass at once.

Each pass settles the same cells as the engine's rules in `line.py`, several times as fast. The
generators need that, because they solve a picture again after every change to it.

A line's *pattern* is the line with each gap closed up to one cell, and its *slack* is the number
of cells that this saves. Every placement of its clue is that pattern, shifted by an offset which
starts at 0, grows only in gaps, and ends at the slack. So there is one step for each offset, in
which an addition carries the placements along as far as they fit the settled cells.

Carries run only one way, so the same steps work backwards on a mirror image of the lanes. What is
reached from both ends belongs to a whole placement. A cell stays open if any placement differs
there from the picture.
"""

from collections.abc import Iterable, Sequence
from itertools import compress

from bookmaker.core.grid import Size
from bookmaker.kinds.nonogram.lanes import lanes_for, pack

_AS_DIGITS = bytes.maketrans(b"\0\1", b"01")
_AS_FLAGS = bytes.maketrans(b"01", b"\0\1")


class PictureLogic:
    def __init__(self, size: Size, cells: bytes | bytearray) -> None:
        self._size = size
        digits = cells.translate(_AS_DIGITS).decode()
        self._rows = _Pass(self._in_rows(digits))
        self._columns = _Pass([digits[column :: size.width] for column in range(size.width)])

    def solve(self, most_passes: int) -> tuple[list[int], list[int]]:
        """From blank, rows first: the cells left open, and the number settled after each pass."""
        return self._run(self._rows.lanes.cells, most_passes)

    def resume(self, undecided: Iterable[int]) -> list[int]:
        """The cells that line logic leaves open, once all but these are given."""
        flags = bytearray(self._size.cells)
        for cell in undecided:
            flags[cell] = 1
        open_cells = pack(self._in_rows(flags.translate(_AS_DIGITS).decode()))
        return self._run(open_cells, most_passes=len(flags) + 2)[0]

    def _run(self, open_cells: int, most_passes: int) -> tuple[list[int], list[int]]:
        total = self._size.cells
        settled: list[int] = []
        this, other = self._rows, self._columns
        while len(settled) < most_passes:
            narrowed = this.narrow(open_cells)
            settled.append(total - narrowed.bit_count())
            if not narrowed:
                return [], settled
            if narrowed == open_cells and len(settled) > 1:
                break
            open_cells = this.lanes.transposed(narrowed)
            this, other = other, this
        if this is self._columns:
            open_cells = this.lanes.transposed(open_cells)
        flags = self._rows.lanes.unpack(open_cells).encode().translate(_AS_FLAGS)
        return list(compress(range(total), flags)), settled

    def _in_rows(self, digits: str) -> list[str]:
        width = self._size.width
        return [digits[start : start + width] for start in range(0, len(digits), width)]


class _Pass:
    """A pass over all the rows, or over all the columns."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.lanes = lanes = lanes_for(len(lines), len(lines[0]))
        picture = pack(lines)
        picture |= lanes.mirrored(picture)
        runs, ends, slack = _patterns(lines, lanes.width)
        # The mirror image starts at the greatest offset, and counts down.
        runs |= lanes.mirrored(runs) >> slack
        ends = lanes.mirrored(ends) >> slack
        inside, last_borders = lanes.all_but_stops, lanes.mirrored_last_borders

        # For each step: where the shifted patterns match the picture, their gaps, and the
        # borders from which placements set out.
        self._steps: list[tuple[int, int, int]] = []
        starts = lanes.first_borders | (ends & last_borders)
        for _ in range(slack + 1):
            gaps = (runs & inside) ^ inside
            self._steps.append((gaps ^ picture, gaps, starts))
            runs <<= 1
            ends <<= 1
            starts = ends & last_borders
        # A step and the mirror image of its opposite have the same offsets, so half will do.
        half = self._steps[: slack // 2 + 1]
        self._mismatches = [(matches ^ inside) << 1 for matches, _, _ in half]

    def narrow(self, open_cells: int) -> int:
        """The cells that are still open after the pass."""
        open_cells |= self.lanes.mirrored(open_cells)
        carries, by_step = 0, []  # a carry comes out of each cell that placements reach
        for matches, gaps, starts in self._steps:
            fits = matches | open_cells
            seeds = ((carries & gaps) | starts) & fits
            carries = (fits + seeds) ^ fits ^ seeds
            by_step.append(carries)
        mirrored, in_doubt = self.lanes.mirrored_carries, 0
        for mismatches, one, opposite in zip(self._mismatches, by_step, reversed(by_step)):
            in_doubt |= mismatches & one & mirrored(opposite)
        return (in_doubt | mirrored(in_doubt)) >> 1 & self.lanes.cells


def _patterns(lines: Iterable[str], width: int) -> tuple[int, int, int]:
    """As lanes, the runs of the lines' patterns and their last cells. Then the greatest slack."""
    text = "|0" + "0 |0".join(lines) + "0"  # with borders, and a mark above each pattern
    while "00" in text:
        text = text.replace("00", "0")
    patterns = text.split()
    text = "".join([pattern.zfill(width) for pattern in patterns])
    runs = int(text.replace("|", "0"), 2)
    marks = int(text.replace("|", "1"), 2) ^ runs
    return runs, marks >> 1, width - min(map(len, patterns))
