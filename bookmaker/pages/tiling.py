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
    def rows(self) -> int:
        return ceil(self.length / self.columns)


class Area(NamedTuple):
    width: float
    height: float
    gap: float
    foot_cost: float  # how much a bare foot of the page weighs

    def slot(self, columns: int) -> float:
        return (self.width - self.gap * (columns - 1)) / columns


class _Run(NamedTuple):
    """A band before its columns are chosen. Equal runs are arranged only once."""

    shelf: Shelf
    shapes: frozenset[Shape]
    length: int
    is_first: bool


class _Option(NamedTuple):
    columns: int
    rows: int
    least: float  # row heights
    most: float


Arrangement = tuple[float, list[tuple[int, float]]]  # the cost; each band's columns and row height


def paginate(
    shelves: Sequence[Shelf], area: Area, first_height: float, most: int, exact: bool
) -> list[list[Band]] | None:
    """Pages of at most `most` figures; if `exact`, of that many wherever they can be printed.

    None if the first figure doesn't fit in `first_height`, though it would on a page of its own.
    """
    figures = [(shelf, index) for shelf in shelves for index in range(len(shelf.shapes) or 1)]
    arrange = cache(lambda runs, height: _arrange(runs, area._replace(height=height), exact))
    best: list[tuple[float, int, list[tuple[int, float]]]] = [(0, 0, [])] + [(inf, 0, [])] * len(
        figures
    )
    for start in range(len(figures)):
        height = area.height if start else first_height
        runs: tuple[_Run, ...] = ()
        for stop, (shelf, index) in enumerate(
            figures[start : start + most + _MOST_BANDS], start + 1
        ):
            if runs and index == 0 and (shelf.opens_page or len(runs) == _MOST_BANDS):
                break
            runs = _extended(runs, shelf, index)
            if (count := sum(run.length for run in runs)) > most:
                break
            arranged = arrange(runs, height)
            if arranged is None and stop == start + 1 and height == area.height:
                arranged = 2.0, [(1, height - (0 if index else shelf.heading.height))]
            if arranged is None:
                break
            # With a number asked for, earlier pages are the full ones.
            cost = 1 + (most - count) * (1 - stop / len(figures)) if exact else arranged[0]
            if index + 1 < len(shelf.shapes) <= most and not exact:
                cost += _SPLIT_COST
            if best[start][0] + cost <= best[stop][0] + 1e-9:
                best[stop] = (best[start][0] + cost, start, arranged[1])
    if best[-1][0] == inf:
        return None
    pages = []
    stop = len(figures)
    while stop:
        _, start, choices = best[stop]
        bands = (
            (shelf, [i for _, i in run])
            for shelf, run in groupby(figures[start:stop], lambda f: f[0])
        )
        pages.append(
            [
                Band(shelf, own[0], min(len(own), len(shelf.shapes)), *choice)
                for (shelf, own), choice in zip(bands, choices)
            ]
        )
        stop = start
    return pages[::-1]


def _extended(runs: tuple[_Run, ...], shelf: Shelf, index: int) -> tuple[_Run, ...]:
    if not shelf.shapes:
        return (*runs, _Run(shelf, frozenset(), 0, True))
    shape = shelf.shapes[index]
    if runs and runs[-1].shelf is shelf:
        _, shapes, length, is_first = runs[-1]
        return (
            *runs[:-1],
            _Run(shelf, shapes if shape in shapes else shapes | {shape}, length + 1, is_first),
        )
    return (*runs, _Run(shelf, frozenset([shape]), 1, index == 0))


def _options(run: _Run, area: Area, squeeze: bool) -> list[_Option]:
    if not run.length:
        return [_Option(1, 1, 0, 0)]
    options: list[_Option] = []
    for columns in range(1, run.length + 1):
        slot = area.slot(columns)
        if columns > 1 and slot < run.shelf.least_slot:
            break
        least = most = 0.0
        for extent, smallest, largest in run.shapes:
            widest = min(largest, extent.cell_for_width(slot))
            smallest = extent.tightest_cell if squeeze else smallest
            if columns == 1:  # a figure that is too wide for the page can't do better alone
                smallest = min(smallest, widest)
            if widest < smallest:
                return options
            least, most = max(least, extent.height(smallest)), max(most, extent.height(widest))
        caption = run.shelf.caption_height(slot)
        options.append(
            _Option(columns, ceil(run.length / columns), least + caption, most + caption)
        )
    return options


def _arrange(runs: Sequence[_Run], area: Area, squeeze: bool) -> Arrangement | None:
    headings = sum(run.shelf.heading.height for run in runs if run.is_first)
    arrangements = []
    for options in product(*(_options(run, area, squeeze) for run in runs)):
        room = area.height - headings - area.gap * (sum(option.rows for option in options) - 1)
        least = sum(option.rows * option.least for option in options)
        most = sum(option.rows * option.most for option in options)
        if least > room:
            continue
        growth = 1 if most <= room else (room - least) / (most - least)
        heights = [option.least + growth * (option.most - option.least) for option in options]
        inked = headings * area.width + sum(
            _inked(run, area.slot(option.columns), height)
            for run, option, height in zip(runs, options, heights)
        )
        unused = max(0, 1 - inked / (area.width * area.height))
        bare_foot = max(0, (room - most) / area.height - 0.12)
        ragged = sum(run.length % option.columns > 0 for run, option in zip(runs, options))
        cost = 1 + 3 * unused**2 + area.foot_cost * bare_foot**2 + 0.6 * ragged
        cost += sum(
            _bare_sides(run, area.slot(option.columns), height)
            for run, option, height in zip(runs, options, heights)
        )
        arrangements.append((cost, [(o.columns, height) for o, height in zip(options, heights)]))
    return min(arrangements, default=None)


def _bare_sides(run: _Run, slot: float, row_height: float) -> float:
    """The cost of figures that are lost in their slots, and of one left apart from its shelf."""
    if not run.length:
        return 0
    height = row_height - run.shelf.caption_height(slot)
    widest = max(e.width(min(largest, e.cell_for(slot, height))) for e, _, largest in run.shapes)
    apart = _SPLIT_COST if run.length == 1 < len(run.shelf.shapes) else 0
    return 8 * max(0, 0.5 - widest / slot) ** 2 + apart


def _inked(run: _Run, slot: float, row_height: float) -> float:
    caption = run.shelf.caption_height(slot)
    areas = []
    for extent, smallest, largest in run.shapes:
        # Swelling a small puzzle is no way to fill a page.
        cell = min(largest, _ROOMY * smallest, extent.cell_for(slot, row_height - caption))
        areas.append(extent.width(cell) * (extent.height(cell) + caption))
    return run.length * sum(sorted(areas)) / len(areas) if areas else 0
