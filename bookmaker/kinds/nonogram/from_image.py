"""A nonogram from the user's own picture."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bookmaker.core.grid import Size
from bookmaker.core.levels import AS_IT_COMES
from bookmaker.errors import UnmetError
from bookmaker.kinds.nonogram.draft import Draft
from bookmaker.kinds.nonogram.puzzle import Nonogram
from bookmaker.kinds.nonogram.repair_raster import Repaired, repair
from bookmaker.kinds.puzzle import FromImage, Made, Request
from bookmaker.pictures.cells.masks import Mask, around, centred, grid_size
from bookmaker.pictures.cells.rasters import Raster
from bookmaker.pictures.user_images.adjustments import is_set_by_hand
from bookmaker.pictures.user_images.likeness import (
    HARMLESS_LOSS,
    enough_shown,
    no_picture,
    refuse_no_picture,
    subject_lost,
    traded_for_level,
    wrong_level,
)
from bookmaker.pictures.user_images.tracing import Traced, Tracing, trace

_SMALLEST = Size(5, 5)
_MOST_DISTORTION = 140  # past the best tracing's; one that strays further is another picture
_HARMLESS_DISTORTION = 40  # what reaching a level may cost: a bolder line, or two cells less
_THIN_CERTAINTY = 600
_CHANGE_COST = 3  # a cell changed on its own shows more than one of a bolder line
# Percent of the drawing's lines and edges. Bold lines cost a few without spoiling the picture.
_ENOUGH_AT_BEST = 78


class _Option(NamedTuple):
    tracing: Tracing
    raster: Raster
    undecided: int  # the cells that line logic leaves


class _Choice(NamedTuple):
    cost: int
    repaired: Repaired
    tracing: Tracing


def image_puzzle(path: Path, request: Request) -> FromImage:
    """The grid has the picture's shape, and is no larger than the request's size."""
    adjustments = request.options.get("image") or {}
    traced = trace(path, request.size, adjustments)
    choices = _choices(path, traced, request, is_set_by_hand(adjustments))
    truest = next((own for own in choices if own.repaired.level in AS_IT_COMES), choices[0])
    chosen = next((own for own in choices if own.repaired.level in request.levels), None)
    if not chosen or _is_visibly_worse(chosen, truest):
        raise wrong_level(path, request.size, truest.repaired.level, request.levels)
    _, repaired, tracing = chosen
    made = Made(Nonogram.of_picture(repaired.grid), repaired.grid, repaired.level)
    losses = [f"{path} {loss}" for loss in _losses(traced, tracing, repaired, made.puzzle.size)]
    if truest.cost < chosen.cost:
        losses.append(traded_for_level(path, truest.repaired.level, made.level))
    return FromImage(made, repaired.changed, (*traced.warnings, *losses))


def _is_visibly_worse(choice: _Choice, truest: _Choice) -> bool:
    cells = choice.tracing.cells.size
    return choice.cost >= truest.cost and (
        choice.tracing.distortion > truest.tracing.distortion + _HARMLESS_DISTORTION
        or choice.tracing.percent_shown < truest.tracing.percent_shown - HARMLESS_LOSS
        or len(choice.repaired.changed) > len(truest.repaired.changed) + max(2, cells // 100)
    )


def _losses(traced: Traced, tracing: Tracing, repaired: Repaired, size: Size) -> Iterator[str]:
    if max(traced.tracings[0].percent_shown, tracing.percent_shown) < _ENOUGH_AT_BEST:
        yield (
            f"loses some of its detail at {size}: about {100 - tracing.percent_shown}% of its "
            "lines and edges are missing; try a larger size, or keep just the part that matters "
            "with `image: {crop: [...]}`"
        )
    if tracing.has_ground:
        yield (
            "has its background filled in, since its lines alone make no puzzle of that size; "
            "to keep it blank, draw more boldly or try a smaller size"
        )
    if len(repaired.changed) > _unnoticed_changes(size):
        yield (
            f"needed {len(repaired.changed)} cells changed to be a puzzle, which may show; draw "
            "more boldly, or try another size or `image: {invert: true}`"
        )


def _choices(path: Path, traced: Traced, request: Request, by_hand: bool) -> list[_Choice]:
    """The puzzles found on the way to the best at a level asked for, the most faithful first."""
    best_cells = traced.tracings[0].cells if traced.tracings else np.zeros((1, 1), dtype=bool)
    refuse_no_picture(path, best_cells, request.size)
    limit = traced.tracings[0].distortion + _MOST_DISTORTION
    options = [
        _option(tracing, traced.is_negative)
        for tracing in traced.tracings
        if tracing.distortion <= limit and not no_picture(tracing.cells)
    ]
    enough = enough_shown(request.size, by_hand)
    options = [option for option in options if option.tracing.percent_shown >= enough]
    lost = subject_lost(path, request.size, traced.tracings[0].percent_shown)
    if not options:
        raise lost
    cells = options[0].raster.size.cells
    # Repairs are slow, so the nearest to being puzzles go first, and set the cost to beat.
    options.sort(
        key=lambda option: option.tracing.distortion * cells // 1000 + option.undecided // 8
    )
    finished = [option for option in options if not option.undecided]
    stalled = [option for option in options if option.undecided]
    lowest_cost = 2 * cells
    choices: list[_Choice] = []
    # Each round allows more changes to fewer options. The last is only for want of any puzzle.
    rounds = ((0, finished), (4, stalled[:12]), (cells // 80, stalled[:4]), (cells, stalled[:3]))
    for most, tried in rounds:
        if most == cells and choices:
            break
        for tracing, raster, _ in tried:
            distortion = tracing.distortion * cells // 1000
            allowed = min(
                most, _most_changes(raster, by_hand), (lowest_cost - distortion - 1) // _CHANGE_COST
            )
            if allowed < 0 or not (repaired := repair(raster, allowed)):
                continue
            cost = distortion + _CHANGE_COST * len(repaired.changed)
            choices.append(_Choice(cost, repaired, tracing))
            if repaired.level in request.levels:
                lowest_cost = cost
    if choices:
        return sorted(choices, key=lambda choice: choice.cost)
    if traced.tracings[0].percent_shown < enough:
        raise lost
    raise UnmetError(
        f"{path}: can't be made a {request.size} puzzle by changing at most "
        f"{_most_changes(options[0].raster, by_hand)} cells; use a bolder, more solid image, "
        "or another size"
    )


def _raster(cells: Mask, margin_is_filled: bool) -> Raster:
    cells = centred(cells, _SMALLEST, margin_is_filled)
    size = grid_size(cells)
    mirror_width = size.width if np.array_equal(cells, cells[:, ::-1]) else 0
    # A gap in a line shows far more than a cell added beside it, or taken from a mass.
    is_thin = np.where(cells, around(cells), around(~cells)) <= 4
    certainty = (is_thin * _THIN_CERTAINTY).ravel().tolist()
    return Raster(size, cells.astype(np.uint8).tobytes(), certainty, mirror_width)


def _option(tracing: Tracing, margin_is_filled: bool) -> _Option:
    raster = _raster(tracing.cells, margin_is_filled)
    _, settled = Draft(raster.size, raster.cells).solve()
    return _Option(tracing, raster, raster.size.cells - settled[-1])


def _most_changes(raster: Raster, by_hand: bool) -> int:
    most = max(3, min(raster.size.cells // 20, sum(raster.cells) // 5))
    return most if by_hand else min(most, _unnoticed_changes(raster.size))


def _unnoticed_changes(size: Size) -> int:
    return max(8, size.cells // 50)
