"""A nonogram on paper and in the terminal."""

import re
from collections.abc import Collection, Sequence
from itertools import zip_longest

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
    Segment,
    Texts,
    baseline_for,
    outline,
)
from bookmaker.kinds.figure import Extent, Pen, View, shading
from bookmaker.kinds.nonogram.puzzle import Clue, Nonogram

_GAP = 0.66  # ems between a row's numbers, so that `1 1` can't be read as `11`
_LEADING = 1.3
_CLEARANCE = 0.18  # ems left in a column beside its widest number
_BOLD_EVERY = 5
_RUN = re.compile(b"\1+")


def _numbers(clue: Clue) -> list[str]:
    """A clue's numbers from the grid outwards."""
    return [str(run) for run in reversed(clue or (0,))]


def _slots(puzzle: Nonogram, pen: Pen) -> list[float]:
    """The widths in ems of the row clues' columns, from the grid outwards."""
    places = zip_longest(*[clue[::-1] or (0,) for clue in puzzle.rows], fillvalue=0)
    return [len(str(max(runs))) * pen.digit_width + _GAP for runs in places]


def extent(puzzle: Nonogram, pen: Pen, key: bool) -> Extent:
    width, height = puzzle.size
    if key:
        return Extent(width, height, 0, 0, pen.bold, 0, 0, 0, 3 * pen.thin)
    digits = len(str(max(max(clue, default=0) for clue in puzzle.columns)))
    depth = max(1, *map(len, puzzle.columns))
    tightest = pen.min_type * max(1.2, digits * pen.digit_width + _CLEARANCE)
    ratio = min(0.6, pen.min_type / tightest)
    across, down = sum(_slots(puzzle, pen)) + 0.1, depth * _LEADING + 0.15
    largest = max(14, pen.min_type)
    return Extent(width, height, across, down, pen.bold, ratio, largest, pen.min_type, tightest)


def bulkiest(size: Size) -> Nonogram:
    across, down = ((1,) * ((side + 1) // 2) for side in size)
    return Nonogram((across,) * size.height, ((size.height,), *[down] * (size.width - 1)))


def draw(puzzle: Nonogram, pen: Pen, cell: float, view: View) -> Drawing:
    room = extent(puzzle, pen, view.key)
    size = room.type_size(cell)
    left, top = room.ems_across * size, room.ems_down * size
    marks = shading(view, cell)
    if view.values:
        marks += _values(view, view.values, cell, pen)
    marks += _grid_lines(puzzle, pen, cell, left, top, view.key)
    if not view.key:
        marks.append(_clues(puzzle, pen, cell, size))
    grid = Group(marks, left + pen.bold / 2, top + pen.bold / 2)
    return Drawing(room.width(cell), room.height(cell), [grid])


def _grid_lines(
    puzzle: Nonogram, pen: Pen, cell: float, left: float, top: float, key: bool
) -> list[Mark]:
    width, height = puzzle.size
    thin: list[Segment] = []
    bold: list[Segment] = []
    for row in range(height + 1):
        heavy = row in (0, height) or (row % _BOLD_EVERY == 0 and not key)
        (bold if heavy else thin).append((-left, row * cell, width * cell, row * cell))
    for column in range(width + 1):
        heavy = column in (0, width) or (column % _BOLD_EVERY == 0 and not key)
        (bold if heavy else thin).append((column * cell, -top, column * cell, height * cell))
    return [Lines(thin, pen.thin, pen.faint if key else BLACK), Lines(bold, pen.bold)]


def _clues(puzzle: Nonogram, pen: Pen, cell: float, size: float) -> Texts:
    items = []
    slots = _slots(puzzle, pen)
    middles = [-(sum(slots[:place]) + slot / 2 + 0.1) * size for place, slot in enumerate(slots)]
    for row, clue in enumerate(puzzle.rows):
        baseline = baseline_for((row + 0.5) * cell, size)
        items += [(x, baseline, number) for x, number in zip(middles, _numbers(clue))][::-1]
    for column, clue in enumerate(puzzle.columns):
        for place, number in reversed(list(enumerate(_numbers(clue)))):
            middle = -((place + 0.5) * _LEADING + 0.15) * size
            items.append(((column + 0.5) * cell, baseline_for(middle, size), number))
    return Texts(items, size, align=CENTRE)


def _values(view: View, values: PartialGrid, cell: float, pen: Pen) -> list[Mark]:
    filled: list[Rect] = []
    crosses: list[Segment] = []
    unfinished = bool(view.focus) or any(None in row for row in values)
    for row, line in enumerate(values):
        for run in _RUN.finditer(bytes(map(bool, line))):
            filled.append((run.start() * cell, row * cell, len(run[0]) * cell, cell))
        for column, value in enumerate(line if unfinished else ()):
            if value == 0:
                crosses += _cross((column + 0.5) * cell, (row + 0.5) * cell, 0.15 * cell)
    marks: list[Mark] = [Boxes(filled), Lines(crosses, pen.thin)]
    for row, column in view.marked:
        frame = outline((column + 0.2) * cell, (row + 0.2) * cell, 0.6 * cell, 0.6 * cell)
        marks.append(
            Lines(frame, max(pen.thin, cell / 14), WHITE if values[row][column] else BLACK)
        )
    return marks


def _cross(x: float, y: float, reach: float) -> list[Segment]:
    return [
        (x - reach, y - reach, x + reach, y + reach),
        (x - reach, y + reach, x + reach, y - reach),
    ]


def as_text(
    puzzle: Nonogram, values: PartialGrid | None, marked: Collection[Position] = ()
) -> Sequence[str]:
    """The grid under its clues: `#` filled, `.` empty, `?` open, and marked cells in brackets."""
    rows = [" ".join(reversed(_numbers(clue))) for clue in puzzle.rows]
    margin = max(map(len, rows))
    above = list(zip_longest(*map(_numbers, puzzle.columns), fillvalue=""))[::-1]
    lines = [" " * margin + " |" + "".join(f"{n:>2} "[:3] for n in numbers) for numbers in above]
    lines.append("-" * margin + "-+" + "---" * len(puzzle.columns))
    for row, clue in enumerate(rows):
        signs = (
            [{1: "#", 0: ".", None: "?"}[v] for v in values[row]]
            if values
            else "_" * len(puzzle.columns)
        )
        cells = (f"[{sign}]" if (row, x) in marked else f" {sign} " for x, sign in enumerate(signs))
        lines.append(f"{clue:>{margin}} |" + "".join(cells))
    return [line.rstrip() for line in lines]
