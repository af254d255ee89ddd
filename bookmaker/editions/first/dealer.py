"""Edition 1's deal: each pool is a shuffled queue, and a spent one starts a new round."""

from bisect import insort
from collections import Counter, deque
from collections.abc import Sequence
from functools import lru_cache

from bookmaker.core.grid import Size
from bookmaker.core.rng import Rng, derive_seed
from bookmaker.editions.edition import Again, History, Pick, Want
from bookmaker.editions.first.catalogue import INDEXED_SIZES, Offer, offers
from bookmaker.editions.sharing import class_pick, on_its_sheet
from bookmaker.errors import UnmetError
from bookmaker.kinds.gallery import Picture
from bookmaker.pictures.sources import OUTLINE

_REMEDY = (
    "try another level or a size from 15x15 to 30x30, or use `pictures: abstract`; "
    "`edition: 2` has more"
)


@lru_cache(maxsize=20_000)
def _works(size: Size, offer: Offer) -> bool:
    if size in INDEXED_SIZES:
        return True
    from bookmaker.editions.first.pictured import glyph_puzzle

    return bool(glyph_puzzle(offer.picture.glyph, offer.style, size, (offer.level,)))


def pick_of(offer: Offer) -> Pick:
    icon = offer.picture
    return Pick(icon.title, Picture(icon.title, icon.glyph, offer.style))


class _Pool:
    """The subjects for one size, set of levels and set of themes, in a seeded order."""

    def __init__(self, want: Want, seed: str) -> None:
        request = want.request
        rng = Rng(derive_seed(seed, request.size, request.levels, want.themes))
        suitable = [
            offer
            for offer in offers(request.size)
            if offer.level in request.levels and offer.picture.is_of(want.themes)
        ]
        choices: dict[str, list[Offer]] = {}
        for offer in sorted(rng.shuffled(suitable), key=lambda offer: offer.style == OUTLINE):
            choices.setdefault(offer.picture.title, []).append(offer)
        # Shuffled before `avoid` is applied, so that avoiding moves no other subject.
        shuffled = rng.shuffled(sorted(choices))
        self.choices = {name: choices[name] for name in shuffled if name not in want.unwanted}
        self.waiting = deque(self.choices)
        self.round_began = 0


class QueueDealer:
    def __init__(self, seed: str, history: History) -> None:
        self._seed, self._history = seed, history
        self._pools: dict[object, _Pool] = {}

    def _pool(self, want: Want) -> _Pool:
        if want.pool not in self._pools:
            self._pools[want.pool] = _Pool(want, self._seed)
        return self._pools[want.pool]

    def deal(self, wants: Sequence[Want], issue: int) -> list[Pick]:
        try:
            return self._all_different(wants, issue)
        except UnmetError:
            if wants[0].sheet is None:
                raise
            return self._shared(wants, issue)

    def _shared(self, wants: Sequence[Want], issue: int) -> list[Pick]:
        """For a class that the first release refused."""
        picks: dict[int, Pick] = {}
        holders: dict[str, list[int]] = {}
        for place in sorted(range(len(wants)), key=lambda p: len(self._pool(wants[p]).choices)):
            want = wants[place]
            dealt = self._history.setdefault(want.pupil, {})
            pick = class_pick(self, want, holders, dealt)
            if pick is None:
                raise self.shortage(want, on_its_sheet(want, wants)) from None
            picks[place] = pick
            insort(holders.setdefault(pick.subject, []), want.sheet or 0)
            dealt[pick.subject] = issue
        return [picks[place] for place in range(len(wants))]

    def _all_different(self, wants: Sequence[Want], issue: int) -> list[Pick]:
        pools = list(map(self._pool, wants))
        wanted = Counter(pools)
        for want, pool in zip(wants, pools):
            if wanted[pool] > len(pool.choices):
                exact = want.request.size in INDEXED_SIZES
                raise want.shortage(wanted[pool], len(pool.choices), _REMEDY, exact)
        if any(want.pupil for want in wants):
            return self._by_pupil(wants, issue)

        # Scarce pools go first, or a plentiful one could take the few subjects that they have.
        def is_plentiful(place: int) -> bool:
            return 2 * wanted[pools[place]] <= len(pools[place].choices)

        picks = {
            place: self._draw(wants[place], wanted[pools[place]], issue)
            for place in sorted(range(len(wants)), key=is_plentiful)
        }
        return [picks[place] for place in range(len(wants))]

    def _draw(self, want: Want, wanted: int, issue: int) -> Pick:
        pool, last_dealt = self._pool(want), self._history.setdefault("", {})
        while True:
            while pool.waiting:
                subject = pool.waiting.popleft()
                is_free = last_dealt.get(subject, 0) < max(1, pool.round_began)
                if is_free and (pick := self.pick(want, subject)):
                    again = Again.IN_SERIES if subject in last_dealt else None
                    last_dealt[subject] = issue
                    return pick._replace(again=again)
            if issue in (1, pool.round_began):
                raise self.shortage(want, wanted)
            pool.round_began = issue
            pool.waiting.extend(sorted(pool.choices, key=lambda name: last_dealt.get(name, 0)))

    def _by_pupil(self, wants: Sequence[Want], issue: int) -> list[Pick]:
        """A pupil's pictures follow from the name, so a new pupil doesn't shift the deal."""
        picks: dict[str, Pick] = {}
        for want in wants:
            free = (self.pick(want, name) for name in self.choices(want) if name not in picks)
            pick = next(filter(None, free), None)
            if pick is None:
                raise self.shortage(want, sum(other.pool == want.pool for other in wants))
            picks[pick.subject] = pick
        for want, subject in zip(wants, picks):
            self._history.setdefault(want.pupil, {})[subject] = issue
        return list(picks.values())

    def choices(self, want: Want) -> list[str]:
        return Rng(want.seed).shuffled(self._pool(want).choices)

    def pick(self, want: Want, subject: str) -> Pick | None:
        pool = self._pool(want._replace(themes=()) if want.subject else want)
        offered = pool.choices.get(subject, ())
        return next((pick_of(offer) for offer in offered if _works(want.request.size, offer)), None)

    def is_usual(self, want: Want, subject: str) -> bool:
        return True

    def may_repeat(self, want: Want) -> bool:
        return False

    def shortage(self, want: Want, wanted: int) -> UnmetError:
        if want.subject:
            return UnmetError(
                f"{want.place}`{want.subject}` isn't among edition 1's "
                f"{want._replace(themes=()).describe()}; `bookmaker pictures --edition 1 --size "
                f"{want.request.size}` lists its subjects"
            )
        there = sum(bool(self.pick(want, subject)) for subject in self._pool(want).choices)
        return want.shortage(wanted, there, _REMEDY)
