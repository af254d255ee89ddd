"""Front matter: title page, copyright page, contents and the user's own pages."""

from collections.abc import Sequence

from bookmaker.book.model import Book
from bookmaker.graphics.drawing import CENTRE, RIGHT, Drawing, Font, Lines
from bookmaker.kinds.registry import KINDS
from bookmaker.pages import panels
from bookmaker.pages.flow import Block, paragraph, pour
from bookmaker.pages.page import Page, fixed
from bookmaker.pages.style import Style
from bookmaker.pages.teaching import lesson_pages
from bookmaker.pages.text import beside, centred, paragraphs, shrunk, space, stack, text_block
from bookmaker.spec.front import Front
from bookmaker.spec.prose import TextPage

# A line of the contents: a name, what there is to say of it, and its page.
Listing = tuple[str, str, int]


def opening_pages(
    style: Style, book: Book, front: Front, listings: Sequence[Listing]
) -> list[Page]:
    """The pages up to and including the contents."""
    pages = []
    if front.title_page:
        pages.append(fixed(_title_page(style, book), bare=True))
    if front.copyright:
        pages += [fixed(page, bare=True) for page in _copyright_pages(style, book, front)]
    if front.contents:
        name = style.words("contents")
        blocks = [
            Block(panels.heading(style, name, 1.6), 0, True),
            *contents(style, listings, roomy=True),
        ]
        pages += [
            fixed(page, name, starts=not n) for n, page in enumerate(pour(blocks, style.height))
        ]
    return pages


def reading_pages(style: Style, book: Book, front: Front) -> list[Page]:
    """The user's pages, and how to solve."""
    pages = [page for text_page in front.pages for page in _text_pages(style, text_page)]
    return pages + (
        lesson_pages(style, panels.kinds_in(book.entries)) if front.how_to_solve else []
    )


def _title_page(style: Style, book: Book) -> Drawing:
    width, height, body = style.width, style.height, style.body

    def middle(text: str, size: float, font: Font, lines: int) -> Drawing:
        fitted = shrunk(style, text, width, max(size, body), font, lines)
        return text_block(style, text, width, fitted, font, CENTRE)

    top = stack(
        [
            panels.frieze(style, width, book.settings.seed or "", rows=6, cell=width / 44),
            space(height * 0.08),
            middle(book.title, width / 9, "display", 3),
            space(body),
            middle(book.subtitle, width / 27, "regular", 3),
            middle("  ·  ".join(book.dateline), width / 36, "bold", 1),
        ]
    )
    publisher = book.settings.front and book.settings.front.publisher
    foot = stack(
        [
            middle(book.settings.author or "", width / 26, "bold", 2),
            middle(publisher or "", body, "regular", 2),
        ],
        body / 2,
    )
    examples = [
        panels.solved_figure(style, KINDS[k].example, width / 4)
        for k in panels.kinds_in(book.entries)
    ]
    figures = beside(examples, width / 12, 1)
    spare = height - top.height - foot.height - figures.height
    if spare < 2 * body or figures.width > width:
        figures, spare = space(0), spare + figures.height
    parts = [
        top,
        space(max(0, spare) * 0.42),
        centred(figures, width),
        space(max(0, spare) * 0.45),
        foot,
    ]
    return pour([Block(stack(parts))], height)[0]


def _copyright_pages(style: Style, book: Book, front: Front) -> list[Drawing]:
    words, day = style.words, book.date
    year = front.year or (day.year if day else "")
    holder = book.settings.author or front.publisher or ""
    notice = words("copyright", year=year, holder=holder) if year or holder else ""
    texts = [
        book.subtitle,
        f"{notice.strip()}. {words('rights')}".replace("..", ".") if notice else words("rights"),
        front.publisher,
        front.isbn and words("isbn", isbn=front.isbn),
        panels.picture_credit(style.words, (*book.entries, *book.cover_entries)),
        words("promise"),
        "  ·  ".join([*book.dateline, panels.seed_line(style, book)]),
    ]
    width, size = min(style.width, 45 * style.small), style.small
    blocks = paragraph(style, book.title, width, size, 0, "bold")
    for text in filter(None, texts):
        blocks += paragraph(style, text, width, size, 0 if text is book.subtitle else size)
    return [stack([space(style.height - page.height), page]) for page in pour(blocks, style.height)]


def contents(style: Style, listings: Sequence[Listing], roomy: bool = False) -> list[Block]:
    size = style.body * (1.25 if roomy and style.body < 14 else 1)
    folio_width, thin = 3 * size, style.layout.lines.thin
    room = style.width - folio_width
    padding = min(size * 1.3, style.height / max(1, len(listings)) / 7) if roomy else size / 4
    rule = Lines([(thin, 0, style.width - thin, 0)], thin, style.tone(0.75))
    blocks = []
    for name, detail, page in listings:
        lines = [text_block(style, name, room, size, "bold")]
        lines.append(
            text_block(style, detail, room, style.small * size / style.body, colour=style.muted)
        )
        folio = text_block(style, str(page), folio_width, size, "bold", RIGHT)
        row = stack(
            [beside([stack(lines), folio], 0), space(padding), Drawing(style.width, thin, [rule])]
        )
        blocks.append(Block(row, padding))
    return blocks


def _text_pages(style: Style, page: TextPage) -> list[Page]:
    size = style.body * (1.3 if style.body < 14 else 1)
    width = min(style.width, 41 * size)
    blocks = [Block(panels.heading(style, page.title, 1.6), 0, True)] if page.title else []
    for text in paragraphs(page.text):
        blocks += paragraph(style, text, width, size, 0.8 * size)
    drawings = pour(blocks, style.height) if blocks else []
    return [
        fixed(d, page.title or "", starts=bool(page.title) and not n)
        for n, d in enumerate(drawings)
    ]
