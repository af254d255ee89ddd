"""One try at a puzzle: artwork, a setting and a seed, and the standard that it must meet."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bookmaker.core.grid import Size
from bookmaker.core.levels import HARD
from bookmaker.core.rng import Rng
from bookmaker.kinds.gallery import PLAIN, SCENE, Drawn, Picture
from bookmaker.kinds.nonogram.scenes.repairing import Sketch, repaired
from bookmaker.kinds.puzzle import Budget
from bookmaker.pictures import props
from bookmaker.pictures.boards import mask_of
from bookmaker.pictures.catalogue import Artwork, Subject
from bookmaker.pictures.cells import Mask, centred, grid_size
from bookmaker.pictures.colour_art import is_colour_art
from bookmaker.pictures.composing import compose
from bookmaker.pictures.inking import Figure, figure, hinter
from bookmaker.pictures.scene import Scene
from bookmaker.pictures.settings import Setting, settings_in_season, without_rivals
from bookmaker.pictures.sprites import is_sprite

# The shorter side, and the fewest runs in a hundred lines that a scene of that side may have.
DETAIL = ((15, 190), (20, 250), (25, 300), (30, 360), (40, 400), (50, 400))
PLAIN_MARGINS = 2
# Attempts from this number are close-ups: a larger subject on a thinner ground, which is harder.
FIRST_CLOSE_UP = 10_000
_CLOSER = "+"  # a close-up's seed ends in one of these for each cell that its subject gains
_SPARE_RUNS = 3  # repairs may take some away


class Attempt(NamedTuple):
    subject: Subject
    artwork: Artwork
    setting: Setting | None  # None for the subject alone
    seed: str


def artworks_for(subject: Subject, size: Size) -> list[Artwork]:
    """Those worth drawing at the size that they get in this grid."""
    return [
        artwork
        for artwork in subject.artworks
        if not is_sprite(artwork.glyph)
        and artwork.smallest <= max(size)
        and artwork.smallest <= _side_for(artwork, size) <= artwork.largest
    ]


def _side_for(artwork: Artwork, size: Size) -> int:
    if size.width == size.height:
        return size.width
    return max(hinter(artwork.glyph).size_in(size))


def close_up_artworks(subject: Subject, size: Size) -> list[Artwork]:
    """A close-up's subject is nearly as large as that of a grid with five more cells a side."""
    larger = artworks_for(subject, Size(size.width + 5, size.height + 5))
    return artworks_for(subject, size) or [art for art in larger if is_colour_art(art.glyph)]


def scene_attempt(
    subject: Subject, size: Size, seed: str, is_dark: bool, settings: list[Setting]
) -> Attempt:
    rng = Rng(f"choice {seed}")
    artworks = (close_up_artworks if seed.endswith(_CLOSER) else artworks_for)(subject, size)
    artwork = rng.choice(artworks + 2 * [art for art in artworks if is_colour_art(art.glyph)])
    in_tone = [setting for setting in settings if setting.is_dark == is_dark]
    return Attempt(subject, artwork, rng.choice(in_tone or settings), seed)


def numbered_attempt(subject: Subject, size: Size, style: str, number: int) -> Attempt:
    """The attempts that no seed changes. Odd scenes are dark, and all suit the subject's season."""
    if style == PLAIN:
        artworks = artworks_for(subject, size)
        margin, index = divmod(number, len(artworks))
        return Attempt(subject, artworks[index], None, str(margin))
    seed = f"{subject.name} {size.width}x{size.height} {number}"
    if number >= FIRST_CLOSE_UP:
        gain = 1 + number // 2 % 2 if artworks_for(subject, size) else 2
        seed += _CLOSER * gain
    return scene_attempt(subject, size, seed, number % 2 == 1, settings_in_season(subject))


def least_runs(size: Size) -> int:
    """In all the clues of a scene."""
    side = min(size)
    (low, at_low), (high, at_high) = next(pair for pair in pairwise(DETAIL) if side <= pair[1][0])
    per_hundred = at_low + (at_high - at_low) * (side - low) // (high - low)
    return (per_hundred * (size.width + size.height) + 99) // 100


def is_detailed(black: Mask) -> bool:
    """Enough runs, and no empty line."""
    starts = np.count_nonzero(black[1:] > black[:-1]) + np.count_nonzero(black[0])
    starts += np.count_nonzero(black[:, 1:] > black[:, :-1]) + np.count_nonzero(black[:, 0])
    size = grid_size(black)
    return bool(starts >= least_runs(size) and black.any(axis=0).all() and black.any(axis=1).all())


def tried(
    attempt: Attempt, size: Size, hardest: str = HARD, budget: Budget | None = None
) -> Drawn | None:
    """`hardest` only cuts a hopeless try short: a puzzle that comes out is the same without it."""
    subject, artwork, setting, seed = attempt
    budget = budget or Budget(0)
    budget.left -= 1
    if setting is None:
        made = repaired(_alone(artwork, size, margin=int(seed)), hardest, budget)
        return made and Drawn(made, Picture(subject.name, artwork.glyph, PLAIN), seed)
    scene = _scene_of(attempt, setting, size)
    black = scene.black()
    if not is_detailed(black):
        return None
    trifles = [layer.solid for layer in scene.layers if layer.role == props.SCATTER]
    masks = tuple(mask_of(board, size) for board in trifles)
    made = repaired(Sketch(black, mask_of(scene.layers[0].body, size), masks), hardest, budget)
    if not made or not is_detailed(np.array(made.solution, dtype=bool)):
        return None
    picture = Picture(subject.name, artwork.glyph, SCENE, setting.name, scene.companions)
    return Drawn(made, picture, seed)


def _scene_of(attempt: Attempt, setting: Setting, size: Size) -> Scene:
    may_mirror = attempt.subject.may_be_mirrored
    setting = without_rivals(setting, attempt.subject)
    runs = least_runs(size) + _SPARE_RUNS
    gain = len(attempt.seed) - len(attempt.seed.rstrip(_CLOSER))

    def ink(glyph: str, box: Size, on_dark: bool) -> Figure:
        larger = Size(min(box.width + gain, size.width), min(box.height + gain, size.height))
        return figure(glyph, larger, on_dark)

    return compose(size, attempt.artwork, setting, Rng(attempt.seed), may_mirror, ink, runs)


def _alone(artwork: Artwork, size: Size, margin: int) -> Sketch:
    solid = figure(artwork.glyph, Size(size.width - margin, size.height - margin), False).solid
    black = centred(solid, size)
    return Sketch(black, black)
