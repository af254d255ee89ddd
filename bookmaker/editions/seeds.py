"""From a book's seed to each puzzle's. Every edition's seeds rest on this, so it can't change."""

from collections import Counter
from collections.abc import Iterable

from bookmaker.core.rng import derive_seed


def section_seeds(sections: Iterable[tuple[str, str | None]]) -> list[str]:
    """For each identity and title. Like sections are told apart by title, and then by order."""
    twins: Counter[str] = Counter()
    seeds = []
    for identity, title in sections:
        if twins[identity]:
            identity = derive_seed(identity, title)
        twins[identity] += 1
        seeds.append(derive_seed(identity, twins[identity]))
    return seeds


def slot_seed(seed: str, issue: int | None, section_seed: str, position: str, sheet: str) -> str:
    return derive_seed(seed, issue, f"{section_seed}/{position}", sheet)


def next_seed(seed: str, rerolls: int) -> str:
    """The seed to try when a puzzle is a repeat, or is rerolled."""
    return derive_seed(seed, rerolls)
