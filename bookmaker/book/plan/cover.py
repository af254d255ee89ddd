"""What a book's cover is to show: puzzles of its kinds and themes."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from bookmaker.book.model import Avoided, Book
from bookmaker.book.plan.planner import Plan, sections_of
from bookmaker.book.plan.pool import Pool, excluded_by
from bookmaker.core.grid import Size
from bookmaker.core.levels import AS_IT_COMES, EASY
from bookmaker.core.rng import derive_seed
from bookmaker.kinds.registry import KINDS
from bookmaker.pictures.catalogue import catalogue, known_to_children
from bookmaker.spec.layout import Layout
from bookmaker.spec.section import Section
from bookmaker.spec.section_keys import ANY
from bookmaker.spec.settings import Settings

SHOWN = 8  # by a cover design, at the most
_SIDES = (25, 30, 20, 35, 15, 12, 10, 8)  # for a named subject, the best first
_SIMPLE_SIDE = 15  # for children and large print, whose puzzles are no finer


class CoverPlan(NamedTuple):
    settings: Settings
    layout: Layout
    seed: str
    issue: int | None
    kinds: tuple[str, ...]  # of the book's puzzles
    has_pictures: bool

    @property
    def named(self) -> Sequence[str]:
        return (self.settings.cover and self.settings.cover.subjects) or ()

    @property
    def sides(self) -> Sequence[int]:
        is_simple = self.settings.is_for_children or self.layout.is_large_print
        return (_SIMPLE_SIDE, *_SIDES) if is_simple else _SIDES

    @property
    def named_inside(self) -> list[str]:
        """The subjects that the book's sections name."""
        return [name for section in self.settings.sections for name in section.subjects or ()]

    @property
    def themes(self) -> list[str] | None:
        """The sections' own, or the commonest among their subjects. None if no pictures."""
        if not self.has_pictures:
            return None
        named = filter(None, map(catalogue().get, self.named_inside))
        of_subjects = Counter(theme for subject in named for theme in subject.themes)
        themes = {theme for section in self.settings.sections for theme in section.themes}
        return sorted(themes) or [theme for theme, _ in of_subjects.most_common(1)]

    @property
    def excluded(self) -> list[str]:
        return sorted({name for own in sections_of(self.settings) for name in own.exclude or ()})

    def dealt(self, avoided: Avoided) -> Plan:
        """The plan of all but the named subjects. Avoided subjects may come, though last."""
        exclude, size = (*self.excluded, *self.named), Size(self.sides[0], self.sides[0])
        unknown: frozenset[str] = frozenset()
        if self.settings.is_for_children:
            unknown = frozenset(catalogue()) - known_to_children()
        sections = []
        for kind in self.kinds:
            section = Section.model_validate({"kind": kind, **_keys(kind, self.themes, size)})
            if section.themes:
                request = KINDS[kind].request(size, AS_IT_COMES, {})
                pool = Pool(request, section.themes, excluded_by(exclude) | unknown)
                if len(pool.subjects) < SHOWN:
                    section = section.model_copy(update={"pictures": (ANY,)})
            sections.append(section.model_copy(update={"exclude": exclude or None}))
        seed = derive_seed(self.seed, self.issue, "cover")
        return _plan(sections, seed, avoided._replace(subjects=unknown))

    def of_named(self, sections: Sequence[Section], avoided: Avoided) -> Plan:
        seed = derive_seed(self.seed, self.issue, "cover", "named")
        return _plan(sections, seed, avoided._replace(subjects=frozenset()))


def cover_plan_of(book: Book) -> CoverPlan | None:
    """None if it has no cover that shows puzzles."""
    if not _shows_puzzles(book.settings):
        return None
    kinds = tuple(dict.fromkeys(entry.puzzle.kind for entry in book.entries))
    has_pictures = any(e.title and KINDS[e.puzzle.kind].gallery for e in book.entries)
    return CoverPlan(book.settings, book.layout, book.seed, book.issue, kinds, has_pictures)


def cover_foreseen(settings: Settings, layout: Layout, plan: Plan) -> CoverPlan | None:
    """That of a book that isn't made yet."""
    if not _shows_puzzles(settings):
        return None
    kinds = tuple(dict.fromkeys(section.kind for section in plan.sections if section.kind))
    return CoverPlan(settings, layout, plan.seed, plan.issue, kinds, bool(plan.picture_jobs()))


def _shows_puzzles(settings: Settings) -> bool:
    return bool(settings.cover and not settings.cover.image)


def _keys(kind_name: str, themes: Sequence[str] | None, size: Size) -> dict[str, Any]:
    kind = KINDS[kind_name]
    if kind.gallery and (themes is not None or not kind.generator):
        return {"size": size, "count": SHOWN, "pictures": themes or "animals"}
    keys = {**kind.handout, "count": SHOWN if themes is None else 1, "difficulty": EASY}
    return keys | {"pictures": "abstract"} if kind.gallery else keys


def _plan(sections: Sequence[Section], seed: str, avoided: Avoided) -> Plan:
    """Even for children, a picture is shown at whatever level it comes."""
    return Plan(sections, seed, avoided=avoided, folder=Path(), where=lambda _: "the cover: ")
