"""Pages of puzzles, and pages of answers: the same tiling with other captions and cells."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from math import inf
from typing import NamedTuple

from bookmaker.book.entry import Entry
from bookmaker.graphics.drawing import Drawing
from bookmaker.pages.answer_grid import Places, in_grids, places_for, runs
from bookmaker.pages.captions import (
    ANY_PAGE,
    Caption,
    answer_caption,
    answer_caption_width,
    puzzle_caption,
    tallest,
    widest_forms,
)
from bookmaker.pages.flow import Block, pour
from bookmaker.pages.frames import Berth, Framer
from bookmaker.pages.page import Bookmark, Page, Role, fixed
from bookmaker.pages.parts import Part, Passage
from bookmaker.pages.qr import puzzle_link
from bookmaker.pages.rows import Card, DrawnBand, Placed, place, place_answers
from bookmaker.pages.sizing import Likeness, Sizer, likeness, name_of
from bookmaker.pages.spread_pages import SpreadPages
from bookmaker.pages.style import Style
from bookmaker.pages.text import space, stack
from bookmaker.pages.tiling import Area, Band, Shelf, paginate

_MOST_PUZZLES, _MOST_ANSWERS = 6, 20
_SHORT_PROSE = 0.55  # of the page: it is kept whole, and shares a page with puzzles

# An entry's caption, given the page that it points to.
Captioner = Callable[[Entry, int], Caption]


class _Lead(NamedTuple):
    """What is at the top of the page that is being filled."""

    drawing: Drawing = space(0)
    bookmarks: tuple[Bookmark, ...] = ()
    role: Role = Role.OPENING


def _framing_key(band: Band, entry: Entry) -> tuple[Shelf | None, Likeness]:
    """Sections that may share a page are sized together."""
    return band.shelf if band.shelf.opens_page else None, likeness(entry)


class FigureSetter:
    def __init__(
        self,
        style: Style,
        captioner: Captioner,
        pointed_page: Callable[[Entry], int],
        is_key: bool = False,
        may_spread: bool = True,
        own_page: Callable[[Entry], int] | None = None,
    ) -> None:
        """`own_page` tells, once a bound book is paginated, which of its pages face each other."""
        self._own_page = own_page
        self.style, self.is_key = style, is_key
        self.captioner, self.pointed_page = captioner, pointed_page
        if is_key:
            self.area = Area(style.width, style.height, 0.85 * style.gap, foot_cost=3)
        else:
            self.area = Area(style.width, style.height, 1.15 * style.gap, foot_cost=12)
        self.warnings: list[str] = []
        self.smallest_cell = inf  # of all that it has laid out
        self._role = Role.ANSWERS if is_key else Role.PUZZLES
        self._sizer = Sizer(style, is_key, may_spread)
        self._caption_drawer = answer_caption if is_key else puzzle_caption
        self._draw_caption = partial(self._caption_drawer, style)
        self._parts: dict[Shelf, Part | Passage] = {}

    def leave_foot_bare(self, height: float, parts: Sequence[Part | Passage]) -> None:
        """Unless `fit: page` has taken a puzzle that needs the whole page."""
        whole, self.area = self.area, self.area._replace(height=self.area.height - height)
        if self._sizer.keeps_to_a_page:
            tight = self._sizer.tightened()
            rooms = (own for part in parts if isinstance(part, Part) for own in self._rooms(part))
            if any(tight.is_cramped(entry, whole.width, room) for entry, room in rooms):
                self.area = whole

    def _rooms(self, part: Part) -> Iterator[tuple[Entry, float]]:
        """Each entry, with the height that its figure would have on a page of its own."""
        caption_height = self._caption_height(self._samples(part.entries))
        height = self.area.height - caption_height(self.area.width)
        for index, entry in enumerate(part.entries):
            yield entry, height - (0 if index else part.heading.height)

    def pages(self, parts: Sequence[Part | Passage], lead: Sequence[Block]) -> list[Page]:
        """The lead and then the parts, each on the page where the last ended, if it fits."""
        name, role = parts[0].name, Role.ANSWERS if self.is_key else Role.OPENING
        *full, rest = pour(lead, self.style.height)
        pages = [fixed(page, name, role=role) for page in full]
        top, waiting = _Lead(rest, role=role), list[Shelf]()
        for part, spread in self._pieces(parts):
            shelf = None if spread else self._shelf(part)
            if shelf and (waiting or isinstance(part, Part) or part.at_foot):
                waiting.append(shelf)
                continue
            if waiting or spread or part.opens_page:
                pages += self._tiled(waiting, top, name)
                top, waiting = _Lead(), []
            name = part.name or name
            if isinstance(part, Passage):
                top = self._flow(part, top, pages)
            elif spread:
                pages += self._spread_pages(spread)
        return pages + self._tiled(waiting, top, name)

    def _pieces(
        self, parts: Sequence[Part | Passage]
    ) -> Iterator[tuple[Part | Passage, SpreadPages | None]]:
        """The parts, broken around each figure that needs more than a page."""
        for part in parts:
            if isinstance(part, Passage):
                yield part, None
                continue
            start = 0
            for index, (entry, room) in enumerate(self._rooms(part)):
                self._sizer.keep_to_the_page(entry, self.area.width, room)
                if not self._sizer.is_cramped(entry, self.area.width, room):
                    continue
                own = part.between(index, index + 1)
                spread = SpreadPages(
                    self.style, self._sizer, own, self._caption, self._draw_caption
                )
                if spread.spread:
                    if index > start:
                        yield part.between(start, index), None
                    yield own, spread
                    start = index + 1
            if start < len(part.entries):
                yield part.between(start, len(part.entries)), None

    def _below(self, lead: _Lead) -> float:
        gap = 0 if self.is_key else self.style.gap  # answers stand right under their heading
        return lead.drawing.height + gap if lead.drawing.height else 0

    def _flow(self, passage: Passage, top: _Lead, pages: list[Page]) -> _Lead:
        """Adds the pages that it fills, and gives the rest."""
        bookmarks = (Bookmark(passage.name),) if passage.name else ()
        for number, drawing in enumerate(passage.flow(self.area.height - self._below(top))):
            if number:
                pages += self._tiled([], top, passage.name)
                top = _Lead()
            if drawing.height:
                joined = stack([top.drawing, drawing], self.style.gap)
                top, bookmarks = _Lead(joined, top.bookmarks + bookmarks, Role.PROSE), ()
        return top

    def _tiled(self, shelves: Sequence[Shelf], lead: _Lead, name: str) -> list[Page]:
        layout = self.style.layout
        asked = layout.answers_per_page if self.is_key else layout.puzzles_per_page
        most = asked or (_MOST_ANSWERS if self.is_key else _MOST_PUZZLES)
        room = self.area.height - self._below(lead)
        plan = None
        if shelves and self.is_key:
            plan = in_grids(shelves, self.area, room, most, bool(asked))
        if shelves and not plan:
            plan = paginate(shelves, self.area, room, most, bool(asked))
        if plan is None:
            if not lead.drawing.height:
                return []
            alone = fixed(lead.drawing, name, lead.role, lead.bookmarks)
            return [alone, *self._tiled(shelves, _Lead(), name)]
        leads = [lead, *[_Lead()] * (len(plan) - 1)]
        placers = self._answer_placers if self.is_key else self._puzzle_placers
        pages = list(map(self._page, plan, placers(plan, leads), leads))
        most_alike = max(len(shelf.shapes) for shelf in shelves)
        if asked and max(len(page.numbers) for page in pages) < min(asked, most_alike):
            self.warnings.append(
                f"{asked} to a page can't be printed on this layout, so there are fewer"
            )
        return pages

    def _puzzle_placers(
        self, plan: Sequence[Sequence[Band]], leads: Sequence[_Lead]
    ) -> list[Callable[[], Placed]]:
        berths = list(map(self._berths, plan, leads))
        alike: dict[tuple[Shelf | None, Likeness], list[Berth]] = {}
        for bands, own in zip(plan, berths):
            for band in bands:
                for entry in self._entries(band):
                    alike.setdefault(_framing_key(band, entry), []).append(own[entry.number])
        framers = {key: Framer(self._sizer, own, bool(key[0])) for key, own in alike.items()}
        for framer in framers.values():
            for berth, cell in framer.cells.items():
                self._note(berth.entry, cell)

        def placed(index: int) -> Placed:
            own = berths[index]
            in_view = [*own.values(), *self._facing(berths, index)]

            def figure(band: Band, entry: Entry) -> Drawing:
                framer = framers[_framing_key(band, entry)]
                cell, width, height = framer.frame(own[entry.number], in_view)
                return self._sizer.figure(entry, cell, frame=(width, height))

            drawn = [self._drawn(band, partial(figure, band)) for band in plan[index]]
            return place(self.style, self.area, drawn, self._below(leads[index]))

        return [partial(placed, index) for index in range(len(plan))]

    def _facing(self, berths: Sequence[dict[int, Berth]], index: int) -> Iterable[Berth]:
        if not (self._own_page and berths[index]):
            return ()
        is_left = self._own_page(next(iter(berths[index].values())).entry) % 2 == 0
        other = index + 1 if is_left else index - 1
        return berths[other].values() if 0 <= other < len(berths) else ()

    def _answer_placers(
        self, plan: Sequence[Sequence[Band]], leads: Sequence[_Lead]
    ) -> list[Callable[[], Placed]]:
        shared: dict[Band, Places] = {}
        for run in runs([bands[0] for bands in plan if bands[0].length]):
            samples = self._samples([entry for band in run for entry in self._entries(band)])
            largest = self.style.layout.max_cell
            top = self._below(leads[0]) if run[0] == plan[0][0] else 0
            places = places_for(run, self.area, top, largest, self._caption_height(samples))
            shared |= dict.fromkeys(run, places)

        def placed(bands: Sequence[Band], lead: _Lead) -> Placed:
            band, top = bands[0], self._below(lead)
            places = shared.get(band)
            shapes = {entry.number: own for entry, own in zip(self._entries(band), band.shapes)}

            def figure(entry: Entry) -> Drawing:
                assert places
                return self._sizer.figure(entry, places.cells[shapes[entry.number]])

            drawn = [self._drawn(own, figure) for own in bands]
            if not places:  # only fine print
                return place(self.style, self.area, drawn, top)
            return place_answers(self.area, drawn, top, places)

        return [partial(placed, bands, lead) for bands, lead in zip(plan, leads)]

    def _caption(self, entry: Entry, page: int) -> Caption:
        caption = self.captioner(entry, page)
        if self.style.links_puzzles and not self.is_key:
            return caption._replace(link=puzzle_link(entry))
        return caption

    def _samples(self, entries: Sequence[Entry]) -> frozenset[Caption]:
        return widest_forms([self._caption(entry, ANY_PAGE) for entry in entries])

    def _caption_height(self, samples: frozenset[Caption]) -> Callable[[float], float]:
        return partial(tallest, self.style, self._caption_drawer, samples)

    def _shelf(self, part: Part | Passage) -> Shelf | None:
        """None for prose that is too long to be kept whole."""
        if isinstance(part, Passage):
            whole, *more = part.flow(self.area.height)
            if more or whole.height > _SHORT_PROSE * self.area.height:
                return None
            if part.at_foot:  # fine print needs less space over it than a row does
                saved = min(whole.height / 2, max(0, self.area.gap - self.style.fine))
                whole = Drawing(whole.width, whole.height - saved, [whole.at(0, -saved)])
            shelf = Shelf([], lambda _: 0, whole, part.opens_page)
        else:
            ordered = sorted(part.entries, key=likeness)
            shapes = {key: self._sizer.shape(list(own)) for key, own in groupby(ordered, likeness)}
            own_shapes = [shapes[likeness(entry)] for entry in part.entries]
            samples = self._samples(part.entries)
            caption_height = self._caption_height(samples)
            room = self.area.height - caption_height(self.area.width) - part.heading.height
            if not all(Sizer.holds(own.extent, self.area.width, room) for own in shapes.values()):
                # Each fits a page, but not with the widest clues of one and the deepest of another.
                own_shapes = [self._sizer.shape([entry]) for entry in part.entries]
            shelf = Shelf(own_shapes, caption_height, part.heading, part.opens_page)
            if self.is_key:
                widest = max(answer_caption_width(self.style, s) for s in samples)
                shelf.least_slot = min(widest, self.area.slot(2))
        self._parts[shelf] = part
        return shelf

    def _entries(self, band: Band) -> Sequence[Entry]:
        part = self._parts[band.shelf]
        return part.entries[band.start : band.start + band.length] if isinstance(part, Part) else ()

    def _berths(self, bands: Sequence[Band], lead: _Lead) -> dict[int, Berth]:
        """By puzzle number."""
        berths: dict[int, Berth] = {}
        is_lone = sum(band.length for band in bands) == 1
        headings = [band.shelf.heading.height for band in bands if not band.start]
        above = self._below(lead) + sum(headings) + self.area.gap * (len(bands) - 1)
        for band in bands:
            slot = self.area.slot(band.columns)
            row_height = self.area.height - above if is_lone else band.row_height
            height = row_height - band.shelf.caption_height(slot)
            for entry, shape in zip(self._entries(band), band.shapes):
                if not Sizer.holds(self._sizer.extent(entry), slot, height):
                    raise self._sizer.refusal(entry, slot, height)
                berths[entry.number] = Berth(entry, shape, slot, height, is_lone, above)
        return berths

    def _note(self, entry: Entry, cell: float) -> None:
        self.smallest_cell = min(self.smallest_cell, cell)
        if warning := self._sizer.warning(entry, cell):
            self.warnings.append(warning)

    def _bookmarks(
        self, part: Part | Passage, entries: Sequence[Entry], starts: bool
    ) -> Iterator[Bookmark]:
        if starts and part.name:
            if isinstance(part, Passage):
                yield Bookmark(part.name)
            elif not part.continues:
                yield Bookmark(part.name, detail=part.detail)
        if not self.is_key:
            for entry in entries:
                yield Bookmark(self.style.words("puzzle", number=entry.number), 1)

    def _drawn(self, band: Band, figure: Callable[[Entry], Drawing]) -> DrawnBand:
        part, heading = self._parts[band.shelf], space(0) if band.start else band.shelf.heading
        cards = [self._card(entry, figure(entry)) for entry in self._entries(band)]
        return DrawnBand(heading, cards, band.columns, isinstance(part, Passage) and part.at_foot)

    def _card(self, entry: Entry, figure: Drawing) -> Card:
        caption = self._caption(entry, self.pointed_page(entry))
        return Card(entry, figure, partial(self._draw_caption, caption), caption.question)

    def _page(self, bands: Sequence[Band], placed: Callable[[], Placed], lead: _Lead) -> Page:
        bookmarks = list(lead.bookmarks)
        for band in bands:
            bookmarks += self._bookmarks(
                self._parts[band.shelf], self._entries(band), not band.start
            )
        numbers = tuple(entry.number for band in bands for entry in self._entries(band))
        return Page(
            lambda: [lead.drawing.at(0, 0), *placed().marks],
            next(filter(None, (self._parts[band.shelf].name for band in bands)), ""),
            tuple(bookmarks),
            numbers,
            self._role if numbers else Role.PROSE,
            lambda: placed().placements,
            has_own_heading=bool(lead.bookmarks),
        )

    def _spread_pages(self, spread: SpreadPages) -> list[Page]:
        assert spread.spread
        entry, (windows, cell) = spread.entry, spread.spread
        self._note(entry, cell)
        if len(windows) > 2:
            self.warnings.append(
                f"{name_of(entry)} is too large even for two facing pages, so it is in four "
                "quarters; a smaller size or a larger page would be easier to solve"
            )
        bookmarks = tuple(self._bookmarks(spread.part, [entry], starts=True))
        return spread.pages(bookmarks, self.pointed_page)
