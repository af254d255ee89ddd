"""Replacing some of a built book's puzzles, with only its lock and its series' other locks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bookmaker.book.deal.dealing import deal
from bookmaker.book.deal.history import History, history_of
from bookmaker.book.deal.schedule import Schedule
from bookmaker.book.entry import Collected, Entry, Seeded, Supplied
from bookmaker.book.lock.back_issues import other_issues
from bookmaker.book.lock.reading import Lock
from bookmaker.book.make.fitting import Measure, room_of
from bookmaker.book.make.maker import Maker
from bookmaker.book.make.verifying import confirming
from bookmaker.book.model import Book, Rejected
from bookmaker.book.plan.cover import cover_plan_of
from bookmaker.book.plan.jobs import Abstract, Catalogued, Job
from bookmaker.book.plan.planner import Plan, plan_of
from bookmaker.book.plan.pool import Pool, excluded_by
from bookmaker.book.plan.seeds import next_seed
from bookmaker.core.rng import derive_seed
from bookmaker.errors import InputError, UnmetError
from bookmaker.system.workers import Workers

_ISSUES_AHEAD = 12  # whose subjects a reroll leaves to them


def reroll(
    lock: Lock, numbers: Sequence[int], subject: str | None, workers: Workers, measure: Measure
) -> Book:
    """The book with these puzzles replaced by others of the same parameters."""
    rerolling = _Rerolling(lock, numbers, subject, workers, measure)
    return with_replacements(lock.book, rerolling.made(rerolling.jobs))


def candidates(
    lock: Lock, number: int, subject: str | None, count: int, workers: Workers, measure: Measure
) -> list[Entry]:
    """Puzzles that could each take this one's place: so many, or all that there are."""
    rerolling = _Rerolling(lock, [number], subject, workers, measure)
    (job,) = rerolling.jobs
    found: list[Entry] = []
    while len(found) < count:
        try:
            (entry,) = rerolling.made([job])
        except UnmetError:
            if not found:
                raise
            break
        found.append(entry)
        job = job._replace(seed=next_seed(job.seed, job.rerolls))
        if isinstance(job.recipe, Catalogued) and entry.subject:
            refused = job.recipe.refused | {entry.subject}
            job = job._replace(recipe=job.recipe._replace(refused=refused))
    return found


def with_replacements(book: Book, new: Sequence[Entry]) -> Book:
    by_number = {entry.number: entry for entry in new}
    rejected = _rejecting(book, [book.entries[number - 1] for number in by_number])
    back = {entry.subject for entry in new}
    return replace(
        book,
        entries=tuple(by_number.get(entry.number, entry) for entry in book.entries),
        rejected=rejected._replace(subjects=tuple(n for n in rejected.subjects if n not in back)),
    )


class _Rerolling:
    def __init__(
        self,
        lock: Lock,
        numbers: Sequence[int],
        subject: str | None,
        workers: Workers,
        measure: Measure,
    ) -> None:
        book, plan = lock.book, plan_of(lock.book)
        going = [_entry(book, number) for number in sorted(set(numbers))]
        pools = {job.place.slot: job.catalogued.pool for job in plan.picture_jobs()}
        self.jobs = [_job(plan, entry, pools) for entry in going]
        if subject:
            self.jobs = [_of_subject(book, job, subject) for job in self.jobs]

        places = {entry.place for entry in going}
        staying = [e for e in (*book.entries, *book.cover_entries) if e.place not in places]
        self._taken = {entry.place: entry.picture.subject for entry in staying if entry.picture}
        self._plan, self._workers = plan, workers
        self._history = _history(lock, plan, _rejecting(book, going))
        room = room_of(book, len(book.entries), measure)
        self._maker = Maker(plan, self._history, workers, workers.reporter.note, room)
        self._maker.admit(staying)

    def made(self, jobs: Sequence[Job]) -> Sequence[Entry]:
        entries = self._maker.make(deal(self._plan, jobs, self._taken, self._history), {})
        with confirming(entries, self._workers):
            return entries


def _rejecting(book: Book, going: Sequence[Entry]) -> Rejected:
    return Rejected(
        (*book.rejected.fingerprints, *(entry.fingerprint for entry in going)),
        (*book.rejected.subjects, *(entry.subject for entry in going if entry.subject)),
    )


def _history(lock: Lock, plan: Plan, rejected: Rejected) -> History:
    if not plan.issue:
        return History(rejected=rejected)
    cover = cover_plan_of(lock.book)
    schedule = Schedule(
        lambda issue: replace(plan, issue=issue),
        lambda other: cover and cover._replace(issue=other.issue),
    )
    scheduled = schedule.up_to(plan.issue + (0 if plan.is_volume else _ISSUES_AHEAD))
    history = history_of(plan.issue, scheduled, other_issues(lock), rejected)
    return history.with_covers(schedule.kept_for_covers(plan)) if plan.is_volume else history


def _entry(book: Book, number: int) -> Entry:
    if not 1 <= number <= len(book.entries):
        raise InputError(f"there is no puzzle {number}; the book has 1 to {len(book.entries)}")
    return book.entries[number - 1]


def _job(plan: Plan, entry: Entry, pools: Mapping[str, Pool]) -> Job:
    origin, place = entry.origin, entry.place
    if not isinstance(origin, Seeded):
        raise UnmetError(
            f"puzzle {entry.number} came from {_supplier(origin)}, so there is no other like it; "
            "change the file or the spec, and build again"
        )
    recipe: Abstract | Catalogued = Abstract(origin.request)
    seed = next_seed(origin.seed, origin.rerolls + 1)
    if origin.picture:
        section = plan.of_sheet(place.sheet).sections[place.section]
        unwanted = plan.avoided.subjects | excluded_by(section.exclude or ())
        pool = pools.get(
            place.slot, Pool(origin.request, section.themes, unwanted, plan.for_children)
        )
        # A subject that the spec names stays, and so does one that was put in its place.
        is_named = place.slot in plan.named_slots(place.section, place.sheet)
        pool, refused = pool._replace(request=origin.request), frozenset([origin.picture.subject])
        recipe = Catalogued(pool, entry.subject, is_named, refused, unlike=(entry.solution,))
        seed = derive_seed(place.slot, origin.rerolls)  # a picture's own seed is only its view
    return Job(
        recipe,
        f"puzzle {entry.number}: ",
        place=place,
        seed=seed,
        rerolls=origin.rerolls + 1,
        is_matched=bool(plan.sheets),
    )


def _supplier(origin: Supplied | Collected) -> str:
    if isinstance(origin, Collected):
        return f'the book "{origin.first_printed.title}"'
    return f"your file {origin.file}" if origin.file else "the spec's `words`"


def _of_subject(book: Book, job: Job, subject: str) -> Job:
    if not isinstance(job.recipe, Catalogued):
        raise UnmetError(f"{job.where}it has no catalogue picture; leave --subject out")
    for entry in book.entries:
        is_beside = entry.place.sheet == job.place.sheet and entry.place != job.place
        if entry.subject == subject and is_beside:
            raise UnmetError(
                f"puzzle {entry.number} is `{subject}` already; reroll that, or choose another"
            )
    if subject in job.recipe.pool.unwanted:
        raise UnmetError(f"{job.where}the spec's `exclude` or `avoid` rules out `{subject}`")
    return job._replace(recipe=job.recipe._replace(subject=subject, is_named=True))
