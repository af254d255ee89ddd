"""Pages before and after they get their margins, running heads and numbers."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from bookmaker.graphics.drawing import (
    CENTRE,
    LEFT,
    RIGHT,
    Drawing,
    Group,
    Mark,
    Rect,
    Texts,
    baseline_for,
)
from bookmaker.graphics.fonts import Fonts
from bookmaker.pages.looks.registry import look_of
from bookmaker.pages.style import Style
from bookmaker.pages.text import clipped, dotted


class Role(Enum):
    """What a page is for."""

    OPENING = auto()  # a masthead and the rules, with no puzzle under them
    TITLE = auto()
    IMPRINT = auto()
    DEDICATION = auto()
    CONTENTS = auto()
    PROSE = auto()
    LESSON = auto()
    PUZZLES = auto()
    HINTS = auto()
    ANSWERS = auto()
    FILLER = auto()
    BLANK = auto()


_BARE = (Role.TITLE, Role.IMPRINT, Role.DEDICATION, Role.BLANK)  # no running head and no footer


class Bookmark(NamedTuple):
    title: str
    depth: int = 0
    detail: str = ""  # for the contents


class Placement(NamedTuple):
    """Where a puzzle or its answer lies."""

    number: int
    is_answer: bool
    rect: Rect


class Page(NamedTuple):
    """Painting waits until all pages are numbered, as puzzles and answers point to each other."""

    paint: Callable[[], Sequence[Mark]]
    part: str = ""  # for the running head
    bookmarks: tuple[Bookmark, ...] = ()
    numbers: tuple[int, ...] = ()  # of the puzzles or answers on it
    role: Role = Role.PROSE
    placements: Callable[[], Sequence[Placement]] = tuple
    faces_next: bool = False  # it must be a left-hand page
    has_own_heading: bool = False  # though its part began on an earlier page

    @property
    def is_headed(self) -> bool:
        """Whether it opens with a heading, over which no running head stands."""
        first = self.bookmarks[0] if self.bookmarks else None
        starts_part = first is not None and first.depth == 0 and first.title == self.part
        return starts_part or self.has_own_heading


def fixed(
    drawing: Drawing, part: str = "", role: Role = Role.PROSE, bookmarks: tuple[Bookmark, ...] = ()
) -> Page:
    return Page(lambda: drawing.marks, part, bookmarks, role=role)


def in_sequence(drawings: Sequence[Drawing], name: str, role: Role) -> list[Page]:
    """Pages under one name, which the first has as its bookmark."""
    pages = [fixed(drawing, name, role) for drawing in drawings]
    if pages and name:
        pages[0] = pages[0]._replace(bookmarks=(Bookmark(name),))
    return pages


class FinishedPage(NamedTuple):
    paint: Callable[[], Sequence[Mark]]  # on demand, so that a long book needn't fit in memory
    bookmarks: tuple[Bookmark, ...] = ()
    size: tuple[float, float] | None = None  # if not the document's
    role: Role | None = None
    placements: Callable[[], Sequence[Placement]] = tuple  # in points from the top left corner


class Document(NamedTuple):
    size: tuple[float, float]
    pages: Sequence[FinishedPage]
    fonts: Fonts
    title: str = ""
    author: str = ""
    for_printer: bool = False  # printers want no bookmarks and no metadata
    language: str = ""  # for screen readers


def single_page(drawing: Drawing, fonts: Fonts, for_printer: bool = False) -> Document:
    pages = [FinishedPage(lambda: drawing.marks)]
    return Document((drawing.width, drawing.height), pages, fonts, for_printer=for_printer)


class Footer(NamedTuple):
    title: str  # the first to be cut short
    detail: str


def finish(
    style: Style, page: Page, number: int, footer: Footer, folio: str | None = None
) -> FinishedPage:
    margins = style.layout.margins
    is_left = style.layout.mirror and number % 2 == 0

    left = margins.outside if is_left else margins.inside
    top = margins.top + style.head_room

    def paint() -> list[Mark]:
        marks = list(page.paint())
        if page.role not in _BARE:
            marks += _foot(style, is_left, footer, str(number) if folio is None else folio)
            if style.running_heads and not page.is_headed:
                head = page.part if page.part and not is_left else footer.title
                marks += _head(style, is_left, head)
        return [Group(marks, left, top)]

    def placements() -> list[Placement]:
        return [
            Placement(puzzle, is_answer, (left + x, top + y, width, height))
            for puzzle, is_answer, (x, y, width, height) in page.placements()
        ]

    return FinishedPage(paint, page.bookmarks, role=page.role, placements=placements)


def _foot(style: Style, is_left: bool, footer: Footer, folio: str) -> list[Mark]:
    width, small, margins, look = style.width, style.small, style.layout.margins, look_of(style)
    inner, font = RIGHT if is_left else LEFT, style.font(look.aside_font)
    foot = style.layout.page[1] - margins.top - margins.bottom - style.head_room - 0.3 * style.body
    numeral = look.folio(folio)
    room = width - numeral.width - 2 * small
    line = clipped(style.verbatim, footer.detail, room, small, font)
    room -= style.fonts.width(f"{line}  ·  ", small, font)
    if not style.running_heads and room > 8 * small:
        line = dotted(clipped(style, style.curled(footer.title), room, small, font), line)
    x = 0 if is_left else width - numeral.width
    if look.centres_folio and not line:
        x = (width - numeral.width) / 2
    return [
        numeral.at(x, foot - 0.8 * numeral.height),
        Texts([(width * inner, foot, line)], small, font, inner, style.muted),
    ]


def _head(style: Style, is_left: bool, text: str) -> list[Mark]:
    width, small, look = style.width, style.small, look_of(style)
    outer = LEFT if is_left else RIGHT
    align = CENTRE if look.align == CENTRE else outer
    font = style.font(look.head_font)
    size = 1.15 * small if font == "italic" else small
    baseline = baseline_for(0.65 * small - style.head_room, size)
    words = [(width * align, baseline, clipped(style, style.curled(text), width, size, font))]
    return [Texts(words, size, font, align, style.muted), look.head_rule(width).at(0, -10)]
