"""Making a book's puzzles from dealt jobs, so that nothing comes twice."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from bookmaker.book.deal.dealing import deal
from bookmaker.book.deal.history import History
from bookmaker.book.deal.repeats import repeat_notes
from bookmaker.book.entry import Entry, Place, Seeded, Supplied
from bookmaker.book.make.fitting import Room, is_hopeless, supplied_misfit, too_large, views_of
from bookmaker.book.make.job import effort, run, run_or_refuse
from bookmaker.book.plan.jobs import Catalogued, Imported, Job, Lettered, OwnImage
from bookmaker.book.plan.planner import Plan
from bookmaker.book.plan.seeds import next_seed
from bookmaker.core.grid import Grid
from bookmaker.core.levels import LEVELS
from bookmaker.core.rng import derive_seed
from bookmaker.errors import BookmakerError, TooCostlyError, UnmetError, shorten
from bookmaker.kinds.puzzle import Request
from bookmaker.pictures.gallery.picture import look_alike
from bookmaker.system.workers import Workers

_RETRY_EFFORT = 8_000  # spent on replacing repeats, besides a retry for each puzzle so far
_TRIES_OF_A_SUBJECT = 20
_MISFITS = 60  # abstract puzzles in a row, before their size is given up


def make_all(
    plan: Plan, history: History, workers: Workers, note: Callable[[str], None]
) -> tuple[Entry, ...]:
    """The puzzles of a plan that has no lock."""
    jobs = deal(plan, plan.jobs(note), {}, history)
    return Maker(plan, history, workers, note).make(jobs, {})


class Maker:
    def __init__(
        self,
        plan: Plan,
        history: History,
        workers: Workers,
        note: Callable[[str], None],
        room: Room | None = None,
    ) -> None:
        """With `room`, it takes only puzzles that fit one page."""
        self._plan, self._history, self._workers, self._note = plan, history, workers, note
        self._admitted: dict[object, Entry] = {}  # by each of their identities
        self._in_section: Counter[int] = Counter()
        self._subjects: dict[Place, str] = {}  # of the puzzles that are made, or are about to be
        self._pictures: dict[str, list[Entry]] = {}  # by subject
        self._retries = 0
        self._room = room
        self._wanted: Counter[Request] = Counter()
        self._passed_over: dict[Request, set[str]] = {}  # subjects that have no view that fits

    def make(self, jobs: Sequence[Job], kept: Mapping[Place, Entry]) -> tuple[Entry, ...]:
        """The whole book's puzzles in order. The jobs of those that are kept needn't be dealt."""
        self.admit(kept.values())
        todo = [job for job in jobs if job.place not in kept]
        self._refuse_what_cant_fit([job for job in jobs if job.is_seeded])
        # What the user supplied goes in first: a generated twin is the one to give way.
        entries = {**kept, **self._supplied([job for job in todo if not job.is_seeded])}
        first, again = self._by_showing([job for job in todo if job.is_seeded])
        entries |= self._seeded(first)
        entries |= self._seeded(again)
        return tuple(_ramped(jobs, entries))

    def _refuse_what_cant_fit(self, seeded: Sequence[Job]) -> None:
        self._wanted = Counter(job.request for job in seeded if not job.place.sheet)
        for request, job in {job.request: job for job in seeded}.items():
            if self._room and not self._room.could_hold(request.kind, request.size):
                raise self._too_large(job)

    def _too_large(self, job: Job) -> UnmetError:
        assert self._room
        wanted = sum(n for request, n in self._wanted.items() if request.size == job.request.size)
        return too_large(self._room, job, wanted)

    def admit(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._admitted |= dict.fromkeys(entry.identities, entry)
            self._in_section[entry.place.section] += 1
            if picture := entry.picture:
                self._subjects[entry.place] = picture.subject
                self._pictures.setdefault(picture.subject, []).append(entry)

    def _twin(self, entry: Entry) -> Entry | None:
        return next(filter(None, map(self._admitted.get, entry.identities)), None)

    def _take(self, job: Job, entry: Entry) -> bool:
        """Admit a new puzzle, unless this book or one under `avoid` has it."""
        if self._twin(entry) or entry.fingerprint in self._plan.avoided.fingerprints:
            return False
        self.admit([entry])
        showings = len(self._pictures.get(entry.subject or "", ()))
        for text in repeat_notes(self._plan, job, entry, showings, self._history):
            self._note(text)
        return True

    def _supplied(self, jobs: Sequence[Job]) -> dict[Place, Entry]:
        entries, refusals = {}, []
        try:
            for job, result in self._results(jobs):
                if isinstance(result, BookmakerError):
                    refusals.append(result)
                elif result and self._room and not self._room.holds(result):
                    refusals.append(supplied_misfit(self._room, job, result))
                elif result and self._take(job, result):
                    entries[job.place] = result
                elif result:
                    refusals.append(self._twice(job, result))
        except TooCostlyError as error:
            refusals.append(error)
        if refusals:
            worst = max(refusals, key=lambda error: error.exit_status)
            raise type(worst)("\n".join(dict.fromkeys(map(str, refusals))))
        return entries

    def _twice(self, job: Job, entry: Entry) -> UnmetError:
        other = "in a book under `avoid`"
        if twin := self._twin(entry):
            file = twin.origin.file if isinstance(twin.origin, Supplied) else None
            other = f"the same puzzle as {file or twin.number}"
        what = f"{job.where}puzzle {entry.number}"
        if isinstance(job.recipe, OwnImage | Imported):
            what = str(job.recipe.path)
        elif isinstance(job.recipe, Lettered):
            what = f"{job.where}{shorten(job.recipe.text)}"
        return UnmetError(f"{what}: this is {other}, perhaps turned or mirrored; take it out")

    def _by_showing(self, jobs: Sequence[Job]) -> tuple[list[Job], list[Job]]:
        """Apart, those whose subject comes again: they must wait to see its first picture."""
        first: list[Job] = []
        again: list[Job] = []
        showings = Counter({subject: len(own) for subject, own in self._pictures.items()})
        for job in jobs:
            if isinstance(job.recipe, Catalogued) and (subject := job.recipe.subject):
                turn = job.recipe.turn + showings[subject]
                (again if showings[subject] else first).append(
                    job._replace(recipe=job.recipe._replace(turn=turn))
                )
                showings[subject] += 1
                self._subjects[job.place] = subject
            else:
                first.append(job)
        return first, again

    def _unlike_the_others(self, job: Job) -> Job:
        """With what its reader has seen of the subject."""
        if not isinstance(job.recipe, Catalogued):
            return job
        recipe, subject = job.recipe, job.recipe.subject or ""
        showing = (self._plan.pupil(job.place), subject)
        before = self._history.turns[showing] + (subject in self._plan.avoided.subjects)
        return job._replace(
            recipe=recipe._replace(
                picture_seed=derive_seed(self._plan.seed, subject),
                turn=recipe.turn + before,
                unlike=(*recipe.unlike, *self._on_sheet(subject, job.place.sheet)),
                printed=tuple(self._history.grids_of(showing)),
            )
        )

    def _on_sheet(self, subject: str, sheet: int) -> list[Grid]:
        return [e.solution for e in self._pictures.get(subject, ()) if e.place.sheet == sheet]

    def _seeded(self, jobs: Sequence[Job]) -> dict[Place, Entry]:
        """Pictures go to the workers first, side by side, so that few need load what draws them."""
        pictures_first = sorted(jobs, key=lambda job: not isinstance(job.recipe, Catalogued))
        results = self._results(list(map(self._unlike_the_others, pictures_first)))
        entries = {}
        made: dict[Place, Entry | None] = {}
        for job in jobs:
            while job.place not in made:
                done, result = next(results)
                assert not isinstance(result, BookmakerError)
                made[done.place] = result
            entries[job.place] = self._settled(job, made.pop(job.place))
        return entries

    def _results(self, jobs: Sequence[Job]) -> Iterator[tuple[Job, Entry | BookmakerError | None]]:
        results = self._workers.each("Making puzzles", run_or_refuse, jobs, effort)
        for result, job in zip(results, jobs):
            if isinstance(result, BookmakerError):
                yield job, result
            else:
                for text in result.notes:
                    self._note(text)
                yield job, result.entry

    def _accepted(self, job: Job, entry: Entry) -> Entry | None:
        """A rejected picture may return when no other is left, but no other rejected puzzle."""
        is_named = isinstance(job.recipe, Catalogued) and job.recipe.is_named
        if (
            is_named or not entry.picture
        ) and entry.fingerprint in self._history.rejected.fingerprints:
            return None
        if not is_named and self._history.issue_with_grid(entry, self._plan.pupil(job.place)):
            return None
        others = self._on_sheet(entry.subject or "", job.place.sheet)
        if any(look_alike(entry.solution, grid) for grid in others):
            return None
        if self._plan.is_class and entry.subject in self._pictures and self._twin(entry):
            assert isinstance(entry.origin, Seeded)
            entry = replace(entry, origin=entry.origin._replace(shared=True))
        return entry if self._take(job, entry) else None

    def _settled(self, job: Job, entry: Entry | None) -> Entry:
        """This puzzle; or one that fits and is new, from the job's next seeds and subjects."""
        repeats = misfits = 0
        while True:
            if entry and self._room and not self._room.holds(entry):
                misfits += 1
                if misfits > _MISFITS and not entry.picture:
                    raise self._too_large(job)
                entry = self._in_another_view(job) if entry.picture else None
            elif entry and (taken := self._accepted(job, entry)):
                return taken
            else:
                repeats += 1
                self._count_retry(job)
                entry = None
            if not entry:
                job = self._next(job, repeats)
                entry = run(self._unlike_the_others(job)).entry

    def _count_retry(self, job: Job) -> None:
        if self._retries >= _RETRY_EFFORT // effort(job) + self._in_section.total() + 10:
            raise UnmetError(
                f"{job.where}after {self._in_section[job.place.section]:,} different puzzles, most "
                "new ones are repeats; lower `count`, or use a larger `size`"
            )
        self._retries += 1

    def _in_another_view(self, job: Job) -> Entry | None:
        """The job's subject with shorter clues. Failing that, no later job will try it."""
        assert self._room
        recipe = job.catalogued
        for turn in views_of(recipe)[1:]:
            turned = job._replace(recipe=recipe._replace(turn=turn))
            entry = run(self._unlike_the_others(turned)).entry
            if entry and self._room.holds(entry):
                return entry
        passed_over = self._passed_over.setdefault(job.request, set())
        passed_over.add(recipe.subject or "")
        if recipe.is_named or is_hopeless(len(passed_over), self._in_section[job.place.section]):
            raise self._too_large(job)
        return None

    def _next(self, job: Job, repeats: int) -> Job:
        job = job._replace(seed=next_seed(job.seed, job.rerolls))
        if not isinstance(job.recipe, Catalogued):
            return job
        try:
            return self._dealt_again(job, repeats)
        except UnmetError:
            if self._passed_over.get(job.request):
                raise self._too_large(job) from None
            raise

    def _dealt_again(self, job: Job, tries: int) -> Job:
        recipe = job.catalogued
        if recipe.is_named and tries > _TRIES_OF_A_SUBJECT:
            raise UnmetError(
                f"{job.where}there is no other picture of `{recipe.subject}` at this size "
                "and level; choose another subject"
            )
        if recipe.is_named:
            return job._replace(recipe=recipe._replace(turn=recipe.turn + 1))
        refused = recipe.refused.union(
            [recipe.subject or ""], self._passed_over.get(job.request, ())
        )
        job = job._replace(recipe=recipe._replace(refused=refused, turn=0))
        return deal(self._plan, [job], self._subjects, self._history)[0]


def _ramped(jobs: Sequence[Job], entries: Mapping[Place, Entry]) -> list[Entry]:
    """In book order. Images bring their own levels, so a ramp of them is sorted afterwards."""
    result: list[Entry] = []
    for _, run_of_jobs in groupby(jobs, key=lambda job: (job.place.sheet, job.place.section)):
        section = list(run_of_jobs)
        made = [entries[job.place] for job in section]
        if section[0].sorts_by_level:
            made.sort(key=lambda entry: LEVELS.index(entry.difficulty))
            made = [
                replace(entry, place=entry.place._replace(number=job.place.number))
                for entry, job in zip(made, section)
            ]
        result += made
    return result
