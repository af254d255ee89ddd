"""How a puzzle is to be drawn, and how much room that takes."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from bookmaker.core.grid import PartialGrid, Position, Size
from bookmaker.graphics.drawing import (
    CENTRE,
    Boxes,
    Drawing,
    Group,
    Mark,
    Segment,
    Texts,
    baseline_for,
)
from bookmaker.words import Words

SHADE = 0.86
COUNTING_STEP = 5

_NUMBERED_FROM = 10  # cells a side
_NUMBERS_ROOM = 1.7  # ems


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
    grey: bool = True  # False for solid black alone
    numbered: bool = False  # every fifth line of a large grid
    tight: bool = False  # clues as close as they can be read, for a grid that barely fits
    seams: bool = False  # white lines between filled cells, where black ones would be lost
    ticks: bool = True  # outside an answer's frame, to count its rows and columns by
    frame: float = 0  # the grey of an answer's frame
    legend: bool = True  # under a grid that has colours
    words: Words = field(default_factory=Words)  # for a legend
    text_width: Callable[[str], float] = _rough_width  # in ems


class Window(NamedTuple):
    """The part of a grid that one page shows."""

    rows: range
    columns: range

    @classmethod
    def whole(cls, size: Size) -> "Window":
        return cls(range(size.height), range(size.width))

    def of(self, grid: PartialGrid) -> PartialGrid:
        return tuple(tuple(grid[row][self.columns.start : self.columns.stop]) for row in self.rows)


class View(NamedTuple):
    """Blank by default. The answer is the same drawing with every value in."""

    values: PartialGrid | None = None
    key: bool = False  # the compact form, for an answer key
    focus: Collection[Position] = ()  # shaded
    marked: Collection[Position] = ()  # framed
    window: Window | None = None  # with all the clues of its rows and columns
    spare: tuple[float, float] = (0, 0)  # points added to the lanes of any clues, to fill a frame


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

    def through(self, window: Window) -> "Extent":
        return self._replace(cells_across=len(window.columns), cells_down=len(window.rows))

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


def grid_of(figure: Drawing) -> Group:
    """A figure's first mark, whose origin is the grid's corner."""
    grid = figure.marks[0]
    assert isinstance(grid, Group)
    return grid


def shading(view: View, cell: float) -> list[Mark]:
    squares = [(column * cell, row * cell, cell, cell) for row, column in view.focus]
    return [Boxes(squares, SHADE)] if squares else []


def cross(position: Position, cell: float, reach: float) -> list[Segment]:
    """`reach` is from the cell's middle, in cells."""
    x, y, arm = (position[1] + 0.5) * cell, (position[0] + 0.5) * cell, reach * cell
    return [(x - arm, y - arm, x + arm, y + arm), (x - arm, y + arm, x + arm, y - arm)]


def numbers_room(size: Size, pen: Pen, key: bool) -> float:
    """What the counting numbers take, to the right of a grid and under it."""
    has_numbers = pen.numbered and not key and max(size) >= _NUMBERED_FROM
    return _NUMBERS_ROOM * pen.min_type if has_numbers else 0


def counting_numbers(window: Window, pen: Pen, cell: float, room: float) -> list[Mark]:
    """Beside every fifth row and column, on the sides that have no clues."""
    if not room:
        return []
    rows, columns, size = window.rows, window.columns, pen.min_type
    right, under = len(columns) * cell + 0.58 * room, len(rows) * cell + 0.55 * room
    items = [
        (right, baseline_for((index + 0.5) * cell, size), str(row + 1))
        for index, row in enumerate(rows)
        if (row + 1) % COUNTING_STEP == 0
    ]
    items += [
        ((index + 0.5) * cell, baseline_for(under, size), str(column + 1))
        for index, column in enumerate(columns)
        if (column + 1) % COUNTING_STEP == 0
    ]
    return [Texts(items, size, align=CENTRE, colour=0.35 if pen.grey else 0)]
