"""How large each puzzle or answer may be drawn, and what to say when it can't be."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from math import floor

from bookmaker.book.entry import Entry
from bookmaker.core.grid import Size
from bookmaker.errors import UnmetError
from bookmaker.graphics.drawing import Drawing, Group
from bookmaker.inputs.values import MM
from bookmaker.kinds.figure import Extent, Pen, View, Window
from bookmaker.kinds.registry import KINDS
from bookmaker.pages.spreads import Spread, spread_for
from bookmaker.pages.style import Style
from bookmaker.pages.tiling import Shape
from bookmaker.spec.layout import Layout

_LARGEST_ANSWER_CELL = 0.6  # of the largest puzzle cell
_DIGIT_CLEARANCE = 1.3  # points, so that an answer's digits stay clear of the walls
_CRAMPED = 0.8  # of the layout's smallest cell: under this, two pages are better than one
_WORTH_A_PAGE = 1.1  # by how much a spread's cells must be larger

Likeness = tuple[str, Size]


def likeness(entry: Entry) -> Likeness:
    """Puzzles that share it are drawn at one size."""
    return entry.puzzle.kind, entry.puzzle.size


def least_answer_cell(layout: Layout, extent: Extent) -> float:
    return max(layout.min_answer_cell, extent.tightest_cell + _DIGIT_CLEARANCE)


class Sizer:
    def __init__(self, style: Style, is_key: bool, may_spread: bool) -> None:
        self.layout, self.is_key, self.may_spread = style.layout, is_key, may_spread
        numbered = bool(style.layout.grid_numbers)
        self.pen = style.key_pen if is_key else replace(style.pen, numbered=numbered)
        self.keeps_to_a_page = style.keeps_to_a_page and not is_key
        self._extents: dict[int, Extent] = {}
        self._own_pens: dict[int, Pen] = {}

    def _pen_of(self, entry: Entry) -> Pen:
        return self._own_pens.get(entry.number, self.pen)

    def extent(self, entry: Entry) -> Extent:
        if entry.number not in self._extents:
            kind = KINDS[entry.puzzle.kind]
            self._extents[entry.number] = kind.figures.extent(
                entry.puzzle, self._pen_of(entry), self.is_key
            )
        return self._extents[entry.number]

    def shape(self, alike: Sequence[Entry]) -> Shape:
        """Puzzles of one kind and size are planned as their largest, so their pages match."""
        layout, kind = self.layout, KINDS[alike[0].puzzle.kind]
        extent = Extent(*map(max, zip(*map(self.extent, alike))))
        if self.is_key:
            least = least_answer_cell(layout, extent)
            return Shape(extent, least, max(least, layout.max_cell * _LARGEST_ANSWER_CELL))
        least = max(
            extent.tightest_cell, min(layout.min_cell * kind.figures.cell_scale, layout.max_cell)
        )
        return Shape(extent, least, max(least, layout.max_cell))

    def _scale(self, entry: Entry, cell: float) -> float:
        """Beyond the layout's largest cell it is magnified whole, so that its clues grow too."""
        return max(1, cell / max(self.layout.max_cell, self.extent(entry).tightest_cell))

    def size(self, entry: Entry, cell: float) -> tuple[float, float]:
        extent, scale = self.extent(entry), self._scale(entry, cell)
        return scale * extent.width(cell / scale), scale * extent.height(cell / scale)

    def figure(
        self,
        entry: Entry,
        cell: float,
        window: Window | None = None,
        frame: tuple[float, float] = (0, 0),
    ) -> Drawing:
        """Any lanes of clues are lengthened to fill the `frame`."""
        scale = self._scale(entry, cell)
        wider, taller = (max(0, full - own) for full, own in zip(frame, self.size(entry, cell)))
        values, spare = entry.solution if self.is_key else None, (wider / scale, taller / scale)
        view = View(values, self.is_key, window=window, spare=spare)
        figure = KINDS[entry.puzzle.kind].figures.draw(
            entry.puzzle, self._pen_of(entry), cell / scale, view
        )
        if scale == 1:
            return figure
        return Drawing(
            figure.width * scale, figure.height * scale, [Group(figure.marks, scale=scale)]
        )

    def lone_cell(self, entry: Entry, width: float, height: float) -> float:
        """For a small puzzle that has a page to itself."""
        usual, extent = self.layout.max_cell, self.extent(entry)
        scale = min(width / extent.width(usual), height / extent.height(usual))
        return min(usual * scale, self.layout.max_lone_cell or usual) if scale > 1 else 0

    def tightened(self) -> "Sizer":
        tight = copy(self)
        tight.pen, tight._extents = replace(self.pen, tight=True), {}
        return tight

    @staticmethod
    def holds(extent: Extent, width: float, height: float) -> bool:
        return extent.cell_for(width, height) >= extent.tightest_cell - 1e-6

    def keep_to_the_page(self, entry: Entry, width: float, height: float) -> None:
        """Under `fit: page`, its clues are set close if they must be."""
        if self.keeps_to_a_page and not self.holds(self.extent(entry), width, height):
            self.set_close(entry)

    def set_close(self, entry: Entry) -> None:
        self._own_pens[entry.number] = replace(self.pen, tight=True)
        self._extents.pop(entry.number, None)

    def is_set_close(self, entry: Entry) -> bool:
        return self._pen_of(entry).tight

    def is_cramped(self, entry: Entry, width: float, height: float) -> bool:
        extent = self.extent(entry)
        if self.keeps_to_a_page:
            return not self.holds(extent, width, height)
        least = max(extent.tightest_cell, 0 if self.is_key else _CRAMPED * self.layout.min_cell)
        return extent.cell_for(width, height) < least - 1e-6

    def spread(self, entry: Entry, width: float, height: float) -> Spread | None:
        """None if one page is enough."""
        if not self.is_cramped(entry, width, height):
            return None
        extent = self.extent(entry)
        cell = extent.cell_for(width, height)
        is_legible = self.holds(extent, width, height)
        spread = spread_for(extent, width, height, self.pen.tight) if self.may_spread else None
        is_better = spread and len(spread.windows) == 2 and spread.cell >= _WORTH_A_PAGE * cell
        if is_legible and not is_better:
            return None
        if not spread:
            raise self.refusal(entry, width, height)
        cell = min(spread.cell, self.shape([entry]).most)
        # A legend takes more lines under half a grid than under all of it.
        while cell > extent.tightest_cell and any(
            self.figure(entry, cell, window).height > height + 1e-6 for window in spread.windows
        ):
            cell = max(extent.tightest_cell, 0.98 * cell)
        return spread._replace(cell=cell)

    def warning(self, entry: Entry, cell: float) -> str | None:
        if self.is_key or self.keeps_to_a_page or cell >= self.layout.min_cell - 1e-6:
            return None
        shown = floor(10 * cell / MM + 1e-6) / 10  # rounded up, it could equal the limit
        return (
            f"{name_of(entry)} gets cells of {shown:.1f} mm, under the layout's "
            f"{self.layout.min_cell / MM:.3g} mm; a larger page, a smaller size "
            "or fewer to a page would help"
        )

    def refusal(self, entry: Entry, width: float, height: float) -> UnmetError:
        remedy = "give the layout a larger `page`"
        if size := self._sure_size(entry, width, height):
            remedy = (
                f"whatever its clues, the largest size that would fit is {size}, and a larger "
                f"one fits only if its clues are short; or {remedy}"
            )
        return UnmetError(
            f"{name_of(entry)} can't be printed on this layout without type under "
            f"{self.layout.type.smallest:g} pt; {remedy}"
        )

    def _sure_size(self, entry: Entry, width: float, height: float) -> Size | None:
        kind, size = KINDS[entry.puzzle.kind], entry.puzzle.size
        for side in range(max(size) - 1, 0, -1):
            smaller = Size(*(max(1, length * side // max(size)) for length in size))
            extent = kind.figures.extent(kind.figures.bulkiest(smaller), self.pen, self.is_key)
            if extent.cell_for(width, height) >= extent.tightest_cell:
                return smaller
            if self.may_spread and spread_for(extent, width, height):
                return smaller
        return None


def name_of(entry: Entry) -> str:
    return f"puzzle {entry.number} ({entry.puzzle.size})"
