"""A nonogram's grid, on paper and in the terminal, whatever its clues and cells look like."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from bookmaker.core.grid import PartialGrid, Position, Size
from bookmaker.graphics.drawing import Colour, Lines, Mark, Segment, outline
from bookmaker.kinds.figure import COUNTING_STEP, Extent, Pen, View, Window, cross
from bookmaker.kinds.runs.clues import BLANK, LinePuzzle

_TICK, _LONG_TICK = 1.8, 3.2  # from the frame's middle, in widths of a bold line


def tick_room(pen: Pen, key: bool) -> float:
    """What an answer's ticks take, to the left of its frame and above it."""
    return (_LONG_TICK - 0.5) * pen.bold if key and pen.ticks else 0


def bare_extent(size: Size, pen: Pen) -> Extent:
    """Of a grid with no type, as in an answer key."""
    return Extent(
        cells_across=size.width,
        cells_down=size.height,
        ems_across=0,
        ems_down=0,
        border=pen.bold + tick_room(pen, key=True),
        type_per_cell=0,
        largest_type=0,
        smallest_type=0,
        tightest_cell=3 * pen.thin,
    )


def grid_lines(
    size: Size, pen: Pen, cell: float, left: float, top: float, view: View
) -> list[Mark]:
    """They run on through the clues, `left` and `top` beyond the grid's corner. A key has none."""
    rows, columns = view.window or Window.whole(size)
    width, height = len(columns) * cell, len(rows) * cell
    if view.key:
        frame = Lines(outline(0, 0, width, height), pen.bold, pen.frame)
        return [_ticks(rows, columns, pen, cell), frame] if pen.ticks else [frame]
    counts = max(size) >= 2 * COUNTING_STEP  # a heavy line makes a smaller grid lopsided
    thin: list[Segment] = []
    bold: list[Segment] = []
    for index, row in enumerate(range(rows.start, rows.stop + 1)):
        heavy = row in (0, size.height) or (counts and row % COUNTING_STEP == 0)
        (bold if heavy else thin).append((-left, index * cell, width, index * cell))
    for index, column in enumerate(range(columns.start, columns.stop + 1)):
        heavy = column in (0, size.width) or (counts and column % COUNTING_STEP == 0)
        (bold if heavy else thin).append((index * cell, -top, index * cell, height))
    return [Lines(thin, pen.thin), Lines(bold, pen.bold)]


def _ticks(rows: range, columns: range, pen: Pen, cell: float) -> Lines:
    """Lines would break up an answer's picture, so its rows and columns are marked outside it."""

    def along(lines: range) -> Iterator[tuple[float, float]]:
        for index, line in enumerate(lines[1:], 1):
            length = _TICK if line % COUNTING_STEP else _LONG_TICK
            yield index * cell, length * pen.bold - pen.thin / 2  # a line's end projects

    segments: list[Segment] = [(-length, y, 0, y) for y, length in along(rows)]
    segments += [(x, -length, x, 0) for x, length in along(columns)]
    return Lines(segments, pen.thin)


def crosses(view: View, values: PartialGrid, cell: float, pen: Pen) -> Lines:
    """The cells known to be blank, while a grid is being solved. Small, if they must fit frames."""
    reach, weight = (0.15, pen.thin) if view.marked else (0.22, max(pen.thin, cell / 15))
    segments: list[Segment] = []
    if view.focus or any(None in row for row in values):
        for row, line in enumerate(values):
            for column, value in enumerate(line):
                if value == BLANK:
                    segments += cross((row, column), cell, reach)
    return Lines(segments, weight)


def frames(
    view: View, cell: float, pen: Pen, ink_at: Callable[[int, int], Colour], inset: float = 0.2
) -> list[Mark]:
    side = (1 - 2 * inset) * cell
    return [
        Lines(
            outline((column + inset) * cell, (row + inset) * cell, side, side),
            max(pen.thin, cell / 14),
            ink_at(row, column),
        )
        for row, column in view.marked
    ]


def text_grid(
    puzzle: LinePuzzle[Any],
    values: PartialGrid | None,
    marked: Collection[Position],
    filled: Mapping[int, str],
    cell: int = 3,
) -> list[str]:
    """The grid under its clues: `.` is blank, `?` is open, and marked cells are in brackets."""
    sign_of: dict[int | None, str] = {BLANK: ".", None: "?"}
    sign_of.update(filled.items())
    rows = list(map(puzzle.spell, puzzle.rows))
    margin, width = max(map(len, rows)), len(puzzle.columns)
    upwards = (puzzle.spell(clue).split()[::-1] for clue in puzzle.columns)
    lines = [
        " " * margin + " |" + "".join([(run.rjust(cell - 1) + " ")[:cell] for run in runs])
        for runs in list(zip_longest(*upwards, fillvalue=""))[::-1]
    ]
    lines.append("-" * margin + "-+" + "-" * cell * width)
    pad = " " * (cell - 3)
    for row, clue in enumerate(rows):
        signs: Sequence[str] = [sign_of[v] for v in values[row]] if values else "_" * width
        cells = [
            f"{pad}[{sign}]" if (row, x) in marked else f"{pad} {sign} "
            for x, sign in enumerate(signs)
        ]
        lines.append(f"{clue:>{margin}} |" + "".join(cells))
    return [line.rstrip() for line in lines]
