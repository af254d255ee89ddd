"""A book's jobs, each with a number, a sheet and a seed of its own."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bookmaker.book.model import Avoided, Sheet
from bookmaker.book.plan.collecting import Collector
from bookmaker.book.plan.orders import Orders
from bookmaker.book.recipes import Catalogued, Job
from bookmaker.editions.edition import Edition, Want
from bookmaker.editions.seeds import section_seeds, slot_seed
from bookmaker.errors import InputError
from bookmaker.inputs.limits import PUZZLES_IN_BOOK
from bookmaker.kinds.registry import KINDS
from bookmaker.spec.paths import matching
from bookmaker.spec.section import Section
from bookmaker.spec.settings import Settings


def sheets_of(settings: Settings, pupils: Sequence[str]) -> tuple[Sheet, ...]:
    if not settings.handout:
        return ()
    if pupils:
        seen: Counter[str] = Counter()
        named = []
        for name in pupils:
            seen[name] += 1
            named.append(Sheet(pupil=name if seen[name] == 1 else f"{name} ({seen[name]})"))
        return tuple(named)
    versions = settings.handout.versions
    return tuple(Sheet(_letters(n)) for n in range(versions)) if versions else (Sheet(),)


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def sections_of(settings: Settings) -> list[Section]:
    """With the book's `exclude` in each section that could have pictures."""
    return [
        section.model_copy(update={"exclude": (*settings.exclude, *(section.exclude or ()))})
        if settings.exclude and section.is_generated and KINDS[section.kind or ""].gallery
        else section
        for section in settings.sections
    ]


@dataclass(frozen=True)
class Plan:
    """All that a book's jobs follow from."""

    sections: Sequence[Section]
    seed: str
    edition: Edition
    issue: int | None = None
    sheets: Sequence[Sheet] = ()
    avoided: Avoided = Avoided()  # noqa: RUF009 (immutable)
    folder: Path | None = None  # that paths start at; None where only a lock is at hand
    place: Callable[[int], str] = lambda section: ""

    @cached_property
    def identities(self) -> list[str]:
        return list(map(self.edition.identity, self.sections))

    @cached_property
    def _section_seeds(self) -> list[str]:
        return section_seeds(zip(self.identities, (section.title for section in self.sections)))

    def slot(self, section: int, position: str, sheet: Sheet) -> str:
        return slot_seed(self.seed, self.issue, self._section_seeds[section], position, sheet.key)

    def jobs(self, note: Callable[[str], None], collector: Collector | None = None) -> list[Job]:
        assert self.folder
        jobs, faults = [], []
        for number, section in enumerate(self.sections):
            orders = self._orders(number, note)
            try:
                if section.files:
                    jobs += orders.from_files(self.folder)
                elif section.collect:
                    assert collector
                    jobs += collector.jobs(orders)
                else:
                    jobs += orders.generated(matching(section.images, self.folder))
            except InputError as error:
                faults.append(f"{orders.place}{error}")
        if faults:
            raise InputError("\n".join(faults))
        return self._on_sheets(jobs)

    def picture_jobs(self) -> list[Job]:
        """Those of `jobs` that take a catalogue picture, found without reading any file."""
        jobs = []
        for number, section in enumerate(self.sections):
            is_own = section.words or (section.images and not section.names_catalogue)
            if section.is_generated and not is_own and KINDS[section.kind or ""].gallery:
                images: list[Path] = []
                with suppress(ValueError):
                    images = matching(section.images, self.folder) if self.folder else []
                jobs += self._orders(number, lambda _: None).generated(images)
        return self._on_sheets([job for job in jobs if isinstance(job.recipe, Catalogued)])

    def wants(self) -> list[Want]:
        return [want for job in self.picture_jobs() if (want := job.want)]

    def _orders(self, number: int, note: Callable[[str], None]) -> Orders:
        return Orders(
            self.sections[number],
            number,
            self.place(number),
            self.edition,
            self.issue,
            bool(self.sheets),
            self.avoided.subjects,
            note,
        )

    def _on_sheets(self, orders: Sequence[Job]) -> list[Job]:
        total = len(orders) * max(1, len(self.sheets))
        if total > PUZZLES_IN_BOOK:
            raise InputError(
                f"that makes {total:,} puzzles; the limit for a book is {PUZZLES_IN_BOOK:,}"
            )
        jobs: list[Job] = []
        for number, sheet in enumerate(self.sheets or [Sheet()]):
            for job in orders:
                slot = self.slot(job.section, job.position, sheet)
                if sheet.pupil and isinstance(job.recipe, Catalogued):
                    job = job._replace(
                        recipe=Catalogued(job.recipe.want._replace(pupil=sheet.pupil))
                    )
                jobs.append(job._replace(number=len(jobs) + 1, sheet=number, slot=slot, seed=slot))
        return jobs
