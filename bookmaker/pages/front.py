"""Front matter: title page, copyright page, contents and the user's own pages."""

from collections.abc import Sequence
from typing import NamedTuple

from bookmaker.book.entry import Entry
from bookmaker.book.model import Book
from bookmaker.graphics.drawing import CENTRE, RIGHT, Drawing, Lines
from bookmaker.pages import panels
from bookmaker.pages.emblems import emblems
from bookmaker.pages.flow import Block, paragraph, pour
from bookmaker.pages.images import logo
from bookmaker.pages.lessons import lesson_pages
from bookmaker.pages.looks.registry import look_of
from bookmaker.pages.page import Page, Role, fixed, in_sequence
from bookmaker.pages.prose import text_pages
from bookmaker.pages.style import Style
from bookmaker.pages.text import beside, collapsed, dotted, space, stack, text_block, wrap
from bookmaker.spec.front import Front
from bookmaker.words import Words


class ContentsLine(NamedTuple):
    name: str
    detail: str
    page: int


def opening_pages(
    style: Style, book: Book, front: Front, lines: Sequence[ContentsLine]
) -> list[Page]:
    """The pages up to and including the contents."""
    pages = []
    if front.title_page:
        pages.append(fixed(_title_page(style, book), role=Role.TITLE))
    if front.copyright:
        pages += in_sequence(_copyright_pages(style, book, front), "", Role.IMPRINT)
    if front.dedication:
        pages += in_sequence(_dedication(style, book.filled(front.dedication)), "", Role.DEDICATION)
    if front.contents:
        name = style.words("contents")
        blocks = [
            Block(panels.page_heading(style, name), 0, True),
            *contents(style, lines, roomy=True),
            *panels.address_block(style),
        ]
        pages += in_sequence(pour(blocks, style.height), name, Role.CONTENTS)
    return pages


def reading_pages(style: Style, book: Book, front: Front) -> list[Page]:
    """The user's pages, and how to solve."""
    pages = [page for own in front.pages for page in text_pages(style, book, own)]
    if front.how_to_solve:
        pages += lesson_pages(style, book.entries, book.settings.is_for_children)
    return pages


def _title_page(style: Style, book: Book) -> Drawing:
    mark = logo(style, style.width / 4, style.height / 13)
    page = look_of(style).title_page(panels.titling(book), emblems(style, book), mark)
    return pour([Block(page)], style.height)[0]


def _dedication(style: Style, text: str) -> list[Drawing]:
    size, font = min(1.6 * style.body, max(style.body, style.width / 26)), style.font("italic")
    width = 0.75 * style.width
    lines = [
        own for line in text.splitlines() for own in wrap(style, collapsed(line), width, size, font)
    ]
    blocks = [
        Block(text_block(style, line or " ", style.width, size, font, CENTRE), 0.25 * size)
        for line in lines
    ]
    blocks.append(Block(look_of(style).divider(style.width), 1.6 * size))
    pages = pour(blocks, style.height)
    return [stack([space(0.3 * (style.height - page.height)), page]) for page in pages]


def _copyright_pages(style: Style, book: Book, front: Front) -> list[Drawing]:
    words, day = style.words, book.date
    year = front.year or (day.year if day else "")
    holder = book.settings.author or front.publisher or ""
    rights = words("rights")
    if year or holder:
        notice = words("copyright", year=year, holder=holder).strip()
        rights = f"{notice}. {rights}".replace("..", ".")  # the holder may end in "Ltd."
    texts = [
        book.subtitle,
        rights,
        front.publisher,
        front.isbn and words("isbn", isbn=front.isbn),
        words("promise"),
    ]
    width, size = min(style.width, 45 * style.small), style.small
    blocks = paragraph(style, book.title, width, size, 0, "bold")
    for text in filter(None, texts):
        blocks += paragraph(style, text, width, size, 0 if text is book.subtitle else size)
    if line := dotted(*panels.dateline(book), panels.footer_line(style, book)):
        blocks += paragraph(style.verbatim, line, width, size, size)
    if credit := panels.picture_credit(words, panels.credited(book)):
        blocks += paragraph(style, credit, width, style.fine, size)
    return [stack([space(style.height - page.height), page]) for page in pour(blocks, style.height)]


def section_summary(words: Words, book: Book, entries: Sequence[Entry], name: str) -> str:
    """As in `Puzzles 9–16: easy to medium 10×10 nonograms`, less what goes without saying."""
    first, last = entries[0].number, entries[-1].number
    puzzles = words("puzzle_range", first=first, last=last)
    if first == last:
        puzzles = words("puzzle", number=first)
    easiest, *harder = map(words.in_sentence, panels.levels_in(entries))
    what = words("contents_level", level=easiest)
    if harder:
        what = words("contents_levels", first=easiest, last=harder[-1])
    kind, *other_kinds = panels.kinds_in(entries)
    size, *other_sizes = {"{}×{}".format(*entry.puzzle.size) for entry in entries}
    is_only_kind = len(panels.kinds_in(book.entries)) == 1
    if other_kinds or name == f"{words(kind)} {size}" or (is_only_kind and other_sizes):
        return words("contents_line", puzzles=puzzles, what=what)
    own = dict(words.overrides)
    if first == last or (kind in own and f"{kind}_plural" not in own):  # no plural will do
        named = ["" if is_only_kind else words(kind), "" if other_sizes else size]
        what = f"{' '.join(filter(None, named))}, {what}"
    else:
        kinds = words("contents_grids" if is_only_kind else f"{kind}_plural")
        phrase = "contents_of_kind" if other_sizes else "contents_of_size"
        what = words(phrase, levels=what, size=size, kinds=kinds)
    return words("contents_line", puzzles=puzzles, what=what)


def contents(style: Style, lines: Sequence[ContentsLine], roomy: bool = False) -> list[Block]:
    size = style.body * (1.25 if roomy and style.body < 14 else 1)
    folio_width, thin = 3 * size, style.layout.lines.thin
    room = style.width - folio_width
    padding = min(size * 1.3, style.height / max(1, len(lines)) / 7) if roomy else size / 4
    line = Lines([(thin, 0, style.width - thin, 0)], thin, style.tone(0.75))
    rule = Drawing(style.width, thin, [line])
    name_size, detail_size = 1.1 * size, style.small * size / style.body
    aside, ink = style.font(look_of(style).aside_font), style.palette.ink
    blocks = []
    for name, detail, page in lines:
        title = text_block(style, name, room, name_size, "display")
        under = text_block(style, detail, room, detail_size, aside, colour=style.muted)
        folio = text_block(style, str(page), folio_width, name_size, "display", RIGHT, ink)
        row = stack([beside([stack([title, under]), folio], 0), space(padding), rule])
        blocks.append(Block(row, padding))
    return blocks
