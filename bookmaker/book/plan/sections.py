"""From one section to a recipe for each of its puzzles."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import ceil
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple, TypeVar

from bookmaker.book.entry import Place
from bookmaker.book.plan.jobs import Abstract, Catalogued, Imported, Job, Lettered, OwnImage, Recipe
from bookmaker.book.plan.pool import Pool, excluded_by, gallery_of
from bookmaker.core.grid import Size
from bookmaker.core.levels import AS_IT_COMES, EASY, ON_REQUEST
from bookmaker.errors import InputError, UnmetError, counted, some_of
from bookmaker.kinds.kind import ABSTRACT
from bookmaker.kinds.puzzle import Request
from bookmaker.kinds.reading import is_one_line_puzzle, read_source
from bookmaker.kinds.registry import KINDS
from bookmaker.spec.paths import matching
from bookmaker.spec.section import Section

T = TypeVar("T")
CountOf = Callable[[Section], int | None]  # how many a section takes, or None for all

_FILES_NAMED = 3
_GOOD_SUPPLY = 20  # subjects that a size and level need before pictures are the default
_AMPLE_SUPPLY = 100  # from which a user surely means pictures, even if they ask for too many
_SMALL_SIDE = 10  # under this, an abstract grid is no surprise
PLANNED_VOLUMES = 5  # whatever a set has, so that adding one changes none of the others
_CHILDRENS_SIDES = (5, 6, 7, 8, 10, 12)  # the ramp of a section that has no `size`
# Small pictures share their subjects. The most of each side that a long ramp can count on:
_CHILDRENS_PICTURES = {5: 10, 6: 10, 7: 10, 8: 10, 10: 20, 12: 20}


def _count(section: Section) -> int | None:
    return section.count


def _without_option(request: Request, name: str) -> Request:
    options = {key: value for key, value in request.options.items() if key != name}
    return replace(request, options=options)


def _on_ramp(steps: Sequence[T], index: int, count: int) -> T:
    """Which of a ramp's levels or sizes a puzzle takes."""
    if 1 < count < len(steps):  # too few to take every step: keep both ends
        return steps[index * (len(steps) - 1) // (count - 1)]
    return steps[index * len(steps) // count]


def named_positions(subjects: Sequence[str]) -> list[str]:
    """A named subject's seed follows from its name, so its picture outlasts edits of the list."""
    times: Counter[str] = Counter()
    positions = []
    for subject in subjects:
        times[subject] += 1
        positions.append(f"{subject} {times[subject]}")
    return positions


class LineUp(NamedTuple):
    """The sections that `changes` gave some of a series' earlier issues."""

    sections: Sequence[Section]
    issues: int


class SectionPlan(NamedTuple):
    """A section, and all else that its recipes follow from."""

    section: Section
    number: int
    where: str  # starts any message about it
    issue: int | None
    sheets: int  # of a handout
    avoided: frozenset[str]  # subjects
    note: Callable[[str], None]
    other_line_ups: Sequence[LineUp] = ()
    for_children: bool = False

    @property
    def is_handout(self) -> bool:
        return self.sheets > 0

    def job(self, recipe: Recipe, position: object) -> Job:
        return Job(
            recipe,
            self.where,
            str(position),
            Place(section=self.number),
            is_matched=self.is_handout,
        )

    def from_files(self, folder: Path) -> list[Job]:
        section = self.section
        jobs: list[Job] = []
        faults: list[str] = []
        sources: list[str | Path] = []
        assumed: dict[str, list[str]] = {}  # the files that each note is about
        for name in section.files or ():
            sources += [name] if is_one_line_puzzle(name) else matching([name], folder)
        for source in dict.fromkeys(sources):
            try:
                puzzles = read_source(source, order=section.order)
            except InputError as error:
                faults.append(str(error))
                continue
            for note in dict.fromkeys(found.note for found in puzzles if found.note):
                assumed.setdefault(note, []).append(str(source))
            path = source if isinstance(source, Path) else Path(f"link {sources.index(source) + 1}")
            for number, found in enumerate(puzzles, 1):
                where = f"{source}: puzzle {number}: " if len(puzzles) > 1 else f"{source}: "
                if section.kind in (None, found.puzzle.kind):
                    jobs.append(self.job(Imported(found, path), len(jobs))._replace(where=where))
                else:
                    faults.append(f"{where}it isn't a {section.kind}; remove `kind`, or the file")
        if faults:
            raise InputError(f"\n{self.where}".join(faults))
        for note, names in assumed.items():
            self.note(f"{some_of(names, _FILES_NAMED)}: {note}")
        self.require(len(jobs), "puzzle")
        return jobs[: section.count]

    def require(self, there: int, what: str) -> None:
        count = self.section.count
        if count and count > there:
            raise UnmetError(
                f"{self.where}`count` is {count}, but it names only {counted(there, what)}; "
                "add more, or lower `count` or leave it out"
            )

    def generated(self, images: Sequence[Path]) -> list[Job]:
        section = self.section
        if section.words:
            self.require(len(section.words), "text")
            texts = self._in_turn(section.words, "words", _count)
            levels = self._request(section.difficulty or AS_IT_COMES).levels
            recipes = (Lettered(section.kind or "", text, section.size, levels) for text in texts)
            return self._by_level([self.job(recipe, n) for n, recipe in enumerate(recipes)])
        if not section.images:
            return list(self._seeded(_count))
        if not section.names_catalogue:
            self.require(len(images), "image")
            return self._by_level(self._from_images(images, _count))
        return self._mixed(images)

    def _mixed(self, images: Sequence[Path]) -> list[Job]:
        """The user's images, spread evenly among catalogue pictures."""

        def own_share(section: Section) -> int:
            if not section.count:
                return len(images)
            # A series keeps some for its later issues.
            return min(len(images), (section.count + 1) // 2 if self.issue else section.count)

        def the_rest(section: Section) -> int | None:
            return section.count - own_share(section) if section.count else None

        own = self._from_images(images, own_share) if images else []
        jobs = list(self._seeded(the_rest)) if the_rest(self.section) != 0 else []
        total = len(jobs) + len(own)
        for index, job in enumerate(own):
            spot = (2 * index + 1) * total // (2 * len(own))
            jobs.insert(spot, job._replace(position=f"image {index}"))
        return self._by_level(jobs)

    def _by_level(self, jobs: list[Job]) -> list[Job]:
        return [job._replace(sorts_by_level=bool(self.section.difficulty)) for job in jobs]

    def _from_images(self, images: Sequence[Path], count_of: CountOf) -> list[Job]:
        request = self._request(self.section.difficulty or AS_IT_COMES)
        jobs = []
        for position, path in enumerate(self._in_turn(images, "images", count_of)):
            options = {**request.options, "image": self.section.adjustments_of(path)}
            jobs.append(self.job(OwnImage(replace(request, options=options), path), position))
        return jobs

    def _in_turn(self, items: Sequence[T], key: str, count_of: CountOf) -> list[T]:
        """Each issue of a series takes the next ones of what the section has under `key`."""

        def share(section: Section) -> int:
            return min(count_of(section) or len(items), len(items))

        count, used = share(self.section), self.used_before([key], share)
        if used + count > len(items):
            self.note(f"{self.where}the series has used all these {key}, so they now come again")
        return [items[(used + index) % len(items)] for index in range(count)]

    def used_before(self, keys: Sequence[str], share: Callable[[Section], int]) -> int:
        """How many the earlier issues took, in sections that agree with this one in these keys."""
        source = attrgetter(*keys)
        used, like_this_issue = 0, (self.issue or 1) - 1
        for sections, issues in self.other_line_ups:
            shares = (share(other) for other in sections if source(other) == source(self.section))
            used += issues * max(shares, default=0)
            like_this_issue -= issues
        return used + like_this_issue * share(self.section)

    def _request(self, levels: Sequence[str], size: Size | None = None) -> Request:
        section = self.section
        rising = [level for level in ON_REQUEST if level in levels]
        return KINDS[section.kind or ""].request(
            size or section.size, rising, section.typed_options()
        )

    def _seeded(self, count_of: CountOf) -> Iterator[Job]:
        section = self.section
        # Sheets must be equally hard, so a handout never takes levels as they come.
        ramp = section.difficulty or ((EASY,) if self.is_handout or self.for_children else ())
        named = self._in_turn(section.subjects, "subjects", count_of) if section.subjects else []
        count = count_of(section) or len(named) or len(ramp) or 1
        levels: list[tuple[str, ...]] = [(level,) for level in ramp] or [AS_IT_COMES]
        sizes = self._sizes()
        steps = [(_on_ramp(levels, n, count), _on_ramp(sizes, n, count)) for n in range(count)]
        # A class makes up its own number.
        needed = 0 if self.sheets > 1 else ceil(count / max(len(levels), len(sizes)))
        recipes = {step: self._recipe(*step, needed) for step in dict.fromkeys(steps)}
        positions = named_positions(named)
        unnamed: Counter[object] = Counter()
        for index, step in enumerate(steps):
            recipe = recipes[step]
            if index < len(named) and isinstance(recipe, Catalogued):
                pool = recipe.pool._replace(unwanted=frozenset())
                yield self.job(Catalogued(pool, named[index], is_named=True), positions[index])
            elif self.sheets > 1 and isinstance(recipe, Catalogued):
                unnamed[step] += 1
                yield self.job(self._within_supply(recipe, unnamed[step]), index)
            else:
                yield self.job(recipe, index)

    def _sizes(self) -> Sequence[Size | None]:
        """Children start small, unless the section says what size or what subjects it wants."""
        section, kind = self.section, KINDS[self.section.kind or ""]
        if section.size or section.subjects or not self.for_children:
            return [section.size]
        sides = (n for n in _CHILDRENS_SIDES if kind.sides[0] <= n <= max(kind.default_size))
        sizes = [Size(side, side) for side in sides]
        # A narrow theme has too few pictures at the smallest sizes.
        while section.themes and sizes and not self._has_enough_at(sizes):
            del sizes[0]
        is_abstract = section.pictures == (ABSTRACT,) or not kind.gallery
        return (sizes if is_abstract else self._within_reach(sizes)) or [section.size]

    def _within_reach(self, sizes: Sequence[Size]) -> Sequence[Size]:
        """A ramp with too many of its smallest pictures gives the rest to larger ones."""
        count = self.section.count or 1
        if all(ceil(count / len(sizes)) <= _CHILDRENS_PICTURES[size.width] for size in sizes):
            return sizes
        own: list[Size] = []
        for step, size in enumerate(sizes):
            share = ceil((count - len(own)) / (len(sizes) - step))
            own += [size] * min(share, _CHILDRENS_PICTURES[size.width])
        return own + [KINDS[self.section.kind or ""].default_size] * (count - len(own))

    def _has_enough_at(self, sizes: Sequence[Size]) -> bool:
        """Each size must allow for the smaller ones, which may take its subjects."""
        books = PLANNED_VOLUMES if self.issue else 1
        each = books * ceil((self.section.count or 1) / len(sizes))
        unwanted = excluded_by(self.section.exclude or ())
        requests = (self._request((EASY,), size) for size in sizes)
        pools = (self._pool(request)._replace(unwanted=unwanted) for request in requests)
        return all(len(pool.subjects) >= step * each for step, pool in enumerate(pools, 1))

    def _within_supply(self, recipe: Catalogued, needed: int) -> Abstract | Catalogued:
        """Sheets can share a subject, but one sheet may need more than there are."""
        pool = recipe.pool
        if needed <= len(pool.subjects):
            return recipe
        lack = f"{self.where}there are too few {pool} to fill a sheet, so"
        wider = pool._replace(themes=())
        if needed <= len(wider.subjects):
            self.note(f"{lack} other themes make up the number")
            return Catalogued(wider)
        if KINDS[pool.request.kind].generator is None:
            return recipe
        self.note(f"{lack} abstract grids make up the number")
        return Abstract(_without_option(pool.request, "style"))

    def _recipe(
        self, levels: Sequence[str], size: Size | None, needed: int
    ) -> Abstract | Catalogued:
        request = _without_option(self._request(levels, size), "image")
        if not self._has_pictures(request, needed):
            return Abstract(request)
        return Catalogued(self._pool(request))

    def _pool(self, request: Request) -> Pool:
        unwanted = self.avoided | excluded_by(self.section.exclude or ())
        if self.for_children:
            request = gallery_of(request.kind).for_children(request)
        return Pool(request, self.section.themes, unwanted, self.for_children)

    def _has_pictures(self, request: Request, needed: int) -> bool:
        section, kind = self.section, KINDS[request.kind]
        if section.names_catalogue or kind.generator is None:
            return True
        typed = filter(None, map(kind.option, section.typed_options()))
        is_abstract = any(option.applies_to == (ABSTRACT,) for option in typed)
        if section.pictures or is_abstract or not kind.gallery:
            return False
        supply = len(self._pool(request)._replace(themes=(), unwanted=frozenset()).subjects)
        is_small = min(request.size) < _SMALL_SIDE
        runs_out = needed > supply and (is_small or supply < _AMPLE_SUPPLY)
        if supply >= _GOOD_SUPPLY and not runs_out:
            return True
        if supply >= _GOOD_SUPPLY or not is_small:
            self.note(
                f"{self.where}few pictures suit {' or '.join(request.levels)} {request.size}, so "
                "these are abstract (`pictures: abstract` asks for that)"
            )
        return False
