"""The ways to put a drawing into black and white cells."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bookmaker.core.grid import Size
from bookmaker.pictures.cells.coverage import FULL, Ink
from bookmaker.pictures.cells.downsampling import ColourArt, Downsampler, lightness
from bookmaker.pictures.cells.inking import inked_figure
from bookmaker.pictures.cells.masks import (
    Mask,
    around,
    filled_in,
    grown,
    patches,
    shrunk,
    trimmed,
)
from bookmaker.pictures.user_images.filters import highest, lowest, widened
from bookmaker.pictures.user_images.flats import Separation

_FINE = 115
# The width of strokes and the contour's extra, in percent of a cell, and their distortion.
_WEIGHTS = (
    (_FINE, 0, 0),
    (_FINE, 80, 8),
    (165, 0, 12),
    (_FINE, 160, 18),
    (165, 110, 24),
    (230, 90, 40),
)
_GROUND_FROM = 20  # the shorter side from which there is room to fill the background
_PALE = 150  # a fill that is lighter than this stays blank inside its outline
_WHITE = 245
_OUTLINE = 80  # a colour that is darker than this may be an outline


class Rendering(NamedTuple):
    cells: Mask
    distortion: int  # how far it strays, as if by so many cells in a thousand
    lines: Mask | None = None  # the line drawing, if this is that with its inside or outside filled
    has_ground: bool = False  # it is the outside


def renderings(separation: Separation, box: Size) -> Iterator[Rendering]:
    """Fine lines often leave line logic stuck, so bolder and more solid ones come too."""
    seen = set()
    for rendering in _all_ways(_pale_fills_blanked(_notches_opened(separation)), box):
        if rendering.cells.any():
            cells = trimmed(rendering.cells)
            if (key := (cells.shape, cells.tobytes())) not in seen:
                seen.add(key)
                yield rendering._replace(cells=cells)


def _all_ways(separation: Separation, box: Size) -> Iterator[Rendering]:
    for stroke, contour, boldness in _WEIGHTS:
        swamps_the_grid = 2 * stroke + 3 * contour > 18 * max(box) + 120
        if boldness and (swamps_the_grid or (stroke > _FINE and not separation.strokes.any())):
            continue
        art = _with_contour(
            _outlines_merged(separation, stroke).art(stroke), separation.cell, contour
        )
        downsampler = Downsampler(art)
        for less in range(3 if min(box) > 8 else 1):
            smaller = Size(box.width - less, box.height - less)
            if not _can_be_inked(downsampler, smaller):
                continue
            body, solid = inked_figure(downsampler, smaller, on_dark=False)
            yield Rendering(solid, boldness + 5 * less)
            if not boldness:
                yield from _more_solid(body, solid, 5 * less)
        if not contour:
            yield from _on_black_ground(downsampler, box, boldness)
        if _is_one_tone(downsampler):
            yield from _by_coverage(art, box, boldness)


def _on_black_ground(downsampler: Downsampler, box: Size, boldness: int) -> Iterator[Rendering]:
    inset = Size(box.width - 4, box.height - 4)
    if min(box) >= _GROUND_FROM and _can_be_inked(downsampler, inset):
        body, solid = inked_figure(downsampler, inset, on_dark=False)
        ground = ~filled_in(around(np.pad(body, 2)) > 0)
        distortion = boldness + 150 - max(box)  # the margin takes more from a small grid
        yield Rendering(np.pad(solid, 2) | ground, distortion, solid, has_ground=True)


def _by_coverage(art: ColourArt, box: Size, boldness: int) -> Iterator[Rendering]:
    """The cells that the ink mostly covers, for a drawing that has no parts to tell apart."""
    for rank, fit in enumerate(Ink(art.pixels > 0).fits(box, 3)):
        cells = fit.coverage >= FULL // 2
        height, width = trimmed(cells).shape if cells.any() else (0, 0)
        # Were smaller grids free, a pixel's difference between two copies would decide the size.
        less = min(box.height - height, box.width - width)
        yield Rendering(cells, distortion=boldness + rank + 2 * less)
        if not boldness and not rank:
            # A line of about a cell breaks where it straddles two, unless both are filled.
            cells = fit.coverage >= FULL // 3
            yield Rendering(cells, distortion=10)
            yield Rendering(_filled(cells), distortion=55, lines=cells)


def _can_be_inked(downsampler: Downsampler, box: Size) -> bool:
    """A sliver, or a scatter of specks, may fill no cells."""
    if min(downsampler.size_in(box)) < 2:
        return False
    cells = downsampler.cells(box).cells > 0
    return bool(cells.any() and min(trimmed(cells).shape) >= 2)


def _more_solid(body: Mask, solid: Mask, distortion: int) -> Iterator[Rendering]:
    """With a rim whose cells meet side to side, with one of two cells, and filled in."""
    yield Rendering(solid | (body & (around(body) < 9)), distortion + 10)
    yield Rendering(solid | (body & ~shrunk(shrunk(body))), distortion + 30)
    yield Rendering(_filled(solid), distortion + 50, solid)


def _with_contour(art: ColourArt, cell: int, percent: int) -> ColourArt:
    """With the line round the whole drawing thickened outwards, which crowds nothing inside."""
    reach = cell * percent // 100
    if not reach:
        return art
    pixels = np.pad(art.pixels, reach + 2)
    body = filled_in(highest(pixels > 0, 1)[::3, ::3]).repeat(3, 0).repeat(3, 1)
    body = lowest(body[: pixels.shape[0], : pixels.shape[1]], 3)
    core = widened(body, cell, np.minimum)  # no whiskers
    is_new = widened(core, cell + reach + 2) & ~body & (pixels == 0)
    pixels = np.where(is_new, highest(pixels, reach + 2), pixels)
    return art._replace(pixels=trimmed(pixels))


def _is_one_tone(downsampler: Downsampler) -> bool:
    areas = np.bincount(downsampler.pixels.ravel(), minlength=len(downsampler.contrast))[1:]
    unlike = downsampler.contrast[areas.argmax() + 1, 1:] > 60
    return bool(200 * areas[unlike].sum() <= areas.sum())


def _notches_opened(separation: Separation) -> Separation:
    """White that is painted into a dark shape's edge, as a door is, needs no line to close it."""
    light = np.array([0, *map(lightness, separation.colours)])[separation.flats]
    is_white, paper = light > _WHITE, separation.flats == 0
    if not (is_white & highest(paper, 1)).any():
        return separation
    parts = patches(is_white)
    edge = is_white & highest(~is_white, 1)
    dark = highest(~paper & (light <= _PALE), 2)
    length, walled, opening = (
        np.bincount(parts[edge & mask], minlength=parts.max() + 1)
        for mask in (edge, dark, highest(paper, 1))
    )
    is_notch = (opening > 0) & (3 * walled >= 2 * length)
    return separation._replace(flats=separation.flats * ~is_notch[parts])


def _pale_fills_blanked(separation: Separation) -> Separation:
    """A pale colour needs no ink where dark ones or strokes are drawn all round it."""
    light = np.array([255, *map(lightness, separation.colours)])
    dark = highest((light < _OUTLINE)[separation.flats], 2) | highest(separation.strokes, 4)
    beside_paper = highest(separation.flats == 0, 1)
    numbers = np.arange(len(light), dtype=np.uint8)
    for number in np.flatnonzero(light > _PALE)[1:]:
        fill = separation.flats == number
        edge = fill & highest(~fill, 1)
        length = np.count_nonzero(edge)
        is_outlined = 4 * np.count_nonzero(edge & dark) >= 3 * length
        if is_outlined and 20 * np.count_nonzero(edge & beside_paper & ~dark) <= length:
            numbers[number] = 0
    return separation._replace(flats=numbers[separation.flats])


def _outlines_merged(separation: Separation, width: int) -> Separation:
    """The outline of a dark fill is one with it. Only a line across the fill must stand out."""
    is_dark = np.array([False, *(lightness(colour) <= _PALE for colour in separation.colours)])
    fills = separation.flats * is_dark[separation.flats]
    outlines = separation.strokes & highest(fills > 0, 4) & highest(separation.flats == 0, 4)
    reach = separation.cell * width // 200
    flats = np.where(widened(outlines, reach), highest(fills, reach + 4), separation.flats)
    return separation._replace(flats=flats, strokes=separation.strokes & ~outlines)


def _filled(lines: Mask) -> Mask:
    """An outline drawing filled in, with its inner lines left blank."""
    inner = body = filled_in(lines)
    # Peel the outline off, however thick it is.
    for depth in range(4):
        peeled = shrunk(inner) if depth % 2 == 0 else around(inner) == 9
        layer = inner & ~peeled
        if depth and 2 * np.count_nonzero(layer & lines) < np.count_nonzero(layer):
            break
        inner = peeled
    marks = lines & inner
    marks &= grown(marks & (around(inner) == 9))
    # A mass that joins the outline, as a black hat does, is no inner line.
    parts = patches(lines)
    joins_outline = np.isin(parts, parts[body & ~shrunk(body)])
    masses = joins_outline & (around(around(lines) == 9) == 9)
    marks &= ~highest(masses, 2)
    return body & ~marks
