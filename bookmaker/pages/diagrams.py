"""A lesson's pictures. Arrows stand outside the grid, so that nothing muddies its squares."""

from dataclasses import replace
from typing import Any

from bookmaker.core.grid import PartialGrid
from bookmaker.graphics.drawing import Boxes, Drawing, Group, Lines, Mark, Polygon
from bookmaker.graphics.shapes import disc
from bookmaker.kinds.figure import View, cross, grid_of
from bookmaker.kinds.lesson import Lesson, Move
from bookmaker.kinds.registry import KINDS
from bookmaker.kinds.solving import solve_puzzle
from bookmaker.pages.style import Style

# In cells.
_MARGIN = 0.9  # to the right of a grid and under it, for arrows and bars
_ARROW = ((0.14, 0), (0.56, 0.32), (0.56, 0.11), (_MARGIN, 0.11))  # one side, from its tip
_BAR, _BAR_PITCH = 0.2, 0.36
_TYPE, _WALL, _RING, _RING_RADIUS = 0.45, 0.1, 0.035, 0.37


class Diagrams:
    def __init__(self, style: Style, lesson: Lesson[Any]) -> None:
        self.puzzle, self.moves = lesson.puzzle, lesson.moves
        self.figures = KINDS[self.puzzle.kind].figures
        self.pen = replace(style.pen, legend=False)  # the words name the colours
        self.solution = solve_puzzle(self.puzzle, grade=False).solutions[0]
        self.grids = list(lesson.grids(self.solution))
        self.margin = _MARGIN if any(move.rows or move.columns for move in self.moves) else 0
        extent = self.figures.extent(self.puzzle, self.pen, False)
        self.tightest_cell = 1.1 * extent.tightest_cell

    def cell_for(self, width: float, height: float) -> float:
        """The largest at which a picture fits, unless its type needs more."""
        cell: float = width / (self.puzzle.size.width + self.margin)
        while cell > self.tightest_cell:
            blank = self.blank(cell)
            scale = min(width / blank.width, height / (blank.height + self.margin * cell))
            if scale >= 1:
                return cell
            cell *= min(0.99, scale)
        return self.tightest_cell

    def blank(self, cell: float) -> Drawing:
        return self._picture(cell, None, Move())

    def steps(self, cell: float) -> list[Drawing]:
        """One for each move, and then the answer."""
        stages = [*zip(self.grids, self.moves), (self.solution, Move())]
        return [self._picture(cell, grid, move) for grid, move in stages]

    def _picture(self, cell: float, values: PartialGrid | None, move: Move) -> Drawing:
        wall, min_type = max(self.pen.wall, _WALL * cell), max(self.pen.min_type, _TYPE * cell)
        pen = replace(self.pen, wall=wall, min_type=min_type)
        figure = self.figures.draw(self.puzzle, pen, cell, View(values))
        grid, margin = grid_of(figure), self.margin * cell
        marks = [*figure.marks, Group(self._pointers(cell, move), grid.x, grid.y)]
        under = margin if move.columns or move.slides else 0
        return Drawing(figure.width + margin, figure.height + under, marks)

    def _pointers(self, cell: float, move: Move) -> list[Mark]:
        right, bottom = (side * cell for side in self.puzzle.size)
        arrow = [(along * cell, aside * cell) for along, aside in _ARROW]
        arrow += [(along, -aside) for along, aside in arrow[:0:-1]]
        marks: list[Mark] = []
        for row in move.rows:
            marks.append(Polygon([(right + x, (row + 0.5) * cell + y) for x, y in arrow]))
        for column in move.columns:
            marks.append(Polygon([((column + 0.5) * cell + x, bottom + y) for y, x in arrow]))
        for number, span in enumerate(move.slides, 1):
            top = bottom + (number * _BAR_PITCH - _BAR / 2) * cell
            marks.append(Boxes([(span.start * cell, top, len(span) * cell, _BAR * cell)]))
        weight = max(self.pen.thin, _RING * cell)
        for row, column in move.settles if move.is_circled else ():
            x, y = (column + 0.5) * cell, (row + 0.5) * cell
            marks.append(disc(x, y, _RING_RADIUS * cell, weight=weight))
        for position in move.ruled_out:
            marks.append(Lines(cross(position, cell, 0.18), 1.4 * weight))
        return marks
