"""Drawing a subject in colour: a few attempts of the seed's own, then one that is sure to work."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from bookmaker.core.grid import Size
from bookmaker.core.levels import EASY
from bookmaker.core.rng import derive_seed
from bookmaker.kinds.colour_nonogram.gallery import index
from bookmaker.kinds.colour_nonogram.gallery.attempts import (
    Attempt,
    artworks_for,
    chosen,
    numbered,
    search,
    tried,
)
from bookmaker.kinds.colour_nonogram.gallery.order import Order
from bookmaker.kinds.gallery import PLAIN, SCENE, Drawn, Picture
from bookmaker.kinds.puzzle import Made
from bookmaker.pictures.catalogue import Subject, catalogue
from bookmaker.pictures.settings import Setting, settings, settings_for

_TRIES = 4
_TRIES_TO_SUIT = 16  # when the sure attempt is out of season, or repeats a setting
_UNINDEXED_ATTEMPTS = {PLAIN: 12, SCENE: 16}


def draw(
    order: Order, subject: Subject, seed: str, themes: Collection[str], unlike: Collection[Picture]
) -> Drawn | None:
    size = order.size
    if not (sure := _sure_attempt(order, subject.name)):
        return None
    artworks = artworks_for(subject, size, order.style)
    suited: Sequence[Setting] = ()
    if order.style == PLAIN:
        used = [picture.glyph for picture in unlike]
        artworks = [artwork for artwork in artworks if artwork.glyph not in used] or artworks
        tries = len(artworks)
    else:
        suited = settings_for(subject, themes)
        shown = [picture.scene for picture in unlike]
        suited = [setting for setting in suited if setting.name not in shown] or suited
        tries = _TRIES if sure.setting in suited else _TRIES_TO_SUIT
    attempts = []
    for turn in range(tries):
        fewer = 0 if EASY in order.levels else turn % 3
        most = max(min(3, order.colours), order.colours - fewer)
        attempts.append(chosen(subject, artworks, suited, most, derive_seed(seed, turn)))
    for attempt in (*attempts, sure):
        if (result := tried(attempt, size)) and result.drawn.made.level in order.levels:
            return result.drawn
    return None


@lru_cache(maxsize=1024)
def _sure_attempt(order: Order, name: str) -> Attempt | None:
    subject, size, style = catalogue()[name], order.size, order.style
    if index.is_indexed(style, size):
        known = iter(index.known(style, size.width).get(name, ()))
    else:
        known = search(subject, size, style, _UNINDEXED_ATTEMPTS[style])
    first = next(filter(order.is_met_by, known), None)
    return first and numbered(subject, size, style, first.attempt)


def redraw(size: Size, subject: Subject, picture: Picture, seed: str) -> Made | None:
    setting = settings().get(picture.scene or "")
    for artwork in artworks_for(subject, size, SCENE if setting else PLAIN):
        if artwork.glyph == picture.glyph:
            result = tried(Attempt(subject, artwork, setting, seed), size)
            return result.drawn.made if result else None
    return None
