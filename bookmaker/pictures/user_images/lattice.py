"""Where the cells of pixel art may lie, going by the rhythm of its edges."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bookmaker.pictures.user_images.filters import Tones

FEWEST_CELLS, MOST_CELLS = 5, 128  # along a side
_LEAST_PITCH = 2.9  # pixels
_FAINT = 10  # a step in colour that may be noise
_MOST_SLOPE = 2.2  # of a smoothed edge, in the picture's whole range of colour for each cell
_RINGING = 32  # what JPEG may add to a step
_FREQUENCIES = 1 << 16
_LEAST_BEAT = 0.08  # 1 if every edge keeps time
_PEAKS, _HARMONICS = 4, 4
_PHASES = 64

_Floats = NDArray[np.float64]


class Ruler(NamedTuple):
    """The cells along one side, in pixels."""

    start: float
    pitch: float
    cells: int

    def fills(self, length: int) -> bool:
        end = self.start + self.cells * self.pitch
        return max(abs(self.start), abs(end - length)) < 1 + self.pitch / 30


class Lattice(NamedTuple):
    down: Ruler
    across: Ruler


def even_lattices(planes: Tones) -> Iterator[Lattice]:
    """Those that fill the picture, and find its sharpest steps between their cells' middles.

    Smooth enlarging leaves next to no rhythm in the edges, and only the middles true.
    """
    _, height, width = planes.shape
    # It spreads each step over a cell, so sharp edges rule out large cells.
    steepest = max(int(np.abs(np.diff(planes, axis=axis)).max(initial=0)) for axis in (1, 2))
    widest = _MOST_SLOPE * int(np.ptp(planes, axis=(1, 2)).max()) / max(1, steepest - _RINGING)
    fewest = max(FEWEST_CELLS, int(width / max(1, widest)))
    for columns in range(fewest, min(MOST_CELLS, width // 3) + 1):
        rows = round(columns * height / width)
        if rows >= FEWEST_CELLS and abs(rows - columns * height / width) <= 0.1:
            lattice = Lattice(Ruler(0, height / rows, rows), Ruler(0, width / columns, columns))
            if 3 * _steps(planes, lattice, 0.5) > 4 * _steps(planes, lattice, 0):
                yield lattice


def _steps(planes: Tones, lattice: Lattice, offset: float) -> int:
    """The sum of the squared steps in colour, from this far into each cell to the next."""
    down, across = ((np.arange(own.cells) + offset) * own.pitch for own in lattice)
    # A place may fall between two pixels.
    before, after = (
        planes[:, (down + way).astype(int)[:, None], (across + way).astype(int)]
        for way in (-0.49, 0.49)
    )
    colours = before.astype(np.int64) + after
    return sum(int(np.square(np.diff(colours, axis=axis)).sum()) for axis in (1, 2))


def lattices(planes: Tones) -> Iterator[Lattice]:
    """Guesses from the rhythm of the edges. `planes` is [channel, row, column]."""
    edges = [_edge_profile(planes.swapaxes(1, 2)), _edge_profile(planes)]
    if not all(profile.any() for profile in edges):
        return
    beats = [np.abs(np.fft.rfft(profile, _FREQUENCIES)) / profile.sum() for profile in edges]
    guesses = []
    for peak in _peaks(np.minimum(*beats), min(map(len, edges))):
        # A resize may have stretched one side a little.
        low, high = peak - peak // 50, peak + peak // 50 + 1
        pitches = [_FREQUENCIES / (low + int(beat[low:high].argmax())) for beat in beats]
        # The strongest beat may be an overtone, as it is of dots and of sharp edges.
        guesses += [[n * pitch for pitch in pitches] for n in range(1, _HARMONICS + 1)]
    tried = np.inf
    for pitches in sorted(guesses, reverse=True):
        counts = [len(profile) / pitch for profile, pitch in zip(edges, pitches)]
        fits = min(counts) > FEWEST_CELLS - 0.1 and max(counts) < MOST_CELLS + 0.5
        if fits and pitches[0] >= _LEAST_PITCH and counts[0] * (tried / pitches[0] - 1) > 0.05:
            tried = pitches[0]
            rulers = product(_rulers(edges[0], pitches[0]), _rulers(edges[1], pitches[1]))
            yield from map(Lattice._make, rulers)


def _edge_profile(planes: Tones) -> _Floats:
    """How much edge lies before each column."""
    steps = np.abs(np.diff(planes, axis=2))
    # A smoothed edge is an even slope, whose middle shows only by its middling tone.
    middles = (planes[..., 1:] + planes[..., :-1]).astype(np.float32) / 510
    edges = (np.where(steps > _FAINT, steps, 0) * middles * (1 - middles)).max(axis=0)
    return np.concatenate([[0.0], edges.sum(axis=0)])


def _peaks(beat: _Floats, length: int) -> list[int]:
    """The lowest of the frequencies that stand out, and the strongest."""
    first, last = (FEWEST_CELLS - 1) * _FREQUENCIES // length, int(_FREQUENCIES / 2.5)
    places = np.arange(max(1, first), last)
    places = places[(beat[places] > beat[places - 1]) & (beat[places] >= beat[places + 1])]
    if not len(places):
        return []
    strong = places[beat[places] >= max(_LEAST_BEAT, 0.7 * beat[places].max())]
    return [*strong[:_PEAKS].tolist(), int(places[beat[places].argmax()])]


def _rulers(edges: _Floats, pitch: float) -> list[Ruler]:
    """A cell's edges are symmetric about both its middle and its side, so there are two."""
    turns = np.arange(len(edges)) / pitch
    waves = np.array([edges @ np.exp(-2j * np.pi * n * turns) for n in range(1, _HARMONICS + 1)])
    waves[int(pitch / 2) :] = 0
    phases = np.arange(_PHASES) / (2 * _PHASES)
    orders = np.arange(1, _HARMONICS + 1)
    symmetry = (np.exp(4j * np.pi * np.outer(phases, orders)) @ waves**2).real
    phase = float(phases[symmetry.argmax()])
    rulers = []
    for side in (phase, phase + 0.5):
        # A cell counts if its middle is in the picture.
        start = ((side + 0.45) % 1 - 0.45) * pitch
        rulers.append(Ruler(start, pitch, int((len(edges) - start) / pitch + 0.45)))
    return rulers
