"""The figures on a title page: the book's own, yet none that gives one of its answers away."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from bookmaker.book.model import Book
from bookmaker.core.grid import Grid
from bookmaker.core.levels import AS_IT_COMES
from bookmaker.core.rng import Rng
from bookmaker.errors import InputError, UnmetError
from bookmaker.graphics.drawing import Boxes, Drawing, Lines, outline
from bookmaker.kinds.figure import View
from bookmaker.kinds.puzzle import Puzzle
from bookmaker.kinds.registry import KINDS
from bookmaker.pages.panels import kinds_in, solved_figure
from bookmaker.pages.style import Style
from bookmaker.pages.text import beside, space

_ARTICLES = ("the", "a", "an", "der", "die", "das", "le", "la", "les", "el", "los", "las")
_PETAL = 8  # cells from a rosette's middle to its tips


def emblems(style: Style, book: Book) -> Drawing:
    """A solved puzzle for each kind, side by side; nothing if they don't fit."""
    kinds, pen = kinds_in(book.entries), replace(style.key_pen, ticks=False)
    side = style.width / (len(kinds) + 1.6)
    drawings: list[Drawing] = []
    for kind in kinds:
        for puzzle, solution in _choices(book, kind):
            figures = KINDS[puzzle.kind].figures
            extent = figures.extent(puzzle, pen, True)
            if (cell := extent.cell_for(side, side)) >= extent.tightest_cell:
                drawing = figures.draw(puzzle, pen, cell, View(solution, key=True))
                break
        else:
            if KINDS[kind].gallery:
                drawing = _rosette(book.title, side, pen.bold)
            else:
                drawing = solved_figure(style, KINDS[kind].example, side)
        if drawing not in drawings:
            drawings.append(drawing)
    row = beside(drawings, style.width / 12, 1)
    return row if row.width <= style.width else space(0)


def _choices(book: Book, kind: str) -> Iterator[tuple[Puzzle, Grid]]:
    """The cover's puzzles, and then the title's initial as a nonogram."""
    has_pictures = KINDS[kind].gallery
    for entry in book.cover_entries:
        # An abstract nonogram's answer is only blots.
        if entry.puzzle.kind == kind and (entry.glyphs or not has_pictures):
            yield entry.puzzle, entry.solution
    if has_pictures:
        letterer = next(own.from_text for own in KINDS.values() if own.from_text)
        try:
            made = letterer(_initial(book.title), None, AS_IT_COMES)
        except (InputError, UnmetError):  # it isn't in the alphabet
            return
        if all(entry.puzzle != made.puzzle for entry in book.entries):
            yield made.puzzle, made.solution


def _rosette(title: str, side: float, frame: float) -> Drawing:
    """An ornament of squares that is this title's own, in whatever script it is written."""
    rng, count = Rng(title), 2 * _PETAL + 3
    # Rings, by turns filled and empty, with a fifth of the cells in each wedge changed.
    wedge = {
        (near, far): ((near + far) // 2 % 2 == 0) != (rng.below(5) == 0)
        for far in range(_PETAL + 1)
        for near in range(far + 1)
        if near + far <= _PETAL + 1
    }
    cell = (side - frame) / count
    squares = []
    for row, column in product(range(count), repeat=2):
        near, far = sorted((abs(row - count // 2), abs(column - count // 2)))
        if wedge.get((near, far)):
            squares.append((frame / 2 + column * cell, frame / 2 + row * cell, cell, cell))
    border = Lines(outline(frame / 2, frame / 2, side - frame, side - frame), frame)
    return Drawing(side, side, [Boxes(squares), border])


def _initial(title: str) -> str:
    words = (word for word in title.split() if word.lower() not in _ARTICLES)
    return next(filter(str.isalpha, "".join(words)), title[:1])
