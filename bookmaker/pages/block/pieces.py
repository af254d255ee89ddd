"""What a block holds, each piece set to any width: heading, level, rules, figures and credit."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from bookmaker.book.entry import Entry
from bookmaker.book.model import Book
from bookmaker.core.levels import AS_IT_COMES, MEDIUM
from bookmaker.graphics.drawing import (
    BLACK,
    CAP_HEIGHT,
    LEFT,
    RIGHT,
    Drawing,
    Group,
    Texts,
    baseline_for,
)
from bookmaker.kinds.figure import Extent, Pen, View
from bookmaker.kinds.puzzle import Puzzle
from bookmaker.kinds.registry import KINDS, rules_of
from bookmaker.kinds.solving import solve_puzzle
from bookmaker.pages import panels
from bookmaker.pages.captions import level_mark
from bookmaker.pages.images import logo
from bookmaker.pages.looks.registry import look_of
from bookmaker.pages.sizing import least_answer_cell
from bookmaker.pages.style import LEADING, Style
from bookmaker.pages.text import (
    beside,
    collapsed,
    dotted,
    even_lines,
    fitting_size,
    set_lines,
    space,
    stack,
    text_block,
    wrap,
)
from bookmaker.spec.settings import NEXT_ISSUE

_SMALLEST_ANSWER_CELL = 2.8  # points: a picture still reads at a millimetre
_REFERENCE_SIZE = 0.78  # of the fine print
_USUAL_INSET = 9  # ems of small type a side, which holds most answers


class Wording(NamedTuple):
    """What differs from block to block."""

    name: str
    level: str
    rules: str
    tips: str
    number: str = ""
    credit: str = ""


class Inset(NamedTuple):
    """A small solved grid under its label: last issue's answer, or an example."""

    label: str
    name: str
    puzzle: Puzzle
    view: View
    pen: Pen
    extent: Extent
    least_cell: float

    def figure(self, cell: float) -> Drawing:
        return KINDS[self.puzzle.kind].figures.draw(self.puzzle, self.pen, cell, self.view)


def last_answer(book: Book, entry: Entry) -> Entry | None:
    """What had this puzzle's slot in the last issue."""
    return next((last for last in book.previous if last.number == entry.number), None)


def answer_inset(style: Style, pen: Pen, book: Book, last: Entry) -> Inset:
    extent = KINDS[last.puzzle.kind].figures.extent(last.puzzle, pen, True)
    layout = style.layout
    if not layout.is_large_print:
        layout = layout.model_copy(update={"min_answer_cell": _SMALLEST_ANSWER_CELL})
    label = style.words("previous_answer")
    view, least = View(last.solution, key=True), least_answer_cell(layout, extent)
    return Inset(label, book.picture_title(last) or "", last.puzzle, view, pen, extent, least)


def example_inset(style: Style, pen: Pen, kind: str) -> Inset:
    puzzle = KINDS[kind].example
    extent = KINDS[kind].figures.extent(puzzle, pen, False)
    view, least = View(solve_puzzle(puzzle).solutions[0]), 1.1 * extent.tightest_cell
    return Inset(style.words("example"), "", puzzle, view, pen, extent, least)


def specimen_inset(style: Style) -> Inset:
    """A square answer with a title."""
    kind, pen = next(own for own in KINDS.values() if own.gallery), style.key_pen
    extent = kind.figures.extent(kind.lesson.puzzle, pen, True)
    least = extent.cell_for(*[_USUAL_INSET * style.layout.type.smallest] * 2)
    label, name = style.words("previous_answer"), style.words(kind.name)
    return Inset(label, name, kind.lesson.puzzle, View(), pen, extent, least)


def wording_of(style: Style, book: Book, entry: Entry) -> Wording:
    words, kind, last = style.words, entry.puzzle.kind, last_answer(book, entry)
    credits = [book.byline(entry)]
    if last and (credit := book.credit(last)):
        credits.append(f"{words('previous_answer')}: {credit}")
    return Wording(
        words(kind),
        entry.difficulty,
        rules_of(words, kind, [entry.puzzle], book.settings.is_for_children),
        words(f"{kind}_techniques"),
        _number(book, entry.number),
        dotted(*credits, panels.picture_credit(words, filter(None, [entry, last]))),
    )


def specimen_wording(style: Style, book: Book) -> Wording:
    """The longest words of the kinds that any paper can print, whichever this issue has."""
    kinds = [name for name, kind in KINDS.items() if not kind.figures.in_colour]

    def longest(texts: Iterable[str]) -> str:
        return max(texts, key=lambda text: style.fonts.width(text, 1))

    return Wording(
        longest(map(style.words, kinds)),
        MEDIUM,
        longest(rules_of(style.words, kind, None, book.settings.is_for_children) for kind in kinds),
        longest(style.words(f"{kind}_techniques") for kind in kinds),
        _number(book, 88),
    )


def _number(book: Book, number: int) -> str:
    """Only to find an answer by, where that won't come in this same slot."""
    is_needed = book.settings.answers != NEXT_ISSUE and len(book.entries) > 1
    return book.words("puzzle", number=number) if is_needed else ""


def trimmed(text: Drawing, size: float) -> Drawing:
    """Less the leading over its capitals, so that they stand level with a grid's edge."""
    over = size * (LEADING - CAP_HEIGHT) / 2
    return Drawing(text.width, text.height - over, [Group(text.marks, 0, -over)])


class Pieces:
    """The words of one block, at one size of type."""

    def __init__(self, style: Style, book: Book, wording: Wording, size: float) -> None:
        sizes = style.layout.type.model_copy(update={"body": size})
        self.style = replace(style, layout=style.layout.model_copy(update={"type": sizes}))
        self.book, self.wording, self.size, self.look = book, wording, size, look_of(self.style)
        # Arranging a block asks for the same piece many times.
        self.heading: Callable[[float, float], Drawing] = cache(self._heading)
        self.strap: Callable[[float], Drawing] = cache(self._strap)
        self.top: Callable[[float, float, int], Drawing] = cache(self._top)
        self.prose: Callable[..., Drawing] = cache(self._prose)
        self.foot: Callable[[float], Drawing] = cache(self._foot)

    def _top(self, width: float, heading: float, count: int) -> Drawing:
        """So many of the heading, the strap and the rules."""
        rules = self.prose((self.wording.rules,), width, True)
        parts = [self.heading(width, heading), self.strap(width), rules]
        return stack(parts[:count], 0.5 * self.size)

    def _heading(self, width: float, size: float) -> Drawing:
        """The puzzle's name, at a size that would do for any kind."""
        style = self.style
        mark = logo(style, width / 4, 1.3 * size)
        room = width - mark.width - self.size if mark.height else width
        on_one_line = min(
            fitting_size(style, style.words(kind), room / 1.15, size, "display") for kind in KINDS
        )
        size = max(on_one_line, min(size, 1.4 * self.size))
        words = self.look.heading(self.wording.name, room, size)
        return beside([words, mark], self.size, 0.5) if mark.height else words

    def _strap(self, width: float) -> Drawing:
        """The book's title and the level: on one line if any issue and level would fit there."""
        style, size, font, title = self.style, self.size, self.look.label_font, self.book.title
        level = level_mark(style, self.wording.level)
        any_issue = re.sub(r"\d+", lambda digits: "8" * max(2, len(digits[0])), title)
        widest = max(level_mark(style, own).width for own in AS_IT_COMES)
        if style.fonts.width(any_issue, size, font) + size + widest <= width:
            return beside(
                [text_block(style, title, width - level.width, size, font), level], 0, 0.5
            )
        size = fitting_size(style, any_issue, width, size, font)
        words = text_block(style, title, width, size, font)
        return trimmed(stack([words, level, space(0.3 * self.size)]), size)

    def _prose(self, texts: Sequence[str], width: float, evened: bool = False) -> Drawing:
        """Evening changes no height, so it can wait until the block is painted."""
        size, lines_of = self.size, even_lines if evened else wrap
        lines = [lines_of(self.style, collapsed(text), width, size) for text in texts]
        step = LEADING * size
        blocks = [set_lines(own, width, size, step, "regular", LEFT, BLACK) for own in lines]
        return trimmed(stack(blocks, 0.5 * size), size)

    def label(self, inset: Inset, width: float) -> Drawing:
        style, size, font = self.style, self.style.small, self.look.label_font
        aside = style.font(self.look.aside_font)
        label = text_block(style, inset.label, width, size, font)
        taken = style.fonts.width(inset.label, size, font) + size
        if taken + style.fonts.width(inset.name, size, aside) <= width:
            name = text_block(style, inset.name, width, size, aside, RIGHT)
            lines = label._replace(marks=[*label.marks, *name.marks])
        else:
            lines = stack([label, text_block(style, inset.name, width, size, aside)], -0.15 * size)
        return stack([trimmed(lines, size), space(0.15 * size)])

    def _reference(self) -> Drawing:
        """The code, as small as a paper sets its own marks. An empty footer asks for none."""
        style, fine, smallest = self.style, self.style.fine, self.style.layout.type.smallest
        if style.design.footer == "":
            return space(0)
        text, size = style.words("reference", code=self.book.code), _REFERENCE_SIZE * fine
        width, height = style.fonts.width(text, size) + 1.5 * fine, LEADING * smallest
        place = (width, baseline_for(height / 2, smallest), text)
        return Drawing(width, height, [Texts([place], size, "regular", RIGHT)])

    def _foot(self, width: float) -> Drawing:
        """Under a rule: where the answer is, the paper's own line, any credit, and the code."""
        style, book, size = self.style, self.book, self.style.layout.type.smallest
        pointer = style.words("answer_next_issue") if book.settings.answers == NEXT_ISSUE else ""
        left = dotted(*panels.dateline(book), self.wording.number, pointer)
        right, mark = book.filled(style.design.footer or ""), self._reference()
        credit, room = self.wording.credit, width - mark.width
        lines = [credit]
        if style.fonts.width(dotted(left, credit, right), size) + 2 * size <= room:
            left, lines = dotted(left, credit), []
        if style.fonts.width(left + right, size) + size > room:
            right, lines = "", [right, *lines]
        ends = [
            text_block(style, left, room, size),
            text_block(style, right, room, size, align=RIGHT),
        ]
        marks = [*(end.at(0, 0) for end in ends), mark.at(room, 0)]
        first = Drawing(width, max(part.height for part in (*ends, mark)), marks)
        more = (
            text_block(style, own, width, style.fine if own is credit else size) for own in lines
        )
        words = stack([first, *more], -1)
        rule = self.look.rule(width, style.layout.lines.thin, style.palette.main)
        return stack([rule, words], 1.5) if words.height else words
