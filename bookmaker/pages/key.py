"""Pages of answers."""

from collections.abc import Callable, Mapping, Sequence

from bookmaker.book.entry import Entry
from bookmaker.book.model import Book
from bookmaker.pages import panels
from bookmaker.pages.captions import Caption
from bookmaker.pages.figures import Captioner, FigureSetter, Part
from bookmaker.pages.flow import Block, paragraph
from bookmaker.pages.page import Page
from bookmaker.pages.style import Style


def answer_name(book: Book, entry: Entry) -> str:
    return book.picture_title(entry) or book.words(entry.puzzle.kind)


def answer_pages(
    style: Style,
    book: Book,
    entries: Sequence[Entry],
    title: str,
    captioner: Captioner,
    pointed_page: Callable[[Entry], int],
    note: Callable[[str], None],
) -> list[Page]:
    lead = answers_lead(style, book, entries, title)
    lead += panels.fine_print(style, panels.picture_credit(style.words, entries))
    setter = FigureSetter(style, captioner, pointed_page, is_key=True)
    pages = setter.pages([Part(title, entries)], lead)
    for warning in setter.warnings:
        note(warning)
    return pages


def answers_lead(style: Style, book: Book, entries: Sequence[Entry], title: str) -> list[Block]:
    lead = [Block(panels.heading(style, title, 1.25), 0, True)]
    of_book = "  ·  ".join([book.title, *book.dateline[1:]])
    if entries is not book.previous:
        lead += paragraph(style, of_book, style.width, style.body, 0, "bold")
    return lead + _setters(style, book, entries)


def _setters(style: Style, book: Book, entries: Sequence[Entry]) -> list[Block]:
    """An answer shows its setter's work too, perhaps in another file or another issue."""
    numbers: dict[str, dict[int, None]] = {}
    for entry in entries:
        if credit := book.credit(entry):
            number = book.printed_number(entry) if entries is not book.previous else entry.number
            numbers.setdefault(credit, {})[number] = None
    text = "  ".join(f"{', '.join(map(str, own))}: {credit}." for credit, own in numbers.items())
    return paragraph(style, text, style.width, style.layout.type.smallest, 4) if text else []


def book_answers(
    style: Style,
    book: Book,
    entries: Sequence[Entry],
    puzzle_page: Mapping[int, int],
    note: Callable[[str], None],
) -> list[Page]:
    def caption(entry: Entry, page: int) -> Caption:
        pointer = style.words("puzzle_on_page", page=page)
        return Caption(str(entry.number), answer_name(book, entry), pointer)

    title = style.words("answers")
    return answer_pages(style, book, entries, title, caption, lambda e: puzzle_page[e.number], note)


def previous_answers(style: Style, book: Book, note: Callable[[str], None]) -> list[Page]:
    if not book.previous or not book.issue:
        return []
    last = book.issue - 1

    def caption(entry: Entry, _: int) -> Caption:
        return Caption(
            str(entry.number), answer_name(book, entry), style.words("issue", issue=last)
        )

    title = style.words("answers_to_issue", issue=last)
    return answer_pages(style, book, book.previous, title, caption, lambda _: 0, note)
