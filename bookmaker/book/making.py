"""Making a book's puzzles: keep what is unchanged, make the rest, and let nothing come twice."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from bookmaker.book.dealing import Dealer
from bookmaker.book.entry import Entry
from bookmaker.book.jobs import Job, run, run_or_refuse
from bookmaker.book.model import Avoided, Sheet
from bookmaker.book.workers import Workers
from bookmaker.core.levels import LEVELS
from bookmaker.core.rng import derive_seed
from bookmaker.errors import BookmakerError, UnmetError

_RETRY_EFFORT = 8_000  # spent on replacing repeats, besides a retry for each puzzle so far


class Maker:
    def __init__(
        self,
        jobs: Sequence[Job],
        seed: str,
        issue: int | None,
        workers: Workers,
        avoided: Avoided,
        sheets: Sequence[Sheet] = (),
    ) -> None:
        self.jobs, self.workers, self.avoided = jobs, workers, avoided
        self._by_pupil = any(sheet.pupil for sheet in sheets)
        self._issue = None if self._by_pupil else issue
        self._dealer = Dealer(jobs, seed, avoided.subjects)
        self._seen: dict[tuple[int, str], Entry] = {}
        self._subjects: set[str] = set()
        self._retries = 0

    def make(self, kept: Mapping[int, Entry]) -> tuple[Entry, ...]:
        """`kept` has the puzzles that stay, by their job's number."""
        entries = {}
        for job in self.jobs:
            if old := kept.get(job.number):
                entry = replace(old, number=job.number, section=job.section, sheet=job.sheet)
                if self._admit(entry):
                    entries[job.number] = entry
        todo = self._dealt([job for job in self.jobs if job.number not in entries])
        # The user's own puzzles go in first: a generated twin is the one to give way.
        todo.sort(key=lambda job: not job.path)
        for job, entry in self._results(todo):
            entries[job.number] = entry if self._admit(entry) else self.another(job, entry)
        return tuple(_ramped(self.jobs, entries))

    def _dealt(self, jobs: list[Job]) -> list[Job]:
        dealt = self._dealer.deal(self._issue, self.workers.reporter.note)
        if self._by_pupil:
            # A pupil's pictures follow from the name, so a new pupil doesn't shift the deal.
            taken = set(self._subjects)
            for job in jobs:
                if job.themes is not None:
                    dealt[job.number] = self._dealer.spare(job, None, taken)
                    taken.add(dealt[job.number].picture.title)
        return [job._replace(offer=job.offer or dealt.get(job.number)) for job in jobs]

    def _results(self, jobs: Sequence[Job]) -> Iterator[tuple[Job, Entry]]:
        """Stops once the user's files, which come first, have all had their say."""
        refusals: list[BookmakerError] = []
        own = sum(bool(job.path) for job in jobs)
        results = self.workers.each("Making puzzles", run_or_refuse, jobs, lambda job: job.effort)
        for done, (result, job) in enumerate(zip(results, jobs), 1):
            if isinstance(result, BookmakerError):
                refusals.append(result)
            else:
                for text in result.notes:
                    self.workers.reporter.note(text)
                yield job, result.entry
            if refusals and done == own:
                worst = max(refusals, key=lambda error: error.exit_status)
                raise type(worst)("\n".join(dict.fromkeys(map(str, refusals))))

    def _admit(self, entry: Entry) -> bool:
        """Take note of a puzzle, unless it or its subject is there already."""
        if _identity(entry) in self._seen or entry.fingerprint in self.avoided.fingerprints:
            return False
        if entry.subject in self._subjects or entry.subject in self.avoided.subjects:
            return False
        self._seen[_identity(entry)] = entry
        self._subjects.update(filter(None, [entry.subject]))
        return True

    def another(self, job: Job, unwanted: Entry) -> Entry:
        """A puzzle for the job that the book doesn't have yet."""
        if job.path:
            twin = self._seen.get(_identity(unwanted))
            where = (
                f"the same puzzle as {twin.file or twin.number}"
                if twin
                else "in a book under `avoid`"
            )
            raise UnmetError(
                f"{job.path}: this is {where}, perhaps turned or mirrored; take it out"
            )
        refused = {unwanted.subject or ""}
        while self._retries < _RETRY_EFFORT // job.effort + len(self._seen) + 10:
            self._retries += 1
            job = job._replace(seed=derive_seed(job.seed, job.rerolls))
            if job.themes is not None:
                offer = self._dealer.spare(job, self._issue, self._subjects | refused)
                job = job._replace(offer=offer)
            entry = run(job).entry
            if self._admit(entry):
                return entry
            refused.add(entry.subject or "")
        found = sum(entry.section == job.section for entry in self._seen.values())
        raise UnmetError(
            f"{job.place}after {found:,} different puzzles, most new ones are repeats; "
            "lower `count`, or use a larger `size`"
        )

    def rerolled(
        self, entries: Sequence[Entry], numbers: Sequence[int], others: Sequence[Entry]
    ) -> tuple[Entry, ...]:
        """The entries with some replaced; none is like one of them, or of `others`."""
        for entry in (*entries, *others):
            self._admit(entry)
        result = list(entries)
        for number in numbers:
            old = entries[number - 1]
            job = self.jobs[number - 1]._replace(rerolls=old.rerolls + 1)
            result[number - 1] = self.another(job, old)
        return tuple(result)


def _identity(entry: Entry) -> tuple[int, str]:
    """The user's own puzzles are on every sheet of a handout; others are in the book once."""
    return entry.sheet if entry.file else 0, entry.fingerprint


def _ramped(jobs: Sequence[Job], entries: Mapping[int, Entry]) -> list[Entry]:
    """In book order. Images bring their own levels, so a ramp of them is sorted afterwards."""
    result: list[Entry] = []
    for _, run_of_jobs in groupby(jobs, key=lambda job: (job.sheet, job.section)):
        section = list(run_of_jobs)
        made = [entries[job.number] for job in section]
        if section[0].is_ramp:
            made.sort(key=lambda entry: LEVELS.index(entry.difficulty))
            made = [replace(entry, number=job.number) for entry, job in zip(made, section)]
        result += made
    return result


def unchanged(jobs: Sequence[Job], earlier: Sequence[Entry]) -> dict[int, Entry]:
    """The earlier puzzles whose seed and parameters the jobs still have."""
    by_slot = {entry.slot: entry for entry in earlier}
    return {
        job.number: entry
        for job in jobs
        if (entry := by_slot.get(job.slot))
        and not job.path
        and entry.request == job.request
        and bool(entry.glyph) == (job.themes is not None)
    }
