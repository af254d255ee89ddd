"""The answers in a teacher's key: each sheet's once, with the names of those who have it."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from math import ceil, sqrt
from typing import NamedTuple

from bookmaker.book.entry import Entry
from bookmaker.book.model import Book
from bookmaker.core.grid import to_rows
from bookmaker.graphics.drawing import Drawing, Lines
from bookmaker.inputs.values import MM
from bookmaker.kinds.figure import View
from bookmaker.kinds.registry import KINDS
from bookmaker.pages import panels
from bookmaker.pages.captions import Caption, answer_caption
from bookmaker.pages.flow import Block, pour
from bookmaker.pages.key import answer_name
from bookmaker.pages.sizing import least_answer_cell
from bookmaker.pages.style import Style
from bookmaker.pages.text import beside, dotted, fitting_size, space, stack, text_block

# Of an answer. The smallest sets the number of pages, and the largest that adds none is used.
_SIDES = [side * MM for side in range(22, 82, 2)]
_LARGEST_CELL = 12 * MM
_AIRS = (3, 2, 1.5)  # times the least space between rows, where the page has it to spare
_CAPTION_WIDTH, _NARROWEST_CAPTION = 9, 8  # in ems
_WIDEST_NAMES = 0.3  # of the page, for a list of pupils beside their answers
_MOST_BESIDE = 16  # pupils; a longer list goes above their answers
_ROOM_FOR_NOTES = 0.15  # of the page
_SLACK = 0.01


class Owner(NamedTuple):
    """Whose a sheet is: one pupil's, or a version and perhaps the pupils who share it."""

    name: str
    group: str
    pupils: Sequence[str]

    @property
    def title(self) -> str:
        return dotted(self.name, self.group)


class _Card(NamedTuple):
    """The room that an answer takes. It is drawn only once its size is settled."""

    entry: Entry
    cell: float
    caption: Drawing
    height: float  # of its figure


def answer_pages(
    style: Style,
    book: Book,
    entries: Sequence[Entry],
    owners: Sequence[Owner],
    lead: Sequence[Block],
) -> list[Drawing]:
    """`owners` has one for each of the book's sheets."""
    sheets = [
        (owners[place], list(own)) for place, own in groupby(entries, lambda e: e.place.sheet)
    ]
    key, closing = _Key(style, book, sheets), panels.credits(style, entries)

    def poured(blocks: Sequence[Block], air: float = 1) -> list[Drawing]:
        aired = [block._replace(before=air * block.before) for block in blocks]
        return pour([*lead, *aired, *closing], style.height)

    def pages_at(side: float, in_columns: bool) -> int:
        return len(poured(key.blocks(side, in_columns, is_drawn=False)))

    # A row for each sheet is easier to scan, so sheets stand side by side only to save a page.
    pages, in_columns = min((pages_at(_SIDES[0], own), own) for own in (False, True))
    most = sqrt(pages * style.width * style.height / max(1, len(entries)))
    larger = (side for side in reversed(_SIDES[1:]) if side < most)
    side = next((s for s in larger if pages_at(s, in_columns) <= pages), _SIDES[0])
    blocks = key.blocks(side, in_columns, is_drawn=True)
    airy = (poured(blocks, air) for air in _AIRS)
    drawn = next((own for own in airy if len(own) <= pages), None) or poured(blocks)
    return _with_notes(style, drawn)


def _with_notes(style: Style, pages: Sequence[Drawing]) -> list[Drawing]:
    """Lines to write on, where the page's width keeps the answers from filling its height."""
    *full, last = pages
    spare = style.height - last.height - 1.5 * style.gap - _SLACK
    if spare > _ROOM_FOR_NOTES * style.height:
        last = stack([last, panels.note_lines(style, spare)], 1.5 * style.gap)
    return [*full, last]


class _Key:
    def __init__(
        self, style: Style, book: Book, sheets: Sequence[tuple[Owner, Sequence[Entry]]]
    ) -> None:
        self.style, self.book, self.sheets = style, book, sheets
        self.gap = style.gap / 2
        self._caption = cache(self._new_caption)
        self._extents = {
            entry.number: KINDS[entry.puzzle.kind].figures.extent(entry.puzzle, style.key_pen, True)
            for _, entries in sheets
            for entry in entries
        }
        owners = [owner for owner, _ in sheets]
        texts = [text for name, group, pupils in owners for text in (name, group, *pupils)]
        self._name_width = max(style.fonts.width(text, style.small, "bold") for text in texts)
        self._is_shared = any(owner.pupils for owner in owners)
        self._may_be_beside = any(texts) and all(len(o.pupils) <= _MOST_BESIDE for o in owners)

    def blocks(self, side: float, in_columns: bool, is_drawn: bool) -> list[Block]:
        """Names stand at the left of a sheet's answers, or above them where that saves room."""
        style, gap = self.style, self.gap
        cards = [self._cards(entries, side) for _, entries in self.sheets]
        widest = max(self._row(own, False).width for own in cards)
        needed = self._name_width + gap
        room = style.width - widest - gap
        across = int((style.width + 2 * gap) // (max(widest, needed) + 2 * gap))
        if in_columns and across > 1 and not self._is_shared:
            return list(self._side_by_side(cards, min(across, len(cards)), is_drawn))
        least = min(needed, _WIDEST_NAMES * style.width) if self._is_shared else needed
        if self._may_be_beside and room >= least:
            width = min(room, needed * style.body / style.small)
            return list(self._names_at_the_left(cards, width, is_drawn))
        return list(self._names_above(cards, is_drawn))

    def _side_by_side(
        self, cards: Sequence[Sequence[_Card]], across: int, is_drawn: bool
    ) -> Iterator[Block]:
        gap = self.gap
        width = (self.style.width + 2 * gap) / across - 2 * gap - _SLACK
        boxes = [
            stack(
                [
                    stack([self._rule(width), self._name(owner.title, width)]),
                    self._row(own, is_drawn),
                ],
                gap / 4,
            )._replace(width=width)
            for (owner, _), own in zip(self.sheets, cards)
        ]
        for row in to_rows(boxes, across):
            yield Block(beside(row, 2 * gap), gap)

    def _names_at_the_left(
        self, cards: Sequence[Sequence[_Card]], width: float, is_drawn: bool
    ) -> Iterator[Block]:
        style, gap = self.style, self.gap
        for (owner, _), own in zip(self.sheets, cards):
            whose = [
                self._name(owner.name, width),
                text_block(style, owner.group, width, style.small),
                space(gap / 4 if owner.pupils else 0),
                *(self._pupil(pupil, width) for pupil in owner.pupils),
            ]
            row = beside([stack(whose), self._row(own, is_drawn)], gap)
            yield Block(stack([self._rule(style.width), row]), gap / 2)

    def _names_above(self, cards: Sequence[Sequence[_Card]], is_drawn: bool) -> Iterator[Block]:
        style, gap = self.style, self.gap
        across = max(1, int(style.width // (self._name_width * style.body / style.small + gap)))
        width = (style.width + gap) / across - gap - _SLACK
        for (owner, _), own in zip(self.sheets, cards):
            if owner.name:
                title = self._name(owner.title, style.width)
                yield Block(stack([self._rule(style.width), title]), gap, True)
            names = [self._pupil(pupil, width) for pupil in owner.pupils]
            for row in to_rows(names, across):
                yield Block(beside(row, gap), 0, True)
            lines = self._in_lines(own)
            for line in lines:  # a page breaks between sheets, unless one alone overfills it
                yield Block(self._row(line, is_drawn), gap / 2, line is not lines[-1])

    def _rule(self, width: float) -> Drawing:
        thin = self.style.layout.lines.thin
        return Drawing(width, self.gap / 2, [Lines([(thin, thin, width - thin, thin)], thin)])

    def _name(self, text: str, width: float) -> Drawing:
        size = fitting_size(self.style, text, width, self.style.body, "bold")
        return text_block(self.style, text, width, size, "bold")

    def _pupil(self, name: str, width: float) -> Drawing:
        return text_block(self.style, name, width, self.style.small)

    def _cards(self, entries: Sequence[Entry], side: float) -> list[_Card]:
        """Their captions are narrower than usual if that keeps them all in one row."""
        style, gap = self.style, self.gap
        usual = _CAPTION_WIDTH * style.small
        shared = (style.width + gap) / len(entries) - gap - _SLACK
        width = shared if _NARROWEST_CAPTION * style.small <= shared < usual else usual
        return [self._card(entry, side, width) for entry in entries]

    def _card(self, entry: Entry, side: float, least_width: float) -> _Card:
        style, extent = self.style, self._extents[entry.number]
        cell = min(_LARGEST_CELL, extent.cell_for(side, side))
        cell = max(cell, least_answer_cell(style.layout, extent))
        cell = min(cell, extent.cell_for(style.width, 0.85 * style.height))
        width, height = extent.width(cell), extent.height(cell)
        # The book's own number is the one that `reroll` and `answers --only` take.
        pointer = dotted(f"#{entry.number}", style.words(entry.difficulty))
        number, name = self.book.printed_number(entry), answer_name(self.book, entry)
        width = min(style.width, max(width, least_width))
        return _Card(entry, cell, self._caption(Caption(str(number), name, pointer), width), height)

    def _new_caption(self, caption: Caption, width: float) -> Drawing:
        return answer_caption(self.style, caption, width)._replace(width=width)

    def _figure(self, card: _Card) -> Drawing:
        entry, view = card.entry, View(card.entry.solution, key=True)
        return KINDS[entry.puzzle.kind].figures.draw(
            entry.puzzle, self.style.key_pen, card.cell, view
        )

    def _row(self, cards: Sequence[_Card], is_drawn: bool) -> Drawing:
        tallest = max(card.caption.height for card in cards)
        columns = [
            stack(
                [
                    card.caption,
                    space(tallest - card.caption.height),
                    self._figure(card) if is_drawn else space(card.height),
                ]
            )
            for card in cards
        ]
        return beside(columns, self.gap)

    def _in_lines(self, cards: Sequence[_Card]) -> list[list[_Card]]:
        width = self.style.width
        lines: list[list[_Card]] = []
        left = 0.0
        for card in cards:
            if card.caption.width > left:
                lines.append([])
                left = width
            lines[-1].append(card)
            left -= card.caption.width + self.gap
        even = [list(line) for line in to_rows(cards, ceil(len(cards) / len(lines)))]
        return even if all(self._row(line, False).width <= width for line in even) else lines
