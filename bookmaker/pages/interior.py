"""A book's pages from first to last, and its key."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import dropwhile, groupby, takewhile

from bookmaker.book.entry import Entry
from bookmaker.book.model import Book
from bookmaker.errors import counted
from bookmaker.pages import panels
from bookmaker.pages.captions import Caption, kind_and_size
from bookmaker.pages.figures import FigureSetter
from bookmaker.pages.flow import Block, pour
from bookmaker.pages.front import (
    ContentsLine,
    contents,
    opening_pages,
    reading_pages,
    section_summary,
)
from bookmaker.pages.hints import hint_pages
from bookmaker.pages.key import book_answers, previous_answers
from bookmaker.pages.page import Document, Footer, Page, Role, finish, fixed, in_sequence
from bookmaker.pages.parts import Part, Passage, at_the_foot, poured
from bookmaker.pages.prose import text_pages, with_prose
from bookmaker.pages.qr import puzzle_link
from bookmaker.pages.style import Style
from bookmaker.pages.text import dotted, space
from bookmaker.printers import PRINTERS
from bookmaker.spec.settings import BACK, NEXT_ISSUE, SEPARATE

_POINTERS = {BACK: "answer_on_page", SEPARATE: "answer_in_key", NEXT_ISSUE: "answer_next_issue"}
_DRAWING_PROMPTS = 8

# Makes the pages of one division of the book, given the fine print that closes them.
_Maker = Callable[[Sequence[Block]], list[Page]]


class Interior:
    def __init__(self, book: Book, style: Style) -> None:
        self.book, self.style = book, style
        self._puzzle_page: dict[int, int] = {}
        self._answer_page: dict[int, int] = {}
        self._front = book.settings.front
        self._has_copyright_page = bool(self._front and self._front.copyright)
        self._key_pages: list[Page] | None = None
        self.pages = self._paginate()
        self._puzzle_page |= _first_pages(self.pages, Role.PUZZLES)
        if book.settings.answers == SEPARATE:
            self._key_pages = self._own_key(style, book.entries)
            self._answer_page |= _first_pages(self._key_pages, Role.ANSWERS)
        elif book.settings.answers == BACK:
            self._answer_page |= _first_pages(self.pages, Role.ANSWERS)
        self._note_missing_links()

    @property
    def notes(self) -> list[str]:
        return self.style.notes

    def _paginate(self) -> list[Page]:
        book, style, settings = self.book, self.style, self.book.settings
        makers: list[_Maker] = [self._puzzles]
        hints = partial(hint_pages, style, book.entries, lambda e: (str(e.number), ""))
        if settings.hints:
            makers.append(hints)
        if previous := previous_answers(book):
            makers.append(partial(previous.pages, style, book))
        if settings.answers == BACK:
            answers = book_answers(book, book.entries, self._puzzle_page)
            makers.append(partial(answers.pages, style, book))
        for page in settings.back.pages if settings.back else ():
            makers.append(partial(text_pages, style, book, page))
        credits = [] if self._has_copyright_page else panels.credits(style, panels.credited(book))
        reading = reading_pages(style, book, self._front) if self._front else []
        # The hints are laid out last, as the workers may still be writing them.
        in_turn = sorted(makers, key=lambda make: make is hints)
        made = {make: make(credits if make is makers[-1] else []) for make in in_turn}

        body = reading + [page for make in makers for page in made[make]]
        if not self._front:
            body = list(dropwhile(lambda page: page.role == Role.OPENING, body))
        opening = partial(self._opening, is_needed=made[makers[0]][0].role == Role.OPENING)
        # The contents take as many pages whatever the numbers in them are.
        before = len(opening(_contents_lines(body, 0)))
        body = self._with_fillers(style, body, before)
        pages = opening(_contents_lines(body, before)) + body
        ends_blank = settings.print and PRINTERS[settings.print.printer].last_page_blank
        last = [fixed(space(0), role=Role.BLANK)] if ends_blank else []
        if len(pages + last) % 2 and (settings.print or settings.cover):
            pages.append(self._filler(style, pages))
        return pages + last

    def _with_fillers(self, style: Style, pages: Sequence[Page], before: int) -> list[Page]:
        """So that spreads face each other, and sections open on the right where they should."""
        on_right = bool(self._front and self._front.sections_on_right)
        filled: list[Page] = []
        for page in pages:
            is_left = (before + len(filled)) % 2 == 1
            opens = page.numbers and page.bookmarks and page.bookmarks[0].depth == 0
            is_misplaced = not is_left if page.faces_next else is_left and on_right and opens
            if is_misplaced:
                filled.append(self._filler(style, filled))
            filled.append(page)
        return filled

    def _filler(self, style: Style, before: Sequence[Page]) -> Page:
        """For notes. A child gets something new to draw on each, unless the spec names the page."""
        words, entry = style.words, "notes"
        if self.book.settings.is_for_children and entry not in dict(words.overrides):
            turn = sum(page.role == Role.FILLER for page in before)
            entry = f"drawing_prompt_{turn % _DRAWING_PROMPTS + 1}"
        page = fixed(panels.notes_page(style, words(entry)), words(entry), role=Role.FILLER)
        return page._replace(has_own_heading=True)

    def _puzzles(self, closing: Sequence[Block]) -> list[Page]:
        book, style, front = self.book, self.style, self._front
        lead = [] if front and front.title_page else panels.masthead(style, book)
        if front and front.title_page and not front.contents:
            lead += panels.address_block(style)
        parts = [*with_prose(style, book, list(self._parts())), *at_the_foot(style, closing)]
        if not (front and front.how_to_solve):
            rules = self._rules()
            prose_before = next(n for n, part in enumerate(parts) if isinstance(part, Part))
            if prose_before:  # an editorial follows the masthead, and the rules follow that
                parts.insert(prose_before, poured(style, rules))
            else:
                lead += rules
        pages, warnings = self._set_out(parts, lead)
        opening = list(takewhile(lambda page: page.role == Role.OPENING, pages))
        has_whole_lead = len(opening) == len(pour(lead, style.height))
        if has_whole_lead and isinstance(parts[0], Part) and parts[0].opens_page:
            # The first chapter opens a page after all, and is headed like the others.
            pages, warnings = self._set_out(parts, [])
            pages = opening + pages
        style.notes.extend(warnings)
        return pages

    def _rules(self, roomy: bool = False) -> list[Block]:
        for_children = self.book.settings.is_for_children
        texts = panels.rules_by_kind(self.style.words, self.book.entries, for_children)
        return panels.rules(self.style, texts, for_children, roomy)

    def _set_out(
        self, parts: Sequence[Part | Passage], lead: Sequence[Block]
    ) -> tuple[list[Page], list[str]]:
        """Pages, and warnings about them."""
        book, style, headed = self.book, self.style, list(parts)
        for index, part in enumerate(parts):
            is_at_top = part.opens_page and (index or not lead)
            if is_at_top and isinstance(part, Part) and part.heading.height:
                headed[index] = part._replace(heading=panels.page_heading(style, part.name))
        setter = FigureSetter(
            style,
            partial(caption_of, style, book),
            lambda entry: self._answer_page.get(entry.number, 0),
            own_page=(lambda entry: self._puzzle_page[entry.number]) if self._front else None,
        )
        if book.settings.is_for_children:  # their questions keep clear of the folio
            setter.leave_foot_bare(0.6 * style.gap, headed)
        return setter.pages(headed, lead), setter.warnings

    def _parts(self) -> Iterator[Part]:
        """Untitled sections of like puzzles run together."""
        style, sections = self.style, self.book.settings.sections

        def heading_of(entry: Entry) -> tuple[int | None, str]:
            section = sections[entry.place.section]
            if section.title or section.files:
                return entry.place.section, section.title or style.words("puzzles")
            return None, kind_and_size(style, entry)

        for (number, name), own in groupby(self.book.entries, heading_of):
            titled, entries = number is not None and sections[number].title, list(own)
            heading = panels.heading(style, name) if titled else space(0)
            detail = section_summary(style.words, self.book, entries, name)
            yield Part(name, entries, heading, bool(self._front), detail)

    def _opening(self, lines: Sequence[ContentsLine], is_needed: bool) -> list[Page]:
        """Front matter; or, where no puzzle fits under the masthead, a page for that alone."""
        book, style = self.book, self.style
        if self._front:
            return opening_pages(style, book, self._front, lines)
        if not is_needed:
            return []
        blocks = [
            *panels.masthead(style, book, 1.3),
            *self._rules(roomy=True),
        ]
        listed = [
            Block(panels.heading(style, style.words("contents")), style.gap, True),
            *contents(style, lines),
        ]
        short, long = (pour(own, style.height) for own in (blocks, blocks + listed))
        return in_sequence(long if len(long) == len(short) else short, "", Role.OPENING)

    def _note_missing_links(self) -> None:
        if not self.style.links_puzzles:
            return
        if missing := [entry for entry in self.book.entries if not puzzle_link(entry)]:
            self.notes.append(
                f"no QR code for {counted(len(missing), 'puzzle')}, from number "
                f"{missing[0].number}: puzz.link lacks the kind, or the link is too long to scan"
            )

    def _document(self, style: Style, pages: Sequence[Page], title: str, is_key: bool) -> Document:
        book = self.book
        design_line = book.filled(style.design.footer or "")
        own_line = panels.footer_line(style, book)
        if is_key and style.design.footer is None:
            own_line = panels.seed_line(style, book)
        issue = [text for text in book.dateline[:1] if text in panels.dateline(book)]
        footer = Footer(book.title, dotted(*issue, own_line))
        if self._has_copyright_page and not is_key:
            footer = Footer(book.title, design_line)
        # A first page names the book and its issue at the top already.
        first = Footer("", own_line) if is_key or not self._front else footer
        finished = [
            finish(style, page, number, footer if number > 1 or style.running_heads else first)
            for number, page in enumerate(pages, 1)
        ]
        author, for_printer = book.settings.author or "", bool(book.settings.print)
        return Document(
            style.layout.page,
            finished,
            style.fonts,
            title,
            author,
            for_printer,
            style.words.language,
        )

    def document(self) -> Document:
        return self._document(self.style, self.pages, self.book.title_with_volume, is_key=False)

    def _own_key(self, style: Style, entries: Sequence[Entry]) -> list[Page]:
        answers = book_answers(self.book, entries, self._puzzle_page)
        pages = answers.pages(style, self.book, panels.credits(style, entries), stands_alone=True)
        return self._with_fillers(style, pages, 0) if any(p.faces_next for p in pages) else pages

    def key(self, only: Collection[int] = (), restyled: Style | None = None) -> Document:
        """In any style, it points to the pages of the book as that was printed."""
        book, pages, style = self.book, self._key_pages, restyled or self.style
        if only or restyled or pages is None:
            entries = [entry for entry in book.entries if not only or entry.number in only]
            pages = self._own_key(style, entries)
        return self._document(style, pages, f"{book.title}: {book.words('answers')}", is_key=True)


def caption_of(style: Style, book: Book, entry: Entry, answer_page: int) -> Caption:
    where = _POINTERS.get(book.settings.answers)
    pointer = style.words(where, page=answer_page) if where else ""
    # Large print has no room for the size, without crowding the rest. The contents give it.
    is_brief = style.layout.is_large_print
    name = style.words(entry.puzzle.kind) if is_brief else kind_and_size(style, entry)
    caption = Caption(str(entry.number), name, pointer, entry.difficulty, book.byline(entry))
    if entry.picture and book.settings.is_for_children:
        caption = caption._replace(question=style.words("what_is_it"))
        if len(panels.kinds_in(book.entries)) == 1:  # a child needn't read it on every page
            return caption._replace(name="")
    return caption


def _contents_lines(pages: Sequence[Page], before: int) -> list[ContentsLine]:
    return [
        ContentsLine(bookmark.title, bookmark.detail, number)
        for number, page in enumerate(pages, before + 1)
        for bookmark in page.bookmarks
        if not bookmark.depth
    ]


def _first_pages(pages: Sequence[Page], role: Role) -> dict[int, int]:
    """Where each puzzle or answer starts. The last issue's answers come first, and give way."""
    first: dict[int, int] = {}
    before: tuple[int, ...] = ()
    for number, page in enumerate(pages, 1):
        if page.role == role:
            runs_on = page.numbers == before and not page.bookmarks
            if not runs_on:
                first |= dict.fromkeys(page.numbers, number)
            before = page.numbers
    return first
