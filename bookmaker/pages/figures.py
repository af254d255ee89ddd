"""Pages of puzzles, and pages of answers: the same tiling with other captions and cells."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from math import ceil
from typing import NamedTuple

from bookmaker.book.entry import Entry
from bookmaker.drawing import Drawing, Mark
from bookmaker.errors import UnmetError
from bookmaker.grid import Size
from bookmaker.kinds.figure import Extent, View
from bookmaker.kinds.registry import KINDS
from bookmaker.pages.captions import Caption, answer_caption, puzzle_caption
from bookmaker.pages.flow import Block, pour
from bookmaker.pages.page import Bookmark, Page, fixed
from bookmaker.pages.panels import note_lines
from bookmaker.pages.style import Style
from bookmaker.pages.text import space
from bookmaker.pages.tiling import Area, Band, Shape, Shelf, paginate
from bookmaker.values import MM

_MOST_PUZZLES, _MOST_ANSWERS = 6, 20
_LARGEST_ANSWER_CELL = 0.6  # of the largest puzzle cell
_ROOM_FOR_NOTES = 0.1  # of the page, left over under its puzzles
_ANY_PAGE = 8888  # stands in for a page number while captions are measured


class Part(NamedTuple):
    """Puzzles under one heading."""

    name: str
    entries: Sequence[Entry]
    heading: Drawing = space(0)
    opens_page: bool = False


# An entry's caption, given the page that it points to.
Captioner = Callable[[Entry, int], Caption]


class Tiler:
    def __init__(
        self,
        style: Style,
        captioner: Captioner,
        pointed_page: Callable[[Entry], int],
        is_key: bool = False,
    ) -> None:
        self.style, self.captioner, self.pointed_page, self.is_key = (
            style,
            captioner,
            pointed_page,
            is_key,
        )
        self.pen = style.key_pen if is_key else style.pen
        self.area = Area(style.width, style.height, style.gap * (0.85 if is_key else 1.15))
        self.draw_caption = partial(answer_caption if is_key else puzzle_caption, style)
        self.warnings: list[str] = []
        self._parts: dict[Shelf, Part] = {}
        self._extents: dict[int, Extent] = {}

    def pages(self, parts: Sequence[Part], lead: Sequence[Block]) -> list[Page]:
        """The lead and then the figures, which start beside the lead's end if they fit there."""
        *full, rest = pour(lead, self.style.height)
        pages = self.under(parts, rest)
        if pages is None:
            full.append(rest)
            pages = self.under(parts, space(0))
        return [*(fixed(page, parts[0].name) for page in full), *(pages or ())]

    def under(self, parts: Sequence[Part], lead: Drawing) -> list[Page] | None:
        """None if the first figure doesn't fit under the lead."""
        layout = self.style.layout
        asked = layout.answers_per_page if self.is_key else layout.puzzles_per_page
        most = asked or (_MOST_ANSWERS if self.is_key else _MOST_PUZZLES)
        top = lead.height + self.style.gap * bool(lead.height)
        shelves = list(map(self._shelf, parts))
        plan = paginate(shelves, self.area, self.area.height - top, most, bool(asked))
        if plan is None:
            return None
        leads = [(lead, top), *[(space(0), 0.0)] * (len(plan) - 1)]
        pages = [self._page(bands, *own_lead) for bands, own_lead in zip(plan, leads)]
        if asked and max(len(page.numbers) for page in pages) < min(
            asked, max(len(p.entries) for p in parts)
        ):
            self.warnings.append(
                f"{asked} to a page can't be printed on this layout, so there are fewer"
            )
        return pages

    def _extent(self, entry: Entry) -> Extent:
        if entry.number not in self._extents:
            kind = KINDS[entry.puzzle.kind]
            self._extents[entry.number] = kind.extent(entry.puzzle, self.pen, self.is_key)
        return self._extents[entry.number]

    def _shelf(self, part: Part) -> Shelf:
        """Puzzles of one kind and size are planned as their largest, so their pages match."""
        alike: dict[tuple[str, Size], list[Extent]] = {}
        for entry in part.entries:
            alike.setdefault((entry.puzzle.kind, entry.puzzle.size), []).append(self._extent(entry))
        shapes = {key: self._shape(key[0], extents) for key, extents in alike.items()}
        samples = {
            (caption := self.captioner(entry, _ANY_PAGE))._replace(number="8" * len(caption.number))
            for entry in part.entries
        }
        samples = {
            s._replace(pointer=re.sub(r"\d", "8", s.pointer).replace("8888", "888"))
            for s in samples
        }
        caption_height = cache(
            lambda width: max(self.draw_caption(s, width).height for s in samples)
        )
        own_shapes = [shapes[entry.puzzle.kind, entry.puzzle.size] for entry in part.entries]
        shelf = Shelf(own_shapes, caption_height, part.heading, part.opens_page)
        self._parts[shelf] = part
        return shelf

    def _shape(self, kind: str, extents: Sequence[Extent]) -> Shape:
        layout = self.style.layout
        extent = Extent(*map(max, zip(*extents)))
        if self.is_key:
            least = max(layout.min_answer_cell, 1.15 * extent.tightest_cell)
            return Shape(extent, least, max(least, layout.max_cell * _LARGEST_ANSWER_CELL))
        roomy = min(layout.min_cell * KINDS[kind].elbow_room, layout.max_cell)
        least = max(extent.tightest_cell, roomy)
        return Shape(extent, least, max(least, layout.max_cell))

    def _page(self, bands: Sequence[Band], lead: Drawing, top: float) -> Page:
        cells = [self._cells(band) for band in bands]
        bookmarks: list[Bookmark] = []
        for band in bands:
            bookmarks += [Bookmark(self._parts[band.shelf].name)] * (band.start == 0)
            if not self.is_key:
                names = (self.style.words("puzzle", number=e.number) for e in self._entries(band))
                bookmarks += [Bookmark(name, 1) for name in names]
        return Page(
            lambda: [lead.at(0, 0), *self._paint(bands, cells, top)],
            self._parts[bands[0].shelf].name,
            tuple(bookmarks),
            tuple(entry.number for band in bands for entry in self._entries(band)),
        )

    def _entries(self, band: Band) -> Sequence[Entry]:
        return self._parts[band.shelf].entries[band.start : band.start + band.length]

    def _cells(self, band: Band) -> list[float]:
        """Each figure's cell: as large as its slot allows, and equal for equal sizes."""
        slot = self.area.slot(band.columns)
        height = band.row_height - band.shelf.caption_height(slot)
        shapes = band.shelf.shapes[band.start : band.start + band.length]
        cell_of: dict[Shape, float] = {}
        for entry, shape in zip(self._entries(band), shapes):
            cell = self._extent(entry).cell_for(slot, height)
            self._check(entry, cell, slot, height)
            cell_of[shape] = min(cell, cell_of.get(shape, shape.most))
        return [cell_of[shape] for shape in shapes]

    def _check(self, entry: Entry, cell: float, width: float, height: float) -> None:
        extent, layout = self._extent(entry), self.style.layout
        name = f"puzzle {entry.number} ({entry.puzzle.size})"
        if cell < extent.tightest_cell - 1e-6:
            raise UnmetError(
                f"{name} can't be printed on this layout without type under "
                f"{layout.type.smallest:g} pt; {_what_fits(extent, width, height)}"
            )
        if cell < layout.min_cell - 1e-6 and not self.is_key:
            self.warnings.append(
                f"{name} gets cells of {cell / MM:.1f} mm, under the layout's "
                f"{layout.min_cell / MM:.3g} mm; a larger page or a smaller size would help"
            )

    def _paint(self, bands: Sequence[Band], cells: Sequence[list[float]], top: float) -> list[Mark]:
        rows = [row for band, own in zip(bands, cells) for row in self._rows(band, own)]
        spare = (
            self.area.height
            - top
            - sum(row.height for row in rows)
            - self.area.gap * (len(rows) - 1)
        )
        gap = self.area.gap + min(max(0, spare) / len(rows), 1.5 * self.area.gap)
        marks: list[Mark] = []
        for row in rows:
            marks.append(row.at(0, top))
            top += row.height + gap
        room = self.area.height - top - self.area.gap / 2
        if room > _ROOM_FOR_NOTES * self.area.height and not self.is_key:
            marks.append(note_lines(self.style, room).at(0, self.area.height - room))
        return marks

    def _rows(self, band: Band, cells: list[float]) -> list[Drawing]:
        slot, entries = self.area.slot(band.columns), self._entries(band)
        rows = []
        for first in range(0, band.length, band.columns):
            own = entries[first : first + band.columns]
            figures = [self._figure(entry, cell) for entry, cell in zip(own, cells[first:])]
            captions = [
                self.draw_caption(self.captioner(e, self.pointed_page(e)), slot) for e in own
            ]
            heading = band.shelf.heading if band.start == first == 0 else space(0)
            top = heading.height + max(caption.height for caption in captions)
            bottom = top + max(figure.height for figure in figures)
            marks: list[Mark] = [heading.at(0, 0)]
            for column, (caption, figure) in enumerate(zip(captions, figures)):
                x = column * (slot + self.area.gap)
                marks.append(caption.at(x, heading.height))
                # Puzzles stand on one line, so that grids are level whatever their clues' depth.
                indent, y = (
                    (0, top) if self.is_key else ((slot - figure.width) / 2, bottom - figure.height)
                )
                marks.append(figure.at(x + indent, y))
            rows.append(Drawing(self.area.width, bottom, marks))
        return rows

    def _figure(self, entry: Entry, cell: float) -> Drawing:
        view = View(entry.solution, key=True) if self.is_key else View()
        return KINDS[entry.puzzle.kind].draw(entry.puzzle, self.pen, cell, view)


def _what_fits(extent: Extent, width: float, height: float) -> str:
    cell = extent.tightest_cell
    across = extent.cells_across - ceil(max(0, extent.width(cell) - width) / cell)
    down = extent.cells_down - ceil(max(0, extent.height(cell) - height) / cell)
    if extent.cells_across == extent.cells_down:
        across = down = min(across, down)
    larger = "use a layout with a larger page, such as `layout: {extends: a4, page: a3}`"
    return (
        f"the largest size that would fit is {across}x{down}, or {larger}"
        if min(across, down) > 0
        else larger
    )
