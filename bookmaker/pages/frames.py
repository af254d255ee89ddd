"""One cell size and one frame for a chapter's like puzzles, so that their pages match."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_high
from typing import NamedTuple

from bookmaker.book.entry import Entry
from bookmaker.pages.sizing import Sizer
from bookmaker.pages.tiling import Shape

_OUTLIER = 0.85  # of the median cell: a puzzle that needs less doesn't set the size of the rest
_UNEVENNESS = 1.35  # the most by which the rest are then larger
_SLACK = 1.5  # cells: with no more room than this beside it, a frame takes its slot's width


@dataclass(frozen=True, eq=False)
class Berth:
    """The room that the tiling has given a puzzle."""

    entry: Entry
    shape: Shape
    width: float
    height: float
    is_lone: bool  # on its page
    lowered: float  # by a heading


class Frame(NamedTuple):
    """Short clues get longer lanes to fill it, which puts every grid in the same place."""

    cell: float
    width: float
    height: float


def _largest_cell(sizer: Sizer, berth: Berth) -> float:
    entry, width, height = berth.entry, berth.width, berth.height
    cell = min(berth.shape.most, sizer.extent(entry).cell_for(width, height))
    return max(cell, sizer.lone_cell(entry, width, height)) if berth.is_lone else cell


class Framer:
    """Frames the puzzles of one kind and size, in a chapter or in sections that run on."""

    def __init__(self, sizer: Sizer, berths: Sequence[Berth], is_chapter: bool) -> None:
        self._sizer = sizer
        if sizer.keeps_to_a_page:
            self._close_up(berths)
        self.cells = {berth: _largest_cell(sizer, berth) for berth in berths}
        # A leaflet has few pages, and fills one that a puzzle has to itself.
        apart = [berth for berth in berths if berth.is_lone and not is_chapter]
        others = [berth for berth in berths if is_chapter or not berth.is_lone]
        self._usual: dict[Berth, Frame] = {}
        for group in filter(None, (apart, others)):
            self._usual |= dict.fromkeys(group, self._usual_frame(group))

    def _usual_frame(self, berths: Sequence[Berth]) -> Frame:
        middle = median_high(self.cells[berth] for berth in berths)
        least = max(map(self._least, berths))
        bar = min(middle, max(_OUTLIER * middle, least))
        usual = [berth for berth in berths if self.cells[berth] >= bar]
        most = max(least, _UNEVENNESS * min(self.cells.values()))
        return self._frame(usual, min(most, *(self.cells[berth] for berth in usual)))

    def _least(self, berth: Berth) -> float:
        """No puzzle is made smaller than this to match another."""
        tightest = self._sizer.extent(berth.entry).tightest_cell
        return tightest if self._sizer.keeps_to_a_page else max(tightest, berth.shape.least)

    def _close_up(self, berths: Sequence[Berth]) -> None:
        """They have one spacing of clues: if any must be set close, all are."""
        if any(self._sizer.is_set_close(berth.entry) for berth in berths):
            for berth in berths:
                self._sizer.set_close(berth.entry)

    def _frame(self, berths: Sequence[Berth], cell: float) -> Frame:
        widths, heights = zip(*(self._sizer.size(berth.entry, cell) for berth in berths))
        drops = [berth.lowered if berth.is_lone else 0 for berth in berths]
        return Frame(cell, max(widths), max(map(sum, zip(heights, drops))))

    def frame(self, berth: Berth, in_view: Sequence[Berth]) -> Frame:
        """`in_view` are on its page and the facing one. An outlier among them sets their size."""
        frame, alike = self._usual[berth], [own for own in in_view if own in self.cells]
        if (smallest := min(self.cells[own] for own in alike)) < frame.cell:
            least = min(self._least(berth), self.cells[berth])
            frame = self._frame(alike, max(smallest, least))
        cell, width, height = frame
        if berth.width - width < _SLACK * cell:
            width = berth.width
        if berth.is_lone:  # under a heading its lanes are shorter, and its grid stays put
            height -= berth.lowered
        return Frame(cell, width, min(height, berth.height))
