"""Going through a subject's numbered attempts for puzzles of the levels wanted."""

from collections.abc import Collection, Iterator
from itertools import count

from bookmaker.core.grid import Size
from bookmaker.core.levels import EASY, HARD
from bookmaker.kinds.gallery import PLAIN, SCENE, Drawn
from bookmaker.kinds.nonogram.scenes.attempts import (
    FIRST_CLOSE_UP,
    PLAIN_MARGINS,
    artworks_for,
    close_up_artworks,
    numbered_attempt,
    tried,
)
from bookmaker.kinds.nonogram.scenes.index import LEVELS
from bookmaker.kinds.puzzle import Budget
from bookmaker.pictures.catalogue import Subject


def is_dark_turn(levels: Collection[str], turn: int) -> bool:
    """Dark settings give the easier puzzles."""
    if HARD in levels:
        return turn % (3 if EASY in levels else 5) == 2
    if set(levels) == {EASY}:
        return turn % 4 != 3
    return turn % 2 == 1


def first_of_each_level(
    subject: Subject, size: Size, style: str, levels: Collection[str], steps: int
) -> Iterator[tuple[int, Drawn]]:
    """Each with its attempt's number. It takes up to twice the steps to find the first."""
    artworks = artworks_for(subject, size)
    missing = [level for level in LEVELS if level in levels]
    light, dark = count(0, 2), count(1, 2)
    budget = Budget(steps)
    has_found = False
    turns = range(PLAIN_MARGINS * len(artworks)) if style == PLAIN else count()
    for turn in turns:
        if not missing or not artworks or budget.left <= (0 if has_found else -steps):
            return
        number = turn if style == PLAIN else next(dark if is_dark_turn(missing, turn) else light)
        drawn = tried(numbered_attempt(subject, size, style, number), size, missing[-1], budget)
        if drawn and drawn.made.level in missing:
            has_found = True
            missing.remove(drawn.made.level)
            yield number, drawn


def hard_close_up(subject: Subject, size: Size, is_dark: bool, steps: int) -> int | None:
    """The number of a close-up that is a hard puzzle."""
    budget, numbers = Budget(steps), count(FIRST_CLOSE_UP + int(is_dark), 2)
    while budget.left > 0 and close_up_artworks(subject, size):
        number = next(numbers)
        drawn = tried(numbered_attempt(subject, size, SCENE, number), size, HARD, budget)
        if drawn and drawn.made.level == HARD:
            return number
    return None
