"""A square mesh of beads, stitches or lines, however the picture is turned."""

from itertools import product
from math import atan2, degrees
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from bookmaker.pictures.cells.masks import trimmed
from bookmaker.pictures.user_images.filters import highest
from bookmaker.pictures.user_images.restoring import planes_of
from bookmaker.pictures.user_images.tiles import Floats

_SIDE = 600
_LEAST_PITCH = 4  # pixels
_FEWEST_CELLS = 7  # along the longer side; a window has fewer
# 1 if every edge comes again a cell further on.
_LEAST_CORRELATION, _PLAIN_CORRELATION = 0.22, 0.36


class Weave(NamedTuple):
    tilt: float  # in degrees
    cells: int  # along the longer side of what is drawn
    is_plain: bool  # and no chance rhythm, or a net that is only part of a drawing


def weave_of(image: Image.Image) -> Weave | None:
    """Found as the shortest shift that brings edges onto edges, both across and down."""
    small = image.reduce(-(-max(image.size) // _SIDE)).filter(ImageFilter.BoxBlur(1))
    tones = planes_of(small).sum(axis=0).astype(np.float32)
    steps = [np.diff(own, axis=1, prepend=own[:, :1]) for own in (tones, np.rot90(tones))]
    if not all(own.any() for own in steps):
        return None
    length = max(trimmed(np.abs(steps[0]) > np.abs(steps[0]).max() / 3).shape)
    correlation = np.minimum(*map(_autocorrelation, steps))
    pitches = np.arange(length // _FEWEST_CELLS + 2)
    asides = np.arange(-_SIDE // 40, _SIDE // 40 + 1)[:, None]
    scores = np.where(6 * np.abs(asides) <= pitches, correlation[asides, pitches], -1)
    best = scores.max(axis=0)
    # Short of one cell, the two sides of a bead or a line meet, and are opposites.
    is_peak = (best == highest(best, 2, (0,))) & (np.minimum.accumulate(best) < 0)
    peaks = np.flatnonzero(is_peak & (pitches >= _LEAST_PITCH) & (best > _LEAST_CORRELATION))
    if not len(peaks):
        return None
    x = int(next(peak for peak in peaks if best[peak] >= 0.8 * best[peaks].max()))
    is_plain = bool(best[x] > _PLAIN_CORRELATION)
    y, cells = int(asides[scores[:, x].argmax(), 0]), 1
    # Each doubling of the shift tells the tilt more exactly.
    while 4 * x < length:
        near = product(range(2 * y - 2, 2 * y + 3), range(2 * x - 2, 2 * x + 3))
        (y, x), cells = max(near, key=lambda shift: correlation[shift]), 2 * cells
    return Weave(degrees(atan2(y, x)), round(length * cells / x), is_plain)


def _autocorrelation(steps: Floats) -> Floats:
    """For each shift. Strong edges count the most, so that the paper under a drawing doesn't."""
    edges = steps * np.abs(steps) / 255**2
    side = 128 * (max(edges.shape) // 80 + 1)  # with room for the shifts
    correlation: Floats = np.fft.irfft2(np.abs(np.fft.rfft2(edges, (side, side))) ** 2)
    return correlation / float(np.square(edges).sum())


def straightened(image: Image.Image, tilt: float) -> Image.Image:
    """With its edges carried on into the corners that turning leaves."""
    margin = max(image.size) // 8
    big = np.pad(np.asarray(image), ((margin, margin), (margin, margin), (0, 0)), "edge")
    turned = Image.fromarray(big).rotate(tilt, Image.Resampling.BICUBIC)
    return turned.crop((margin, margin, margin + image.width, margin + image.height))
