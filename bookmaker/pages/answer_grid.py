"""One grid of places for a run of answer pages, and one height for the answers in it."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby
from math import ceil, inf
from typing import NamedTuple

from bookmaker.inputs.values import MM
from bookmaker.pages.tiling import Area, Band, Shape, Shelf, page_cost

# Of going over to another grid, where a page costs 1 or a little more. Twice that in mid-chapter.
_CHANGE_COST = 2.5
_ASKED_PAGE_COST = 10  # so that pages hold as many as were asked for, if they can
_WIDENINGS = 4  # steps from the width of the answers to that of their slots
_MOST_GIVEN_UP = 1.5 * MM  # of an answer's height, to keep the last row clear of the folio
_ROUNDING = 1e-6


class _Grid(NamedTuple):
    columns: int
    rows: int
    row_height: float  # with the caption


class _Plan(NamedTuple):
    cost: float
    bands: tuple[Band, ...]


class Places(NamedTuple):
    """What the pages of a run share."""

    rows: int  # on a full page
    width: float  # of the widest answer, or more
    caption_height: float
    height: float  # of the tallest answer
    cells: dict[Shape, float]


def in_grids(
    shelves: Sequence[Shelf], area: Area, first_height: float, most: int, exact: bool
) -> list[list[Band]] | None:
    """Full pages in as few grids as will do, with any fine print at the foot of the last.

    None if some answer fits in no grid.
    """
    shelf, *closing = shelves
    count, foot = len(shelf.shapes), sum(own.heading.height + area.gap for own in closing)
    heights = {area.height, first_height, area.height - foot, first_height - foot}
    every_shape = set(shelf.shapes)
    grids = [
        grid
        for grid in _grids(shelf, area, sorted(heights), most)
        if any(_holds(shelf, area, grid, shape, exact) for shape in every_shape)
    ]
    lengths_in = cache(lambda height: [min(most, _places(grid, area, height)) for grid in grids])
    cost_of = cache(lambda grid, shapes, length: _cost(shelf, area, grid, shapes, length, exact))
    plans: dict[int, dict[_Grid | None, _Plan]] = {0: {None: _Plan(0, ())}}
    for start in range(count):
        if not (before := plans.pop(start, None)):
            continue
        cheapest = min(before.values(), key=lambda plan: plan.cost)
        is_among_alike = start > 0 and shelf.shapes[start - 1] == shelf.shapes[start]
        changed = cheapest._replace(cost=cheapest.cost + _CHANGE_COST * (1 + is_among_alike))
        height = area.height if start else first_height
        held = [frozenset[Shape]()]  # by length
        for shape in shelf.shapes[start : start + most]:
            held.append(held[-1] if shape in held[-1] else held[-1] | {shape})
        for grid, length in zip(grids, lengths_in(height)):
            if start + length >= count:
                length = count - start
                if length > _places(grid, area, height - foot):
                    length = (length - 1) // grid.columns * grid.columns
            if length <= 0:
                continue
            own = before.get(grid, changed)
            own = changed if changed.cost < own.cost else own
            cost = own.cost + cost_of(grid, held[length], length)
            if exact and length < min(most, count - start):  # earlier pages are the full ones
                cost += _ASKED_PAGE_COST
            after = plans.setdefault(start + length, {})
            if cost < (after[grid].cost if grid in after else inf):
                band = Band(shelf, start, length, grid.columns, grid.row_height)
                after[grid] = _Plan(cost, (*own.bands, band))
        if count in plans and _is_unbeatable(plans, count):
            break
    if not count or not plans.get(count):
        return None
    pages = [[band] for band in min(plans[count].values(), key=lambda plan: plan.cost).bands]
    pages[-1] += [Band(own, 0, 0, 1, 0) for own in closing]
    return pages


def _is_unbeatable(plans: dict[int, dict[_Grid | None, _Plan]], count: int) -> bool:
    """Whether a finished plan is cheaper than any other can be, with a page still to come."""
    least = {
        stop: min((plan.cost for plan in own.values()), default=inf) for stop, own in plans.items()
    }
    finished = least.pop(count)
    return all(finished < cost + 1 for cost in least.values())


def _grids(shelf: Shelf, area: Area, heights: Sequence[float], most: int) -> Iterator[_Grid]:
    """Each is also tried with lower rows, which leave room for the heading or the fine print."""
    most = min(most, len(shelf.shapes))
    narrowest = min(
        (shape.extent.width(shape.extent.tightest_cell) for shape in shelf.shapes), default=0
    )
    for columns in range(1, most + 1):
        if columns > 1 and area.slot(columns) < max(shelf.least_slot, narrowest):
            return
        for rows in range(1, ceil(most / columns) + 1):
            for height in heights:
                if (row_height := (height + area.gap) / rows - area.gap) > 0:
                    yield _Grid(columns, rows, row_height)


def _places(grid: _Grid, area: Area, height: float) -> int:
    rows = int((height + area.gap) / (grid.row_height + area.gap) + _ROUNDING)
    return grid.columns * min(grid.rows, rows)


def _holds(shelf: Shelf, area: Area, grid: _Grid, shape: Shape, exact: bool) -> bool:
    slot, extent = area.slot(grid.columns), shape.extent
    room = grid.row_height - shelf.caption_height(slot)
    return extent.cell_for(slot, room) >= (extent.tightest_cell if exact else shape.least)


def _cost(
    shelf: Shelf, area: Area, grid: _Grid, shapes: frozenset[Shape], length: int, exact: bool
) -> float:
    if not all(_holds(shelf, area, grid, shape, exact) for shape in shapes):
        return inf
    cost = page_cost(shelf, shapes, length, area, grid.columns, grid.row_height)
    return cost + _ASKED_PAGE_COST * exact


def runs(bands: Sequence[Band]) -> Iterator[list[Band]]:
    """Pages in one grid, whose widest answers have the same proportions."""

    def form(band: Band) -> tuple[int, float, float]:
        widest = max(own.extent.cells_across / own.extent.cells_down for own in band.shapes)
        return band.columns, band.row_height, widest

    return (list(own) for _, own in groupby(bands, form))


def places_for(
    run: Sequence[Band],
    area: Area,
    top: float,
    largest: float,
    caption_height: Callable[[float], float],
) -> Places:
    """Columns are as wide as their answers, or a little wider where a name would wrap.

    `top` is where the first page's answers start.
    """
    slot, row_height = area.slot(run[0].columns), run[0].row_height
    shapes = {shape for band in run for shape in band.shapes}
    rows = max(ceil(band.length / band.columns) for band in run)

    caption = caption_height(slot)
    clear_of_folio = (area.height - top) / ceil(run[0].length / run[0].columns) - area.gap
    legible = caption + max(shape.extent.height(shape.least) for shape in shapes)
    row_height = min(row_height, max(clear_of_folio, legible, row_height - _MOST_GIVEN_UP))
    cells = _level_cells(shapes, slot, row_height - caption, largest)
    widest = max(shape.extent.width(cell) for shape, cell in cells.items())
    height = max(shape.extent.height(cell) for shape, cell in cells.items())

    def wraps(width: float) -> bool:
        reach = min(area.reaches(run[0].columns, width))
        return reach < run[0].shelf.least_slot or caption_height(reach) > caption

    widths = (widest + (slot - widest) * step / _WIDENINGS for step in range(_WIDENINGS))
    width = next((width for width in widths if not wraps(width)), slot)
    return Places(rows, width, caption, height, cells)


def _level_cells(
    shapes: set[Shape], slot: float, room: float, largest: float
) -> dict[Shape, float]:
    """Answers are of one height, whatever their grids, as far as that is legible."""
    fitting = {shape: shape.extent.cell_for(slot, room) for shape in shapes}
    most = {shape: min(cell, max(largest, shape.most)) for shape, cell in fitting.items()}
    height = max(shape.extent.height(min(shape.most, cell)) for shape, cell in fitting.items())
    for (extent, _, _), cell in most.items():
        # A long, low grid can't be as high as the others, and mustn't pull them down.
        height = min(height, max(extent.height(cell), extent.width(cell)))
    return {
        shape: min(cell, max(shape.least, shape.extent.cell_for_height(height)))
        for shape, cell in most.items()
    }
