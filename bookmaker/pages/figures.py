"""Pages of puzzles, and pages of answers: the same tiling with other captions and cells."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from math import inf
from typing import NamedTuple

from bookmaker.book.entry import Entry
from bookmaker.core.grid import Size
from bookmaker.errors import UnmetError
from bookmaker.graphics.drawing import Drawing, Group, Mark
from bookmaker.inputs.values import MM
from bookmaker.kinds.figure import Extent, View
from bookmaker.kinds.registry import KINDS
from bookmaker.pages.captions import Caption, answer_caption, puzzle_caption
from bookmaker.pages.flow import Block, pour
from bookmaker.pages.page import Bookmark, Page, fixed
from bookmaker.pages.panels import note_lines
from bookmaker.pages.style import Style
from bookmaker.pages.text import space
from bookmaker.pages.tiling import Area, Band, Shape, Shelf, paginate

_MOST_PUZZLES, _MOST_ANSWERS = 6, 20
_UNEVENNESS = 1.35  # the most by which like puzzles' cells may differ within a section
_LARGEST_ANSWER_CELL = 0.6  # of the largest puzzle cell
_ROOM_FOR_NOTES = 0.1  # of the page, left over under its puzzles
_DIGIT_CLEARANCE = 1.3  # points, so that an answer's digits stay clear of the walls
_ANY_PAGE = 8888  # stands in for a page number while captions are measured


class Part(NamedTuple):
    """Puzzles under one heading."""

    name: str
    entries: Sequence[Entry]
    heading: Drawing = space(0)
    opens_page: bool = False


class _Row(NamedTuple):
    captions: list[Mark]
    figures: list[Mark]
    height: float


# An entry's caption, given the page that it points to.
Captioner = Callable[[Entry, int], Caption]


class FigureSetter:
    def __init__(
        self,
        style: Style,
        captioner: Captioner,
        pointed_page: Callable[[Entry], int],
        is_key: bool = False,
    ) -> None:
        self.style, self.is_key = style, is_key
        self.captioner, self.pointed_page = captioner, pointed_page
        self.pen = style.key_pen if is_key else style.pen
        self.area = Area(
            style.width, style.height, style.gap * (0.85 if is_key else 1.15), 3 if is_key else 12
        )
        self._most = _MOST_ANSWERS if is_key else _MOST_PUZZLES
        self.draw_caption = partial(answer_caption if is_key else puzzle_caption, style)
        self.warnings: list[str] = []
        self.smallest_cell = inf  # of all that it has laid out
        self._parts: dict[Shelf, Part] = {}
        self._extents: dict[int, Extent] = {}
        self._caps: dict[tuple[Shelf, Shape], float] = {}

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
        most = asked or self._most
        top = lead.height + self.style.gap if lead.height else 0
        shelves = list(map(self._shelf, parts))
        plan = paginate(shelves, self.area, self.area.height - top, most, bool(asked))
        if plan is None:
            return None
        smallest: dict[tuple[Shelf, Shape], float] = {}
        for band in (band for bands in plan for band in bands):
            for shape, cell in self._fitting_cells(band).items():
                smallest[band.shelf, shape] = min(cell, smallest.get((band.shelf, shape), cell))
        self._caps = {key: max(key[1].least, cell * _UNEVENNESS) for key, cell in smallest.items()}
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
            least = max(layout.min_answer_cell, extent.tightest_cell + _DIGIT_CLEARANCE)
            return Shape(extent, least, max(least, layout.max_cell * _LARGEST_ANSWER_CELL))
        roomy = min(layout.min_cell * KINDS[kind].cell_scale, layout.max_cell)
        least = max(extent.tightest_cell, roomy)
        return Shape(extent, least, max(least, layout.max_cell))

    def _page(self, bands: Sequence[Band], lead: Drawing, top: float) -> Page:
        cells = [self._cells(band) for band in bands]
        self.smallest_cell = min(self.smallest_cell, *map(min, cells))
        bookmarks: list[Bookmark] = []
        for band in bands:
            if band.start == 0:
                bookmarks.append(Bookmark(self._parts[band.shelf].name))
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
        fitting = self._fitting_cells(band)
        shapes = band.shelf.shapes[band.start : band.start + band.length]
        return [min(fitting[shape], self._caps[band.shelf, shape]) for shape in shapes]

    def _fitting_cells(self, band: Band) -> dict[Shape, float]:
        """As large as the slots allow, and equal for equal sizes."""
        slot = self.area.slot(band.columns)
        height = band.row_height - band.shelf.caption_height(slot)
        shapes = band.shelf.shapes[band.start : band.start + band.length]
        cell_of: dict[Shape, float] = {}
        for entry, shape in zip(self._entries(band), shapes):
            cell = self._extent(entry).cell_for(slot, height)
            self._check(entry, cell, slot, height)
            cell_of[shape] = min(cell, cell_of.get(shape, shape.most))
        return cell_of

    def _check(self, entry: Entry, cell: float, width: float, height: float) -> None:
        extent, layout = self._extent(entry), self.style.layout
        name = f"puzzle {entry.number} ({entry.puzzle.size})"
        if cell < extent.tightest_cell - 1e-6:
            raise UnmetError(
                f"{name} can't be printed on this layout without type under "
                f"{layout.type.smallest:g} pt; {self._what_fits(entry, width, height)}"
            )
        if cell < layout.min_cell - 1e-6 and not self.is_key:
            self.warnings.append(
                f"{name} gets cells of {cell / MM:.1f} mm, under the layout's "
                f"{layout.min_cell / MM:.3g} mm; a larger page, a smaller size "
                "or fewer to a page would help"
            )

    def _paint(self, bands: Sequence[Band], cells: Sequence[list[float]], top: float) -> list[Mark]:
        rows = [row for band, own in zip(bands, cells) for row in self._rows(band, own)]
        used = sum(row.height for row in rows) + self.area.gap * (len(rows) - 1)
        spare = max(0, self.area.height - top - used) / len(rows)
        air = 0 if self.is_key else min(spare / 5, self.area.gap)  # between caption and figure
        gap = self.area.gap + min(spare - air, self.area.gap)
        marks: list[Mark] = []
        for row in rows:
            marks += [Group(row.captions, 0, top), Group(row.figures, 0, top + air)]
            top += row.height + air + gap
        room = self.area.height - top - self.area.gap / 2
        if room > _ROOM_FOR_NOTES * self.area.height and not self.is_key:
            marks.append(note_lines(self.style, room).at(0, self.area.height - room))
        return marks

    def _rows(self, band: Band, cells: list[float]) -> list[_Row]:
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
            row = _Row([heading.at(0, 0)], [], bottom)
            for column, (caption, figure) in enumerate(zip(captions, figures)):
                x = column * (slot + self.area.gap)
                row.captions.append(caption.at(x, heading.height))
                # Puzzles stand on one line, so that grids are level whatever their clues' depth.
                y = top if self.is_key else bottom - figure.height
                is_centred = not self.is_key or band.columns == 1
                indent = (slot - figure.width) / 2 if is_centred else 0
                row.figures.append(figure.at(x + indent, y))
            rows.append(row)
        return rows

    def _figure(self, entry: Entry, cell: float) -> Drawing:
        view = View(entry.solution, key=True) if self.is_key else View()
        return KINDS[entry.puzzle.kind].draw(entry.puzzle, self.pen, cell, view)

    def _what_fits(self, entry: Entry, width: float, height: float) -> str:
        """The largest size of the same shape that fits whatever its clues turn out to be."""
        kind, size = KINDS[entry.puzzle.kind], entry.puzzle.size
        remedy = "give the layout a larger `page`"
        for side in range(max(size) - 1, 0, -1):
            smaller = Size(*(max(1, length * side // max(size)) for length in size))
            extent = kind.extent(kind.bulkiest(smaller), self.pen, self.is_key)
            if extent.cell_for(width, height) >= extent.tightest_cell:
                return f"the largest size that would fit is {smaller}, or {remedy}"
        return remedy
