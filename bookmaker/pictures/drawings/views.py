"""A drawing in cells, at any size, whole or closer up."""

from functools import lru_cache
from io import BytesIO
from itertools import product
from typing import NamedTuple

import numpy as np
import resvg_py
from PIL.PngImagePlugin import PngImageFile

from bookmaker.core.grid import Size
from bookmaker.graphics.colours import from_hex
from bookmaker.pictures.cells.masks import Numbers
from bookmaker.pictures.cells.seams import resized
from bookmaker.pictures.drawings.files import read_drawing
from bookmaker.pictures.drawings.paints import PAINTS

_UNITS = 60
_SAMPLES = 5  # pixels to a cell, of which one decides it
_FINE_FROM = 25  # the side from which shapes of class `fine` show, and `coarse` ones don't
_THINNEST_LINE = 1.75  # units; a line is otherwise one cell wide
_MOST_STRETCH = 1.2  # of an oblong's long side, past which the short side is cropped
# The shorter sides, and the longest, that each hand-drawn grid serves.
_GRID_SIDES = {15: (range(15, 18), 22), 20: (range(18, 23), 27)}
_RGB = np.array([from_hex(paint.code) for paint in PAINTS])
_IS_DARK = np.array([paint.is_dark for paint in PAINTS], dtype=np.int64)

# The pixels of a cell that may decide it, the middle one first. Each gives slightly other cells.
SHIFTS = ((2, 2), (3, 2), (2, 3), (1, 2), (2, 1), (3, 3), (1, 1), (3, 1), (1, 3))


class Crop(NamedTuple):
    """Twentieths that are cut from each edge."""

    left: int = 0
    right: int = 0
    top: int = 0
    bottom: int = 0


def _closer_crops() -> list[Crop]:
    """The evenest first. Heads are at the top, so that loses least."""
    crops = (Crop(*cuts) for cuts in product((0, 1, 2), (0, 1, 2), (0, 1), (0, 1, 2)))
    close = (
        crop
        for crop in crops
        if 1 <= crop.left + crop.right <= 2 and crop.top + crop.bottom in (1, 2)
    )
    return sorted(close, key=lambda crop: (crop.top, abs(crop.left - crop.right), crop))


VIEWS = (Crop(), *_closer_crops())


def hand_drawn(name: str, size: Size, crop: Crop) -> Numbers | None:
    """In black and white, where the drawing has a grid of about this size."""
    for side, grid in read_drawing(name).grids.items():
        shorter, longest = _GRID_SIDES[side]
        if min(size) in shorter and max(size) <= longest:
            cells = np.array(grid)[crop.top : side - crop.bottom, crop.left : side - crop.right]
            return resized(cells, size)
    return None


def tones(paints: Numbers) -> Numbers:
    dark: Numbers = _IS_DARK[paints]
    return dark


def painted(name: str, size: Size, crop: Crop, shift: int) -> Numbers:
    """Each cell's index in PAINTS."""
    across, down = SHIFTS[shift]
    pixels = _pixels(name, size, crop)[down::_SAMPLES, across::_SAMPLES].astype(np.int64)
    # The squared distance to each paint, less a part that is the same for all of them.
    paints: Numbers = ((_RGB**2).sum(axis=1) - 2 * pixels @ _RGB.T).argmin(axis=2)
    return paints


@lru_cache(maxsize=8)
def _pixels(name: str, size: Size, crop: Crop) -> Numbers:
    left, right, top, bottom = (cut * _UNITS / 20 for cut in crop)
    width, height = _UNITS - left - right, _UNITS - top - bottom
    if size.width > size.height:
        height *= max(0.85, min(1, _MOST_STRETCH * size.height / size.width))
    elif size.height > size.width:
        lost = width * (1 - max(0.85, min(1, _MOST_STRETCH * size.width / size.height)))
        left, width = left + lost / 2, width - lost
    hidden = 'class="fine"' if min(size) < _FINE_FROM else 'class="coarse"'
    line = max(width / size.width, height / size.height, _THINNEST_LINE)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size.width * _SAMPLES}" '
        f'height="{size.height * _SAMPLES}" viewBox="{left} {top} {width} {height}" '
        f'preserveAspectRatio="none" fill="none" stroke-width="{line}" stroke-linecap="round" '
        'stroke-linejoin="round"><rect width="60" height="60" fill="#ffffff"/>'
        f"{''.join(shape for shape in read_drawing(name).shapes if hidden not in shape)}</svg>"
    )
    png = resvg_py.svg_to_bytes(
        svg_string=svg, shape_rendering="crisp_edges", skip_system_fonts=True
    )
    return np.asarray(PngImageFile(BytesIO(bytes(png))).convert("RGB"))
