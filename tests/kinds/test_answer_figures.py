"""An answer is a clean picture, with its rows and columns marked outside the frame."""

import pytest

from bookmaker.graphics.drawing import Lines
from bookmaker.kinds.figure import Pen, View, grid_of
from bookmaker.kinds.registry import KINDS
from bookmaker.kinds.solving import solve_puzzle

CELL = 10


@pytest.mark.parametrize("name", ["nonogram", "colour-nonogram"])
@pytest.mark.parametrize("grey", [True, False])
def test_ticks_stand_in_for_an_answers_grid_lines(name, grey):
    kind, pen = KINDS[name], Pen(colour=grey, grey=grey, seams=True)
    puzzle, (width, height) = kind.lesson.puzzle, kind.lesson.puzzle.size
    view = View(solve_puzzle(puzzle).solutions[0], key=True)
    grid = grid_of(kind.figures.draw(puzzle, pen, CELL, view))
    segments = [own for mark in grid.marks if isinstance(mark, Lines) for own in mark.segments]
    rows = {y: -x for x, y, end, _ in segments if x < 0 == end}
    columns = {x: -y for x, y, _, end in segments if y < 0 == end}
    assert list(rows) == [CELL * row for row in range(1, height)]
    assert list(columns) == [CELL * column for column in range(1, width)]
    assert max(*rows.values(), *columns.values()) + pen.thin / 2 <= min(grid.x, grid.y) + 1e-9
    across = [y for x, y, end, _ in segments if abs(end - x) >= CELL * width - 1]
    assert sorted(across) == [0, CELL * height]
