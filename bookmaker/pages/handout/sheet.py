"""One pupil's sheet: a name line, the rules and the puzzles."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from bookmaker.book.entry import Entry
from bookmaker.book.model import Book
from bookmaker.book.sheet_ids import sheet_id_label, sheet_ids
from bookmaker.graphics.drawing import Drawing, Lines
from bookmaker.kinds.registry import rules_of
from bookmaker.pages import panels
from bookmaker.pages.captions import Caption, badge, kind_and_size
from bookmaker.pages.figures import FigureSetter
from bookmaker.pages.flow import Block, paragraph
from bookmaker.pages.handout.worked_example import worked_example
from bookmaker.pages.page import Page
from bookmaker.pages.parts import Part, at_the_foot
from bookmaker.pages.prose import with_prose
from bookmaker.pages.style import Style
from bookmaker.pages.text import beside, dotted, fitting_size, space, text_block


class SetSheet(NamedTuple):
    pages: list[Page]
    smallest_cell: float
    warnings: list[str]


class SheetSetter:
    def __init__(self, book: Book, style: Style, is_compact: bool = False) -> None:
        """A compact sheet, for a part of a page, has a plain heading and its rules as text."""
        self.book, self.style, self.is_compact = book, style, is_compact
        assert book.settings.handout
        self._handout = book.settings.handout
        self._has_one_kind = len({section.kind for section in book.settings.sections}) == 1

    def sheet(
        self, entries: Sequence[Entry], pupil: str | None, name: str, fills_page: bool = True
    ) -> SetSheet:
        """`name` is what the key calls it. Cells may be larger if the page needn't be filled."""
        style, sections = self.style, self.book.settings.sections
        parts = []
        # Untitled sections run on, so that puzzles of different sizes can stand side by side.
        for title, own in groupby(entries, lambda entry: sections[entry.place.section].title):
            parts.append(Part("", list(own), panels.heading(style, title) if title else space(0)))
        sheet = self.book.sheets[entries[0].place.sheet]
        is_named = name == pupil
        tags = [] if is_named else [name]
        if pupil and sheet.version:  # to sort the pile by, for marking
            tags.append(sheet.version if self.is_compact else self.book.sheet_name(sheet))
        if pupil:
            tags.append(sheet_id_label(self.book, sheet_ids(self.book)[pupil]))
        lead = [
            Block(self._title(dotted(*tags))),
            Block(self._name_and_date(name if is_named else ""), self._air),
            Block(space(3)),
            *self._teaching(panels.kinds_in(entries)),
        ]
        setter = FigureSetter(style, self._caption, lambda _: 0, may_spread=not self.is_compact)
        if not fills_page:
            setter.area = setter.area._replace(foot_cost=0)
        closing = at_the_foot(style, panels.credits(style, entries))
        pages = setter.pages([*with_prose(style, self.book, parts), *closing], lead)
        return SetSheet(pages, setter.smallest_cell, setter.warnings)

    @property
    def _air(self) -> float:
        return self.style.body * (0.5 if self.is_compact else 1)

    def _caption(self, entry: Entry, _: int) -> Caption:
        """Where pupils get different levels, none is shown."""
        level = None if self._handout.groups else entry.difficulty
        name = kind_and_size(self.style, entry)
        if self.is_compact and self._has_one_kind:
            name = "×".join(map(str, entry.puzzle.size))
        return Caption(
            str(self.book.printed_number(entry)), name, "", level, self.book.byline(entry)
        )

    def _title(self, tag: str) -> Drawing:
        style, book = self.style, self.book
        if not self.is_compact:
            return panels.sheet_title(style, book.title, book.subtitle, tag)
        mark = badge(style, tag, style.body) if tag else space(0)
        room, text = style.width - mark.width - style.body, dotted(book.title, book.subtitle)
        size = fitting_size(style, text, room, 1.4 * style.body, "display")
        return beside([text_block(style, text, room, size, "display"), mark], style.body, 0.5)

    def _teaching(self, kinds: Sequence[str]) -> list[Block]:
        style, blocks = self.style, []
        rules = {kind: rules_of(style.words, kind, None, for_children=True) for kind in kinds}
        if self.is_compact or self._handout.worked_example:
            size = style.small if self.is_compact else style.body
            for kind, text in rules.items():
                text = f"{style.words(kind)}. {text}" if len(kinds) > 1 else text
                blocks += paragraph(style, text, style.width, size, self._air / 2)
        else:
            blocks += panels.rules(style, rules, for_children=True)
        if self._handout.worked_example:
            for kind in kinds:
                blocks += worked_example(style, kind)
        return blocks

    def _name_and_date(self, pupil: str) -> Drawing:
        style = self.style
        width, body = style.width, style.body
        name = self._line_to_write_on(style.words("name"), pupil, 0.66 * width - body)
        day = self._line_to_write_on(style.words("date_label"), "", 0.34 * width)
        return beside([name, day], body, 1)

    def _line_to_write_on(self, label: str, filled_in: str, width: float) -> Drawing:
        style = self.style
        body, thin = style.body, style.layout.lines.thin
        indent = min(width / 2, style.fonts.width(label, body, "bold") + 0.6 * body)
        room = width - indent
        size = fitting_size(style, filled_in, room, 1.15 * body, "regular")
        label_block = text_block(style, label, indent, body, "bold")
        row = beside([label_block, text_block(style, filled_in, room, size)], 0, 1)
        rule = Lines([(indent, row.height, width - thin, row.height)], thin)
        return Drawing(width, row.height + thin, [*row.marks, rule])
