"""Each volume's even share of the best pictures.

A share can't depend on how many volumes there are, or adding one would change the others. So
every set is planned as if it had `PLANNED_VOLUMES` volumes, or as many as its pool can fill.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction

from bookmaker.book.entry import Place
from bookmaker.book.plan.jobs import Job
from bookmaker.book.plan.pool import Pool
from bookmaker.book.plan.sections import PLANNED_VOLUMES


def appeal_due(jobs: Sequence[Job], in_volume: int) -> dict[Place, int]:
    """For each job, so that the volume is a cross-section of what the set will use.

    `in_volume` is how many pictures a volume has, as its pools may overlap.
    """
    by_pool: dict[Pool, list[Job]] = defaultdict(list)
    for job in jobs:
        if not job.catalogued.is_named:
            by_pool[job.catalogued.pool].append(job)
    due = {}
    for pool, own in by_pool.items():
        used = sorted(map(pool.appeal, pool.subjects), reverse=True)[: PLANNED_VOLUMES * in_volume]
        # In order of seed, the best are scattered through the book.
        for rank, job in enumerate(sorted(own, key=lambda job: job.seed) if used else ()):
            due[job.place] = used[(2 * rank + 1) * len(used) // (2 * len(own))]
    return due


def left_to_scarcer_pools(jobs: Sequence[Job]) -> dict[Pool, frozenset[str]]:
    """For each pool, the subjects that it takes last, as later volumes will be short of them."""
    wanted = Counter(job.catalogued.pool for job in jobs if not job.catalogued.is_named)
    left: dict[Pool, frozenset[str]] = {}
    needed = frozenset[str]()
    for pool in sorted(wanted, key=lambda pool: Fraction(len(pool.subjects), wanted[pool])):
        left[pool] = needed
        needed |= pool.subjects
    return left
