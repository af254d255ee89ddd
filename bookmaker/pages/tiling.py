"""Deciding which figures share a page, and in how many rows and columns.

Every way of breaking the figures into pages gets a cost: one for each page, and more for unused
paper. The cheapest wins, which takes few pages and leaves none of them half empty.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby, product
from math import ceil, inf
from typing import NamedTuple

from bookmaker.graphics.drawing import Drawing
from bookmaker.kinds.figure import Extent

_MOST_BANDS = 4
_ROOMY = 1.7  # times the smallest cell
_SPLIT_COST = 0.35  # of a page break inside a shelf that is no longer than a page
_OVERSIZE_COST = 2.0  # of a page for one figure that doesn't fit it at its smallest cell
_RAGGED_COST = 0.6  # of a band whose last row is short
_UNUSED_WEIGHT, _BARE_SIDES_WEIGHT = 3, 8  # of the squares of those shares
NEARLY_FULL = 0.87  # of its slot: such a figure lines up with its caption and the margins
_WIDEST_PITCH = 1.5  # figures' widths: columns that are further apart close up to the middle
_FREE_FOOT = 0.12  # of the page, which may be bare at no cost


class Shape(NamedTuple):
    """The room that a figure takes, and the cell sizes that it may be drawn at."""

    extent: Extent
    least: float
    most: float


@dataclass(eq=False)
class Shelf:
    """Figures that may stand side by side: a section, or all the answers.

    One with no figures is a piece of prose, which is its heading.
    """

    shapes: Sequence[Shape]
    caption_height: Callable[[float], float]  # for a slot's width
    heading: Drawing = field(default_factory=lambda: Drawing(0, 0, []))
    opens_page: bool = False
    least_slot: float = 0  # the width in which no word of a caption is broken


class Band(NamedTuple):
    """A shelf's share of a page."""

    shelf: Shelf
    start: int
    length: int
    columns: int
    row_height: float  # with the caption

    @property
    def shapes(self) -> Sequence[Shape]:
        return self.shelf.shapes[self.start : self.start + self.length]


class Area(NamedTuple):
    width: float
    height: float
    gap: float
    foot_cost: float  # how much a bare foot of the page weighs

    def lefts(self, columns: int, width: float) -> list[float]:
        """Of a row's figures: from margin to margin, or if they are narrow, each amid its slot."""
        slot = self.slot(columns)
        is_narrow = width < NEARLY_FULL * slot
        pitch = slot + self.gap if is_narrow else (self.width - width) / max(1, columns - 1)
        pitch = min(pitch, max(width + self.gap, _WIDEST_PITCH * width))
        indent = (self.width - width - pitch * (columns - 1)) / 2
        return [indent + column * pitch for column in range(columns)]

    def reaches(self, columns: int, width: float) -> list[float]:
        """How far each one's caption may run, into the free space to its right."""
        lefts = self.lefts(columns, width)
        ends = [*(left - self.gap for left in lefts[1:]), self.width]
        return [max(width, end - left) for left, end in zip(lefts, ends)]

    def slot(self, columns: int) -> float:
        return (self.width - self.gap * (columns - 1)) / columns


class _OpenBand(NamedTuple):
    """A band before its columns are chosen. Equal ones are arranged only once."""

    shelf: Shelf
    shapes: frozenset[Shape]
    length: int
    is_first: bool


class _Option(NamedTuple):
    columns: int
    rows: int
    least: float  # row heights
    most: float


class _Arrangement(NamedTuple):
    cost: float
    choices: list[tuple[int, float]]  # each band's columns and row height


class _LastPage(NamedTuple):
    """Of the cheapest pages that hold the figures up to some place."""

    total_cost: float
    start: int
    choices: list[tuple[int, float]]


_Figure = tuple[Shelf, int]  # with its index there


def paginate(
    shelves: Sequence[Shelf], area: Area, first_height: float, most: int, exact: bool
) -> list[list[Band]] | None:
    """Pages of at most `most` figures; if `exact`, of that many wherever they can be printed.

    None if the first figure doesn't fit in `first_height`, though it would on a page of its own.
    """
    figures = [(shelf, index) for shelf in shelves for index in range(len(shelf.shapes) or 1)]
    arrange = cache(lambda bands, height: _arrange(bands, area._replace(height=height), exact))
    best = [_LastPage(0, 0, [])] + [_LastPage(inf, 0, [])] * len(figures)
    for start in range(len(figures)):
        height = area.height if start else first_height
        bands: tuple[_OpenBand, ...] = ()
        candidates = figures[start : start + most + _MOST_BANDS]
        for stop, (shelf, index) in enumerate(candidates, start + 1):
            if bands and index == 0 and (shelf.opens_page or len(bands) == _MOST_BANDS):
                break
            bands = _extended(bands, shelf, index)
            count = sum(band.length for band in bands)
            if count > most:
                break
            arranged = arrange(bands, height)
            if arranged is None and stop == start + 1 and height == area.height:
                room = height - (0 if index else shelf.heading.height)
                arranged = _Arrangement(_OVERSIZE_COST, [(1, room)])
            if arranged is None:
                break
            cost = arranged.cost
            if exact:  # earlier pages are the full ones
                cost = 1 + (most - count) * (1 - stop / len(figures))
            elif index + 1 < len(shelf.shapes) <= most:
                cost += _SPLIT_COST
            total = best[start].total_cost + cost
            if total <= best[stop].total_cost + 1e-9:
                best[stop] = _LastPage(total, start, arranged.choices)
    return None if best[-1].total_cost == inf else _traced_back(figures, best)


def _traced_back(figures: Sequence[_Figure], best: Sequence[_LastPage]) -> list[list[Band]]:
    pages = []
    stop = len(figures)
    while stop:
        _, start, choices = best[stop]
        shares = groupby(figures[start:stop], lambda figure: figure[0])
        bands = []
        for (shelf, share), choice in zip(shares, choices):
            indices = [index for _, index in share]
            bands.append(Band(shelf, indices[0], len(indices) if shelf.shapes else 0, *choice))
        pages.append(bands)
        stop = start
    return pages[::-1]


def _extended(bands: tuple[_OpenBand, ...], shelf: Shelf, index: int) -> tuple[_OpenBand, ...]:
    if not shelf.shapes:
        return (*bands, _OpenBand(shelf, frozenset(), 0, True))
    shape = shelf.shapes[index]
    if bands and bands[-1].shelf is shelf:
        _, shapes, length, is_first = bands[-1]
        return (*bands[:-1], _OpenBand(shelf, shapes | {shape}, length + 1, is_first))
    return (*bands, _OpenBand(shelf, frozenset([shape]), 1, index == 0))


def _options(band: _OpenBand, area: Area, squeeze: bool) -> list[_Option]:
    if not band.length:
        return [_Option(1, 1, 0, 0)]
    options: list[_Option] = []
    for columns in range(1, band.length + 1):
        slot = area.slot(columns)
        if columns > 1 and slot < band.shelf.least_slot:
            break
        least = most = 0.0
        for extent, smallest, largest in band.shapes:
            widest = min(largest, extent.cell_for_width(slot))
            smallest = extent.tightest_cell if squeeze else smallest
            if columns == 1:  # a figure that is too wide for the page can't do better alone
                smallest = min(smallest, widest)
            if widest < smallest:
                return options
            least, most = max(least, extent.height(smallest)), max(most, extent.height(widest))
        caption = band.shelf.caption_height(slot)
        options.append(
            _Option(columns, ceil(band.length / columns), least + caption, most + caption)
        )
    return options


def _arrange(bands: Sequence[_OpenBand], area: Area, squeeze: bool) -> _Arrangement | None:
    headings = sum(band.shelf.heading.height for band in bands if band.is_first)
    arrangements = []
    for options in product(*(_options(band, area, squeeze) for band in bands)):
        room = area.height - headings - area.gap * (sum(option.rows for option in options) - 1)
        least = sum(option.rows * option.least for option in options)
        most = sum(option.rows * option.most for option in options)
        if least > room:
            continue
        growth = 1 if most <= room else (room - least) / (most - least)
        heights = [option.least + growth * (option.most - option.least) for option in options]
        rows = [
            (band, area.slot(option.columns), height)
            for band, option, height in zip(bands, options, heights)
        ]
        ragged = sum(1 for band, option in zip(bands, options) if band.length % option.columns)
        cost = _cost(rows, area, headings, room - most) + _RAGGED_COST * ragged
        columns = [option.columns for option in options]
        arrangements.append(_Arrangement(cost, list(zip(columns, heights))))
    return min(arrangements, default=None)


def page_cost(
    shelf: Shelf, shapes: frozenset[Shape], length: int, area: Area, columns: int, row_height: float
) -> float:
    """Of a page with one band, whose columns and rows are settled."""
    slot, rows = area.slot(columns), ceil(length / columns)
    tallest = max(e.height(min(largest, e.cell_for_width(slot))) for e, _, largest in shapes)
    used = rows * (min(row_height, tallest + shelf.caption_height(slot)) + area.gap) - area.gap
    band = _OpenBand(shelf, shapes, length, False)
    cost = _cost([(band, slot, row_height)], area, 0, area.height - used)
    return cost + _RAGGED_COST * bool(length % columns)


def _cost(
    rows: Sequence[tuple[_OpenBand, float, float]], area: Area, headings: float, foot: float
) -> float:
    """`rows` has each band with its slots' width and height, and `foot` is left under them."""
    inked = headings * area.width + sum(_inked(*row) for row in rows)
    unused = max(0, 1 - inked / (area.width * area.height))
    bare_foot = max(0, foot / area.height - _FREE_FOOT)
    cost = 1 + _UNUSED_WEIGHT * unused**2 + area.foot_cost * bare_foot**2
    return cost + sum(_bare_sides(*row) for row in rows)


def _bare_sides(band: _OpenBand, slot: float, row_height: float) -> float:
    """The cost of figures that are lost in their slots, and of one left apart from its shelf."""
    if not band.length:
        return 0
    height = row_height - band.shelf.caption_height(slot)
    widest = max(e.width(min(largest, e.cell_for(slot, height))) for e, _, largest in band.shapes)
    apart = _SPLIT_COST if band.length == 1 < len(band.shelf.shapes) else 0
    return _BARE_SIDES_WEIGHT * max(0, 0.5 - widest / slot) ** 2 + apart


def _inked(band: _OpenBand, slot: float, row_height: float) -> float:
    caption = band.shelf.caption_height(slot)
    areas = []
    for extent, smallest, largest in band.shapes:
        # Swelling a small puzzle is no way to fill a page.
        cell = min(largest, _ROOMY * smallest, extent.cell_for(slot, row_height - caption))
        areas.append(extent.width(cell) * (extent.height(cell) + caption))
    # Sorted, so that the order of a set has no effect on the rounding.
    return band.length * sum(sorted(areas)) / len(areas) if areas else 0
