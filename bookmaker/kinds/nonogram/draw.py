"""A nonogram on paper and in the terminal."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, pairwise

from bookmaker.core.grid import PartialGrid, Position, Size
from bookmaker.graphics.drawing import (
    BLACK,
    CENTRE,
    WHITE,
    Boxes,
    Drawing,
    Group,
    Lines,
    Mark,
    Rect,
    Texts,
    baseline_for,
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
from bookmaker.kinds.nonogram.puzzle import Clue, Nonogram
from bookmaker.kinds.runs.draw import bare_extent, crosses, frames, grid_lines, text_grid, tick_room

_GAP, _TIGHT_GAP = 0.66, 0.52  # ems between a row's numbers, so that `1 1` can't be read as `11`
_LEADING, _TIGHT_LEADING = 1.3, 1.0
_CLEARANCE, _TIGHT_CLEARANCE = 0.18, 0.1  # ems left in a column beside its widest number
_ROOMY, _KERN = 0.3, 0.11  # ems: with less clearance than the first, a number loses the second
_BESIDE_GRID, _ABOVE_GRID = 0.1, 0.15  # ems between the clues and the grid
_SMALLEST_CELL = 1.2  # ems
_LARGEST_TYPE = 14  # points
_MOST_GROWTH = 1.35  # of large print, in cells that have room for it
_TYPE_PER_CELL = 0.6
_RUN = re.compile(b"\1+")


def _numbers(clue: Clue) -> list[str]:
    """A clue's numbers from the grid outwards."""
    return [str(run) for run in reversed(clue or (0,))]


def _leading(pen: Pen) -> float:
    return _TIGHT_LEADING if pen.tight else _LEADING


def _slots(puzzle: Nonogram, pen: Pen) -> list[list[float]]:
    """Each row's widths in ems, from the grid outwards. Its numbers are equally far apart."""
    last_digit = pen.digit_width + (_TIGHT_GAP if pen.tight else _GAP)
    return [
        [last_digit + (pen.text_width(n[:-1]) if n[1:] else 0) for n in _numbers(clue)]
        for clue in puzzle.rows
    ]


def extent(puzzle: Nonogram, pen: Pen, key: bool) -> Extent:
    if key:
        return bare_extent(puzzle.size, pen)
    digits = len(str(max(max(clue, default=0) for clue in puzzle.columns)))
    depth = max(1, *map(len, puzzle.columns))
    clearance = _TIGHT_CLEARANCE if pen.tight else _CLEARANCE
    tightest = pen.min_type * max(_SMALLEST_CELL, digits * pen.digit_width + clearance)
    across = max(map(sum, _slots(puzzle, pen))) - (_TIGHT_GAP / 2 if pen.tight else 0)
    return Extent(
        cells_across=puzzle.size.width,
        cells_down=puzzle.size.height,
        ems_across=across + _BESIDE_GRID,
        ems_down=depth * _leading(pen) + _ABOVE_GRID,
        border=pen.bold + numbers_room(puzzle.size, pen, key),
        type_per_cell=min(_TYPE_PER_CELL, pen.min_type / tightest),
        largest_type=max(_LARGEST_TYPE, _MOST_GROWTH * pen.min_type),
        smallest_type=pen.min_type,
        tightest_cell=tightest,
    )


def shows_zero(puzzle: Nonogram) -> bool:
    return not all(puzzle.rows + puzzle.columns)


def bulkiest(size: Size) -> Nonogram:
    across, down = ((1,) * ((side + 1) // 2) for side in size)
    return Nonogram((across,) * size.height, ((size.height,), *[down] * (size.width - 1)))


def draw(puzzle: Nonogram, pen: Pen, cell: float, view: View) -> Drawing:
    window = view.window or Window.whole(puzzle.size)
    room = extent(puzzle, pen, view.key).through(window)
    size, (wider, taller) = room.type_size(cell), view.spare
    left, top = room.ems_across * size + wider, room.ems_down * size + taller
    marks = shading(view, cell)
    if view.values:
        marks += _values(view, window.of(view.values), cell, pen)
    marks += grid_lines(puzzle.size, pen, cell, left, top, view)
    if view.values and pen.seams and not view.key:
        marks.append(_seams(window.of(view.values), cell, pen))
    if not view.key:
        marks.append(_clues(puzzle, window, pen, cell, size))
    marks += counting_numbers(window, pen, cell, numbers_room(puzzle.size, pen, view.key))
    margin = pen.bold / 2 + tick_room(pen, view.key)
    grid = Group(marks, left + margin, top + margin)
    return Drawing(room.width(cell) + wider, room.height(cell) + taller, [grid])


def _clues(puzzle: Nonogram, window: Window, pen: Pen, cell: float, size: float) -> Texts:
    items = []
    slots = _slots(puzzle, pen)
    for row, line in enumerate(window.rows):
        clue, widths = puzzle.rows[line], slots[line]
        middles = [
            -(far - width / 2 + _BESIDE_GRID) * size
            for far, width in zip(accumulate(widths), widths)
        ]
        baseline = baseline_for((row + 0.5) * cell, size)
        items += [(x, baseline, number) for x, number in zip(middles, _numbers(clue))][::-1]
    for column, clue in enumerate(puzzle.columns[column] for column in window.columns):
        for index, number in reversed(list(enumerate(_numbers(clue)))):
            middle = -((index + 0.5) * _leading(pen) + _ABOVE_GRID) * size
            x, baseline = (column + 0.5) * cell, baseline_for(middle, size)
            items += [
                (x + dx * size, baseline, own) for dx, own in _kerned(number, pen, cell / size)
            ]
    return Texts(items, size, align=CENTRE)


def _kerned(number: str, pen: Pen, room: float) -> list[tuple[float, str]]:
    """Its pieces and their middles, in ems. In a narrow column, 10 to 19 close up on their 1."""
    is_teen = len(number) == 2 and number[0] == "1"
    if not is_teen or room >= 2 * pen.digit_width + _ROOMY:
        return [(0, number)]
    if pen.text_width("1") < 0.9 * pen.digit_width:  # this face's 1 has no space to give
        return [(0, number)]
    half = (pen.digit_width - _KERN) / 2
    return [(-half, "1"), (half, number[1])]


def _values(view: View, values: PartialGrid, cell: float, pen: Pen) -> list[Mark]:
    filled: list[Rect] = []
    for row, line in enumerate(values):
        for run in _RUN.finditer(bytes(map(bool, line))):
            filled.append((run.start() * cell, row * cell, len(run[0]) * cell, cell))
    return [
        Boxes(filled),
        crosses(view, values, cell, pen),
        *frames(view, cell, pen, lambda row, column: WHITE if values[row][column] else BLACK),
    ]


def _seams(values: PartialGrid, cell: float, pen: Pen) -> Lines:
    """So that the cells of a group can be counted."""

    def between(lines: Sequence[Sequence[int | None]]) -> Iterator[tuple[float, float, float]]:
        for index, pair in enumerate(pairwise(lines), 1):
            for run in _RUN.finditer(bytes(map(all, zip(*pair)))):
                yield index * cell, run.start() * cell, run.end() * cell

    inset = pen.thin / 2  # for the ends of a line, which project
    segments = [(a + inset, y, b - inset, y) for y, a, b in between(values)]
    segments += [(x, a + inset, x, b - inset) for x, a, b in between(list(zip(*values)))]
    return Lines(segments, pen.thin, WHITE)


def as_text(
    puzzle: Nonogram, values: PartialGrid | None, marked: Collection[Position] = ()
) -> Sequence[str]:
    return text_grid(puzzle, values, marked, {1: "#"})
