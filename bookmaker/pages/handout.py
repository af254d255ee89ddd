"""Classroom sheets, and the teacher's key."""

import shlex
from collections.abc import Collection, Sequence
from itertools import groupby

from bookmaker.book.entry import Entry
from bookmaker.book.model import Book, Sheet
from bookmaker.graphics.drawing import Drawing, Lines
from bookmaker.pages import panels
from bookmaker.pages.captions import Caption, badge, kind_and_size
from bookmaker.pages.figures import FigureSetter, Part
from bookmaker.pages.flow import Block, paragraph
from bookmaker.pages.key import answer_name, answer_pages
from bookmaker.pages.page import Bookmark, Document, FinishedPage, Footer, Page, finish, fixed
from bookmaker.pages.style import Style
from bookmaker.pages.teaching import hint_pages
from bookmaker.pages.text import beside, shrunk, space, spelt_out, stack, text_block


class Sheets:
    def __init__(self, book: Book, style: Style) -> None:
        self.book, self.style = book, style
        self.notes: list[str] = []

    def document(self) -> Document:
        book, style = self.book, self.style
        finished: list[FinishedPage] = []
        for place, entries in groupby(book.entries, lambda entry: entry.sheet):
            sheet = book.sheets[place]
            pages = self._sheet(sheet, list(entries))
            # Printed on both sides, no leaf may be shared by two pupils.
            if len(pages) % 2 and len(book.sheets) > 1:
                pages.append(fixed(panels.heading(style, style.words("working"))))
            name = book.sheet_name(sheet)
            footer = Footer(
                book.title, "  ·  ".join(filter(None, [name, panels.seed_line(style, book)]))
            )
            for number, page in enumerate(pages, 1):
                bookmarks = (Bookmark(name or book.title),) if number == 1 else ()
                folio = str(number) if len(pages) > 1 else ""
                finished.append(
                    finish(style, page._replace(bookmarks=bookmarks), number, footer, folio)
                )
        return Document(
            style.layout.page, finished, style.fonts, book.title, book.settings.author or ""
        )

    def _sheet(self, sheet: Sheet, entries: Sequence[Entry]) -> list[Page]:
        style, sections = self.style, self.book.settings.sections

        def caption(entry: Entry, _: int) -> Caption:
            name = kind_and_size(style, entry)
            return Caption(
                str(self.book.printed_number(entry)),
                name,
                "",
                entry.difficulty,
                self.book.byline(entry),
            )

        parts = []
        for number, own in groupby(entries, lambda entry: entry.section):
            title = sections[number].title
            parts.append(Part("", list(own), panels.heading(style, title) if title else space(0)))
        lead = [
            *self._header(sheet),
            *panels.rules(style, panels.kinds_in(entries), for_children=True),
        ]
        lead += panels.fine_print(style, panels.picture_credit(style.words, entries))
        setter = FigureSetter(style, caption, lambda _: 0)
        pages = setter.pages(parts, lead)
        self.notes += setter.warnings
        return pages

    def _header(self, sheet: Sheet) -> list[Block]:
        style, book = self.style, self.book
        width, body = style.width, style.body
        mark = space(0)
        if sheet.version:
            mark = badge(style, book.sheet_name(sheet), body)
        room = width - mark.width - body
        size = shrunk(style, book.title, room, 2 * body, "display", 2)
        title = stack(
            [
                text_block(style, book.title, room, size, "display"),
                text_block(style, book.subtitle, room, body),
            ]
        )
        name = self._line_to_write_on(style.words("name"), sheet.pupil or "", 0.66 * width - body)
        day = self._line_to_write_on(style.words("date_label"), "", 0.34 * width)
        return [
            Block(beside([title, mark], body, 0.5)),
            Block(beside([name, day], body, 1), body),
            Block(space(3)),
        ]

    def _line_to_write_on(self, label: str, filled_in: str, width: float) -> Drawing:
        style = self.style
        body, thin = style.body, style.layout.lines.thin
        indent = min(width / 2, style.fonts.width(label, body, "bold") + 0.6 * body)
        room = width - indent
        size = shrunk(style, filled_in, room, 1.15 * body, "regular")
        row = beside(
            [
                text_block(style, label, indent, body, "bold"),
                text_block(style, filled_in, room, size),
            ],
            0,
            1,
        )
        rule = Lines([(indent, row.height, width - thin, row.height)], thin)
        return Drawing(width, row.height + thin, [*row.marks, rule])

    def _recipe(self, style: Style) -> list[Block]:
        """The command that makes a handout again, where no spec does."""
        book = self.book
        if not book.command:
            return []
        command = ["bookmaker", *book.command, "--seed", book.settings.seed or ""]
        texts = [
            style.words("made_by"),
            spelt_out(style, shlex.join([*command, "--edition", str(book.edition)])),
        ]
        if rerolled := [f"#{entry.number}" for entry in book.entries if entry.rerolls]:
            texts.append(style.words("rerolled", numbers=", ".join(rerolled)))
        return [
            block for text in texts for block in paragraph(style, text, style.width, style.small, 2)
        ]

    def key(self, only: Collection[int] = (), restyled: Style | None = None) -> Document:
        book, style = self.book, restyled or self.style
        entries = [entry for entry in book.entries if not only or entry.number in only]

        def caption(entry: Entry, _: int) -> Caption:
            whose, name = book.sheet_name(book.sheets[entry.sheet]), answer_name(book, entry)
            # The book's own number is the one that `reroll` and `answers --only` take.
            pointer = f"{name}  ·  #{entry.number}" if whose else ""
            return Caption(str(self.book.printed_number(entry)), whose or name, pointer)

        def label(entry: Entry) -> tuple[str, str]:
            whose = book.sheet_name(book.sheets[entry.sheet])
            return str(self.book.printed_number(entry)), "  ·  ".join(
                filter(None, [whose, kind_and_size(style, entry)])
            )

        title = style.words("teachers_key")
        pages = answer_pages(
            style,
            book,
            entries,
            title,
            caption,
            lambda _: 0,
            self.notes.append,
            self._recipe(style),
        )
        if book.settings.hints:
            pages += hint_pages(style, entries, label)
        footer = Footer(book.title, f"{title}  ·  {panels.seed_line(style, book)}")
        finished = [finish(style, page, number, footer) for number, page in enumerate(pages, 1)]
        return Document(style.layout.page, finished, style.fonts, f"{book.title}: {title}")
