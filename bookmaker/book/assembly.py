"""A spec becomes a book: seed, issue, puzzles, last issue's answers and the cover's puzzles."""

import glob
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from bookmaker.book.cover_puzzles import cover_puzzles
from bookmaker.book.entry import Entry
from bookmaker.book.jobs import Job, fault_by_seed
from bookmaker.book.lock import LOCK_NAME, RESTORE, Lock, lock_path, read_lock
from bookmaker.book.making import Maker, unchanged
from bookmaker.book.model import Avoided, Book, folder_name
from bookmaker.book.plan import jobs_for, orders_for, sheets_of
from bookmaker.book.proofs import fault_by_engine
from bookmaker.book.store import refuse_another_book
from bookmaker.book.workers import Workers
from bookmaker.core.rng import derive_seed, fresh_seed
from bookmaker.errors import BookmakerError, InputError, UnmetError, counted
from bookmaker.inputs.textfile import one_line
from bookmaker.kinds.registry import KINDS
from bookmaker.spec.loading import Spec
from bookmaker.spec.paths import matching
from bookmaker.spec.settings import NEXT_ISSUE


def proof_effort(entry: Entry) -> int:
    return 1 + entry.puzzle.size.cells // 150


def prove(entries: Sequence[Entry], path: Path, workers: Workers) -> None:
    faults = workers.map("Proving puzzles", fault_by_engine, entries, proof_effort)
    lines = [f"{path}: puzzle {e.number}: {fault}" for e, fault in zip(entries, faults) if fault]
    if lines:
        raise UnmetError("\n".join([*lines[:20], f"the lock was edited or damaged; {RESTORE}"]))


def prove_lock(lock: Lock, workers: Workers) -> None:
    prove((*lock.book.entries, *lock.book.previous), lock.path, workers)


def regenerate(lock: Lock, workers: Workers) -> None:
    """Make every generated puzzle again from its seed, and fail if any differs."""
    book = lock.book
    entries = [e for e in (*book.entries, *book.previous, *book.cover_entries) if e.request]
    if supplied := sum(not entry.request for entry in book.entries):
        workers.reporter.note(
            f"not regenerated: {counted(supplied, 'puzzle')} from your files or images"
        )

    def effort(entry: Entry) -> int:
        return KINDS[entry.puzzle.kind].effort(entry.request) if entry.request else 0

    faults = workers.map("Regenerating puzzles", fault_by_seed, entries, effort)
    lines = [
        f"{lock.path}: puzzle {e.number}: {fault}" for e, fault in zip(entries, faults) if fault
    ]
    if lines:
        outdated = [
            k
            for k, version in book.generators.items()
            if k in KINDS and KINDS[k].version != version
        ]
        cause = (
            f"the {' and '.join(outdated)} generator has changed"
            if outdated
            else "the lock was edited"
        )
        advice = (
            f"{cause}; nothing was written. Without --from-seeds the stored puzzles are printed"
        )
        raise UnmetError("\n".join([*lines[:20], advice]))


class Assembler:
    """Makes the books of one spec: a single one, or issues of its series."""

    def __init__(self, spec: Spec, out: Path, fresh: bool, workers: Workers) -> None:
        self.spec, self.out, self.fresh, self.workers = spec, out, fresh, workers
        self.note = workers.reporter.note
        settings, path = spec.settings, Path(spec.document.name).absolute()
        self.source = one_line(f"{path.parent.name}/{path.name}") if spec.document.lines else ""
        handout = settings.handout
        self.sheets = sheets_of(handout.versions, spec.pupils) if handout else ()
        self._drawn_seed: str | None = None

    def folder(self, issue: int | None) -> Path:
        return self.out / folder_name(self.spec.name, issue)

    def book(self, issue: int | None) -> Book:
        spec, cover, earlier = self.spec, self.spec.settings.cover, self._earlier(issue)
        seed = self._seed(earlier)
        jobs = self._jobs(seed, issue)
        kept = unchanged(jobs, earlier.book.entries) if earlier else {}
        if earlier:
            prove(list(kept.values()), earlier.path, self.workers)
        avoided = self._avoided(issue)
        entries = Maker(jobs, seed, issue, self.workers, avoided, self.sheets).make(kept)
        on_cover: tuple[Entry, ...] = ()
        if cover and not cover.image:
            cover_seed = derive_seed(seed, issue, "cover")
            on_cover = cover_puzzles(entries, cover_seed, avoided, self.workers)
        return Book(
            name=one_line(spec.name),
            source=self.source,
            settings=spec.settings.model_copy(update={"seed": seed}),
            layout=spec.layout,
            issue=issue,
            entries=entries,
            generators={name: kind.version for name, kind in KINDS.items()},
            sheets=self.sheets,
            previous=self._previous(seed, issue, earlier, avoided),
            cover_entries=on_cover,
            avoided=avoided,
            assets=spec.assets,
        )

    def _jobs(self, seed: str, issue: int | None) -> list[Job]:
        spec = self.spec
        sections, folder = spec.settings.sections, spec.document.folder
        orders = orders_for(sections, folder, spec.place, self.note, bool(self.sheets), issue)
        return jobs_for(orders, seed, issue, self.sheets)

    def _earlier(self, issue: int | None) -> Lock | None:
        path = self.folder(issue) / LOCK_NAME
        if self.fresh or not os.path.exists(path):  # noqa: PTH110 (never raises)
            return None
        lock = read_lock(path)
        refuse_another_book(lock, self.source, self.spec.settings.title)
        return lock

    def _seed(self, earlier: Lock | None) -> str:
        if self.spec.settings.seed is not None:
            return self.spec.settings.seed
        if earlier:
            return earlier.book.settings.seed or ""
        if self._drawn_seed is None:
            self._drawn_seed = self._series_seed() or fresh_seed()
        return self._drawn_seed

    def _series_seed(self) -> str | None:
        """Issues must share a seed, or their pictures would repeat."""
        if self.spec.settings.series and not self.fresh:
            pattern = f"{glob.escape(self.spec.name)}-[0-9][0-9][0-9][0-9]*/{LOCK_NAME}"
            for path in sorted(self.out.glob(pattern), reverse=True):
                with suppress(BookmakerError):
                    return read_lock(path).book.settings.seed
        return None

    def _avoided(self, issue: int | None) -> Avoided:
        own = (self.folder(issue) / LOCK_NAME).resolve()
        paths = matching(self.spec.settings.avoid, self.spec.document.folder, folders=True)
        entries = [
            e
            for path in paths
            if lock_path(path).resolve() != own
            for e in read_lock(path).book.entries
        ]
        return Avoided().including(entries)

    def _previous(
        self, seed: str, issue: int | None, earlier: Lock | None, avoided: Avoided
    ) -> tuple[Entry, ...]:
        if self.spec.settings.answers != NEXT_ISSUE or not issue or issue == 1:
            return ()
        path = self.folder(issue - 1) / LOCK_NAME
        if path.exists():
            entries = read_lock(path).book.entries
        elif earlier and earlier.book.previous:
            self.note(f"{path} is missing, so issue {issue - 1}'s answers stay as last built")
            entries, path = earlier.book.previous, earlier.path
        else:
            self.note(
                f"{path} is missing, so issue {issue - 1}'s answers are made from its seeds; they "
                "are wrong if that issue had a reroll or another spec"
            )
            jobs = self._jobs(seed, issue - 1)
            return Maker(jobs, seed, issue - 1, self.workers, avoided, self.sheets).make({})
        prove(entries, path, self.workers)
        return entries


def reroll(book: Book, numbers: Sequence[int], workers: Workers) -> Book:
    """The book with these puzzles replaced by others of the same parameters."""
    for number in numbers:
        if not 1 <= number <= len(book.entries):
            raise InputError(f"there is no puzzle {number}; the book has 1 to {len(book.entries)}")
        if not book.entries[number - 1].request:
            raise UnmetError(
                f"puzzle {number} came from your file {book.entries[number - 1].file}, so there is "
                "no other like it; change the file or the spec, and build again"
            )
    jobs = [_job_of(book, entry) for entry in book.entries]
    maker = Maker(jobs, book.settings.seed or "", book.issue, workers, book.avoided, book.sheets)
    return replace(
        book, entries=maker.rerolled(book.entries, sorted(set(numbers)), book.cover_entries)
    )


def _job_of(book: Book, entry: Entry) -> Job:
    themes = book.settings.sections[entry.section].themes if entry.glyph and entry.request else None
    where = (f"puzzle {entry.number}: ", entry.number, entry.section, entry.sheet)
    return Job(*where, entry.slot, entry.seed, entry.request, themes)
