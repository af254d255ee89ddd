"""Edition 2's deal. Subjects lie on a ring by a hash of the seed and their name, and each puzzle
takes the first free one from a point of its own, so adding a subject or a puzzle moves few others.
"""

import hashlib
import json
import struct
from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product

from bookmaker.editions.edition import Again, History, Pick, Want
from bookmaker.editions.second.matching import is_usual
from bookmaker.editions.second.supply import can_draw, gallery_of, misfit, pool_of, works
from bookmaker.editions.sharing import class_pick, on_its_sheet
from bookmaker.errors import UnmetError
from bookmaker.kinds.gallery import PLAIN, SMALLEST_SCENE
from bookmaker.kinds.registry import KINDS
from bookmaker.pictures.catalogue import catalogue

_POINTS = {1: 1, 2: 3, 3: 8}  # on the ring, by a subject's charm
_APART = 3  # puzzles on either side that should show another family
_PLENTY = 4  # halves of a subject for each puzzle, from which a pool isn't scarce


def _points(*parts: str) -> tuple[int, ...]:
    return struct.unpack("<8I", hashlib.sha256(json.dumps(parts).encode()).digest())


class _Ring:
    def __init__(self, want: Want, seed: str) -> None:
        self.subjects = dict.fromkeys(pool_of(want))  # in the order of their names
        points = sorted(
            (point, name)
            for name in self.subjects
            for point in _points(seed, name)[: _POINTS[catalogue()[name].charm]]
        )
        self._points = [point for point, _ in points]
        self._names = [name for _, name in points]
        self.spent_for: set[str] = set()  # the pupils who have had every subject

    def walk(self, seed: str) -> Iterator[str]:
        """Once round from the seed's point. A subject comes as often as it has points."""
        start = bisect_left(self._points, _points(seed)[0])
        return map(self._names.__getitem__, chain(range(start, len(self._names)), range(start)))


class RingDealer:
    def __init__(self, seed: str, history: History, in_series: bool) -> None:
        self._seed, self._history, self._in_series = seed, history, in_series
        self._rings: dict[object, _Ring] = {}

    def _ring(self, want: Want) -> _Ring:
        pool = want.pool
        if pool not in self._rings:
            self._rings[pool] = _Ring(want, self._seed)
        return self._rings[pool]

    def deal(self, wants: Sequence[Want], issue: int) -> list[Pick]:
        rings = list(map(self._ring, wants))
        wanted = Counter(rings)

        def turn(place: int) -> tuple[bool, int]:
            """Named subjects first, then scarce pools, whose few subjects others might take."""
            supply = len(rings[place].subjects)
            return not wants[place].subject, min(2 * supply // wanted[rings[place]], _PLENTY)

        picks: dict[int, Pick] = {}
        places: dict[str, list[int]] = {}  # in a class, the sheets
        for place in sorted(range(len(wants)), key=turn):
            want = wants[place]
            near = (
                picks[other].subject
                for other in range(place - _APART, place + _APART + 1)
                if other in picks and wants[other].pupil == want.pupil
            )
            pick = self._named(want) or self._fresh(want, places, near)
            if want.sheet is None:
                pick = pick or self._swapped(want, wants, picks, places)
                pick = pick or self._longest_ago(want, places)
                pick = pick or self._second_time(want, place, places)
            else:
                pick = pick or class_pick(self, want, places, self._history[want.pupil])
            if pick is None:
                raise self.shortage(want, on_its_sheet(want, wants))
            picks[place] = pick
            insort(places.setdefault(pick.subject, []), place if want.sheet is None else want.sheet)
            self._history.setdefault(want.pupil, {})[pick.subject] = issue
        return [picks[place] for place in range(len(wants))]

    def _named(self, want: Want) -> Pick | None:
        if want.subject and not can_draw(want.request, want.subject):
            raise misfit(want, want.subject)
        return Pick(want.subject) if want.subject else None

    def _fresh(self, want: Want, in_book: dict[str, list[int]], near: Iterable[str]) -> Pick | None:
        ring, dealt = self._ring(want), self._history.setdefault(want.pupil, {})
        if want.pupil in ring.spent_for:
            return None
        families = {catalogue()[name].family for name in near}
        # Another family is given up first, and then the usual effort.
        for any_effort, shunned in product((False, True), (families, set[str]())):
            for name in ring.walk(want.seed):
                if name in dealt or name in in_book or catalogue()[name].family in shunned:
                    continue
                if (any_effort or self.is_usual(want, name)) and self.pick(want, name):
                    return Pick(name)
        if all(name in dealt for name in ring.subjects):
            ring.spent_for.add(want.pupil)
        return None

    def _swapped(
        self,
        want: Want,
        wants: Sequence[Want],
        picks: dict[int, Pick],
        in_book: dict[str, list[int]],
    ) -> Pick | None:
        """A subject that another puzzle of the book gives up for a fresh one of its own pool."""
        spent = {want.pool}
        for name in self._used_once(want, in_book):
            (place,) = in_book[name]
            other = wants[place]
            if other.subject or picks[place].again or other.pool in spent:
                continue
            fresh = self._fresh(other, in_book, ())
            if fresh is None:
                spent.add(other.pool)
            elif self.pick(want, name):
                picks[place], in_book[fresh.subject] = fresh, in_book.pop(name)
                dealt = self._history[want.pupil]
                dealt[fresh.subject] = dealt[name]
                return Pick(name)
        return None

    def _longest_ago(self, want: Want, in_book: dict[str, list[int]]) -> Pick | None:
        dealt = self._history[want.pupil]
        earlier = filter(dealt.__contains__, self._ring(want).subjects)
        for name in sorted(earlier, key=dealt.__getitem__):
            if name not in in_book and self.pick(want, name):
                return Pick(name, again=Again.IN_SERIES)
        return None

    def _second_time(self, want: Want, place: int, in_book: dict[str, list[int]]) -> Pick | None:
        if not self.may_repeat(want):
            return None
        once = self._used_once(want, in_book)
        for name in sorted(once, key=lambda name: -abs(in_book[name][0] - place)):
            if self.pick(want, name):
                return Pick(name, again=Again.IN_BOOK)
        return None

    def _used_once(self, want: Want, in_book: dict[str, list[int]]) -> list[str]:
        """The subjects of the want's pool that the book has once, in the order of their names."""
        pool = self._ring(want).subjects
        return sorted(name for name, places in in_book.items() if len(places) == 1 and name in pool)

    def choices(self, want: Want) -> list[str]:
        return list(dict.fromkeys(self._ring(want).walk(want.seed)))

    def pick(self, want: Want, subject: str) -> Pick | None:
        """A single book finds out as it draws. Issues and sheets must know, or they would clash."""
        if want.subject:
            return Pick(subject) if can_draw(want.request, subject) else None
        if self._in_series or want.sheet is not None:
            return Pick(subject) if works(want.request, subject) else None
        return Pick(subject)

    def is_usual(self, want: Want, subject: str) -> bool:
        """A series deals all its earlier issues too, and scenes are too slow to try so many."""
        is_too_slow = self._in_series and min(want.request.size) >= SMALLEST_SCENE
        return not want.is_matched or is_too_slow or is_usual(want.request, subject)

    def may_repeat(self, want: Want) -> bool:
        request = want.request
        return min(request.size) >= SMALLEST_SCENE and request.options.get("style") != PLAIN

    def shortage(self, want: Want, wanted: int) -> UnmetError:
        if want.subject:
            return misfit(want, want.subject)
        request = want.request
        remedy = "try another level or size"
        if KINDS[request.kind].generate is not None:
            remedy += ", or use `pictures: abstract`"
        exact = gallery_of(request.kind).is_certain(request)
        return want.shortage(wanted, len(self._ring(want).subjects), remedy, exact)
