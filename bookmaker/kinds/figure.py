"""How a puzzle is to be drawn, and how much room that takes."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from bookmaker.core.grid import PartialGrid, Position
from bookmaker.graphics.drawing import Boxes, Mark
from bookmaker.words import Words

SHADE = 0.86


def _rough_width(text: str) -> float:
    return 0.6 * len(text)


@dataclass(frozen=True)
class Pen:
    thin: float = 0.5
    bold: float = 1.4
    wall: float = 1.7
    min_type: float = 7
    digit_width: float = 0.572  # of the type size
    faint: float = 0  # the grey of lines that should step back in a small figure
    colour: bool = True  # False for black ink alone
    words: Words = field(default_factory=Words)  # for a legend
    text_width: Callable[[str], float] = _rough_width  # in ems


class View(NamedTuple):
    """Blank by default. The answer is the same drawing with every value in."""

    values: PartialGrid | None = None
    key: bool = False  # the compact form, for an answer key
    focus: Collection[Position] = ()  # shaded
    marked: Collection[Position] = ()  # framed


class Extent(NamedTuple):
    """A figure's size, as so many cells plus so many ems of its type, plus its border."""

    cells_across: int
    cells_down: int
    ems_across: float
    ems_down: float
    border: float
    type_per_cell: float  # what looks best
    largest_type: float
    smallest_type: float
    tightest_cell: float  # the smallest cell that holds the smallest type

    def type_size(self, cell: float) -> float:
        return max(self.smallest_type, min(self.largest_type, cell * self.type_per_cell))

    def width(self, cell: float) -> float:
        return self.cells_across * cell + self.ems_across * self.type_size(cell) + self.border

    def height(self, cell: float) -> float:
        return self.cells_down * cell + self.ems_down * self.type_size(cell) + self.border

    def cell_for_width(self, width: float) -> float:
        return self._cell_for(width, self.cells_across, self.ems_across)

    def cell_for_height(self, height: float) -> float:
        return self._cell_for(height, self.cells_down, self.ems_down)

    def cell_for(self, width: float, height: float) -> float:
        return min(self.cell_for_width(width), self.cell_for_height(height))

    def _cell_for(self, room: float, cells: int, ems: float) -> float:
        room -= self.border
        in_proportion = room / (cells + ems * self.type_per_cell)
        at_largest = (room - ems * self.largest_type) / cells
        return min((room - ems * self.smallest_type) / cells, max(in_proportion, at_largest))


def shading(view: View, cell: float) -> list[Mark]:
    rects = [(column * cell, row * cell, cell, cell) for row, column in view.focus]
    return [Boxes(rects, SHADE)] if rects else []
