"""The order in which a puzzle tries subjects.

They lie on a ring by a hash of the book's seed and their name, and each puzzle goes round from a
point of its own, so adding a subject or a puzzle moves few others.
"""

import hashlib
import json
import struct
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from bookmaker.book.plan.pool import Pool

_POINTS = {1: 1, 2: 4, 3: 8}  # on the ring, by a subject's appeal


@lru_cache(maxsize=4096)  # a subject is in many pools
def _points(*parts: str) -> tuple[int, ...]:
    return struct.unpack("<8I", hashlib.sha256(json.dumps(parts).encode()).digest())


@lru_cache(maxsize=256)
def _ring(pool: Pool, book_seed: str) -> list[tuple[int, str]]:
    return sorted(
        (point, name)
        for name in pool.subjects
        for point in _points(book_seed, name)[: _POINTS[pool.appeal(name)]]
    )


def walk(pool: Pool, book_seed: str, puzzle_seed: str) -> Iterator[str]:
    """Once round. A subject comes as often as it has points."""
    ring = _ring(pool, book_seed)
    start = bisect_left(ring, (_points(puzzle_seed)[0], ""))
    return (ring[index][1] for index in chain(range(start, len(ring)), range(start)))
