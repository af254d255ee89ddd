"""Making a book's puzzles: keep what is unchanged, make the rest, and let nothing come twice."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from bookmaker.book.dealing import Dealer
from bookmaker.book.entry import Entry
from bookmaker.book.jobs import Job, run
from bookmaker.book.model import Avoided, Sheet
from bookmaker.book.workers import Workers
from bookmaker.errors import UnmetError
from bookmaker.levels import LEVELS
from bookmaker.rng import derive_seed

_RETRIES = 200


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
        self.jobs, self.issue, self.workers, self.avoided = jobs, issue, workers, avoided
        # Each pupil is dealt to alone, so that a new pupil changes nobody else's pictures.
        self._by_pupil = any(sheet.pupil for sheet in sheets)
        self._dealers = {
            scope: Dealer(
                list(share),
                derive_seed(seed, sheets[scope].pupil if self._by_pupil else None),
                avoided.subjects,
            )
            for scope, share in groupby(jobs, key=lambda job: self._scope(job.sheet))
        }
        self._seen: dict[tuple[int, str], Entry] = {}
        self._subjects: dict[int, set[str]] = {scope: set() for scope in self._dealers}

    def _scope(self, sheet: int) -> int:
        return sheet if self._by_pupil else 0

    def make(self, kept: Mapping[int, Entry]) -> tuple[Entry, ...]:
        """`kept` has the puzzles that stay, by their job's number."""
        note = self.workers.reporter.note
        dealt = {n: o for d in self._dealers.values() for n, o in d.deal(self.issue, note).items()}
        entries = {}
        for job in self.jobs:
            if old := kept.get(job.number):
                entry = replace(old, number=job.number, section=job.section, sheet=job.sheet)
                if self._admit(entry):
                    entries[job.number] = entry
        todo = [
            job._replace(offer=dealt.get(job.number))
            for job in self.jobs
            if job.number not in entries
        ]
        results = self.workers.map("Making puzzles", run, todo, lambda job: job.effort)
        # The user's own puzzles go in first: a generated twin is the one to give way.
        for job, done in sorted(zip(todo, results), key=lambda pair: not pair[0].path):
            for text in done.notes:
                note(text)
            entries[job.number] = (
                done.entry if self._admit(done.entry) else self.another(job, done.entry)
            )
        return tuple(_ramped(self.jobs, entries))

    def _admit(self, entry: Entry) -> bool:
        """Take note of a puzzle, unless it or its subject is there already."""
        fingerprint, subjects = entry.fingerprint, self._subjects[self._scope(entry.sheet)]
        key = (self._twin_scope(entry), fingerprint)
        if key in self._seen or fingerprint in self.avoided.fingerprints:
            return False
        if entry.subject in subjects or entry.subject in self.avoided.subjects:
            return False
        self._seen[key] = entry
        subjects.update(filter(None, [entry.subject]))
        return True

    def _twin_scope(self, entry: Entry) -> int:
        """The user's own puzzles are on every sheet, and pupils may share a picture."""
        return entry.sheet if entry.file else self._scope(entry.sheet) if entry.glyph else 0

    def another(self, job: Job, unwanted: Entry) -> Entry:
        """A puzzle for the job that the book doesn't have yet."""
        if job.path:
            twin = self._seen.get((self._twin_scope(unwanted), unwanted.fingerprint))
            where = (
                f"the same puzzle as {twin.file or twin.number}"
                if twin
                else "in a book under `avoid`"
            )
            raise UnmetError(
                f"{job.path}: this is {where}, perhaps turned or mirrored; take it out"
            )
        scope = self._scope(job.sheet)
        refused = {unwanted.subject or ""}
        for retry in range(_RETRIES):
            job = job._replace(seed=derive_seed(job.slot, job.rerolls, retry, unwanted.seed))
            if job.themes is not None:
                taken = self._subjects[scope] | refused
                job = job._replace(offer=self._dealers[scope].spare(job, self.issue, taken))
            entry = run(job).entry
            if entry.fingerprint != unwanted.fingerprint and self._admit(entry):
                return entry
            refused.add(entry.subject or "")
        raise UnmetError(
            f"{job.place}there aren't enough different puzzles of this kind; "
            "lower `count`, or use a larger `size`"
        )

    def rerolled(
        self, entries: Sequence[Entry], numbers: Sequence[int], others: Sequence[Entry]
    ) -> tuple[Entry, ...]:
        """The entries with some replaced; none is like one of them, or of `others`."""
        for entry in (*entries, *(replace(other, sheet=0) for other in others)):
            self._admit(entry)
        result = list(entries)
        for number in numbers:
            old = entries[number - 1]
            job = self.jobs[number - 1]._replace(rerolls=old.rerolls + 1)
            result[number - 1] = self.another(job, old)
        return tuple(result)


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
