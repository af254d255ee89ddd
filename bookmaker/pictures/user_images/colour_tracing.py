"""A user's picture as cells of coloured pencils."""

from collections.abc import Iterator
from math import gcd
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from bookmaker.core.grid import Size, to_rows
from bookmaker.errors import InputError
from bookmaker.graphics.colours import from_hex
from bookmaker.pictures.cells.colouring import BLANK, NUMBER_OF, is_pale, on_flat_ground
from bookmaker.pictures.cells.downsampling import ColourArt, Downsampler
from bookmaker.pictures.cells.masks import Numbers, centred
from bookmaker.pictures.cells.pencils import pencils_for
from bookmaker.pictures.user_images.adjustments import is_set_by_hand
from bookmaker.pictures.user_images.flats import separated
from bookmaker.pictures.user_images.likeness import (
    Likeness,
    enough_shown,
    no_picture,
    refuse_no_picture,
    subject_lost,
)
from bookmaker.pictures.user_images.opening import Adjustments, open_subject, toned
from bookmaker.pictures.user_images.paper import Sheet, sheet_of
from bookmaker.pictures.user_images.photograph import (
    is_photograph,
    photograph_note,
    refuse_blotches,
    refuse_mere_grain,
    refuse_mere_texture,
)
from bookmaker.pictures.user_images.pixel_art import sprite_of
from bookmaker.pictures.user_images.stipple import with_dots_joined
from bookmaker.pictures.user_images.swatches import cell_colours

_WORKING_SIDE = 800
_PHOTOGRAPH_SIDE, _PHOTOGRAPH_COLOURS = 300, 10
_SPRITE_COLOURS = 40  # an image with more is no pixel art, however small
_SHORTEST_SIDE = 5
_SMALLER_BY = (0, 1, 2)  # cells, for another try at the level
_STROKE_PERCENT = 100
_LEAST_STROKES = 10  # cells' length in all; less is only the tips of shapes, and no outline


class ColourTracing(NamedTuple):
    cells: Numbers  # pencils' numbers
    percent_shown: int = 100  # of a drawing's edges; pixel art and photographs aren't measured


def colour_tracings(
    path: Path, box: Size, most: int, adjustments: Adjustments, warnings: list[str]
) -> Iterator[ColourTracing]:
    """Grids within the box, of at most so many pencils. It adds to `warnings` as it goes."""
    image, opening_warnings = open_subject(path, adjustments, box)
    image.thumbnail((_WORKING_SIDE, _WORKING_SIDE), Image.Resampling.BOX, reducing_gap=None)
    image = toned(image, adjustments)
    warnings += opening_warnings
    for cells, shown in _grids(path, image, box, most, is_set_by_hand(adjustments), warnings):
        if not cells.any():
            raise _all_one_tone(path)
        yield ColourTracing(centred(cells, Size(_SHORTEST_SIDE, _SHORTEST_SIDE)), shown)


def _all_one_tone(path: Path) -> InputError:
    return InputError(f"{path}: the image is all one tone; use one with a coloured shape")


def _grids(
    path: Path, image: Image.Image, box: Size, most: int, by_hand: bool, warnings: list[str]
) -> Iterator[ColourTracing]:
    """The most faithful first."""
    if sprite := _sprite(image, box):
        yield ColourTracing(_cell_for_cell(path, *sprite, most, warnings))
        return
    as_drawn = sheet_of(image)
    sheet = with_dots_joined(as_drawn, box)
    if is_photo := is_photograph(sheet):
        warnings.append(photograph_note(path))
    if is_photo or not sheet.has_background:
        refuse_mere_grain(path, image, box)
        art, likeness = _posterised(image), None
    else:
        art, likeness = _flat_art(path, sheet, box)
        if not by_hand:
            refuse_mere_texture(path, as_drawn)
    downsampler = Downsampler(art)
    for less in _SMALLER_BY:
        cells = downsampler.cells(Size(*(side - less for side in box))).cells
        shown = likeness.percent_shown(cells) if likeness else 100
        is_lost = shown < enough_shown(box, by_hand)
        if less and (is_lost or no_picture(cells)):
            return
        refuse_no_picture(path, cells, box)
        if is_lost:
            raise subject_lost(path, box, shown)
        if has_margin := is_pale(cells, downsampler.colours):
            cells = downsampler.cells(Size(*(side - less - 2 for side in box))).cells
            cells = np.pad(cells, 1)
        pencils = on_flat_ground(cells, downsampler.colours, most, sparing=False).cells
        if is_photo and not by_hand and not less:
            refuse_blotches(path, image, pencils[1:-1, 1:-1] if has_margin else pencils, box)
        yield ColourTracing(pencils, shown)


def _sprite(image: Image.Image, box: Size) -> tuple[Numbers, list[str]] | None:
    """Pixel art at its own size: the cells, from 1, and their colours."""
    fits = image.width <= box.width and image.height <= box.height
    small = image if fits else sprite_of(image, box)
    found = small and cell_colours(small, _SPRITE_COLOURS)
    if not found:
        return None
    rim = [*found.cells[0], *found.cells[-1], *(row[i] for row in found.cells for i in (0, -1))]
    names = [name for row in found.cells for name in row]
    ground = rim[0] if len(set(rim)) == 1 and None not in names else None
    colours = sorted({name for name in names if name and name != ground})
    numbers = {name: number for number, name in enumerate(colours, 1)}
    cells = np.array([[numbers.get(name or "", BLANK) for name in row] for row in found.cells])
    zoom = 1 if fits else _zoom(cells)
    return cells[::zoom, ::zoom], colours


def _zoom(cells: Numbers) -> int:
    """How many cells each of the picture's own pixels has come to span."""
    changes = [np.flatnonzero(np.diff(lines, axis=0).any(axis=1)) + 1 for lines in (cells, cells.T)]
    zoom = gcd(*cells.shape, *np.concatenate(changes).tolist())
    return zoom if min(cells.shape) >= zoom * _SHORTEST_SIDE else 1


def _cell_for_cell(
    path: Path, cells: Numbers, colours: list[str], most: int, warnings: list[str]
) -> Numbers:
    rgb = list(map(from_hex, colours))
    if len(colours) > most:
        warnings.append(
            f"{path} has {len(colours)} colours, which were merged into {most} or fewer"
        )
    if len(colours) > most or is_pale(cells, rgb):
        return on_flat_ground(cells, rgb, most, sparing=False).cells
    pencils = [BLANK, *(NUMBER_OF[pencil.name] for pencil in pencils_for(tuple(colours)))]
    numbers: Numbers = np.array(pencils)[cells]
    return numbers


def _flat_art(path: Path, sheet: Sheet, box: Size) -> tuple[ColourArt, Likeness]:
    """A drawing without its background, and the measure of a grid against it."""
    if (separation := separated(sheet, box)) is None:
        raise _all_one_tone(path)
    if (
        np.count_nonzero(separation.strokes) < _LEAST_STROKES * separation.cell
        and separation.flats.any()
    ):
        separation = separation._replace(strokes=np.zeros_like(separation.strokes))
    pixels, colours = separation.art(_STROKE_PERCENT)
    if sheet.was_dark:  # the sheet is a negative
        colours = tuple((255 - red, 255 - green, 255 - blue) for red, green, blue in colours)
    return ColourArt(pixels, colours), Likeness(separation)


def _posterised(image: Image.Image) -> ColourArt:
    """The whole frame, in a few flat colours."""
    width, height = (max(1, side * _PHOTOGRAPH_SIDE // max(image.size)) for side in image.size)
    small = image.resize((width, height), Image.Resampling.BOX)
    flat = small.convert("RGB").quantize(_PHOTOGRAPH_COLOURS, kmeans=2)
    palette = to_rows(flat.getpalette() or (), 3)[:_PHOTOGRAPH_COLOURS]
    pixels = np.where(np.asarray(small.getchannel("A")) < 128, 0, np.asarray(flat) + 1)
    return ColourArt(pixels.astype(np.uint8), tuple((r, g, b) for r, g, b in palette))
