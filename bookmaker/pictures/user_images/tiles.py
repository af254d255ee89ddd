"""A picture cut up along a lattice, and how well one colour for each tile accounts for it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bookmaker.pictures.cells.masks import Numbers
from bookmaker.pictures.user_images.filters import Tones, quantile
from bookmaker.pictures.user_images.lattice import Lattice

Floats = NDArray[np.floating[Any]]

_SAMPLES = 8  # along a tile's side
_PLACES = np.arange(_SAMPLES) - (_SAMPLES - 1) / 2
_FROM_MIDDLE = np.hypot(_PLACES[:, None], _PLACES).ravel()
CORE, DISC = _FROM_MIDDLE < 1, _FROM_MIDDLE < 3
RING = DISC & (_FROM_MIDDLE > 2.5)  # clear of a bead's hole
_FAINT = 16
_MOST_SMOOTHED_COLOURS = 16  # with more, any blurred picture would pass
_NOISE = 24
_FEWEST_ALIKE, _FEWEST_PAIRS = 8, 12
_BLURRED = 0.025  # the share of the steps between cells that smoothing has evened out


class Fit(NamedTuple):
    misfit: float  # how much tiles hold besides their colours; from 1 up, they are no cells
    is_smoothed: bool = False


def tiles_of(sums: NDArray[np.int32], lattice: Lattice) -> Tones:
    """The mean colours of each tile's parts, as [row, column, part, channel].

    `sums` is the picture's summed-area table, as [channel, row, column].
    """
    parts: NDArray[Any] = sums
    for axis, ruler in enumerate(lattice, 1):
        last = sums.shape[axis] - 1
        marks = ruler.start + np.arange(ruler.cells * _SAMPLES + 1) * ruler.pitch / _SAMPLES
        # Past the picture's edge, its last pixel carries on.
        whole = marks.astype(int).clip(0, last - 1)
        before, after = parts.take(whole, axis), parts.take(whole + 1, axis)
        up_to = before + np.expand_dims(marks - whole, (0, 3 - axis)) * (after - before)
        parts = np.diff(up_to, axis=axis) * (_SAMPLES / ruler.pitch)
    rows, columns = (ruler.cells for ruler in lattice)
    split: Tones = np.rint(parts).astype(np.int16).reshape(4, rows, _SAMPLES, columns, _SAMPLES)
    return split.transpose(1, 3, 2, 4, 0).reshape(rows, columns, _SAMPLES**2, 4)


def steps_between(colours: Tones) -> Tones:
    """The differences between cells that meet."""
    return np.concatenate([np.abs(np.diff(colours, axis=n)).max(axis=-1).ravel() for n in (0, 1)])


def fit_of(tiles: Floats, numbers: Numbers, palette: Tones) -> Fit:
    squares = tiles.reshape(*numbers.shape, _SAMPLES, _SAMPLES, 4)
    as_plain, as_patterned = _plain_fit(tiles, numbers, palette), _patterned_fit(squares, numbers)
    if as_patterned.misfit >= min(1, as_plain.misfit) or not _is_patterned(squares, numbers):
        return as_plain
    return as_plain if _hold_several_dots(squares, palette[numbers]) else as_patterned


def _plain_fit(tiles: Floats, numbers: Numbers, palette: Tones) -> Fit:
    """For flat squares, whose edges may be blurred."""
    colours = palette.astype(np.float32)[:, None]
    gaps = tiles - colours[numbers]
    noise = min(_NOISE, np.ptp(palette, axis=0).max() / 10)
    blur, _ = _against_edges(np.abs(gaps) - noise, colours, numbers)
    is_smoothed = blur > _BLURRED
    if is_smoothed and (blur > 4 * _BLURRED or not _is_crisp(numbers, palette)):
        return Fit(np.inf)
    left = np.abs(_unblurred(gaps, palette[numbers])) - noise
    overall, worst = _against_edges(left, colours, numbers)
    # Smoothing hides much, so what it leaves must fit twice as well.
    return Fit(max(overall / 0.009, worst / 0.045) * (1 + is_smoothed), is_smoothed)


def _patterned_fit(squares: Floats, numbers: Numbers) -> Fit:
    """For tiles that are like the others of their colour, quarter by quarter."""
    # Gridlines may differ, as when every fifth is bold, and beads sit a little to one side.
    inner = squares[:, :, 1:-1, 1:-1].reshape(*numbers.shape, 2, 3, 2, 3, 4)
    quarters = inner.mean(axis=(3, 5)).reshape(*numbers.shape, 4, 4)
    usual = np.array([np.median(quarters[numbers == own], axis=0) for own in np.unique(numbers)])
    # A rare tile would be like itself, whatever it held.
    is_rare = np.bincount(numbers.ravel()) < _FEWEST_ALIKE
    usual[is_rare] = usual[is_rare].mean(axis=1, keepdims=True)
    overall, worst = _against_edges(np.abs(quarters - usual[numbers]), usual, numbers)
    return Fit(max(overall / 0.024, worst / 0.07))


def _against_edges(gaps: Floats, usual: Floats, numbers: Numbers) -> tuple[float, float]:
    """All the gaps as a share of all the steps between cells, and the worst tile's of the largest.

    `usual` is [colour, part, channel]. Gaps below zero don't count.
    """
    steps = np.square(usual[:, None] - usual).mean(axis=(2, 3)) + 1e-3
    edges = steps[numbers[1:], numbers[:-1]].sum() + steps[numbers[:, 1:], numbers[:, :-1]].sum()
    in_tiles = np.square(gaps.clip(0)).mean(axis=(2, 3))
    return float(in_tiles.sum() / edges), float(in_tiles.max() / steps.max())


def _is_patterned(squares: Floats, numbers: Numbers) -> bool:
    """Whether a gridline or a gap usually shows between two cells of one colour."""
    half = _SAMPLES // 2
    betweens, shared = [], []
    for own, lines in ((squares, numbers), (squares.transpose(1, 0, 3, 2, 4), numbers.T)):
        is_pair = lines[:, :-1] == lines[:, 1:]
        halves = own[:, :-1, 1:-1, half:][is_pair], own[:, 1:, 1:-1, :half][is_pair]
        betweens.append(np.concatenate(halves, axis=2))
        shared.append(lines[:, 1:][is_pair])
    between, colour = np.concatenate(betweens), np.concatenate(shared)
    return any(
        len(own) >= _FEWEST_PAIRS and np.ptp(quantile(own, 50), axis=1).max() > _FAINT
        for own in (between[colour == number] for number in np.unique(colour))
    )


def _hold_several_dots(squares: Floats, colours: Tones) -> bool:
    """Whether, going out from a tile's middle, its colour often stops and then comes back."""
    away = np.abs(squares - colours[:, :, None, None]).max(axis=-1)
    away = away[away[..., 3:5, 3:5].mean(axis=(2, 3)) < _FAINT]  # a bead's middle is a hole
    across, down = away[:, 3:5].mean(axis=1), away[..., 3:5].mean(axis=2)
    arms = np.array([across, across[..., ::-1], down, down[..., ::-1]])
    side, within = arms[..., 0], arms[..., 1:3].max(axis=-1)
    stops = within > _FAINT
    comes_back = np.count_nonzero(stops & (2 * side < within))
    return bool(3 * comes_back > np.count_nonzero(stops) and comes_back > colours[..., 0].size // 3)


def _unblurred(gaps: Floats, colours: Tones) -> Floats:
    """Less what each part of a tile takes from the cells around it, as resizing makes it do."""
    rows, columns, parts, _ = gaps.shape
    framed = np.pad(colours, ((1, 1), (1, 1), (0, 0)), "edge").astype(np.float64)
    pulls = [framed[y : y + rows, x : x + columns] - colours for y, x in np.ndindex(3, 3)]
    known, seen = np.stack(pulls, axis=-1).reshape(-1, 9), gaps.swapaxes(2, 3).reshape(-1, parts)
    weights = np.linalg.pinv(known.T @ known) @ (known.T @ seen)
    left: Floats = (seen - known @ weights).reshape(rows, columns, 4, parts)
    return left


def _is_crisp(numbers: Numbers, palette: Tones) -> bool:
    """Whether its cells mostly meet at full contrast, and not by way of blends as in a blur."""
    steps = steps_between(palette[numbers])
    is_sharp = 5 * quantile(steps[steps > 0], 50) > 2 * np.ptp(palette, axis=0).max()
    return bool(is_sharp and len(palette) <= _MOST_SMOOTHED_COLOURS)
