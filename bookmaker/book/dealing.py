"""Dealing catalogue pictures to puzzles, so that no subject comes twice.

A series is dealt from issue 1 every time, from the index alone, so an issue is the same whether
or not the earlier ones were built.
"""

from collections import Counter, deque
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache

from bookmaker.book.jobs import Job, picture_puzzle
from bookmaker.core.grid import Size
from bookmaker.core.rng import Rng, derive_seed
from bookmaker.editions.first.catalogue import INDEXED_SIZES, Offer, offers
from bookmaker.errors import UnmetError
from bookmaker.kinds.puzzle import Request
from bookmaker.pictures.sources import OUTLINE

_ISSUES_LOOKED_AHEAD = 52


@lru_cache(maxsize=20_000)
def _works(kind: str, size: Size, offer: Offer) -> bool:
    request = Request(kind, size, (offer.level,))
    return size in INDEXED_SIZES or bool(picture_puzzle(request, offer.picture.glyph, offer.style))


class _Pool:
    """The subjects for one size, set of levels and set of themes, in a seeded order."""

    def __init__(
        self, request: Request, themes: tuple[str, ...], seed: str, avoid: Collection[str]
    ) -> None:
        self.request, self.themes = request, themes
        rng = Rng(derive_seed(seed, request.size, request.levels, themes))
        suitable = [
            offer
            for offer in offers(request.size)
            if offer.level in request.levels and offer.picture.is_of(themes)
        ]
        choices: dict[str, list[Offer]] = {}
        for offer in sorted(rng.shuffled(suitable), key=lambda offer: offer.style == OUTLINE):
            choices.setdefault(offer.picture.title, []).append(offer)
        # Shuffled before `avoid` is applied, so that avoiding moves no other subject.
        self.choices = {s: choices[s] for s in rng.shuffled(sorted(choices)) if s not in avoid}
        self.avoided = len(choices) - len(self.choices)
        self.waiting = deque(self.choices)
        self.round_began = 0

    def offer(self, subject: str) -> Offer | None:
        kind, size = self.request.kind, self.request.size
        return next((offer for offer in self.choices[subject] if _works(kind, size, offer)), None)

    def describe(self) -> str:
        themes = f" of {' or '.join(self.themes)}" if self.themes else ""
        level = f"{self.request.levels[0]} " if len(self.request.levels) == 1 else ""
        return f"{level}{self.request.size} pictures{themes}"

    def shortage(self, place: str, wanted: int, counted: bool = True) -> UnmetError:
        exact = counted or self.request.size in INDEXED_SIZES
        there = (
            sum(bool(self.offer(subject)) for subject in self.choices)
            if counted
            else len(self.choices)
        )
        remedies = ["lower `count`", *["add themes or use `pictures: any`"] * bool(self.themes)]
        remedies.append("try another level or a size from 15x15 to 30x30")
        besides = f", besides {self.avoided} that `avoid` rules out" if self.avoided else ""
        shared = ", and other sections use some of them" if there >= wanted else ""
        return UnmetError(
            f"{place}too few {self.describe()}: the book needs {wanted}, and there are "
            f"{'at most ' if there and not exact else ''}{there}{besides}{shared}; "
            f"{', '.join(remedies)}, or use `pictures: abstract`"
        )


class Dealer:
    def __init__(self, jobs: Sequence[Job], seed: str, avoid: Collection[str]) -> None:
        self._seed, self._avoid = seed, avoid
        self._pools: dict[object, _Pool] = {}
        self._hand = [(job, self._pool(job)) for job in jobs if job.themes is not None]
        self._wanted = Counter(pool for _, pool in self._hand)
        self._last_dealt: dict[str, int] = {}
        self._issue = 0

    def _pool(self, job: Job) -> _Pool:
        assert job.request and job.themes is not None
        key = (job.request.size, job.request.levels, job.themes)
        if key not in self._pools:
            self._pools[key] = _Pool(job.request, job.themes, self._seed, self._avoid)
        return self._pools[key]

    def deal(self, issue: int | None, note: Callable[[str], None]) -> dict[int, Offer]:
        """A picture for each job that wants one, by the job's number."""
        for pool in self._pools.values():
            if self._wanted[pool] > len(pool.choices):
                place = next(job.place for job, other in self._hand if other is pool)
                raise pool.shortage(place, self._wanted[pool], counted=False)
        # Scarce pools go first, or a plentiful one could take the few subjects that they have.
        self._hand.sort(key=lambda pair: 2 * self._wanted[pair[1]] <= len(pair[1].choices))
        dealt: dict[int, Offer] = {}
        while self._hand and self._issue < (issue or 1):
            dealt = self._next_issue()
        for pool in self._pools.values():
            if pool.round_began:
                note(f"the series has used all its {pool.describe()}, so subjects now come again")
        return dealt

    def _next_issue(self) -> dict[int, Offer]:
        self._issue += 1
        return {job.number: self._draw(job, pool) for job, pool in self._hand}

    def _draw(self, job: Job, pool: _Pool) -> Offer:
        while True:
            while pool.waiting:
                subject = pool.waiting.popleft()
                is_free = self._last_dealt.get(subject, 0) < max(1, pool.round_began)
                if is_free and (offer := pool.offer(subject)):
                    self._last_dealt[subject] = self._issue
                    return offer
            if self._issue in (1, pool.round_began):
                raise pool.shortage(job.place, self._wanted[pool])
            pool.round_began = self._issue
            pool.waiting.extend(sorted(pool.choices, key=lambda s: self._last_dealt.get(s, 0)))

    def spare(self, job: Job, issue: int | None, taken: Collection[str]) -> Offer:
        """Another picture for a job: if it can be, one that no issue for a year to come has."""
        while issue and self._hand and self._issue < issue + _ISSUES_LOOKED_AHEAD:
            self._next_issue()
        pool = self._pool(job)

        def nearness(subject: str) -> int:
            dealt = self._last_dealt.get(subject)
            return -abs(dealt - issue) if dealt and issue else -(10**9)

        for subject in sorted(Rng(job.seed).shuffled(pool.choices), key=nearness):
            if subject not in taken and (offer := pool.offer(subject)):
                return offer
        raise pool.shortage(job.place, self._wanted[pool] + 1)
