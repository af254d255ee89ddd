"""Pages of answers."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from bookmaker.book.entry import Entry
from bookmaker.book.model import Book
from bookmaker.pages import panels
from bookmaker.pages.captions import Caption
from bookmaker.pages.figures import Captioner, FigureSetter
from bookmaker.pages.flow import Block, paragraph
from bookmaker.pages.looks.registry import look_of
from bookmaker.pages.page import Page
from bookmaker.pages.parts import Part, at_the_foot
from bookmaker.pages.style import Style
from bookmaker.pages.text import dotted, space


def answer_name(book: Book, entry: Entry) -> str:
    return book.picture_title(entry) or book.words(entry.puzzle.kind)


class Answers(NamedTuple):
    """What a run of answer pages holds."""

    title: str
    entries: Sequence[Entry]
    captioner: Captioner
    pointed_page: Callable[[Entry], int]

    def pages(
        self, style: Style, book: Book, closing: Sequence[Block] = (), stands_alone: bool = False
    ) -> list[Page]:
        """A key that stands alone names its book."""
        setter = FigureSetter(style, self.captioner, self.pointed_page, is_key=True)
        lead = answers_lead(style, book, self.entries, self.title, stands_alone)
        if len(lead) > 1:  # only the heading has its own space under it
            lead.append(Block(space(0.6 * style.gap)))
        pages = setter.pages([Part(self.title, self.entries), *at_the_foot(style, closing)], lead)
        style.notes.extend(setter.warnings)
        return [pages[0]._replace(has_own_heading=True), *pages[1:]]


def answers_lead(
    style: Style, book: Book, entries: Sequence[Entry], title: str, stands_alone: bool = True
) -> list[Block]:
    lead = [Block(panels.division_heading(style, title), 0, True)]
    if stands_alone:
        look, of_book = look_of(style), dotted(book.title, *panels.dateline(book))
        lead.append(Block(look.fitted(of_book, style.width, style.body, look.head_font, 99)))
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


def book_answers(book: Book, entries: Sequence[Entry], puzzle_page: Mapping[int, int]) -> Answers:
    def caption(entry: Entry, page: int) -> Caption:
        pointer = book.words("puzzle_on_page", page=page)
        return Caption(str(entry.number), answer_name(book, entry), pointer)

    return Answers(book.words("answers"), entries, caption, lambda entry: puzzle_page[entry.number])


def previous_answers(book: Book) -> Answers | None:
    if not book.previous:
        return None
    last = book.previous_issue

    def caption(entry: Entry, _: int) -> Caption:
        return Caption(str(entry.number), answer_name(book, entry), book.words("issue", issue=last))

    return Answers(book.words("answers_to_issue", issue=last), book.previous, caption, lambda _: 0)
