"""Finding a picture of a subject that makes a puzzle: a medium sketches, and a kind repairs."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import TYPE_CHECKING, Generic

from bookmaker.core.grid import Grid, Size
from bookmaker.core.levels import AS_IT_COMES
from bookmaker.core.rng import Rng
from bookmaker.pictures.catalogue import Subject, catalogue
from bookmaker.pictures.gallery.index import Known
from bookmaker.pictures.gallery.medium import Attempt, Medium
from bookmaker.pictures.gallery.picture import G, Order, Picture, look_alike

if TYPE_CHECKING:
    from bookmaker.pictures.cells.sketch import Sketch

_ANY_COLOURS = 99
_FRUITLESS_VIEWS = 10  # that may make no such puzzle before a subject is given up
_SEED = re.compile(r"(\d+(?: \d+)*)(?::(\d+(?:\.\d+)*))?")  # an attempt's numbers, and flips

Repair = Callable[["Sketch"], G | None]  # the puzzle, with the few changes that logic needs
Nudge = Callable[[Sequence[Grid], str], tuple[int, Grid] | None]  # one of these, brought to a level


class Search(Generic[G]):
    has_clear_style = False

    def __init__(self, medium: Medium, repair: Repair[G], nudge: Nudge | None = None) -> None:
        self.medium, self._repair, self._nudge = medium, repair, nudge
        self.index = medium.index
        self.takes, self.appeal, self.sources = medium.takes, medium.appeal, medium.sources

    def subjects(self, order: Order) -> list[str]:
        """From the index. At a size that it lacks, they are a forecast from the nearest."""
        names = self.index.subjects(self._indexed(order))
        return [name for name in names if self.appeal(catalogue()[name], order.size)]

    def offers(self, order: Order, subject: Subject) -> bool:
        is_listed = self.index.known(self._indexed(order), subject.name)
        return bool(is_listed and self.appeal(subject, order.size))

    def is_certain(self, order: Order) -> bool:
        return self._indexed(order).size == order.size

    def _indexed(self, order: Order) -> Order:
        def apart(size: Size) -> int:
            sides = abs(size.width - order.size.width) + abs(size.height - order.size.height)
            return 4 * abs(min(size) - min(order.size)) + sides

        style = self.medium.style
        sizes = self.index.sizes[style]
        size = order.size if order.size in sizes else min(sizes, key=apart)
        return order._replace(style=style, size=size)

    def draw(
        self, order: Order, subject: Subject, seed: str, turn: int, unlike: Collection[Grid]
    ) -> tuple[G, Picture, str] | None:
        """The subject's first view; or if it was shown so many times before, a later one."""
        views, fruitless = self.medium.views, 0
        for view in (*range(turn % views, views), *range(turn % views)):
            if fruitless >= _FRUITLESS_VIEWS and view:
                continue
            attempts = self.medium.attempts(subject, order.size, view)
            if self._is_spent(subject, attempts, order.size, unlike):
                continue
            for known in self._known(order, subject, view, seed):
                attempt = attempts[known.number]
                made = self.made(subject, attempt, order.size, known.flips)
                # A stale index must never put a wrong level on a puzzle.
                is_right = made and made.level in order.levels
                if made and is_right and not any(look_alike(made.solution, g) for g in unlike):
                    picture = Picture(subject.name, attempt.glyph, self.medium.style)
                    return made, picture, _seed(attempt, known.flips)
            fruitless += 1
        return None

    def redraw(self, order: Order, subject: Subject, picture: Picture, seed: str) -> G | None:
        if not (parts := _SEED.fullmatch(seed)):
            return None
        attempt = Attempt(picture.glyph, tuple(map(int, parts[1].split())))
        flips = tuple(map(int, parts[2].split("."))) if parts[2] else ()
        views = (self.medium.attempts(subject, order.size, v) for v in range(self.medium.views))
        if not any(attempt in own for own in views) or any(n >= order.size.cells for n in flips):
            return None
        return self.made(subject, attempt, order.size, flips)

    def entries(self, subject: Subject, style: str, size: Size) -> list[Known]:
        """For the index, the easiest first."""
        found = self._search(Order(size, style, AS_IT_COMES, _ANY_COLOURS), subject, 0)
        return sorted(found, key=lambda entry: AS_IT_COMES.index(entry.level))

    def made(
        self, subject: Subject, attempt: Attempt, size: Size, flips: Sequence[int]
    ) -> G | None:
        if (sketch := self.medium.sketch(subject, attempt, size)) is None:
            return None
        for cell in flips:
            sketch.cells.flat[cell] ^= 1
        made = self._repair(sketch)
        return made if made and _colours(made.solution) >= self.medium.fewest_colours else None

    def _is_spent(
        self, subject: Subject, attempts: Sequence[Attempt], size: Size, unlike: Collection[Grid]
    ) -> bool:
        """Whether a view of one artwork was shown already, which tells without solving it."""
        if not unlike or len({attempt.glyph for attempt in attempts}) != 1:
            return False
        sketch = self.medium.sketch(subject, attempts[0], size)
        return sketch is not None and any(look_alike(sketch.cells.tolist(), g) for g in unlike)

    def _known(self, order: Order, subject: Subject, view: int, seed: str) -> Iterator[Known]:
        """Those with the most colours first, and then those nearest to what was drawn."""
        if view or not (self.is_certain(order) and self.offers(order, subject)):
            return self._search(order, subject, view)
        known = Rng(seed).shuffled(self.index.known(self._indexed(order), subject.name))
        return iter(sorted(known, key=lambda own: (-own.colours, bool(own.flips), own.number > 0)))

    def _search(self, order: Order, subject: Subject, view: int) -> Iterator[Known]:
        """Each attempt that gives a new level, or an old one with fewer colours."""
        medium, size = self.medium, order.size
        attempts = medium.attempts(subject, size, view)
        fewest: dict[str, int] = {}  # colours, by level
        solved: dict[int, Grid] = {}
        for number, attempt in enumerate(attempts):
            wanted = [level for level in order.levels if fewest.get(level) != medium.fewest_colours]
            if not wanted:
                return
            if made := self.made(subject, attempt, size, ()):
                solved[number], colours = made.solution, _colours(made.solution)
                if made.level in wanted and colours < fewest.get(made.level, order.colours + 1):
                    fewest[made.level] = colours
                    yield Known(made.level, number, colours)
        for level in order.levels if self._nudge and solved else ():
            assert self._nudge
            if level not in fewest and (nudged := self._nudge(list(solved.values()), level)):
                number = list(solved)[nudged[0]]
                sketch = medium.sketch(subject, attempts[number], size)
                assert sketch
                flips = (sketch.cells != nudged[1]).ravel().nonzero()[0].tolist()
                yield Known(level, number, flips=tuple(flips))


def _colours(solution: Grid) -> int:
    return max(map(max, solution))


def _seed(attempt: Attempt, flips: Sequence[int]) -> str:
    return " ".join(map(str, attempt.numbers)) + (":" + ".".join(map(str, flips)) if flips else "")
