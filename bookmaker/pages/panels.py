"""Mastheads, headings, the rules with their examples, and credits."""

from collections.abc import Iterable, Sequence

from bookmaker.book.entry import Entry
from bookmaker.book.model import Book
from bookmaker.core.rng import Rng
from bookmaker.graphics.drawing import BLACK, RIGHT, WHITE, Boxes, Drawing, Lines, Mark, outline
from bookmaker.kinds.figure import View
from bookmaker.kinds.puzzle import Puzzle
from bookmaker.kinds.registry import KINDS
from bookmaker.kinds.solving import solve_puzzle
from bookmaker.pages.captions import badge
from bookmaker.pages.flow import Block, paragraph
from bookmaker.pages.style import Style
from bookmaker.pages.text import beside, shrunk, space, spelt_out, stack, text_block
from bookmaker.pictures.sources import SOURCES
from bookmaker.words import Words

_PANEL_GREY = 0.9


def kinds_in(entries: Iterable[Entry]) -> list[str]:
    return list(dict.fromkeys(entry.puzzle.kind for entry in entries))


def seed_line(style: Style, book: Book) -> str:
    """The edition comes first, as a long seed may be cut short."""
    seed = style.words("seed", seed=spelt_out(style, book.settings.seed or ""))
    return f"{style.words('edition', edition=book.edition)}  ·  {seed}"


def picture_credit(words: Words, entries: Iterable[Entry]) -> str:
    used = {glyph.partition(":")[0] for entry in entries for glyph in entry.glyphs}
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


def fine_print(style: Style, text: str) -> list[Block]:
    drawing = text_block(style, text, style.width, style.layout.type.smallest, colour=style.muted)
    return [Block(drawing, 4)] if text else []


def frieze(style: Style, width: float, seed: str, rows: int = 2, cell: float = 5.5) -> Drawing:
    """A strip of cells that thins out downwards, different for each seed."""
    columns = round(width / cell)
    cell, rng = width / columns, Rng(seed)
    tones: dict[float, list[tuple[float, float, float, float]]] = {BLACK: [(0, 0, width, cell)]}
    for row in range(1, rows + 1):
        for column in range(columns):
            if rng.below(rows + 1) >= row and rng.below(5):
                tone = rng.choice((BLACK, BLACK, 0.55, 0.8)) if style.layout.grey else BLACK
                tones.setdefault(tone, []).append((column * cell, row * cell, cell, cell))
    return Drawing(width, (rows + 1) * cell, [Boxes(rects, tone) for tone, rects in tones.items()])


def masthead(style: Style, book: Book, scale: float = 1) -> list[Block]:
    width, body = style.width, style.body
    size = shrunk(style, book.title, width, scale * max(width / 15, 1.7 * body), "display", 2)
    blocks = [
        Block(frieze(style, width, f"{book.settings.seed} {book.issue}")),
        Block(text_block(style, book.title, width, size, "display"), 3),
    ]
    dateline = "  ·  ".join(book.dateline)
    byline = "  ·  ".join(filter(None, [book.subtitle, book.settings.author]))
    room = width - style.fonts.width(dateline, body, "bold") - body
    if style.fonts.width(byline, body) <= room:
        right = text_block(style, dateline, width - room, body, "bold", RIGHT)
        return [*blocks, Block(beside([text_block(style, byline, room, body), right], 0))]
    lines = (
        text_block(style, byline, width, body),
        text_block(style, dateline, width, body, "bold"),
    )
    return [*blocks, *map(Block, lines)]


def sheet_title(style: Style, title: str, subtitle: str, tag: str = "") -> Drawing:
    """The top of a handout's sheet. `tag` is a word or two, such as its version."""
    body = style.body
    mark = badge(style, tag, body) if tag else space(0)
    room = style.width - mark.width - body
    size = shrunk(style, title, room, 2 * body, "display", 2)
    words = [
        text_block(style, title, room, size, "display"),
        text_block(style, subtitle, room, body),
    ]
    return beside([stack(words), mark], body, 0.5)


def footer_line(style: Style, book: Book) -> str:
    """The design's own footer, or else the edition and the seed."""
    return (
        seed_line(style, book) if style.design.footer is None else book.filled(style.design.footer)
    )


def heading(style: Style, text: str, scale: float = 1) -> Drawing:
    size = shrunk(style, text, style.width, style.heading * scale, "display", 2)
    title = text_block(style, text, style.width, size, "display")
    start = style.fonts.width(text, size, "display") + 0.6 * size
    marks = list(title.marks)
    if start < style.width - size:
        marks.append(Boxes([(start, title.height / 2, style.width - start, 0.14 * style.heading)]))
    return Drawing(style.width, title.height + 0.45 * style.gap, marks)


def solved_figure(style: Style, puzzle: Puzzle, side: float, view: View | None = None) -> Drawing:
    """A small puzzle drawn in a square, or larger if its type needs that."""
    kind, pen = KINDS[puzzle.kind], style.key_pen
    extent = kind.extent(puzzle, pen, False)
    cell = max(extent.cell_for(side, side), 1.1 * extent.tightest_cell)
    return kind.draw(puzzle, pen, cell, view or View(solve_puzzle(puzzle).solutions[0]))


def rules(
    style: Style, kinds: Sequence[str], for_children: bool = False, roomy: bool = False
) -> list[Block]:
    """A panel for each kind, side by side where the page is wide enough."""
    gap = style.gap * 0.6
    size = style.body if roomy or (for_children and len(kinds) == 1) else style.small
    columns = len(kinds) if style.width / len(kinds) >= 27 * size and not roomy else 1
    width, pad = (style.width - gap * (columns - 1)) / columns, gap * 0.8
    contents = []
    for kind in kinds:
        figure = solved_figure(style, KINDS[kind].example, width / 4 if roomy else 62)
        text = style.words(f"{kind}_child_rules" if for_children else f"{kind}_rules")
        room = width - figure.width - 3 * pad
        words = stack(
            [
                text_block(style, style.words(kind), room, max(size + 1, style.body), "bold"),
                text_block(style, text, room, size),
            ]
        )
        if room < 10 * size or words.height + 2 * pad > style.height:
            return _rules_as_text(style, kinds, for_children)
        card = Drawing(
            figure.width, figure.height, [Boxes([(0, 0, *figure[:2])], WHITE), *figure.marks]
        )
        contents.append(beside([card, words], pad, 0.5))
    tallest = max(content.height for content in contents)
    panels = [
        _panel(style, c, width, (tallest if columns > 1 else c.height) + 2 * pad) for c in contents
    ]
    return [Block(row, gap) for row in ([beside(panels, gap)] if columns > 1 else panels)]


def _rules_as_text(style: Style, kinds: Sequence[str], for_children: bool) -> list[Block]:
    """For large type on a small page, where a panel wouldn't fit."""
    blocks = []
    for kind in kinds:
        text = style.words(f"{kind}_child_rules" if for_children else f"{kind}_rules")
        name = text_block(style, style.words(kind), style.width, style.body, "bold")
        blocks += [
            Block(name, style.gap, True),
            *paragraph(style, text, style.width, style.body, 0),
        ]
        blocks.append(Block(solved_figure(style, KINDS[kind].example, 0), style.gap / 2))
    return blocks


def _panel(style: Style, content: Drawing, width: float, height: float) -> Drawing:
    thin = style.layout.lines.thin
    frame: Mark = Lines(outline(thin / 2, thin / 2, width - thin, height - thin), thin)
    if style.layout.grey:
        frame = Boxes([(0, 0, width, height)], _PANEL_GREY)
    inside = content.at((width - content.width) / 2, (height - content.height) / 2)
    return Drawing(width, height, [frame, inside])


def note_lines(style: Style, height: float) -> Drawing:
    """Ruled lines, for the space that a square grid leaves on a tall page."""
    label = text_block(
        style, style.words("notes"), style.width, style.small, "bold", colour=style.muted
    )
    thin, room = style.layout.lines.thin, height - label.height
    count = max(1, int(room / (2.2 * style.body)))
    ys = [label.height + room * line / count - thin for line in range(1, count + 1)]
    rules = Lines([(thin, y, style.width - thin, y) for y in ys], thin, style.tone(0.8))
    return Drawing(style.width, height, [*label.marks, rules])


def notes_page(style: Style) -> Drawing:
    """Squared paper, for a page that would be blank."""
    title = heading(style, style.words("notes"))
    thin = style.layout.lines.thin
    columns = int(style.width / 18)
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
