"""Ripple Effect on paper and in the terminal."""

import re
from collections.abc import Collection, Iterator, Sequence
from operator import ne

from bookmaker.core.grid import Grid, PartialGrid, Position, Size, to_rows
from bookmaker.graphics.drawing import (
    CENTRE,
    Drawing,
    Group,
    Lines,
    Segment,
    Texts,
    baseline_for,
    outline,
)
from bookmaker.kinds.figure import (
    Extent,
    Pen,
    View,
    Window,
    counting_numbers,
    numbers_room,
    shading,
)
from bookmaker.kinds.ripple.puzzle import Ripple

_RUN = re.compile(b"\1+")


def extent(puzzle: Ripple, pen: Pen, key: bool) -> Extent:
    digits = len(str(max(map(len, puzzle.room_cells))))
    tightest = pen.min_type * max(1.3, digits * pen.digit_width + 0.4)
    ratio = min(0.62 if key else 0.56, pen.min_type / tightest)
    border = pen.wall + numbers_room(puzzle.size, pen, key)
    return Extent(*puzzle.size, 0, 0, border, ratio, max(40, pen.min_type), pen.min_type, tightest)


def bulkiest(size: Size) -> Ripple:
    return Ripple(to_rows(range(size.cells), size.width), to_rows([0] * size.cells, size.width))


def _walls(rooms: Grid, rows: range, columns: range) -> Iterator[tuple[int, int, int]]:
    """Each unbroken wall above or under these rows: its line, its start and its end."""
    for index, line in enumerate(range(rows.start, rows.stop + 1)):
        if line in (0, len(rooms)):
            yield index, 0, len(columns)
            continue
        differs = bytes(map(ne, rooms[line - 1], rooms[line]))[columns.start : columns.stop]
        for wall in _RUN.finditer(differs):
            yield index, wall.start(), wall.end()


def draw(puzzle: Ripple, pen: Pen, cell: float, view: View) -> Drawing:
    rows, columns = window = view.window or Window.whole(puzzle.size)
    own = extent(puzzle, pen, view.key).through(window)
    size = own.type_size(cell)
    width, height = len(columns) * cell, len(rows) * cell
    # Where a grid is cut, its edge is an inner line like any other.
    ys = [
        (y - rows.start) * cell for y in range(rows.start, rows.stop + 1) if y % puzzle.size.height
    ]
    xs = [
        (x - columns.start) * cell
        for x in range(columns.start, columns.stop + 1)
        if x % puzzle.size.width
    ]
    thin: list[Segment] = [(0, y, width, y) for y in ys]
    thin += [(x, 0, x, height) for x in xs]
    across = _walls(puzzle.rooms, rows, columns)
    down = _walls(tuple(zip(*puzzle.rooms)), columns, rows)
    walls = [(a * cell, y * cell, b * cell, y * cell) for y, a, b in across]
    walls += [(x * cell, a * cell, x * cell, b * cell) for x, a, b in down]
    printed = window.of(puzzle.givens)
    givens: list[tuple[float, float, str]] = []
    solved: list[tuple[float, float, str]] = []
    for row, line in enumerate(window.of(view.values or puzzle.givens)):
        baseline = baseline_for((row + 0.5) * cell, size)
        for column, (digit, given) in enumerate(zip(line, printed[row])):
            if digit:
                (givens if given else solved).append(((column + 0.5) * cell, baseline, str(digit)))
    frames = [
        side
        for row, column in view.marked
        for side in outline((column + 0.14) * cell, (row + 0.14) * cell, 0.72 * cell, 0.72 * cell)
    ]
    marks = [
        *shading(view, cell),
        Lines(thin, pen.thin, pen.faint),
        Lines(frames, pen.thin),
        Lines(walls, pen.wall),
        Texts(givens, size, "bold", CENTRE),
        Texts(solved, size, "regular", CENTRE),
        *counting_numbers(window, pen, cell, numbers_room(puzzle.size, pen, view.key)),
    ]
    return Drawing(own.width(cell), own.height(cell), [Group(marks, pen.wall / 2, pen.wall / 2)])


def as_text(
    puzzle: Ripple, values: PartialGrid | None, marked: Collection[Position] = ()
) -> Sequence[str]:
    """The grid with its walls: `.` is a blank, and marked cells are in brackets."""
    rooms = puzzle.rooms
    digits = len(str(max(map(len, puzzle.room_cells))))
    wall, gap = "-" * (digits + 2), " " * (digits + 2)
    lines = []
    for row, line in enumerate(values or puzzle.givens):
        above = (
            wall if not row or rooms[row - 1][x] != room else gap
            for x, room in enumerate(rooms[row])
        )
        lines.append("+" + "+".join(above) + "+")
        text = ""
        for column, digit in enumerate(line):
            text += " " if column and rooms[row][column - 1] == rooms[row][column] else "|"
            sign = f"{digit or '.':>{digits}}"
            text += f"[{sign}]" if (row, column) in marked else f" {sign} "
        lines.append(text + "|")
    return [*lines, lines[0]]
