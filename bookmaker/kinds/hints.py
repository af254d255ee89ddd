"""A puzzle's printed hints: where to start, and where it is hardest."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from bookmaker.core.grid import PartialGrid, flatten
from bookmaker.kinds.puzzle import Puzzle
from bookmaker.kinds.registry import KINDS
from bookmaker.words import Words

KnownHints = Callable[[], Mapping[Puzzle, Sequence[str]]]  # it may wait for them

_STAGES = ("early", "quarter", "half", "three_quarters", "late")


def no_known_hints() -> Mapping[Puzzle, Sequence[str]]:
    return {}


def hints(puzzle: Puzzle, words: Words) -> list[str]:
    """They say where to look and what for, and never what goes in a cell."""
    return list(_hints(puzzle, words.language, words.overrides))


@lru_cache(maxsize=2_000)  # the studio lays a book out again at every edit
def _hints(puzzle: Puzzle, language: str, overrides: tuple[tuple[str, str], ...]) -> list[str]:
    words = Words(language, dict(overrides))
    crux = KINDS[puzzle.kind].logic.crux(puzzle, words)
    start = [words.sentence("hint_start", place=crux.start)] if crux.start else []
    if not crux.technique:
        return [*start, words("hint_no_crux")]
    stage = words(f"hint_stage_{_stage(puzzle, crux.known)}")
    entry = "hint_crux_" + re.sub(r"\W", "_", crux.technique)
    return [*start, words.sentence(entry, stage=stage, place=crux.place, digit=crux.digit)]


def _stage(puzzle: Puzzle, known: PartialGrid) -> str:
    """To the nearest quarter of the cells that the solver has to settle."""
    blanks, left = (flatten(grid).count(None) for grid in (puzzle.start, known))
    return _STAGES[round((len(_STAGES) - 1) * (blanks - left) / blanks)]
