"""One try at a colour puzzle, the standard that it must meet, and the tries that a subject gets."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bookmaker.core.grid import Size
from bookmaker.core.levels import HARD, MEDIUM
from bookmaker.core.rng import Rng
from bookmaker.kinds.colour_nonogram.gallery import sketching
from bookmaker.kinds.colour_nonogram.gallery.index import Known, smallest_sides
from bookmaker.kinds.colour_nonogram.repairing import Sketch, repaired
from bookmaker.kinds.gallery import PLAIN, SCENE, Drawn, Picture
from bookmaker.kinds.runs.passes import most_passes
from bookmaker.pictures.catalogue import Artwork, Subject
from bookmaker.pictures.composing import subject_box
from bookmaker.pictures.inking import hinter
from bookmaker.pictures.settings import Setting, settings_in_season, without_rivals

# Of the numbered attempts in turn. Fewer colours make harder puzzles.
_MOST_COLOURS = (5, 3, 2, 4, 5, 6, 4, 3, 5, 4, 3, 4, 5, 3, 4)
_FURTHER_ATTEMPTS = 50  # for a scene that has come near to being hard
_NEAR_TO_HARD_UP_TO = 30  # the shorter side; larger scenes get no further attempts
_MARGINS = ("0", "1", "2")  # cells, as a seed has them
_SEED = re.compile(r"([2-6]) (.+)")


class Attempt(NamedTuple):
    subject: Subject
    artwork: Artwork
    setting: Setting | None  # None for the subject alone
    seed: str  # the most colours, a space, and the rest; alone, the rest starts with the margin


class Tried(NamedTuple):
    drawn: Drawn
    colours: int
    passes: int


def artworks_for(subject: Subject, size: Size, style: str) -> list[Artwork]:
    box = size if style == PLAIN else subject_box(size)
    return [artwork for artwork in subject.artworks if _reads_in(artwork, box)]


def _reads_in(artwork: Artwork, box: Size) -> bool:
    smallest = smallest_sides().get(artwork.glyph)
    if smallest is None or smallest > max(box):
        return False
    return smallest <= min(box) or smallest <= max(hinter(artwork.glyph).size_in(box))


def chosen(
    subject: Subject,
    artworks: Sequence[Artwork],
    settings: Sequence[Setting],
    most: int,
    seed: str,
) -> Attempt:
    """Most settings are light, and left as paper: those make the better puzzles."""
    rng = Rng(f"choice {seed}")
    artwork = rng.choice(artworks)
    if not settings:
        return Attempt(subject, artwork, None, f"{most} 0 {seed}")
    is_dark = rng.below(3 if sketching.needs_backdrop(artwork.glyph) else 5) == 0
    in_tone = [setting for setting in settings if setting.is_dark == is_dark]
    return Attempt(subject, artwork, rng.choice(in_tone or settings), f"{most} {seed}")


def numbered(subject: Subject, size: Size, style: str, number: int) -> Attempt | None:
    """The attempts that no seed changes. Their settings suit the subject's season."""
    if not (artworks := artworks_for(subject, size, style)):
        return None
    most = _MOST_COLOURS[number % len(_MOST_COLOURS)]
    if style == PLAIN:
        margin = _MARGINS[number // 4 % len(_MARGINS)]
        return Attempt(subject, artworks[number % len(artworks)], None, f"{most} {margin}")
    seed = f"{subject.name} {size} {number}"
    return chosen(subject, artworks, settings_in_season(subject), most, seed)


def search(subject: Subject, size: Size, style: str, attempts: int) -> Iterator[Known]:
    """Each attempt that gives a new level, or an old one with fewer colours."""
    fewest: dict[str, int] = {}
    nearly_hard = most_passes(size, MEDIUM) * 3 // 4
    is_near = False
    for number in range(attempts + _FURTHER_ATTEMPTS):
        has_none = style == SCENE and not fewest and number < 3 * attempts
        may_get_hard = is_near and HARD not in fewest
        if number >= attempts and not (has_none or may_get_hard):
            return
        attempt = numbered(subject, size, style, number)
        if attempt and (result := tried(attempt, size)):
            level, colours = result.drawn.made.level, result.colours
            if result.passes >= nearly_hard and style == SCENE and min(size) <= _NEAR_TO_HARD_UP_TO:
                is_near = True
            if level not in fewest or colours < fewest[level]:
                fewest[level] = colours
                yield Known(level, colours, number)


def tried(attempt: Attempt, size: Size) -> Tried | None:
    subject, artwork, setting, seed = attempt
    if not (parts := _SEED.fullmatch(seed)):
        return None
    most, rng = int(parts[1]), Rng(seed)
    mirrored = bool(rng.below(2)) and subject.may_be_mirrored
    if setting:
        scene = sketching.in_setting(
            artwork, size, without_rivals(setting, subject), most, mirrored, rng
        )
        sketch, companions = scene or (None, ())
        picture = Picture(subject.name, artwork.glyph, SCENE, setting.name, companions)
    elif (margin := parts[2][0]) in _MARGINS:
        sketch = _alone(artwork, size, int(margin), most, mirrored)
        picture = Picture(subject.name, artwork.glyph, PLAIN)
    else:
        return None
    if sketch is None or not _is_worth_solving(sketch):
        return None
    result = repaired(sketch, most_changes=min(size) // 6, most_undecided=size.cells // 5)
    # In one pass, a solver only copies the clues into the grid.
    if result is None or result.passes < (2 if min(size) < 15 else 3):
        return None
    colours = max(map(max, result.made.solution))
    return Tried(Drawn(result.made, picture, seed), colours, result.passes) if colours > 1 else None


def _alone(artwork: Artwork, size: Size, margin: int, most: int, mirrored: bool) -> Sketch | None:
    if not _reads_in(artwork, Size(size.width - margin, size.height - margin)):
        return None
    sketch = sketching.alone(artwork.glyph, size, margin, most, mirrored)
    if sketch is None:
        return None
    spans = (sketch.subject.any(axis=axis) for axis in (0, 1))
    return sketch if all(2 * np.count_nonzero(span) >= span.size for span in spans) else None


def _is_worth_solving(sketch: Sketch) -> bool:
    """A tenth of it is blank, and its lines have more runs the larger it is."""
    cells = sketch.cells
    runs = sum(np.count_nonzero(np.diff(lines, prepend=0) * lines) for lines in (cells, cells.T))
    least_runs = sum(cells.shape) * (24 + min(cells.shape)) // 28
    return bool(runs >= least_runs and 10 * np.count_nonzero(cells) <= 9 * cells.size)
