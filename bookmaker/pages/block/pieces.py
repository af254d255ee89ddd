"""What a block holds, each piece set to any width: heading, level, rules, figures and credit."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

from bookmaker.book.entry import Entry
from bookmaker.book.model import Book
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
from bookmaker.kinds.registry import KINDS
from bookmaker.kinds.solving import solve_puzzle
from bookmaker.pages import panels
from bookmaker.pages.captions import kind_and_size, level_mark
from bookmaker.pages.images import logo
from bookmaker.pages.looks.registry import look_of
from bookmaker.pages.sizing import least_answer_cell
from bookmaker.pages.style import LEADING, Style
from bookmaker.pages.text import (
    beside,
    collapsed,
    dotted,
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
_SHORTEST_LAST_LINE = 0.35  # of the measure
_NARROWINGS = (0.97, 0.94, 0.91, 0.88, 0.85, 0.8)  # of the measure, to lengthen a last line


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
    label = style.words("answer_to_issue", issue=book.previous_issue)
    view, least = View(last.solution, key=True), least_answer_cell(layout, extent)
    return Inset(label, book.picture_title(last) or "", last.puzzle, view, pen, extent, least)


def example_inset(style: Style, pen: Pen, kind: str) -> Inset:
    puzzle = KINDS[kind].example
    extent = KINDS[kind].figures.extent(puzzle, pen, False)
    view, least = View(solve_puzzle(puzzle).solutions[0]), 1.1 * extent.tightest_cell
    return Inset(style.words("example"), "", puzzle, view, pen, extent, least)


def trimmed(text: Drawing, size: float, looseness: float = 1) -> Drawing:
    """Less the leading over its capitals, so that they stand level with a grid's edge."""
    over = size * (looseness * LEADING - CAP_HEIGHT) / 2
    return Drawing(text.width, text.height - over, [Group(text.marks, 0, -over)])


def _paragraph(style: Style, text: str, width: float, size: float, evened: bool) -> list[str]:
    """Its last word is never alone. Evened, it has as many lines, and a longer last one."""
    text = collapsed(text)
    if style.fonts.width(" ".join(text.split(" ")[-2:]), size) < _NARROWINGS[-1] * width:
        text = "\xa0".join(text.rsplit(" ", 1))
    lines = wrap(style, text, width, size)
    for share in _NARROWINGS if evened else ():
        if style.fonts.width(lines[-1], size) >= _SHORTEST_LAST_LINE * width:
            break
        narrower = wrap(style, text, share * width, size)
        if len(narrower) > len(lines) or " ".join(narrower) != " ".join(lines):  # a broken word
            break
        lines = narrower
    return lines


class Pieces:
    """The words of one block, at one size of type."""

    def __init__(self, style: Style, book: Book, entry: Entry, size: float) -> None:
        sizes = style.layout.type.model_copy(update={"body": size})
        self.style = replace(style, layout=style.layout.model_copy(update={"type": sizes}))
        self.book, self.entry, self.size, self.look = book, entry, size, look_of(self.style)
        # Arranging a block asks for the same piece many times.
        self.heading: Callable[[float, float], Drawing] = cache(self._heading)
        self.strap: Callable[[float], Drawing] = cache(self._strap)
        self.prose: Callable[..., Drawing] = cache(self._prose)
        kind = entry.puzzle.kind
        self.rules = panels.rules_of(style, kind, book.settings.is_for_children)
        self.tips = style.words(f"{kind}_techniques")
        self.foot: Callable[[float, bool], Drawing] = cache(self._foot)

    def _heading(self, width: float, size: float) -> Drawing:
        style, title = self.style, self.book.title
        mark = logo(style, width / 4, 1.3 * size)
        room = width - mark.width - self.size if mark.height else width
        any_issue = re.sub(r"\d", "8", title)  # a narrow 1 mustn't make its headline larger
        on_one_line = fitting_size(style, any_issue, room / 1.15, size, "display")
        words = self.look.heading(title, room, max(on_one_line, min(size, 1.4 * self.size)))
        return beside([words, mark], self.size, 0.5) if mark.height else words

    @cached_property
    def _needs_number(self) -> bool:
        """To find its answer by, or to tell it from another of its kind."""
        entries = self.book.entries
        if self.book.settings.answers == NEXT_ISSUE:
            return sum(own.puzzle.kind == self.entry.puzzle.kind for own in entries) > 1
        return len(entries) > 1

    def _strap(self, width: float) -> Drawing:
        """The puzzle's number, kind and level, on one line or two."""
        style, size, font = self.style, self.size, self.look.label_font
        level, gap = level_mark(style, self.entry.difficulty), 0.5 * size
        number = style.words("puzzle", number=self.entry.number) if self._needs_number else ""
        name = dotted(number, kind_and_size(style, self.entry))
        if style.fonts.width(name, size, font) + gap + level.width <= width:
            words = text_block(style, name, width - level.width - gap, size, font)
            return beside([words, level], gap, 0.5)
        if style.fonts.width(name, size, font) > width:
            name = dotted(number, style.words(self.entry.puzzle.kind))
        names = [name]
        if style.fonts.width(name, size, font) > width:
            names = [number, style.words(self.entry.puzzle.kind)]
        lines = [
            text_block(style, own, width, fitting_size(style, own, width, size, font), font)
            for own in names
        ]
        return trimmed(stack([*lines, level, space(0.3 * size)]), size)

    def _prose(
        self, texts: Sequence[str], width: float, looseness: float = 1, evened: bool = False
    ) -> Drawing:
        """Evening changes no height, so it can wait until the block is painted."""
        size, step = self.size, looseness * LEADING * self.size
        lines = [_paragraph(self.style, text, width, size, evened) for text in texts]
        blocks = [set_lines(own, width, size, step, "regular", LEFT, BLACK) for own in lines]
        return trimmed(stack(blocks, 0.5 * size), size, looseness)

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

    @cached_property
    def _credit(self) -> str:
        book, last = self.book, last_answer(self.book, self.entry)
        parts = [book.byline(self.entry)]
        if last and (credit := book.credit(last)):
            parts.append(f"{book.words('answer_to_issue', issue=book.previous_issue)}: {credit}")
        return dotted(*parts, panels.picture_credit(book.words, filter(None, [self.entry, last])))

    def _reference(self) -> Drawing:
        """The code, as small as a paper sets its own marks. An empty footer asks for none."""
        style, fine = self.style, self.style.fine
        if style.design.footer == "":
            return space(0)
        text, size = style.words("reference", code=self.book.code), _REFERENCE_SIZE * fine
        width, height = style.fonts.width(text, size) + 1.5 * fine, LEADING * fine
        place = (width, baseline_for(height / 2, fine), text)
        return Drawing(width, height, [Texts([place], size, "regular", RIGHT)])

    def _foot(self, width: float, with_credit: bool) -> Drawing:
        """Under a rule: where the answer is, the paper's own line, any credit, and the code."""
        style, book, size = self.style, self.book, self.style.fine
        pointer = style.words("answer_next_issue") if book.settings.answers == NEXT_ISSUE else ""
        left = dotted(*panels.dateline(book), pointer)
        right, mark = book.filled(style.design.footer or ""), self._reference()
        credit, room = self._credit if with_credit else "", width - mark.width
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
        words = stack([first, *(text_block(style, line, width, size) for line in lines)], -1)
        rule = self.look.rule(width, style.layout.lines.thin, style.palette.main)
        return stack([rule, words], 1.5) if words.height else words
