"""Puzzles without a book."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from bookmaker.book.entry import Entry
from bookmaker.book.making import Maker
from bookmaker.book.model import Avoided
from bookmaker.book.plan import jobs_for, orders_for
from bookmaker.book.workers import Notes, Workers
from bookmaker.core.rng import fresh_seed
from bookmaker.spec.loading import section_from_flags


def generate(
    kind: str,
    *,
    size: str | int | None = None,
    count: int | None = None,
    difficulty: str | Sequence[str] | None = None,
    seed: str | None = None,
    jobs: int = 1,
    **section_keys: Any,
) -> list[Entry]:
    """Different, proved puzzles. The keys mean what they do in a spec's section."""
    keys = {"size": size, "count": count, "difficulty": difficulty, **section_keys}
    return generate_section(
        kind, keys, fresh_seed() if seed is None else str(seed), Workers(jobs, Notes())
    )


def generate_section(
    kind: str, keys: Mapping[str, Any], seed: str, workers: Workers
) -> list[Entry]:
    orders = orders_for(
        [section_from_flags(kind, keys)], Path(), lambda _: "", workers.reporter.note
    )
    with workers:
        return list(
            Maker(jobs_for(orders, seed, None, ()), seed, None, workers, Avoided()).make({})
        )
