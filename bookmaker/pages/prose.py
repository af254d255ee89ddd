"""A user's words and images: among the puzzles, in boxes, and on pages of their own."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from bookmaker.book.model import Book
from bookmaker.graphics.drawing import BLACK, CENTRE, LEFT, Boxes, Drawing, Font, Mark
from bookmaker.graphics.fonts.direction import directed, is_right_to_left
from bookmaker.inputs.markdown import Element, Illustration, Paragraph, Span, parse_markdown
from bookmaker.pages import panels
from bookmaker.pages.flow import Block, in_columns, line_blocks, pour, with_fine_print
from bookmaker.pages.images import illustration
from bookmaker.pages.looks.registry import look_of
from bookmaker.pages.page import Page, Role, in_sequence
from bookmaker.pages.parts import Part, Passage
from bookmaker.pages.rich_text import rich_lines
from bookmaker.pages.style import Style
from bookmaker.pages.text import centred, paragraphs, space, stack
from bookmaker.spec.prose import TextPage

_MEASURE = 41  # ems: the longest line that reads well
_HEADING_SCALES = {1: 1.5, 2: 1.25}
_INDENT = 1.5  # ems
_FEW_LINES = 4  # too few for two columns


class _Typesetter:
    """One text, as blocks of a given width."""

    def __init__(self, style: Style, book: Book, page: TextPage, size: float) -> None:
        self.style, self.book, self.page, self.size = style, book, page, size
        self.elements: list[Element] = [Illustration(page.image)] if page.image else []
        self.elements += parse_markdown(page.markdown or "")
        self.elements += [Paragraph((Span(text),)) for text in paragraphs(page.text)]

    def blocks(self, width: float, image_height: float, align: float = LEFT) -> Iterator[Block]:
        size, after_words = self.size, True
        in_list = False
        for element in self.elements:
            before = 0.65 * size if after_words else size
            if isinstance(element, Paragraph):
                if in_list and element.marker:
                    before = 0.2 * size
                yield from self._paragraph(element, width, before, align)
            elif isinstance(element, Illustration):
                asset = self.page.asset(element.path) or ""
                image = illustration(self.style, asset, width, image_height)
                yield Block(centred(image, width), size)
            else:
                yield Block(look_of(self.style).divider(width), 1.2 * size)
            after_words = isinstance(element, Paragraph)
            in_list = isinstance(element, Paragraph) and element.depth > 0

    def _paragraph(self, own: Paragraph, width: float, before: float, align: float) -> list[Block]:
        style, size, palette = self.style, self.size, self.style.palette
        spans = [span._replace(text=self.book.filled(span.text)) for span in own.spans]
        text = "".join(span.text for span in spans)
        leftward = is_right_to_left(text)
        if own.heading:
            align = 1 - align if leftward else align
            scale = _HEADING_SCALES.get(own.heading, 1)
            font: Font = "display" if own.heading in _HEADING_SCALES else "bold"
            title = look_of(style).fitted(text, width, scale * size, font, 3, align, palette.ink)
            return [Block(title._replace(height=title.height - 0.3 * size), 1.2 * size, True)]
        depth = own.depth + 1 if own.quoted else own.depth
        indent = min(width / 2, depth * _INDENT * size)
        if own.quoted and not style.layout.is_large_print:
            spans = [span._replace(italic=True) for span in spans]
        lines = rich_lines(style, spans, width - indent, size, align, BLACK)

        def across(x: float, wide: float) -> float:
            return width - x - wide if leftward else x

        drawn = []
        for number, line in enumerate(lines):
            marks: list[Mark] = [line.at(across(indent, line.width), 0)]
            if own.marker and not number:
                room = style.fonts.width(own.marker, size, "bold") + 0.1
                marker = Span(directed(own.marker, leftward), True)
                sign = rich_lines(style, [marker], room, size, colour=palette.ink)
                marks.append(sign[0].at(across(max(0, indent - room - 0.45 * size), room), 0))
            if own.quoted:
                bar = (across(0, 0.2 * size), 0, 0.2 * size, line.height)
                marks.append(Boxes([bar], palette.accent(0)))
            drawn.append(Drawing(width, line.height, marks))
        return line_blocks(drawn, before)

    @property
    def has_images(self) -> bool:
        return any(isinstance(element, Illustration) for element in self.elements)

    @property
    def runs_leftward(self) -> bool:
        worded = (element for element in self.elements if isinstance(element, Paragraph))
        return is_right_to_left("".join(span.text for own in worded for span in own.spans))

    def boxed(self, room: float) -> list[Drawing]:
        """In a panel, or in one on each page if it is long. A short notice is centred."""
        style, look = self.style, look_of(self.style)
        pad, title = 0.8 * style.gap, self.book.filled(self.page.title or "")
        width, tallest = style.width - 2 * pad, 0.14 * style.height

        def blocks(align: float) -> list[Block]:
            name = look.fitted(
                title, width, 1.25 * self.size, "display", 2, align, style.palette.ink
            )
            lead = [Block(name, 0, True)] if title else []
            return [*lead, *self.blocks(width, tallest, align)]

        own = blocks(LEFT)
        has_lists = any(isinstance(e, Paragraph) and (e.depth or e.quoted) for e in self.elements)
        if len(own) <= _FEW_LINES + 1 and not has_lists:
            own = blocks(CENTRE)
        framed = []
        for inside in pour(own, style.height - 1.6 * pad, [room - 1.6 * pad]):
            height = inside.height + 1.6 * pad
            # An image is flattened on white, so it needs a panel with no tint.
            marks = [
                *look.panel(style.width, height, not self.has_images),
                inside.at(pad, 0.8 * pad),
            ]
            framed.append(Drawing(style.width, height, marks) if inside.height else space(0))
        return framed

    def running(self, room: float, opens_page: bool = False) -> list[Drawing]:
        """Under a section's heading, and in two columns where one would be too wide to read."""
        style, title = self.style, self.book.filled(self.page.title or "")
        draw = panels.page_heading if opens_page else panels.heading
        heading = draw(style, title) if title else space(0)
        blocks = list(self.blocks(style.width, 0.3 * style.height))
        is_wide = style.width > 1.1 * _MEASURE * self.size
        if not is_wide or self.has_images or len(blocks) < _FEW_LINES:
            lead = [Block(heading, 0, True)] if title else []
            return pour([*lead, *_flush(blocks)], style.height, [room])
        if room < heading.height + 6 * self.size:
            return [space(0), *self.running(style.height)]
        blocks = list(self.blocks(style.column_width(2), 0))
        first, *more = in_columns(blocks, style, 2, room - heading.height, self.runs_leftward)
        return [stack([heading, first]), *more]


def _flush(blocks: Sequence[Block]) -> list[Block]:
    """With no space over the first."""
    return [blocks[0]._replace(before=0), *blocks[1:]] if blocks else []


def with_prose(style: Style, book: Book, parts: Sequence[Part]) -> list[Part | Passage]:
    """The parts, with each section of prose where it was typed among them."""
    waiting, merged = list(book.settings.prose), list[Part | Passage]()

    def add_prose_before(section: int) -> None:
        while waiting and waiting[0].before <= section:
            merged.append(_passage(style, book, waiting.pop(0), parts[0].opens_page))

    for part in parts:
        start = 0
        for index, entry in enumerate(part.entries):
            if waiting and waiting[0].before <= entry.place.section:
                if index:
                    merged.append(part.between(start, index))
                add_prose_before(entry.place.section)
                start = index
        rest = part.between(start, len(part.entries))
        follows_opener = merged and isinstance(merged[-1], Passage) and merged[-1].opens_page
        on_right = book.settings.front and book.settings.front.sections_on_right
        merged.append(rest._replace(opens_page=False) if follows_opener and not on_right else rest)
    add_prose_before(len(book.settings.sections))
    return merged


def _passage(style: Style, book: Book, page: TextPage, titles_open_pages: bool) -> Passage:
    setter = _Typesetter(style, book, page, style.body * (1.08 if style.body < 11 else 1))
    name = "" if page.box else book.filled(page.title or "")
    opens_page = titles_open_pages and bool(name)
    flow = cache(setter.boxed if page.box else partial(setter.running, opens_page=opens_page))
    return Passage(name, flow, opens_page)


def text_pages(
    style: Style, book: Book, page: TextPage, closing: Sequence[Block] = ()
) -> list[Page]:
    """A text that has pages to itself, in larger type."""
    setter = _Typesetter(style, book, page, style.reading)
    title = book.filled(page.title or "")
    if page.box:
        drawings = setter.boxed(style.height)
    else:
        width = min(style.width, _MEASURE * setter.size)
        indent = (style.width - width) * look_of(style).align
        if setter.has_images:  # they are centred on the page
            indent = (style.width - width) / 2
        blocks = [Block(panels.page_heading(style, title), 0, True)] if title else []
        for block in setter.blocks(width, 0.4 * style.height):
            moved = Drawing(style.width, block.drawing.height, [block.drawing.at(indent, 0)])
            blocks.append(block._replace(drawing=moved))
        drawings = pour(blocks, style.height)
    pages = [own for own in with_fine_print(style, drawings, closing) if own.height]
    return in_sequence(pages, title, Role.PROSE)
