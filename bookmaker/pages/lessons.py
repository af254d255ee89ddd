"""The pages of "How to solve": each kind's rules, and a small puzzle worked in pictures."""

import re
from collections.abc import Iterator, Sequence

from bookmaker.graphics.drawing import Drawing
from bookmaker.kinds.registry import KINDS
from bookmaker.pages.captions import badge
from bookmaker.pages.diagrams import Diagrams
from bookmaker.pages.flow import Block, paragraph, pour
from bookmaker.pages.page import Page, Role, in_sequence
from bookmaker.pages.panels import page_heading, rules_of
from bookmaker.pages.style import Style
from bookmaker.pages.text import beside, numbers_apart, space, stack, text_block
from bookmaker.pages.worked_example import lesson_title

_WIDEST_FIGURE, _TALLEST_FIGURE = 0.54, 0.6  # of the page
_READABLE_CELL, _LARGE_PRINT_CELL, _NARROWEST_WORDS = 1.3, 2, 12  # ems
_SIZES = 12  # of cell, that are tried
_AIRS = (3, 2.5, 2, 1.5, 1)  # gaps between steps

_Row = list[Block]  # a picture and its words


def lesson_pages(style: Style, kinds: Sequence[str], for_children: bool) -> list[Page]:
    lessons = [_LessonSetter(style, kind, for_children).pages() for kind in kinds]
    name = style.words("how_to_solve")
    pages = in_sequence([page for lesson in lessons for page in lesson], name, Role.LESSON)
    are_first = [place == 0 for lesson in lessons for place in range(len(lesson))]
    return [page._replace(has_own_heading=is_first) for page, is_first in zip(pages, are_first)]


class _LessonSetter:
    def __init__(self, style: Style, name: str, for_children: bool) -> None:
        self.style, self.name, self.for_children = style, name, for_children
        self.size, kind = style.reading, KINDS[name]
        self.diagrams = Diagrams(style, kind.childs_lesson if for_children else kind.lesson)
        self.introduction = list(self._introduction())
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

    def _introduction(self) -> Iterator[Block]:
        style, name, size = self.style, self.name, self.size
        yield Block(page_heading(style, lesson_title(style.words, name)), 0, True)
        gap = 0.65 * size
        yield from paragraph(
            style, rules_of(style, name, self.for_children), style.width, size, gap
        )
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
        yield words("lesson_end"), f"{words(f'{lesson}_end')} {words('lesson_end_text')}"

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
        return [self._row(room, *parts) for parts in zip(figures, heads, map(numbers_apart, texts))]

    def _row(self, room: float, figure: Drawing, head: Drawing, text: str) -> _Row:
        """The words go beside the picture, or under it on a narrow page."""
        style, size, gap = self.style, self.size, self.style.gap
        if not self.is_beside:
            lines = paragraph(style, text, room, size, gap / 2)
            return [Block(head, 0, True), Block(figure, gap / 2, True), *lines]
        # For a young reader, each sentence starts a line.
        parts = re.split(r"(?<=[.!?]) ", text) if self.for_children else [text]
        told = stack(text_block(style, part, room, size) for part in parts)
        words = stack([head, told], 0.25 * size)
        return [Block(beside([figure, words], gap, 0.5))]
