"""A user's picture as cells: several tracings to choose from, the most faithful first."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from bookmaker.core.grid import Size
from bookmaker.errors import InputError
from bookmaker.pictures.cells.masks import Mask
from bookmaker.pictures.user_images.adjustments import is_set_by_hand
from bookmaker.pictures.user_images.flats import Separation, separated
from bookmaker.pictures.user_images.likeness import Likeness
from bookmaker.pictures.user_images.opening import Adjustments, open_subject, thresholded
from bookmaker.pictures.user_images.paper import Sheet, sheet_of
from bookmaker.pictures.user_images.photograph import (
    dark_cells,
    is_cut_out,
    is_photograph,
    photograph_note,
    refuse_blotches,
    refuse_mere_grain,
    refuse_mere_texture,
)
from bookmaker.pictures.user_images.pixel_art import sprite_cells, sprite_of
from bookmaker.pictures.user_images.rendering import renderings
from bookmaker.pictures.user_images.stipple import with_dots_joined

_WORKING_SIDE = 800
_FEWEST_PIXELS = 3  # to a cell, for an image to have detail that the grid could lose


class Tracing(NamedTuple):
    cells: Mask
    distortion: int  # how far it strays from the picture, as if by so many cells in a thousand
    percent_shown: int = 100  # of the drawing's edges; pixel art and photographs aren't measured
    has_ground: bool = False  # the background was filled, to give line logic a start


class Traced(NamedTuple):
    tracings: list[Tracing]
    warnings: tuple[str, ...]
    is_negative: bool = False  # the paper is filled, and the drawing is blank


def trace(path: Path, box: Size, adjustments: Adjustments) -> Traced:
    image, warnings = open_subject(path, adjustments, box)
    invert, threshold = adjustments.get("invert"), adjustments.get("threshold")
    if threshold:
        image = thresholded(image, threshold)
    if sprite := sprite_of(image, box):
        cells, was_dark = sprite_cells(sprite)
        if cells.any():
            is_negative = invert is not None and invert != was_dark
            return Traced([Tracing(cells ^ is_negative, 0)], warnings, is_negative)
    image.thumbnail((_WORKING_SIDE, _WORKING_SIDE), Image.Resampling.BOX, reducing_gap=None)
    as_drawn = sheet_of(image)
    sheet = with_dots_joined(as_drawn, box)
    if not threshold and is_photograph(sheet):
        warnings += (photograph_note(path),)
        if not is_cut_out(sheet):
            refuse_mere_grain(path, image, box)
            shaded = list(_shaded(image, box, bool(invert)))
            if not is_set_by_hand(adjustments):
                refuse_blotches(path, image, shaded[0].cells, box)
            return Traced(shaded, warnings)
    is_negative = invert is not None and invert != sheet.was_dark
    if is_negative:
        box = Size(box.width - 2, box.height - 2)
    separation = separated(sheet, box)
    if separation is None:
        raise InputError(f"{path}: {_why_blank(sheet, adjustments)}")
    if not is_set_by_hand(adjustments):
        refuse_mere_texture(path, as_drawn)
    tracings = _drawn(separation, box, is_negative, may_fill_ground=invert is None)
    if max(image.size) < _FEWEST_PIXELS * max(box):  # its edges are mostly blur and noise
        tracings = (tracing._replace(percent_shown=100) for tracing in tracings)
    return Traced(sorted(tracings, key=lambda tracing: tracing.distortion), warnings, is_negative)


def _drawn(
    separation: Separation, box: Size, is_negative: bool, may_fill_ground: bool
) -> Iterator[Tracing]:
    likeness = Likeness(separation)
    for cells, distortion, lines, has_ground in renderings(separation, box):
        if has_ground and not may_fill_ground:
            continue
        shown = likeness.percent_shown(cells if lines is None else lines)
        if lines is not None and not has_ground:
            # Filling an outline hides its inner edge, which is no great loss.
            shown = (shown + likeness.percent_shown(cells)) // 2
        framed = ~np.pad(cells, 1) if is_negative else cells
        yield Tracing(framed, distortion + 3 * (100 - shown) // 2, shown, has_ground)


def _why_blank(sheet: Sheet, adjustments: Adjustments) -> str:
    if sheet.was_ruled:
        return (
            "nothing stands out from the paper's ruled lines; draw with a darker or thicker pen, "
            "or on plain paper"
        )
    if changed := [f"`{name}`" for name in ("crop", "threshold") if name in adjustments]:
        return f"the image is all one tone after its {' and '.join(changed)}; try other values"
    return (
        "the image is all one tone, or has no sharp edge; use one with a dark or light shape, or "
        "set `threshold`"
    )


def _shaded(image: Image.Image, box: Size, invert: bool) -> Iterator[Tracing]:
    width = min(box.width, max(1, (box.height * image.width + image.height // 2) // image.height))
    height = min(box.height, max(1, (box.width * image.height + image.width // 2) // image.width))
    for shift in (0, 6, -6, 14, -14):
        cells = dark_cells(image, Size(width, height), shift)
        yield Tracing(cells ^ invert, abs(shift))
