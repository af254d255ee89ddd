"""How much of a drawing a grid shows."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bookmaker.core.grid import Size
from bookmaker.errors import UnmetError
from bookmaker.pictures.cells.downsampling import contrasts
from bookmaker.pictures.cells.masks import Mask, Numbers, around, bounds, trimmed
from bookmaker.pictures.user_images.filters import highest, lowest
from bookmaker.pictures.user_images.flats import Separation

HARMLESS_LOSS = 10  # percent of the edges that reaching a level may cost
_FULLEST_PERCENT = 94
_VISIBLE = 30  # the contrast from which an edge is part of the picture, and no mere shading
_UNLIKE = ~np.eye(2, dtype=bool)


def enough_shown(box: Size, is_set_by_hand: bool) -> int:
    """The percent of a drawing's edges that keeps its subject. A small grid has none to spare."""
    return 50 if is_set_by_hand else max(50, min(74, 104 - 3 * max(box)))


def no_picture(cells: Mask | Numbers) -> str | None:
    """What a grid is, if it is no picture."""
    if np.count_nonzero(cells) < max(3, max(cells.shape) // 2):
        return "empty, or nearly"
    if 100 * np.bincount(cells[cells > 0]).max() > _FULLEST_PERCENT * cells.size:
        return "a solid block, or nearly"
    return None


def refuse_no_picture(path: Path, cells: Mask | Numbers, box: Size) -> None:
    if problem := no_picture(cells):
        raise UnmetError(
            f"{path}: at {box} the grid would be {problem}; try a larger size or another image, "
            "or adjust it with `image: {crop: [...], threshold: 50%}`"
        )


def subject_lost(path: Path, size: Size, percent_shown: int) -> UnmetError:
    return UnmetError(
        f"{path}: at {size} its subject would be lost, with about {100 - percent_shown}% of its "
        "detail; try a larger size or another image, or keep just the part that matters with "
        "`image: {crop: [...]}`"
    )


def wrong_level(path: Path, size: Size, level: str, wanted: Sequence[str]) -> UnmetError:
    return UnmetError(
        f"{path}: makes a puzzle of level {level} at {size}, not {' or '.join(wanted)}, when "
        "traced faithfully; ask for that level, leave `difficulty` out, or try another size"
    )


def traded_for_level(path: Path, truer_level: str, level: str) -> str:
    return f"{path} is traced a little differently to make it {level} and not {truer_level}"


class Likeness:
    def __init__(self, separation: Separation) -> None:
        # An outline along the edge of a colour is the same edge over again.
        contrast = contrasts((*separation.colours, (0, 0, 0)))
        edges = _edges(_without_fringes(separation, contrast), contrast >= _VISIBLE)
        extent = bounds((separation.flats > 0) | separation.strokes)
        strokes = (separation.strokes | separation.cuts | separation.rest) & ~highest(edges > 0, 4)
        self._edges = (edges + _edges(strokes.astype(np.uint8), _UNLIKE))[extent]

    def percent_shown(self, cells: Mask | Numbers) -> int:
        """The share of the drawing's edges and strokes for which the grid has edges nearby."""
        if not cells.any():
            return 0
        cells = trimmed(cells.astype(np.int64))
        wanted = _per_cell(self._edges, cells.shape)
        shown = _edges(cells.astype(np.uint8), ~np.eye(cells.max() + 1, dtype=bool))
        # A cell's edge is this many pixels long, and may stand for a little more than its length.
        side = max(self._edges.shape) * 7 // (6 * max(cells.shape))
        near_wanted = np.maximum(1, _nearby(wanted))
        kept = wanted * np.minimum(near_wanted, _nearby(shown) * side) // near_wanted
        return int(100 * kept.sum() // max(1, wanted.sum()))


def _without_fringes(separation: Separation, contrast: Numbers) -> NDArray[np.uint8]:
    """A small or soft image has a band of mixed colour along each edge, which is no second edge."""
    flats, reach = separation.flats, max(1, separation.cell // 4)
    inner = flats[highest(flats, reach) == lowest(flats, reach)]
    broad = np.union1d(inner, [0])
    nearest: NDArray[np.uint8] = broad[contrast[:, broad].argmin(axis=1)].astype(np.uint8)
    return nearest[flats] if len(broad) > 1 else flats


def _nearby(counts: Numbers) -> Numbers:
    """Sums over about a fifth of the picture, since bold lines shift their edges."""
    for _ in range(max(1, max(counts.shape) // 12)):
        counts = around(counts)
    return counts


def _edges(numbers: NDArray[np.uint8], differ: Mask) -> Numbers:
    """For each cell, how many of its four sides meet something different."""
    big = np.pad(numbers, 1)
    down, across = differ[big[1:, 1:-1], big[:-1, 1:-1]], differ[big[1:-1, 1:], big[1:-1, :-1]]
    return down[1:].astype(np.int64) + down[:-1] + across[:, 1:] + across[:, :-1]


def _per_cell(pixels: Numbers, shape: tuple[int, ...]) -> Numbers:
    for axis, cells in enumerate(shape):
        pixels = np.add.reduceat(pixels, np.arange(cells) * pixels.shape[axis] // cells, axis=axis)
    return pixels
