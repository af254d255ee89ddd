"""Drawing a subject to order: the seed's own attempts first, then one that is known to work."""

from collections.abc import Collection, Iterator
from itertools import count
from typing import NamedTuple

from bookmaker.core.grid import Size
from bookmaker.core.rng import Rng, derive_seed
from bookmaker.kinds.gallery import PLAIN, Drawn, Picture
from bookmaker.kinds.nonogram.scenes import index
from bookmaker.kinds.nonogram.scenes.attempts import (
    PLAIN_MARGINS,
    Attempt,
    artworks_for,
    numbered_attempt,
    scene_attempt,
    tried,
)
from bookmaker.kinds.nonogram.scenes.search import first_of_each_level, is_dark_turn
from bookmaker.kinds.puzzle import Budget, Made
from bookmaker.pictures.catalogue import Subject, catalogue
from bookmaker.pictures.settings import Setting, settings, settings_for

# Composing a scene is one step, and solving it two.
_STEPS = 45
_STEPS_TO_SUIT = 300  # when the attempt that is known to work is out of season, or a repeat
_STEPS_UNINDEXED = 75
_LIGHT_FIRST = 8  # light scenes fail more often, and a book shouldn't be all dark


class Order(NamedTuple):
    subject: Subject
    size: Size
    style: str
    levels: tuple[str, ...]  # the easiest first
    themes: Collection[str]
    unlike: Collection[Picture]


def draw(order: Order, seed: str) -> Drawn | None:
    known = _known_attempts(order)
    if not known:
        return None
    rng = Rng(seed)
    suitable = [attempt for attempt in known if _suits(attempt, order)]
    budget = Budget(_STEPS if suitable else _STEPS_TO_SUIT)
    seeded = _plain_attempts(order, rng) if order.style == PLAIN else _scene_attempts(order, seed)
    for attempt in seeded:
        drawn = tried(attempt, order.size, order.levels[-1], budget)
        if drawn and drawn.made.level in order.levels:
            return drawn
        if budget.left <= 0:
            break
    drawn = tried(rng.choice(suitable or known), order.size)
    # A stale index must never put a wrong level on a puzzle.
    return drawn if drawn and drawn.made.level in order.levels else None


def redraw(size: Size, picture: Picture, seed: str) -> Made | None:
    subject = catalogue().get(picture.subject)
    artworks = [art for art in subject.artworks if art.glyph == picture.glyph] if subject else []
    setting = settings().get(picture.scene or "")
    is_known = seed.isdecimal() if picture.style == PLAIN else setting is not None
    if not (subject and artworks and is_known):
        return None
    drawn = tried(Attempt(subject, artworks[0], setting, seed), size)
    return drawn.made if drawn else None


def _known_attempts(order: Order) -> list[Attempt]:
    subject, size, style, levels = order.subject, order.size, order.style, order.levels
    if size in index.SIZES[style]:
        indexed = index.column(style, size).get(subject.name, {})
        numbers = [indexed[level] for level in levels if level in indexed]
    else:
        found = next(first_of_each_level(subject, size, style, levels, _STEPS_UNINDEXED), None)
        numbers = [found[0]] if found else []
    return [numbered_attempt(subject, size, style, number) for number in numbers]


def _fresh_settings(order: Order) -> list[Setting]:
    suited = settings_for(order.subject, order.themes)
    used = [picture.scene for picture in order.unlike]
    return [setting for setting in suited if setting.name not in used] or suited


def _suits(attempt: Attempt, order: Order) -> bool:
    # With no theme, a subject's own season is as good as its usual places.
    if not order.themes:
        used = [picture.scene for picture in order.unlike]
        return attempt.setting is None or attempt.setting.name not in used
    return attempt.setting in _fresh_settings(order)


def _scene_attempts(order: Order, seed: str) -> Iterator[Attempt]:
    if not artworks_for(order.subject, order.size):
        return  # it has only a close-up at this size
    fresh = _fresh_settings(order)
    for turn in count():
        is_dark = turn >= _LIGHT_FIRST and is_dark_turn(order.levels, turn)
        yield scene_attempt(order.subject, order.size, derive_seed(seed, turn), is_dark, fresh)


def _plain_attempts(order: Order, rng: Rng) -> Iterator[Attempt]:
    """Fresh artwork first, and each as large as it will go."""
    used = [picture.glyph for picture in order.unlike]
    artworks = rng.shuffled(artworks_for(order.subject, order.size))
    for artwork in sorted(artworks, key=lambda artwork: artwork.glyph in used):
        for margin in range(PLAIN_MARGINS):
            yield Attempt(order.subject, artwork, None, str(margin))
