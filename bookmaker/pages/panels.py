"""Mastheads, headings, the rules with their examples, and credits."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from bookmaker.book.entry import Entry
from bookmaker.book.model import Book
from bookmaker.core.levels import LEVELS
from bookmaker.graphics.drawing import CENTRE, WHITE, Boxes, Drawing, Lines
from bookmaker.kinds.figure import View
from bookmaker.kinds.puzzle import Found, Puzzle
from bookmaker.kinds.registry import KINDS, rules_of
from bookmaker.kinds.solving import solve_puzzle
from bookmaker.pages.flow import Block, paragraph
from bookmaker.pages.images import logo
from bookmaker.pages.looks.look import Titling
from bookmaker.pages.looks.registry import look_of
from bookmaker.pages.qr import qr_code
from bookmaker.pages.style import Style
from bookmaker.pages.text import beside, centred, dotted, space, spelt_out, stack, text_block
from bookmaker.pictures.sources import SOURCES
from bookmaker.words import Words, placeholders

_LONGEST_RIGHTS = 1_000  # characters, which still leave a slide room for its words


def kinds_in(entries: Iterable[Entry]) -> list[str]:
    return list(dict.fromkeys(entry.puzzle.kind for entry in entries))


def levels_in(entries: Iterable[Entry]) -> list[str]:
    return sorted({entry.difficulty for entry in entries}, key=LEVELS.index)


def credited(book: Book) -> list[Entry]:
    return [*book.entries, *book.previous, *book.cover_entries]


def seed_line(style: Style, book: Book) -> str:
    """Only for a key, as the seed gives away the answers. It is last, as it may be cut short."""
    seed = style.words("seed", seed=spelt_out(style, book.seed))
    return dotted(style.words("code", code=book.code), seed)


def picture_credit(words: Words, entries: Iterable[Entry]) -> str:
    return artwork_credit(words, (glyph for entry in entries for glyph in entry.glyphs))


def artwork_credit(words: Words, glyphs: Iterable[str]) -> str:
    used = {glyph.partition(":")[0] for glyph in glyphs}
    sources = [
        words(
            "picture_source",
            name=source.name,
            owner=source.owner,
            licence=f"{source.licence}, {source.address}",
        )
        for key, source in SOURCES.items()
        if key in used
    ]
    return words("picture_credit", sources=words.listing(sources)) if sources else ""


def credits(style: Style, entries: Iterable[Entry]) -> list[Block]:
    text = picture_credit(style.words, entries)
    if not text:
        return []
    return [Block(text_block(style, text, style.width, style.fine, colour=style.muted), style.fine)]


def credit_for(words: Words, found: Found) -> str:
    """All that a puzzle's file asks to have said of it. An exported one names its artwork."""
    artwork, rights = artwork_credit(words, found.glyphs), (found.copyright or "")[:_LONGEST_RIGHTS]
    by = words("by", author=found.author) if found.author else ""
    return dotted(by, rights, "" if artwork in rights else artwork)


def footer_line(style: Style, book: Book) -> str:
    """The design's own footer and the code. An empty footer asks for neither."""
    footer = style.design.footer
    code = style.words("code", code=book.code)
    return "" if footer == "" else dotted(book.filled(footer or ""), code)


def dateline(book: Book) -> list[str]:
    """The issue and its date, but for what the title or subtitle says already."""
    said = placeholders(f"{book.settings.title} {book.settings.subtitle}")
    if "volume" in said:
        return []
    return [text for name, text in zip(("issue", "date"), book.dateline) if name not in said]


def titling(book: Book) -> Titling:
    settings = book.settings
    publisher = settings.front and settings.front.publisher
    return Titling(
        book.title,
        book.subtitle,
        settings.author or "",
        dotted(*dateline(book)),
        publisher or "",
        f"{settings.seed} {book.issue}",
    )


def masthead(style: Style, book: Book, scale: float = 1) -> list[Block]:
    look, words = look_of(style), titling(book)

    def draw(width: float) -> Drawing:
        return look.masthead(words, width, scale * max(style.width / 15, 1.7 * style.body))

    return [Block(_flanked(style, draw, 5 * min(style.body, 11)))]


def sheet_title(style: Style, title: str, subtitle: str, tag: str = "") -> Drawing:
    """The top of a handout's sheet. `tag` is a word or two, such as its version."""
    look, body = look_of(style), style.body
    mark = look.badge(tag, body) if tag else space(0)

    def draw(width: float) -> Drawing:
        return look.sheet_title(Titling(title, subtitle), width, mark)

    return _flanked(style, draw, 3.6 * min(body, 11))


def _flanked(style: Style, draw: Callable[[float], Drawing], logo_height: float) -> Drawing:
    """A title with the logo and the QR code, where the book has those."""
    gap, width = 0.8 * style.gap, style.width
    mark = logo(style, width / 5, logo_height)
    code = address_code(style) if style.address else space(0)
    if look_of(style).align == CENTRE and not code.height:
        return stack([centred(logo(style, width / 3, logo_height), width), draw(width)], gap / 2)
    room = width - sum(part.width + gap for part in (mark, code) if part.height)
    if room < min(width, max(0.6 * width, 26 * style.body)):  # the title would be squeezed
        above = beside([mark._replace(width=width - code.width), code], 0, 0.5)
        return stack([above, draw(width)], gap / 2)
    return beside([part for part in (mark, draw(room), code) if part.height], gap, 0.5)


def address_code(style: Style) -> Drawing:
    """The book's web address as a QR code, with a word on what it is."""
    code, size = qr_code(style.address, least=48), style.layout.type.smallest
    text = style.words("play_online")
    width = min(style.width / 3, style.fonts.width(text, size, "bold"))
    width = max(width, code.width)
    label = text_block(style, text, width, size, "bold", CENTRE)
    return stack([centred(code, width), label], 5)


def address_block(style: Style) -> list[Block]:
    """For a book with no masthead."""
    if not style.address:
        return []
    shown = text_block(style, style.address, style.width, style.small, align=CENTRE)
    return [Block(stack([centred(address_code(style), style.width), shown]), 1.5 * style.gap)]


def heading(style: Style, text: str, scale: float = 1) -> Drawing:
    title = look_of(style).heading(text, style.width, style.heading * scale)
    return title._replace(height=title.height + 0.45 * style.gap)


def page_heading(style: Style, text: str) -> Drawing:
    """At the top of a page, in the running head's place. Large print needs less to stand out."""
    scale, air = (1.25, 0.5 * style.gap) if style.layout.is_large_print else (1.6, 0)
    title = heading(style, text, scale)
    rise = min(style.head_room, title.height - 0.45 * style.gap)
    return Drawing(title.width, title.height - rise + air, [title.at(0, -rise)])


def division_heading(style: Style, text: str) -> Drawing:
    """Over the hints, the answers or a page for notes. A book sets it like its chapters'."""
    return page_heading(style, text) if style.running_heads else heading(style, text, 1.25)


def solved_figure(style: Style, puzzle: Puzzle, side: float) -> Drawing:
    """A small puzzle drawn in a square, or larger if its type needs that."""
    kind, pen = KINDS[puzzle.kind], style.key_pen
    extent = kind.figures.extent(puzzle, pen, False)
    cell = max(extent.cell_for(side, side), 1.1 * extent.tightest_cell)
    return kind.figures.draw(puzzle, pen, cell, View(solve_puzzle(puzzle).solutions[0]))


def rules(
    style: Style, texts: Mapping[str, str], for_children: bool = False, roomy: bool = False
) -> list[Block]:
    """A panel for each kind, side by side where the page is wide enough."""
    gap = style.gap * 0.6
    size = style.body if roomy or (for_children and len(texts) == 1) else style.small
    columns = len(texts) if style.width / len(texts) >= 27 * size and not roomy else 1
    width, pad = (style.width - gap * (columns - 1)) / columns, gap * 0.8
    name_size, ink = max(size + 1, style.body), style.palette.ink
    pairs = []
    for kind, text in texts.items():
        figure = solved_figure(style, KINDS[kind].example, width / 4 if roomy else 62)
        room = width - figure.width - 3 * pad
        name = text_block(style, style.words(kind), room, name_size, "bold", colour=ink)
        words = stack([name, text_block(style, text, room, size)])
        if room < 10 * size or words.height + 2 * pad > style.height:
            return _rules_as_text(style, texts)
        paper = Boxes([(0, 0, figure.width, figure.height)], WHITE)
        pairs.append((figure._replace(marks=[paper, *figure.marks]), words))
    if columns == 1:
        contents = [beside(pair, pad, 0.5) for pair in pairs]
        return [Block(_panel(style, own, width, own.height + 2 * pad), gap) for own in contents]
    deepest = max(words.height for _, words in pairs)  # so that the names stand level
    contents = [beside([card, words._replace(height=deepest)], pad, 0.5) for card, words in pairs]
    height = max(content.height for content in contents) + 2 * pad
    return [Block(beside([_panel(style, own, width, height) for own in contents], gap), gap)]


def rules_by_kind(words: Words, entries: Sequence[Entry], for_children: bool) -> dict[str, str]:
    puzzles = [entry.puzzle for entry in entries]
    return {kind: rules_of(words, kind, puzzles, for_children) for kind in kinds_in(entries)}


def _rules_as_text(style: Style, texts: Mapping[str, str]) -> list[Block]:
    """For large type on a small page, where a panel wouldn't fit."""
    blocks = []
    for kind, text in texts.items():
        name = text_block(style, style.words(kind), style.width, style.body, "bold")
        blocks += [
            Block(name, style.gap, True),
            *paragraph(style, text, style.width, style.body, 0),
        ]
        blocks.append(Block(solved_figure(style, KINDS[kind].example, 0), style.gap / 2))
    return blocks


def _panel(style: Style, content: Drawing, width: float, height: float) -> Drawing:
    inside = content.at((width - content.width) / 2, (height - content.height) / 2)
    return Drawing(width, height, [*look_of(style).panel(width, height), inside])


def note_lines(style: Style, height: float) -> Drawing:
    """Ruled lines, for the space that a square grid leaves on a tall page."""
    font = style.font(look_of(style).head_font)
    label = text_block(
        style, style.words("notes"), style.width, style.small, font, colour=style.muted
    )
    thin, room = style.layout.lines.thin, height - label.height
    count = max(1, int(room / (2.2 * style.body)))
    ys = [label.height + room * line / count - thin for line in range(1, count + 1)]
    rules = Lines([(thin, y, style.width - thin, y) for y in ys], thin, style.tone(0.8))
    return Drawing(style.width, height, [*label.marks, rules])


def notes_page(style: Style, name: str) -> Drawing:
    """Squared paper, for a page that would be blank."""
    title = division_heading(style, name)
    thin = style.layout.lines.thin
    columns = max(1, int(style.width / max(18, style.layout.min_cell)))
    cell = (style.width - thin) / columns
    rows = int((style.height - title.height - thin) / cell)
    x0, x1, bottom = thin / 2, style.width - thin / 2, rows * cell
    segments = [(x0, row * cell, x1, row * cell) for row in range(rows + 1)]
    if style.layout.grey:
        segments += [
            (x0 + column * cell, 0, x0 + column * cell, bottom) for column in range(columns + 1)
        ]
    grid = Lines(segments, thin, style.tone(0.8))
    return stack([title, space(thin), Drawing(style.width, bottom, [grid])])
