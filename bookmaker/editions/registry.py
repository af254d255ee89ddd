"""Every edition, and which one a request gets."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from bookmaker.core.rng import fresh_seed
from bookmaker.editions.edition import Edition
from bookmaker.editions.first.edition import FirstEdition
from bookmaker.editions.second.edition import SecondEdition
from bookmaker.errors import InputError
from bookmaker.inputs.limits import NEWEST_EDITION

if TYPE_CHECKING:
    from bookmaker.spec.section import Section

EDITIONS: dict[int, Edition] = {1: FirstEdition(), 2: SecondEdition()}

# Only the very form that is drawn: a seed such as `e2-e4` gave edition 1's puzzles, and still must.
_DRAWN_SEED = re.compile(r"e([1-9]\d?)-[0-9a-f]{10}")


def draw_seed(edition: int | None, text: str | None = None) -> str:
    return f"e{edition or NEWEST_EDITION}-{text or fresh_seed()}"


def named_by(seed: str) -> int | None:
    drawn = _DRAWN_SEED.fullmatch(seed)
    return int(drawn[1]) if drawn else None


def edition_for(
    asked: int | None, seed: str, sections: Sequence[Section], place: Callable[[int], str]
) -> Edition:
    """The one that was asked for, or else the oldest that the seed and the sections allow."""
    oldest = asked or named_by(seed) or 1
    if oldest not in EDITIONS:
        raise InputError(
            f"the seed {seed} was drawn by edition {oldest}, and this bookmaker's newest is "
            f"{NEWEST_EDITION}; upgrade bookmaker"
        )
    for number in range(oldest, NEWEST_EDITION):
        lacking = [
            f"{place(index)}edition {number} has no {what}; use edition {NEWEST_EDITION}, or "
            "take that out"
            for index, section in enumerate(sections)
            if (what := EDITIONS[number].lacks(section))
        ]
        if not lacking:
            return EDITIONS[number]
        if asked:
            raise InputError("\n".join(lacking))
    return EDITIONS[NEWEST_EDITION]
