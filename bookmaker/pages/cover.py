"""A paperback's cover: back, spine and front on one sheet, with bleed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bookmaker.book.entry import Entry
from bookmaker.book.model import Book
from bookmaker.core.levels import LEVELS
from bookmaker.errors import InputError
from bookmaker.graphics.drawing import (
    CAP_HEIGHT,
    CENTRE,
    LEFT,
    WHITE,
    Bitmap,
    Boxes,
    Cmyk,
    Colour,
    Drawing,
    Font,
    Group,
    Lines,
    Mark,
    Rect,
    Texts,
)
from bookmaker.inputs.values import INCH
from bookmaker.kinds.figure import View
from bookmaker.kinds.registry import KINDS
from bookmaker.pages.style import Style
from bookmaker.pages.text import beside, paragraphs, shrunk, space, stack, text_block
from bookmaker.spec.cover import Cover
from bookmaker.spec.printers import (
    BLEED,
    PRINTERS,
    barcode_box,
    cover_size,
    stock_for,
)


class _Palette(NamedTuple):
    ground: Cmyk
    lines: Cmyk
    accent: Cmyk


_YELLOW = (0, 0.22, 0.95, 0)
_PALETTES = {
    "navy": _Palette((1, 0.78, 0.15, 0.42), (0.95, 0.68, 0.1, 0.28), _YELLOW),
    "teal": _Palette((0.95, 0.3, 0.42, 0.3), (0.9, 0.22, 0.38, 0.18), _YELLOW),
    "red": _Palette((0.12, 0.98, 0.85, 0.15), (0.08, 0.9, 0.78, 0.06), (0, 0.12, 0.7, 0)),
    "green": _Palette((0.86, 0.25, 0.92, 0.35), (0.84, 0.2, 0.9, 0.2), _YELLOW),
    "purple": _Palette((0.78, 1, 0.1, 0.22), (0.7, 0.9, 0.06, 0.12), _YELLOW),
    "black": _Palette((0.5, 0.4, 0.4, 1), (0.3, 0.22, 0.22, 0.85), _YELLOW),
}
_TILES = ((0, 0.22, 0.95, 0), (0.55, 0, 0.2, 0), (0, 0.55, 0.45, 0))
_USUAL_PRINTER = "kdp"  # whose rules apply where the spec names none


def spine_width(book: Book, pages: int) -> float:
    cover, press = book.settings.cover, book.settings.print
    by_formula = press and PRINTERS[press.printer].spine(pages, stock_for(press.paper, press.ink))
    return (cover and cover.spine_width) or by_formula or 0


def draw_cover(
    style: Style, book: Book, cover: Cover, pages: int, note: Callable[[str], None]
) -> Drawing:
    return _Wrap(style, book, cover, pages, note).drawing()


class _Wrap:
    def __init__(
        self, style: Style, book: Book, cover: Cover, pages: int, note: Callable[[str], None]
    ) -> None:
        self.style, self.book, self.cover, self.pages, self.note = style, book, cover, pages, note
        press = book.settings.print
        self.printer = PRINTERS[press.printer if press else _USUAL_PRINTER]
        self.palette = _PALETTES[cover.colour]
        self.width, self.height = style.layout.page
        self.spine = spine_width(book, pages)
        self.sheet = cover_size(style.layout.page, self.spine)
        self.front_x = BLEED + self.width + self.spine
        self.margin = self.width * 0.085
        self.measure = self.width - 2 * self.margin
        self.showpieces = sorted(book.cover_entries, key=lambda entry: not entry.glyph)

    def drawing(self) -> Drawing:
        marks: list[Mark] = [Boxes([(0, 0, *self.sheet)], self.palette.ground)]
        marks.append(self._image(self.cover.image) if self.cover.image else self._squared_paper())
        marks += [
            Group(self._back(), BLEED, BLEED),
            *self._spine(),
            Group(self._front() if self.cover.lettering else [], self.front_x, BLEED),
        ]
        marks.append(Boxes([barcode_box(self.style.layout.page)], WHITE))
        return Drawing(self.sheet[0] - 2 * BLEED, self.height, [Group(marks, -BLEED, -BLEED)])

    def _text(
        self, text: str, size: float, font: Font, colour: Colour, lines: int, align: float = CENTRE
    ) -> Drawing:
        size = shrunk(self.style, text, self.measure, max(size, self.style.small), font, lines)
        return text_block(self.style, text, self.measure, size, font, align, colour)

    def _squared_paper(self) -> Mark:
        cell, (width, height) = self.width / 20, self.sheet
        segments = [(0.0, n * cell, width, n * cell) for n in range(1, int(height / cell) + 1)]
        xs = [self.front_x + n * cell for n in range(1, 21)] + [BLEED + n * cell for n in range(20)]
        return Lines(segments + [(x, 0, x, height) for x in xs], 0.9, self.palette.lines)

    def _image(self, name: str) -> Mark:
        """A wide image wraps round the whole cover; any other fills the front."""
        from bookmaker.pictures.images import open_image

        data = self.book.assets[name]
        across, down = open_image(data, "the cover image").size
        wraps = across / down > 0.85 * self.sheet[0] / self.sheet[1]
        left = 0 if wraps else self.front_x
        rect: Rect = (left, 0, self.sheet[0] - left, self.sheet[1])
        dpi = min(across / rect[2], down / rect[3]) * INCH
        least = self.printer.least_dpi
        if dpi < least - 0.5:
            needed = "x".join(str(round(side / INCH * least)) for side in rect[2:])
            self.note(
                f"the cover image is {dpi:.0f} dpi, under {least} dpi; "
                f"{needed} pixels would print sharply"
            )
        return Bitmap(data, rect)

    def _front(self) -> list[Mark]:
        book, accent, width, height = self.book, self.palette.accent, self.width, self.height
        title = self._text(
            book.title, width / 7.4, "display", WHITE, 2 if len(book.title) < 40 else 4
        )
        head = stack([title, self._text(book.subtitle, width / 26, "bold", accent, 2)], height / 90)
        author = self._text(book.settings.author or "", width / 24, "bold", self.palette.ground, 2)
        top = height * 0.055
        foot = height - (author.height + height * 0.065 if author.height else 0)
        marks: list[Mark] = []
        if self.cover.image:
            marks.append(
                Boxes([(0, top * 0.7, width + BLEED, head.height + top * 0.7)], self.palette.ground)
            )
        else:
            below = top + head.height + height * 0.035
            marks += self._cards(below, foot - below - height * 0.035)
        if author.height:
            marks.append(Boxes([(0, foot, width + BLEED, height - foot + BLEED)], accent))
        return [*marks, head.at(self.margin, top), author.at(self.margin, foot + height * 0.027)]

    def _cards(self, top: float, room: float) -> list[Mark]:
        """A puzzle in the middle of being solved, with one of another kind laid over its corner."""
        entries = self.showpieces
        if not entries or room < self.height / 5:
            return []
        other = next((e for e in entries if e.puzzle.kind != entries[0].puzzle.kind), None)
        side = min(room * 0.9, self.width * 0.66)
        x, y = self.width * (0.425 if other else 0.5), top + room / 2
        cards = [self._card(entries[0], side, x, y - room * 0.02 if other else y, -4)]
        if other:
            small = side * 0.52
            cards.append(self._card(other, small, self.width * 0.765, y + (side - small) * 0.55, 7))
        return cards

    def _card(self, entry: Entry, side: float, x: float, y: float, angle: float) -> Mark:
        kind, size = KINDS[entry.puzzle.kind], entry.puzzle.size
        pen = replace(
            self.style.pen, thin=0.75, bold=1.8, wall=max(2.25, side / 65), min_type=7, colour=True
        )
        extent = kind.extent(entry.puzzle, pen, False)
        start = entry.puzzle.start
        values = [
            [
                value
                if column * size.height + row * size.width < size.cells * 1.42
                else start[row][column]
                for column, value in enumerate(line)
            ]
            for row, line in enumerate(entry.solution)
        ]
        cell = extent.cell_for(side * 0.9, side * 0.9)
        if cell < extent.tightest_cell:  # too small for its clues
            cell = kind.extent(entry.puzzle, pen, True).cell_for(side * 0.9, side * 0.9)
            view = View(entry.solution, key=True)
        else:
            view = View(values)
        figure = kind.draw(entry.puzzle, pen, cell, view)
        width, height = figure.width + side * 0.1, figure.height + side * 0.1
        shadow = Boxes([(5 - width / 2, 6 - height / 2, width, height)], self.palette.accent)
        paper = Boxes([(-width / 2, -height / 2, width, height)], WHITE)
        return Group([shadow, paper, figure.at(-figure.width / 2, -figure.height / 2)], x, y, angle)

    def _back(self) -> list[Mark]:
        book, words, width = self.book, self.style.words, self.width
        levels = sorted({entry.difficulty for entry in book.entries}, key=LEVELS.index)
        span = (
            words("cover_levels", first=words(levels[0]), last=words(levels[-1]))
            if levels[1:]
            else words(levels[0])
        )
        count = len(book.entries)
        facts = f"{words('cover_count', count=count)}  ·  {span}" if count > 1 else span
        head = stack(
            [
                self._text(book.title, width / 15, "display", WHITE, 2, LEFT),
                self._text(facts, width / 30, "bold", self.palette.accent, 2, LEFT),
            ],
            width / 100,
        )
        top = self.height * 0.075
        room = barcode_box(self.style.layout.page)[1] - BLEED - top - self.margin / 2
        text = stack([head, space(width / 22), self._blurb(room - head.height - width / 22)])
        marks: list[Mark] = []
        if self.cover.image:
            pad = self.margin / 2
            marks.append(
                Boxes(
                    [(pad, top - pad, width - 2 * pad, text.height + 2 * pad)], self.palette.ground
                )
            )
        marks.append(text.at(self.margin, top))
        tiles = self._tiles(
            self.showpieces[1:7],
            room - text.height - self.margin / 2,
        )
        return [
            *marks,
            tiles.at(
                (width - tiles.width) / 2,
                top + (text.height + self.margin / 2 + room - tiles.height) / 2,
            ),
        ]

    def _blurb(self, room: float) -> Drawing:
        size, least = max(self.width / 41, self.style.small), self.style.layout.type.smallest
        while True:
            parts = paragraphs(self.cover.blurb or self.book.subtitle)
            blurb = stack(
                (text_block(self.style, p, self.measure, size, colour=WHITE) for p in parts),
                size * 0.7,
            )
            if blurb.height <= room:
                return blurb
            if size == least:
                raise InputError(
                    f"the cover's `blurb` doesn't fit the back at {least:g} pt; shorten it"
                )
            size = max(least, size * 0.94)

    def _tiles(self, entries: Sequence[Entry], room: float) -> Drawing:
        """Pictures on coloured squares, or puzzles on cards, in as many rows as fit."""
        gap = self.measure / 28
        columns, side = 3, min((self.measure - 2 * gap) / 3, (room - gap) / 2)
        if side < self.measure / 5:
            columns, side = 4, (self.measure - 3 * gap) / 4
        tiles = []
        for number, entry in enumerate(entries):
            if not entry.glyph:
                tiles.append(
                    Drawing(side, side, [self._card(entry, side * 0.95, side / 2, side / 2, 0)])
                )
                continue
            shift = number // 3 if columns == 3 else 0  # so that a column isn't one colour
            tiles.append(self._picture_tile(entry, side, _TILES[(number + shift) % len(_TILES)]))
        rows = min(len(tiles) // columns, int((room + gap + 0.01) / (side + gap)))
        return stack(
            (beside(tiles[n * columns : (n + 1) * columns], gap) for n in range(rows)), gap
        )

    def _picture_tile(self, entry: Entry, side: float, ground: Cmyk) -> Drawing:
        """A picture in colours of its own lies on paper; any other takes the cover's."""
        kind, (width, height) = KINDS[entry.puzzle.kind], entry.puzzle.size
        if kind.in_colour:
            pen = replace(self.style.pen, bold=0.75, colour=True)
            cell = kind.extent(entry.puzzle, pen, True).cell_for(side * 0.92, side * 0.92)
            figure = kind.draw(entry.puzzle, pen, cell, View(entry.solution, key=True))
            placed = figure.at((side - figure.width) / 2, (side - figure.height) / 2)
            return Drawing(side, side, [Boxes([(0, 0, side, side)], WHITE), placed])
        cell = side / (max(width, height) + 3)
        cells = [
            ((x + 1.5) * cell, (y + 1.5) * cell, cell * 0.93, cell * 0.93)
            for y, row in enumerate(entry.solution)
            for x, filled in enumerate(row)
            if filled
        ]
        marks = [Boxes([(0, 0, side, side)], ground), Boxes(cells, self.palette.ground)]
        return Drawing(side, side, marks)

    def _spine(self) -> list[Mark]:
        style = self.style
        size = min(18, (self.spine - 2 * self.printer.spine_text_clearance) / 1.1)
        text = "  ·  ".join(filter(None, [self.book.title, self.book.settings.author]))
        size = min(size, (self.height - 2 * self.margin) / style.fonts.width(text, 1, "bold"))
        marks: list[Mark] = [
            Boxes([(self.front_x - self.spine, 0, self.spine, self.sheet[1])], self.palette.ground)
        ]
        if self.pages >= self.printer.spine_text_from and size >= self.printer.smallest_type:
            label = Texts([(0, size * CAP_HEIGHT * 0.37, text)], size, "bold", CENTRE, WHITE)
            marks.append(Group([label], self.front_x - self.spine / 2, self.sheet[1] / 2, 90))
        else:
            self.note(
                f"at {self.pages} pages the spine is too narrow for the title, so it is plain"
            )
        return marks
