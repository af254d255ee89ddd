"""A colour nonogram on paper and in the terminal. Each clue has its colour's letter."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, groupby, zip_longest

from bookmaker.core.grid import PartialGrid, Position, Size
from bookmaker.graphics.colours import ink_on
from bookmaker.graphics.drawing import (
    BLACK,
    CENTRE,
    WHITE,
    Boxes,
    Colour,
    Drawing,
    Group,
    Mark,
    Point,
    Rect,
    Texts,
    baseline_for,
)
from bookmaker.kinds.colour_nonogram.legend import Legend
from bookmaker.kinds.colour_nonogram.patterns import patterned, patterns_for
from bookmaker.kinds.colour_nonogram.puzzle import ColourNonogram, letter
from bookmaker.kinds.figure import (
    Extent,
    Pen,
    View,
    Window,
    counting_numbers,
    numbers_room,
    shading,
)
from bookmaker.kinds.runs.clues import BLANK, Run, Runs
from bookmaker.kinds.runs.draw import bare_extent, crosses, frames, grid_lines, text_grid, tick_room
from bookmaker.pictures.cells.pencils import Pencil, pencils_for
from bookmaker.words import Words

# In ems.
_LETTER_WIDTH = 0.63
_ROW_PADDING, _COLUMN_PADDING = 0.55, 0.3
_PACKED_ROW_PADDING, _PACKED_COLUMN_PADDING = 0.35, 0.22
_LEADING, _SECOND_LINE = 1.35, 0.85
_SEAM = 0.1  # of paper between two clues' boxes
_CLEAR_OF_GRID = 0.35  # so that a box isn't taken for a coloured cell
_WIDEST_UNPACKED = 180  # columns times points of type
_LETTERED_UP_TO = 10  # cells a side: the grids of examples, whose solved cells show letters
_PATTERNED_CELL = 4.5  # points
_LARGEST_TYPE = 13  # points
_TYPE_PER_CELL = 0.55


def _pencils(puzzle: ColourNonogram) -> dict[int, Pencil]:
    pencils = pencils_for(puzzle.palette)
    return {colour: pencils[colour - 1] for colour in puzzle.colours}


def _outwards(clue: Runs) -> Runs:
    return clue[::-1] or ((0, BLANK),)


def _digits(clues: Sequence[Runs], in_line: bool) -> list[list[int]]:
    """The digits that each box has room for, from the grid outwards."""
    own = [[len(str(length)) for length, _ in _outwards(clue)] for clue in clues]
    most = [max(widths) for widths in zip_longest(*own, fillvalue=0)]
    return [most[: len(digits)] for digits in own] if in_line else own


def _far_sides(lengths: Sequence[float]) -> list[float]:
    return [_CLEAR_OF_GRID + total - _SEAM for total in accumulate(lengths)]


class _Clues:
    """The clues' boxes, in ems from the grid outwards.

    They line up, unless the grid is so wide that they must be packed. Then each takes only the
    room that it needs, and over a column the letter of `12a` goes under its number.
    """

    def __init__(self, puzzle: ColourNonogram, pen: Pen) -> None:
        self.puzzle, self.pen = puzzle, pen
        packed = puzzle.size.width * pen.min_type > _WIDEST_UNPACKED
        across, down = (_digits(side, not packed) for side in (puzzle.rows, puzzle.columns))
        beyond = _LETTER_WIDTH + (_PACKED_ROW_PADDING if packed else _ROW_PADDING)
        self.widths = [[n * pen.digit_width + beyond for n in clue] for clue in across]
        self.heights = [
            [_LEADING + _SECOND_LINE if packed and n > 1 else _LEADING for n in clue]
            for clue in down
        ]
        self.across = _CLEAR_OF_GRID + max(map(sum, self.widths))
        self.down = _CLEAR_OF_GRID + max(map(sum, self.heights))
        number = max(map(max, down)) * pen.digit_width
        if packed:
            self.widest = max(number, pen.digit_width + _LETTER_WIDTH) + _PACKED_COLUMN_PADDING
        else:
            self.widest = number + _LETTER_WIDTH + _COLUMN_PADDING

    def boxes(self, window: Window, cell: float, size: float) -> Iterator[tuple[Run, Rect, bool]]:
        """Each run, its box, and whether its letter goes under its number."""
        for row, line in enumerate(window.rows):
            clue, widths = self.puzzle.rows[line], self.widths[line]
            for run, width, far in zip(_outwards(clue), widths, _far_sides(widths)):
                yield run, (-far * size, row * cell, (width - _SEAM) * size, cell), False
        for column, line in enumerate(window.columns):
            clue, heights = self.puzzle.columns[line], self.heights[line]
            for run, height, far in zip(_outwards(clue), heights, _far_sides(heights)):
                box = (column * cell, -far * size, cell, (height - _SEAM) * size)
                yield run, box, height > _LEADING

    def marks(self, window: Window, cell: float, size: float) -> tuple[list[Mark], list[Mark]]:
        """What goes under the grid's lines, and what goes over them."""
        rects: dict[int, list[Rect]] = defaultdict(list)
        texts: dict[int, list[tuple[float, float, str]]] = defaultdict(list)
        for (length, colour), box, two_lines in self.boxes(window, cell, size):
            left, top, width, height = box
            x, baseline = left + width / 2, baseline_for(top + height / 2, size)
            rects[colour].append(box)
            if colour == BLANK:
                texts[colour].append((x, baseline, "0"))
            elif two_lines:
                half = _SECOND_LINE * size / 2
                texts[colour] += [
                    (x, baseline - half, str(length)),
                    (x, baseline + half, letter(colour)),
                ]
            else:
                texts[colour].append((x, baseline, f"{length}{letter(colour)}"))
        under: list[Mark] = []
        over: list[Mark] = [Texts(texts[BLANK], size, align=CENTRE)]
        for colour, pencil in _pencils(self.puzzle).items():
            if self.pen.colour:
                under.append(Boxes(rects[colour], pencil.colour))
                over.append(Texts(texts[colour], size, "bold", CENTRE, ink_on(pencil.colour)))
            else:
                over.append(Texts(texts[colour], size, align=CENTRE))
        return under, over


def _measured(puzzle: ColourNonogram, pen: Pen, key: bool, window: Window) -> tuple[Extent, Legend]:
    if key and pen.colour:
        return bare_extent(puzzle.size, pen).through(window), Legend({}, pen, 0, named=False)
    if key:
        tightest = _PATTERNED_CELL
        ratio, largest = 0.0, pen.min_type  # the legend keeps to the smallest type
        across = down = 0.0
    else:
        clues = _Clues(puzzle, pen)
        tightest = pen.min_type * max(_LEADING, clues.widest)
        ratio = min(_TYPE_PER_CELL, pen.min_type / tightest)
        largest = max(_LARGEST_TYPE, pen.min_type)
        across, down = clues.across, clues.down
    grid_ems = len(window.columns) * tightest / pen.min_type  # at the least
    legend = Legend(_pencils(puzzle) if pen.legend else {}, pen, across + grid_ems, named=not key)
    room = Extent(
        cells_across=len(window.columns),
        cells_down=len(window.rows),
        ems_across=max(across, legend.width - grid_ems),
        ems_down=down + legend.height,
        border=pen.bold + numbers_room(puzzle.size, pen, key) + tick_room(pen, key),
        type_per_cell=ratio,
        largest_type=largest,
        smallest_type=pen.min_type,
        tightest_cell=tightest,
    )
    return room, legend


def extent(puzzle: ColourNonogram, pen: Pen, key: bool) -> Extent:
    return _measured(puzzle, pen, key, Window.whole(puzzle.size))[0]


def bulkiest(size: Size) -> ColourNonogram:
    """Of pictures, whose colours change at most at every other cell or so."""
    across, down = (tuple((1, 1 + n % 2) for n in range((side + 1) // 2)) for side in size)
    columns = (((size.height, 1),), *[down] * (size.width - 1))
    return ColourNonogram((across,) * size.height, columns, ("#cd2332", "#2355af"))


def draw(puzzle: ColourNonogram, pen: Pen, cell: float, view: View) -> Drawing:
    window = view.window or Window.whole(puzzle.size)
    room, legend = _measured(puzzle, pen, view.key, window)
    size, (wider, taller) = room.type_size(cell), view.spare
    marks = shading(view, cell)
    texts: list[Mark] = []
    left = top = 0.0
    if not view.key:
        clues = _Clues(puzzle, pen)
        left, top = (clues.across - _SEAM) * size, (clues.down - _SEAM) * size
        boxes, texts = clues.marks(window, cell, size)
        marks += boxes
    if view.values:
        marks += _values(puzzle, view, window.of(view.values), cell, size, pen)
    marks += grid_lines(puzzle.size, pen, cell, left + wider, top + taller, view)
    aside = numbers_room(puzzle.size, pen, view.key)
    marks += counting_numbers(window, pen, cell, aside)
    right, bottom = len(window.columns) * cell, len(window.rows) * cell + aside
    marks += [*texts, *legend.marks(0, right, bottom, size)]
    x, y = room.ems_across * size, (room.ems_down - legend.height) * size
    margin = pen.bold / 2 + tick_room(pen, view.key)
    grid = Group(marks, x + margin + wider, y + margin + taller)
    return Drawing(room.width(cell) + wider, room.height(cell) + taller, [grid])


def _values(
    puzzle: ColourNonogram, view: View, values: PartialGrid, cell: float, size: float, pen: Pen
) -> list[Mark]:
    paints = {colour: pencil.colour for colour, pencil in _pencils(puzzle).items()}
    patterns = patterns_for(paints)
    lettered = not view.key and max(puzzle.size) <= _LETTERED_UP_TO
    corners: dict[int | None, list[Point]] = defaultdict(list)
    strips: dict[int | None, list[Rect]] = defaultdict(list)
    for row, line in enumerate(values):
        for value, run in groupby(range(len(line)), line.__getitem__):
            own = [(column * cell, row * cell) for column in run]
            corners[value] += own
            strips[value].append((*own[0], len(own) * cell, cell))

    def ink_for(value: int | None) -> Colour:
        if value is None or value not in paints:
            return BLACK
        if pen.colour:
            return ink_on(paints[value])
        return WHITE if patterns[value].on_black and not lettered else BLACK

    marks: list[Mark] = []
    for colour, paint in paints.items():
        if pen.colour:
            marks.append(Boxes(strips[colour], paint))
        elif not lettered:
            marks += patterned(patterns[colour], corners[colour], cell)
        if lettered:
            items = [
                (x + cell / 2, baseline_for(y + cell / 2, size), letter(colour))
                for x, y in corners[colour]
            ]
            marks.append(Texts(items, size, "bold", CENTRE, ink_for(colour)))
    marks.append(crosses(view, values, cell, pen))
    inset = 0.12 if lettered else 0.2
    return marks + frames(view, cell, pen, lambda row, x: ink_for(values[row][x]), inset)


def as_text(
    puzzle: ColourNonogram, values: PartialGrid | None, marked: Collection[Position] = ()
) -> Sequence[str]:
    letters = {colour: letter(colour) for colour in range(1, len(puzzle.palette) + 1)}
    digits = max(map(max, _digits(puzzle.columns, in_line=False)))
    grid = text_grid(puzzle, values, marked, letters, cell=digits + 2)
    words = Words()
    names = (f"{letter(c)} = {pencil.named(words)}" for c, pencil in _pencils(puzzle).items())
    return [*grid, ", ".join(names)]
