"""Pixel art as it was drawn, from a copy that is resized, noisy, under gridlines or in beads."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from bookmaker.pictures.cells.masks import Numbers, bounds
from bookmaker.pictures.user_images.filters import Tones, grey, quantile, rim
from bookmaker.pictures.user_images.lattice import Lattice, even_lattices, lattices
from bookmaker.pictures.user_images.tiles import (
    CORE,
    DISC,
    RING,
    Fit,
    Floats,
    fit_of,
    steps_between,
    tiles_of,
)

_MOST_COLOURS = 40
_CELLS_PER_COLOUR = 5  # with fewer, any picture would pass
_STRAY = 48  # a difference in colour that is no noise
_FEWEST_STEPS = 4  # rows, and columns, that differ from the one before
_LIGHT_STEP = 0.04  # the most that light changes from one cell to the next
_DARK = 100


class _Reading(NamedTuple):
    numbers: Numbers
    palette: Tones
    fit: Fit
    lattice: Lattice


def planes_of(image: Image.Image) -> Tones:
    """Indexed [channel, row, column], with no colour left where the image is clear."""
    return np.array(image.convert("RGBa").split()).astype(np.int16)


def restored_sprite(image: Image.Image) -> Image.Image | None:
    """A pixel for each cell, in the art's own few colours; None if it isn't made of cells."""
    planes = planes_of(image)
    sums = np.pad(planes, ((0, 0), (1, 0), (1, 0))).cumsum(1, np.int32).cumsum(2, np.int32)
    guesses = sorted([*lattices(planes), *even_lattices(planes)], key=lambda own: -own.down.pitch)
    best = None
    for lattice in guesses:
        # A finer lattice fits whatever a coarser one does, or else JPEG's own blocks. But a
        # smoothed picture roughly fits many, and the right one may be yet to come.
        is_finer = best and lattice.down.pitch < 0.9 * best.lattice.down.pitch
        if best and is_finer and not best.fit.is_smoothed:
            break
        reading = _read(tiles_of(sums, lattice), lattice)
        if reading and (reading.fit.is_smoothed or not is_finer):
            best = min(best or reading, reading, key=_doubt)
    if not best:
        return None
    numbers, palette, _, lattice = best
    if not (lattice.down.fills(image.height) and lattice.across.fills(image.width)):
        numbers = _without_surround(numbers, palette)
    cells = palette[numbers].astype(np.uint8)
    return Image.frombytes("RGBa", numbers.shape[::-1], cells.tobytes()).convert("RGBA")


def _doubt(reading: _Reading) -> float:
    """A lattice that is a little out makes up for it with blended colours."""
    return reading.fit.misfit + len(reading.palette) / 4


def _read(tiles: Tones, lattice: Lattice) -> _Reading | None:
    """None unless the cells' colours are all that the tiles hold."""
    colours, noise = _colours(tiles)
    light = _light(colours) if noise else np.ones(colours.shape, dtype=np.float32)
    found = _palette(np.rint(colours / light).clip(0, 255).astype(np.int16), noise)
    if not found or not _is_picture(found[0]):
        return None
    fit = fit_of(tiles / light[:, :, None], *found)
    return _Reading(*found, fit, lattice) if fit.misfit < 1 else None


def _colours(tiles: Tones) -> tuple[Tones, int]:
    """Each cell's colour, from the part in which cells differ most, and how much it wavers."""
    parts = [np.sort(tiles[:, :, part], axis=2) for part in (DISC, RING, CORE)]
    middles = [part[:, :, part.shape[2] // 2] for part in parts]
    # A larger part is steadier, so it wins a tie.
    colours = middles[np.argmax(list(map(_spread, middles)) * np.array([1.04, 1.03, 1]))]
    low, high = (parts[0][:, :, parts[0].shape[2] * n // 4] for n in (1, 3))
    return _unmixed(colours), int(quantile((high - low).max(axis=-1).ravel(), 95))


def _unmixed(colours: Tones) -> Tones:
    """Less the tint that each cell took from those beside it, if that makes more of them alike."""
    big = np.pad(colours, ((1, 1), (1, 1), (0, 0)), "edge")
    tint = big[:-2, 1:-1] + big[2:, 1:-1] + big[1:-1, :-2] + big[1:-1, 2:] - 4 * colours
    tries = ((colours - tint * share // 24).clip(0, 255) for share in range(4))
    unmixed: Tones = min(tries, key=lambda own: steps_between(own).clip(max=_STRAY).sum())
    return unmixed


def _spread(colours: Tones) -> float:
    """Hue counts double, since the shadow in a bead's hole is dark but dull."""
    hues = colours[..., :3] - colours[..., [1, 2, 0]]
    return float(colours.std(axis=(0, 1)).sum() + 2 * hues.std(axis=(0, 1)).sum())


def _light(colours: Tones) -> Floats:
    """How brightly each cell is lit, going by the small steps between cells of one colour."""
    tones = np.log(colours[..., :3].sum(axis=-1) + _STRAY)
    down, across = _drift(tones), _drift(tones.T)
    light = np.ones(colours.shape, dtype=np.float32)
    light[..., :3] = np.exp(down[:, None] - down.max() + across - across.max())[..., None]
    return light


def _drift(tones: Floats) -> Floats:
    """From the first row to each, by the median of the small steps from row to row."""
    steps = np.diff(tones, axis=0)
    is_small = np.abs(steps) < _LIGHT_STEP
    ranked, counts = np.sort(np.where(is_small, steps, np.inf)), is_small.sum(axis=1)
    lower, upper = (ranked[np.arange(len(steps)), (counts - n) // 2] for n in (1, 0))
    usual = np.where(4 * counts > steps.shape[1], (lower + upper) / 2, 0)
    return np.cumsum(np.append(0, usual))


def _palette(colours: Tones, noise: int) -> tuple[Numbers, Tones] | None:
    """Each cell's number and the colours, the commonest first; None if there are too many."""
    steps = steps_between(colours)
    between_cells = int(quantile(np.append(steps[steps < _STRAY], 0), 97))
    tolerance = min(_STRAY, 24 + 2 * between_cells) if noise else 3
    cells = left = colours.reshape(-1, 4)
    palette: list[Tones] = []
    while len(left):
        if len(palette) == min(_MOST_COLOURS, len(cells) // _CELLS_PER_COLOUR):
            return None
        bins = (left >> 3) @ np.array([1 << 15, 1 << 10, 1 << 5, 1])
        values, counts = np.unique(bins, return_counts=True)
        usual = left[(bins == values[counts.argmax()]).argmax()]
        is_near = np.abs(left - usual).max(axis=1) <= tolerance
        colour = quantile(left[is_near], 50)
        # Noise throws the odd cell further, as JPEG does one beside a strong colour.
        is_stray = any(np.abs(colour - other).max() <= 5 * tolerance // 4 for other in palette)
        if not (is_stray and 30 * np.count_nonzero(is_near) < len(cells)):
            palette.append(colour)
        left = left[~is_near]
    numbers = np.abs(colours[:, :, None] - np.array(palette)).sum(axis=-1).argmin(axis=-1)
    used = np.unique(numbers)
    return np.searchsorted(used, numbers), np.array(palette)[used]


def _is_picture(numbers: Numbers) -> bool:
    """A few straight edges fit some lattice by chance."""
    steps = (np.diff(lines, axis=0).any(axis=1).sum() for lines in (numbers, numbers.T))
    return bool(min(steps) >= _FEWEST_STEPS)


def _without_surround(numbers: Numbers, palette: Tones) -> Numbers:
    """Less the page or window that a screenshot shows round the art's own background."""
    inner = numbers[bounds(numbers != numbers[0, 0])]
    shares = np.bincount(rim(inner), minlength=len(palette)) / len(rim(inner))
    is_background = shares.max() > 0.5 and grey(palette[shares.argmax()]) > _DARK
    return inner if is_background and shares[numbers[0, 0]] < 0.05 else numbers
