"""A book's pages from first to last, and its key."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import groupby

from bookmaker.book.entry import Entry
from bookmaker.book.model import Book
from bookmaker.core.levels import LEVELS
from bookmaker.pages import panels
from bookmaker.pages.captions import Caption, kind_and_size
from bookmaker.pages.figures import FigureSetter, Part
from bookmaker.pages.flow import Block, pour
from bookmaker.pages.front import Listing, contents, opening_pages, reading_pages
from bookmaker.pages.key import book_answers, previous_answers
from bookmaker.pages.page import Document, Footer, Page, finish, fixed
from bookmaker.pages.style import Style
from bookmaker.pages.teaching import hint_pages
from bookmaker.pages.text import space
from bookmaker.spec.settings import BACK, NEXT_ISSUE, SEPARATE

_POINTERS = {BACK: "answer_on_page", SEPARATE: "answer_in_key", NEXT_ISSUE: "answer_next_issue"}


class Interior:
    def __init__(self, book: Book, style: Style) -> None:
        self.book, self.style = book, style
        self.notes: list[str] = []
        self._puzzle_page: dict[int, int] = {}
        self._answer_page: dict[int, int] = {}
        front = book.settings.front
        self._on_right = bool(front and front.sections_on_right)
        self._parts = list(self._sections())
        self._answers = book_answers(
            style, book, book.entries, self._puzzle_page, self.notes.append
        )
        self.pages = self._paginate()

    def _sections(self) -> Iterator[Part]:
        """Untitled sections of like puzzles run together."""
        sections, front = self.book.settings.sections, self.book.settings.front

        def heading_of(entry: Entry) -> tuple[int, str]:
            section = sections[entry.section]
            if section.title or section.files:
                return entry.section, section.title or self.style.words("puzzles")
            return -1, kind_and_size(self.style, entry)

        for (number, name), entries in groupby(self.book.entries, heading_of):
            titled = number >= 0 and sections[number].title
            heading = panels.heading(self.style, name) if titled else space(0)
            yield Part(name, list(entries), heading, opens_page=bool(front))

    def _caption(self, entry: Entry, page: int) -> Caption:
        style = self.style
        pointer = style.words(_POINTERS[self.book.settings.answers], page=page)
        name = kind_and_size(style, entry)
        return Caption(str(entry.number), name, pointer, entry.difficulty, self.book.byline(entry))

    def _paginate(self) -> list[Page]:
        book, style, settings = self.book, self.style, self.book.settings
        setter = FigureSetter(style, self._caption, lambda entry: self._answer_page[entry.number])
        opening, body = self._opening_and_puzzles(setter)
        self.notes += setter.warnings
        if settings.hints:
            body += hint_pages(
                style, book.entries, lambda e: (str(e.number), kind_and_size(style, e))
            )
        body += previous_answers(style, book, self.notes.append)
        if settings.answers == BACK:
            body += self._answers

        # The contents take as many pages whatever the numbers in them are.
        before = len(opening(self._listings(body, 0)))
        pages: list[Page] = []
        for page in body:
            opens = page.numbers and page.bookmarks and page.bookmarks[0].depth == 0
            if self._on_right and opens and (before + len(pages)) % 2:
                pages.append(self._filler())
            pages.append(page)
        pages = opening(self._listings(pages, before)) + pages

        in_book = settings.answers == BACK
        for number, page in enumerate(pages, 1):
            self._puzzle_page |= {n: number for n in page.numbers if n not in self._puzzle_page}
        first_answers = len(pages) - len(self._answers) + 1 if in_book else 1
        for number, page in enumerate(self._answers, first_answers):
            self._answer_page |= dict.fromkeys(page.numbers, number)
        if len(pages) % 2 and (settings.print or settings.cover):
            pages.append(self._filler())
        return pages

    def _filler(self) -> Page:
        return fixed(panels.notes_page(self.style), self.style.words("notes"))

    def _opening_and_puzzles(
        self, setter: FigureSetter
    ) -> tuple[Callable[[Sequence[Listing]], list[Page]], list[Page]]:
        """The pages that hold the contents, given the contents; and those that follow."""
        book, style, front = self.book, self.style, self.book.settings.front
        kinds = panels.kinds_in(book.entries)
        on_copyright_page = bool(front and front.copyright)
        credits = panels.fine_print(
            style,
            ""
            if on_copyright_page
            else panels.picture_credit(style.words, (*book.entries, *book.cover_entries)),
        )
        if front:
            lead = [] if front.title_page else panels.masthead(style, book)
            lead += [] if front.how_to_solve else panels.rules(style, kinds)
            body = reading_pages(style, book, front) + setter.pages(self._parts, lead + credits)
            return lambda listings: opening_pages(style, book, front, listings), body
        first, *more = pour(
            [*panels.masthead(style, book), *panels.rules(style, kinds), *credits], style.height
        )
        if not more and (pages := setter.under(self._parts, first)):
            return lambda _: [], pages

        def opener(listings: Sequence[Listing]) -> list[Page]:
            """The first puzzle needs a page of its own, so the opening page spreads out."""
            blocks = [
                *panels.masthead(style, book, 1.3),
                *panels.rules(style, kinds, roomy=True),
                *credits,
            ]
            listed = [
                Block(panels.heading(style, style.words("contents")), style.gap, True),
                *contents(style, listings),
            ]
            short, long = (pour(own, style.height) for own in (blocks, blocks + listed))
            return list(map(fixed, long if len(long) == len(short) else short))

        return opener, setter.pages(self._parts, [])

    def _listings(self, pages: Sequence[Page], before: int) -> list[Listing]:
        details = {part.entries[0].number: self._detail(part) for part in self._parts}
        listings = []
        for number, page in enumerate(pages, before + 1):
            is_puzzles = any(bookmark.depth for bookmark in page.bookmarks)
            own = [details[n] for n in page.numbers if n in details] if is_puzzles else []
            names = [bookmark.title for bookmark in page.bookmarks if not bookmark.depth]
            listings += [(name, detail, number) for name, detail in zip(names, own or [""])]
        return listings

    def _detail(self, part: Part) -> str:
        words, first, last = self.style.words, part.entries[0].number, part.entries[-1].number
        span = (
            words("puzzle", number=first)
            if first == last
            else words("puzzle_range", first=first, last=last)
        )
        kinds = {kind_and_size(self.style, entry) for entry in part.entries} - {part.name}
        levels = map(words, sorted({entry.difficulty for entry in part.entries}, key=LEVELS.index))
        return "  ·  ".join([span, *(kinds if len(kinds) == 1 else ()), ", ".join(levels)])

    def _document(self, style: Style, pages: Sequence[Page], title: str, is_key: bool) -> Document:
        book, front = self.book, self.book.settings.front
        imprint = [*book.dateline[:1], panels.seed_line(style, book)]
        in_front = front and front.copyright and not is_key
        footer = Footer(book.title, "" if in_front else "  ·  ".join(imprint))
        finished = [finish(style, page, number, footer) for number, page in enumerate(pages, 1)]
        author, for_printer = book.settings.author or "", bool(book.settings.print)
        return Document(style.layout.page, finished, style.fonts, title, author, for_printer)

    def document(self) -> Document:
        return self._document(self.style, self.pages, self.book.title, is_key=False)

    def key(self, only: Collection[int] = (), restyled: Style | None = None) -> Document:
        """In any style, it points to the pages of the book as that was printed."""
        book, pages, style = self.book, self._answers, restyled or self.style
        if only or restyled:
            entries = [entry for entry in book.entries if not only or entry.number in only]
            pages = book_answers(style, book, entries, self._puzzle_page, self.notes.append)
        return self._document(style, pages, f"{book.title}: {book.words('answers')}", is_key=True)
