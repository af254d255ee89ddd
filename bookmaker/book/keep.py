"""Step 2 of a build: the puzzles of the old lock that stay, whichever version made them."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from pathlib import Path

from bookmaker.book.entry import Entry, Place, Seeded, Supplied
from bookmaker.book.lock.reading import Lock
from bookmaker.book.make.job import file_name, image_digest
from bookmaker.book.model import Avoided
from bookmaker.book.plan.jobs import Abstract, Catalogued, Job, Lettered, OwnImage
from bookmaker.book.plan.likeness import same_sections
from bookmaker.book.plan.planner import Plan, plan_of
from bookmaker.book.plan.pool import excluded_by
from bookmaker.pictures.catalogue import known_to_children
from bookmaker.spec.paths import portable

_COPYING_SECONDS = 60  # between the files of one folder, when it is copied or checked out


def keep(
    plan: Plan,
    jobs: Sequence[Job],
    earlier: Lock | None,
    avoid: Sequence[str],
    former_names: Mapping[str, str],
) -> dict[Place, Entry]:
    """The earlier puzzles that the plan still asks for, each in its new place."""
    if not earlier or (earlier.book.seed, earlier.book.issue) != (plan.seed, plan.issue):
        return {}
    keeper = _Keeper(plan, earlier, avoid, former_names)
    kept = {}
    for _, of_sheet in groupby(jobs, key=lambda job: job.place.sheet):
        for job, entry in keeper.on_sheet(list(of_sheet)):
            if entry.fingerprint not in keeper.avoided.fingerprints:
                kept[job.place] = _moved(entry, job)
    return kept


def _moved(entry: Entry, job: Job) -> Entry:
    origin = entry.origin
    if isinstance(job.recipe, OwnImage) and isinstance(origin, Supplied) and not origin.digest:
        origin = origin._replace(digest=image_digest(job.recipe.path))
    return replace(entry, place=job.place, origin=origin)


def _asked_by_job(job: Job) -> Hashable:
    """None for puzzle files and other books, which are read again."""
    match job.recipe:
        case Abstract() | Catalogued():
            return job.recipe.request
        case OwnImage(_, path):
            return file_name(path), None
        case Lettered(_, text):
            return None, text
    return None


def _asked_of_entry(entry: Entry) -> Hashable:
    if isinstance(entry.origin, Supplied):
        return entry.origin.file, entry.origin.text
    return entry.origin.request if isinstance(entry.origin, Seeded) else None


class _Keeper:
    def __init__(
        self, plan: Plan, earlier: Lock, avoid: Sequence[str], former_names: Mapping[str, str]
    ) -> None:
        # A change to a book under `avoid` changes nothing here. Only naming another book does.
        had = earlier.book.settings.avoid
        is_new = not set(map(portable, avoid)) <= set(map(portable, had))
        self.avoided = plan.avoided if is_new else Avoided()
        self._new, self._old, self._path = plan, plan_of(earlier.book), earlier.path
        self._old_sheets = {sheet.key: number for number, sheet in enumerate(self._old.sheets)}
        self._former_names = former_names
        self._entries: dict[int, list[Entry]] = defaultdict(list)  # by their old sheet
        for entry in earlier.book.entries:
            self._entries[entry.place.sheet].append(entry)
        self._same_sections = cache(same_sections)

    def on_sheet(self, jobs: Sequence[Job]) -> Iterator[tuple[Job, Entry]]:
        sheet = jobs[0].place.sheet
        own = self._new.sheet(sheet)
        key = self._former_names.get(own.pupil, "") if own.pupil else own.key
        old_sheet = (self._old_sheets or {"A": 0}).get(key)
        if old_sheet is None:
            return
        old, new = self._old.of_sheet(old_sheet), self._new.of_sheet(sheet)
        was = self._same_sections(old, new)
        entries = self._entries[old_sheet]

        named = [job for job in jobs if isinstance(job.recipe, Catalogued) and job.recipe.is_named]
        yield from self._named(named, entries, was, old_sheet)

        # The others pair off in order, within each section and request.
        named_slots = {slot for n in was.values() for slot in self._old.named_slots(n, old_sheet)}
        queues: dict[Hashable, list[Entry]] = defaultdict(list)
        for entry in entries:
            if entry.place.slot not in named_slots:
                queues[entry.place.section, _asked_of_entry(entry)].append(entry)
        alike: dict[Hashable, list[Job]] = defaultdict(list)
        named_places = {job.place for job in named}
        for job in jobs:
            if job.place not in named_places and (asked := _asked_by_job(job)):
                alike[was.get(job.place.section), asked].append(job)
        subjects = {job.catalogued.subject for job in named}  # never in two places
        for ask, asking in alike.items():
            yield from self._paired(asking, queues[ask], subjects)

    def _named(
        self, jobs: Sequence[Job], entries: Sequence[Entry], was: dict[int, int], old_sheet: int
    ) -> Iterator[tuple[Job, Entry]]:
        """A named subject has what its slot had, even if a reroll put another subject there.

        One that is newly named has the puzzle that it was dealt.
        """
        free = {entry.place.slot: entry for entry in entries}
        newly_named = []
        for job in jobs:
            section = was.get(job.place.section)
            slot = None if section is None else self._old.slot(section, job.position, old_sheet)
            if slot in free and _asked_of_entry(free[slot]) == _asked_by_job(job):
                yield job, free.pop(slot)
            else:
                newly_named.append(job)
        dealt = {(entry.subject, _asked_of_entry(entry)): entry for entry in free.values()}
        for job in newly_named:
            if entry := dealt.pop((job.catalogued.subject, _asked_by_job(job)), None):
                yield job, entry

    def _paired(
        self, jobs: Sequence[Job], entries: Sequence[Entry], named: set[str | None]
    ) -> Iterator[tuple[Job, Entry]]:
        """A puzzle that must go leaves a gap, so that those after it keep their numbers."""
        spare = list(entries[len(jobs) :])
        for job, own in zip(jobs, entries):
            fitting = (e for e in (own, *spare) if e.subject not in named and self._suits(e, job))
            if entry := next(fitting, None):
                if entry is not own:
                    spare.remove(entry)
                yield job, entry

    def _suits(self, entry: Entry, job: Job) -> bool:
        before = self._old.of_sheet(entry.place.sheet).sections[entry.place.section]
        now = self._new.of_sheet(job.place.sheet).sections[job.place.section]
        if isinstance(job.recipe, OwnImage):
            path = job.recipe.path
            is_adjusted_alike = before.adjustments_of(path) == now.adjustments_of(path)
            return is_adjusted_alike and self._is_of_image(entry, path)
        if isinstance(job.recipe, Lettered):
            return before.size == now.size
        if (
            entry.subject in excluded_by(now.exclude or ())
            or entry.subject in self.avoided.subjects
        ):
            return False
        is_newly_for_children = self._new.for_children and not self._old.for_children
        if is_newly_for_children and entry.picture and entry.subject not in known_to_children():
            return False
        # Whether a section has pictures by default depends on the catalogue, which may change.
        is_same_sort = bool(entry.picture) == isinstance(job.recipe, Catalogued)
        is_same_ask = (before.pictures, before.subjects) == (now.pictures, now.subjects)
        return is_same_sort or is_same_ask

    def _is_of_image(self, entry: Entry, image: Path) -> bool:
        """Locks before format 3 have no digest, so there the files' dates must tell."""
        assert isinstance(entry.origin, Supplied)
        if entry.origin.digest:
            return entry.origin.digest == image_digest(image)
        return image.stat().st_mtime < self._path.stat().st_mtime + _COPYING_SECONDS
