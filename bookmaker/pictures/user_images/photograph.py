"""Photographs: telling them from drawings, and cutting them into dark and light."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter

from bookmaker.core.grid import Size
from bookmaker.errors import UnmetError
from bookmaker.pictures.cells.masks import Mask, Numbers
from bookmaker.pictures.user_images.bitmaps import otsu, to_grey
from bookmaker.pictures.user_images.filters import grey, highest, lowest, rim, strongest
from bookmaker.pictures.user_images.likeness import subject_lost
from bookmaker.pictures.user_images.paper import Sheet

_GRAINY_PERCENT = 35
_SHADED_PERCENT = 40
_FAINT = 90


def is_photograph(sheet: Sheet) -> bool:
    """Whether the subject has a grain, away from its edges, or is shaded from side to side."""
    if sheet.was_ruled:
        return False
    image = Image.fromarray(sheet.rgb.astype(np.uint8))
    rgb = np.asarray(image.reduce(max(1, max(image.size) // 120))).astype(np.int16)
    high, low = highest(rgb, 1), lowest(rgb, 1)
    change = strongest(high - low)
    counted = highest(change, 1) < 60
    if sheet.has_background:
        counted &= lowest(strongest(np.abs(rgb - sheet.paper)), 1) > 20
    area = max(int(np.count_nonzero(counted)), counted.size // 8, 1)
    # On an even slope, each pixel lies half way between the highest and lowest around it.
    grainy = np.count_nonzero(counted & (strongest(np.abs(high + low - 2 * rgb)) > 3))
    shaded = np.count_nonzero(counted & (change > 4))
    return bool(
        100 * grainy >= _GRAINY_PERCENT * area
        or (not sheet.has_background and 100 * shaded >= _SHADED_PERCENT * area)
    )


def photograph_note(path: Path) -> str:
    return f"{path} looks like a photograph, so only its bold shapes are kept"


def refuse_mere_grain(path: Path, image: Image.Image, box: Size) -> None:
    """Refuses a photograph whose contrast is nearly all in detail that is finer than a cell."""
    fine = to_grey(image).resize((4 * box.width, 4 * box.height), Image.Resampling.BOX)
    kept, whole = np.var(np.asarray(fine.reduce(4))), np.var(np.asarray(fine))
    if 3 * kept < whole:
        raise subject_lost(path, box, int(100 * kept / whole))


def refuse_mere_texture(path: Path, sheet: Sheet) -> None:
    """Refuses what passed for paper, if its few faint marks hardly rise above its grain."""
    depths = strongest(np.abs(sheet.rgb - sheet.paper)).ravel()
    usual, grain, marks = np.percentile(depths, (50, 90, 99.8))
    if usual and 3 * grain < marks < min(_FAINT, 8 * grain):
        raise UnmetError(
            f"{path}: nothing stands out from its background, so its subject would be lost; use a "
            "bolder image, or say what is dark with `image: {threshold: 50%}`"
        )


def refuse_blotches(path: Path, image: Image.Image, cells: Mask | Numbers, box: Size) -> None:
    """Refuses a grid whose inks account for too little of a photograph's contrast."""
    in_colour = cells.dtype != bool
    flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    size = 4 * cells.shape[1], 4 * cells.shape[0]
    fine = np.asarray(flat.convert("RGB" if in_colour else "L").resize(size, Image.Resampling.BOX))
    inks = cells.repeat(4, 0).repeat(4, 1)
    lost = sum(
        own.var(axis=0).sum() * len(own) for own in (fine[inks == n] for n in np.unique(inks))
    )
    if 3 * lost > fine.var(axis=(0, 1)).sum() * inks.size:
        raise UnmetError(
            f"{path}: at {box} this photograph would be mere blotches, and its subject would be "
            "lost; keep one bold shape with `image: {crop: [...], threshold: 50%}`, or use a "
            "drawing"
        )


def is_cut_out(sheet: Sheet) -> bool:
    """Whether plain, pale paper goes all round the subject, which can then be inked."""
    is_paper = strongest(np.abs(rim(sheet.rgb) - sheet.paper)) < 30
    is_pale = sheet.has_background and not sheet.was_dark and grey(sheet.paper) > 200
    return bool(is_pale and 10 * np.count_nonzero(is_paper) > 9 * len(is_paper))


def dark_cells(image: Image.Image, size: Size, shift: int) -> Mask:
    """The cells that are dark, both for the whole picture and for their part of it."""
    small = to_grey(image).resize(size, Image.Resampling.BOX)
    tones = np.asarray(small).astype(np.int64)
    nearby = np.asarray(small.filter(ImageFilter.BoxBlur(max(2, max(size) // 8))))
    cut = otsu(small.histogram())
    dark: Mask = 2 * tones < cut + nearby.astype(np.int64) + 2 * shift
    return dark
