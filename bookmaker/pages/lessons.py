"""The pages of "How to solve": each kind's rules, and a small puzzle worked in pictures."""

import re
from collections.abc import Iterator, Sequence

from bookmaker.book.entry import Entry
from bookmaker.graphics.drawing import Drawing
from bookmaker.kinds.registry import KINDS
from bookmaker.pages.captions import badge
from bookmaker.pages.diagrams import Diagrams
from bookmaker.pages.flow import Block, paragraph, pour
from bookmaker.pages.page import Bookmark, Page, Role, fixed
from bookmaker.pages.panels import page_heading, rules_by_kind
from bookmaker.pages.style import Style
from bookmaker.pages.text import beside, numbers_apart, space, stack, text_block
from bookmaker.words import Words

_WIDEST_FIGURE, _TALLEST_FIGURE = 0.54, 0.6  # of the page
_READABLE_CELL, _LARGE_PRINT_CELL, _NARROWEST_WORDS = 1.2, 2, 12  # ems
_SIZES = 12  # of cell, that are tried
_AIRS = (3, 2.5, 2, 1.5, 1)  # gaps between steps

_Row = list[Block]  # a picture and its words


def lesson_pages(style: Style, entries: Sequence[Entry], for_children: bool) -> list[Page]:
    """Where there are several lessons, the contents name each."""
    rules, pages = rules_by_kind(style.words, entries, for_children), []
    part = style.words("how_to_solve")
    for number, (kind, text) in enumerate(rules.items(), 1):
        name = lesson_title(style.words, kind) if len(rules) > 1 else part
        setter = _LessonSetter(style, kind, text, for_children, is_last=number == len(rules))
        first, *rest = (fixed(page, part, Role.LESSON) for page in setter.pages())
        pages += [first._replace(bookmarks=(Bookmark(name),), has_own_heading=True), *rest]
    return pages


def lesson_title(words: Words, kind: str) -> str:
    """A spec that renames the kind, or words the title itself, gets the kind's bare name."""
    own = dict(words.overrides)
    phrase = f"{kind}_in_title"
    is_bare = phrase not in own and (kind in own or "how_to_solve_kind" in own)
    return words("how_to_solve_kind", kind=words(kind if is_bare else phrase))


class _LessonSetter:
    def __init__(
        self, style: Style, name: str, rules: str, for_children: bool, is_last: bool
    ) -> None:
        self.style, self.name, self.for_children, self.is_last = style, name, for_children, is_last
        self.size, kind = style.reading, KINDS[name]
        self.diagrams = Diagrams(style, kind.childs_lesson if for_children else kind.lesson)
        self.introduction = list(self._introduction(rules))
        self.widest = style.width - style.gap - _NARROWEST_WORDS * self.size
        self.is_beside = self.diagrams.blank(self.diagrams.tightest_cell).width <= self.widest

    def pages(self) -> list[Drawing]:
        """As few as have squares that are easy to read; then as large and airy as those allow."""
        style, diagrams = self.style, self.diagrams
        width = min(self.widest, _WIDEST_FIGURE * style.width) if self.is_beside else style.width
        largest = diagrams.cell_for(width, _TALLEST_FIGURE * style.height)
        ems = _LARGE_PRINT_CELL if style.layout.is_large_print else _READABLE_CELL
        readable = ems * self.size * diagrams.figures.cell_scale
        least = max(diagrams.tightest_cell, min(readable, largest))
        smallest = self._rows(least)
        count = len(self._poured(smallest))
        cells = (largest + (least - largest) * step / _SIZES for step in range(_SIZES))
        fitting = (own for own in map(self._rows, cells) if len(self._poured(own)) <= count)
        return self._aired(next(fitting, smallest))

    def _aired(self, rows: Sequence[_Row]) -> list[Drawing]:
        """Steps stand equally far apart on every page: as far as needs no further page."""
        return min((self._poured(rows, air) for air in _AIRS), key=len)

    def _poured(self, rows: Sequence[_Row], air: float = 1) -> list[Drawing]:
        """A picture at the top of a page keeps clear of the running head."""
        style, blocks = self.style, list(self.introduction)
        for number, (top, *rest) in enumerate(rows):
            blocks += [top._replace(before=(air if number else min(air, 1.5)) * style.gap), *rest]
        drop = 0.7 * style.gap
        pages = pour(blocks, style.height - drop, [style.height])
        return [
            stack([space(drop if number else 0), page])
            for number, page in enumerate(pages)
            if page.height
        ]

    def _introduction(self, rules: str) -> Iterator[Block]:
        style, name, size = self.style, self.name, self.size
        yield Block(page_heading(style, lesson_title(style.words, name)), 0, True)
        gap = 0.65 * size
        yield from paragraph(style, rules, style.width, size, gap)
        if not self.for_children:
            yield from paragraph(style, style.words(f"{name}_techniques"), style.width, size, gap)

    def _captions(self) -> Iterator[tuple[str, str]]:
        """A title and a text for the blank puzzle, for each move, and for the answer."""
        words, lesson = self.style.words, f"{self.name}_lesson"
        yield words("lesson_start_title"), f"{words('lesson_start')} {words(f'{lesson}_start')}"
        for number in range(1, len(self.diagrams.moves) + 1):
            idea = words(f"{lesson}_idea_{number}")
            title = words("lesson_step", number=number, technique=idea)
            yield title, words(f"{lesson}_step_{number}")
        parting = f" {words('lesson_end_text')}" if self.is_last else ""
        yield words("lesson_end"), words(f"{lesson}_end") + parting

    def _rows(self, cell: float) -> list[_Row]:
        style, size, blank = self.style, self.size, self.diagrams.blank(cell)
        steps = self.diagrams.steps(cell)
        room = style.width - blank.width - style.gap if self.is_beside else style.width

        def titled(title: str) -> Drawing:
            return text_block(style, title, room, size, "bold", colour=style.palette.ink)

        if self.for_children:
            numbers = range(1, len(steps) + 1)
            heads = [titled(style.words("lesson_start_title"))]
            heads += [badge(style, str(number), size) for number in numbers]
            texts = [style.words(f"{self.name}_child_start")]
            texts += [style.words(f"{self.name}_child_step_{number}") for number in numbers]
        else:
            captions = list(self._captions())
            heads, texts = [titled(own) for own, _ in captions], [text for _, text in captions]
        figures = [blank, *steps]
        heights = blank.height, max(figure.height for figure in figures)
        parts = zip(figures, heads, map(numbers_apart, texts))
        return [self._row(room, heights, *own) for own in parts]

    def _row(
        self, room: float, heights: tuple[float, float], figure: Drawing, head: Drawing, text: str
    ) -> _Row:
        """The words go beside the picture, or under it on a narrow page.

        `heights` are a picture's without and with an arrow under it. Every row has room for one,
        so that the grids are evenly spaced.
        """
        style, size, gap = self.style, self.size, self.style.gap
        if not self.is_beside:
            lines = paragraph(style, text, room, size, gap / 2)
            return [Block(head, 0, True), Block(figure, gap / 2, True), *lines]
        # For a young reader, each sentence starts a line.
        parts = re.split(r"(?<=[.!?]) ", text) if self.for_children else [text]
        told = stack(text_block(style, part, room, size) for part in parts)
        words = stack([head, told], 0.25 * size)
        bare, full = heights
        row = beside([figure._replace(height=bare), words], gap, 0.5)
        return [Block(row._replace(height=max(row.height, full + (row.height - bare) / 2)))]
