"""Pages before and after they get their margins, running heads and numbers."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bookmaker.graphics.drawing import LEFT, RIGHT, Drawing, Group, Lines, Mark, Texts, baseline_for
from bookmaker.graphics.fonts import Fonts
from bookmaker.pages.style import Style
from bookmaker.pages.text import clipped


class Bookmark(NamedTuple):
    title: str
    depth: int = 0


class Page(NamedTuple):
    """Painting waits until all pages are numbered, as puzzles and answers point to each other."""

    paint: Callable[[], Sequence[Mark]]
    part: str = ""  # for the running head
    bookmarks: tuple[Bookmark, ...] = ()
    numbers: tuple[int, ...] = ()  # of the puzzles or answers on it
    bare: bool = False  # no running head and no footer


def fixed(drawing: Drawing, part: str = "", starts: bool = False, bare: bool = False) -> Page:
    return Page(lambda: drawing.marks, part, (Bookmark(part),) if starts else (), bare=bare)


class FinishedPage(NamedTuple):
    paint: Callable[[], Sequence[Mark]]  # on demand, so that a long book needn't fit in memory
    bookmarks: tuple[Bookmark, ...] = ()
    size: tuple[float, float] | None = None  # if not the document's


class Document(NamedTuple):
    size: tuple[float, float]
    pages: Sequence[FinishedPage]
    fonts: Fonts
    title: str = ""
    author: str = ""
    for_printer: bool = False  # printers want no bookmarks and no metadata


def single_page(drawing: Drawing, fonts: Fonts, for_printer: bool = False) -> Document:
    pages = [FinishedPage(lambda: drawing.marks)]
    return Document((drawing.width, drawing.height), pages, fonts, for_printer=for_printer)


class Footer(NamedTuple):
    title: str  # the first to be cut short
    imprint: str


def finish(
    style: Style, page: Page, number: int, footer: Footer, folio: str | None = None
) -> FinishedPage:
    margins = style.layout.margins
    is_left = style.layout.mirror and number % 2 == 0

    def paint() -> list[Mark]:
        marks = list(page.paint())
        if not page.bare:
            marks += _furniture(
                style, page, is_left, footer, str(number) if folio is None else folio
            )
        x = margins.outside if is_left else margins.inside
        return [Group(marks, x, margins.top + style.head_room)]

    return FinishedPage(paint, page.bookmarks)


def _furniture(style: Style, page: Page, is_left: bool, footer: Footer, folio: str) -> list[Mark]:
    width, small, margins = style.width, style.small, style.layout.margins
    outer, inner = (LEFT, RIGHT) if is_left else (RIGHT, LEFT)
    foot = style.layout.page[1] - margins.top - margins.bottom - style.head_room - 0.3 * style.body
    room = width - style.fonts.width(folio, style.body, "bold") - 2 * small
    line = clipped(style, footer.imprint, room, small)
    room -= style.fonts.width(f"{line}  ·  ", small)
    if not style.running_heads and room > 8 * small:
        line = "  ·  ".join(filter(None, [clipped(style, footer.title, room, small), line]))
    marks: list[Mark] = [
        Texts([(width * outer, foot, folio)], style.body, "bold", outer),
        Texts([(width * inner, foot, line)], small, align=inner, colour=style.muted),
    ]
    if style.running_heads:
        head = clipped(
            style, footer.title if is_left or not page.part else page.part, width, small, "bold"
        )
        baseline = baseline_for(0.65 * small - style.head_room, small)
        thin = style.layout.lines.thin
        marks.append(Texts([(width * outer, baseline, head)], small, "bold", outer, style.muted))
        marks.append(Lines([(thin, -10, width - thin, -10)], thin, style.tone(0.6)))
    return marks
