"""A build, from top to bottom: plan, keep, deal, make, store."""

import os
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from bookmaker.book.code import parse_code
from bookmaker.book.deal.dealing import deal
from bookmaker.book.deal.history import History, history_of
from bookmaker.book.deal.schedule import Schedule
from bookmaker.book.entry import Entry, Place
from bookmaker.book.keep import keep
from bookmaker.book.kept_fonts import with_fonts_kept
from bookmaker.book.last_issue import NONE, Answers, answers_as_printed, answers_asked_for
from bookmaker.book.lock.back_issues import BackIssue, issues_of, unreadable_issues
from bookmaker.book.lock.closing import is_sealed
from bookmaker.book.lock.reading import LOCK_NAME, Lock, read_lock, readable_lock
from bookmaker.book.lock.series import Identity
from bookmaker.book.lock.store import lock_with_code, refuse_another_book
from bookmaker.book.lock.writing import lock_of
from bookmaker.book.make.cover import cover_puzzles
from bookmaker.book.make.fitting import Measure, room_of
from bookmaker.book.make.maker import Maker
from bookmaker.book.make.verifying import confirming, prove
from bookmaker.book.model import Book, Rejected, folder_name
from bookmaker.book.plan.collecting import Collector
from bookmaker.book.plan.cover import CoverPlan, cover_foreseen
from bookmaker.book.plan.issues import IssuePlans
from bookmaker.book.plan.jobs import Catalogued, FromBook, Job
from bookmaker.book.plan.planner import Plan
from bookmaker.book.plan.sheets import former_names_in, handed_out, neighbour_notes, rename_notes
from bookmaker.book.sheet_ids import with_ids_kept
from bookmaker.core.rng import fresh_seed
from bookmaker.errors import BookmakerError, RefusedError, as_typed
from bookmaker.inputs.textfile import one_line
from bookmaker.spec.loading import Spec
from bookmaker.spec.pasted import QUOTATION
from bookmaker.spec.settings import NEXT_ISSUE
from bookmaker.system.workers import Workers

T = TypeVar("T")


class Builder:
    """Builds the books of one spec: a single one, or issues of its series."""

    def __init__(
        self,
        spec: Spec,
        out: Path,
        workers: Workers,
        measure: Measure,
        fresh: bool = False,
        issues: Collection[int] = (),
        spare_seed: str | None = None,
    ) -> None:
        """`issues` are all that will be built. `spare_seed` is for a spec that has none."""
        self._spec, self._out, self._workers, self._fresh = spec, out, workers, fresh
        self._to_come, self._spare_seed = set(issues), spare_seed or fresh_seed()
        self._note, self._measure = workers.reporter.note, measure
        self._plans = IssuePlans(spec)
        self._schedule = cache(self._new_schedule)

    def build(
        self,
        issue: int | None,
        store: Callable[[Lock], T],
        earlier: Lock | None = None,
        previous: str | Path | None = None,
    ) -> T:
        """`store` writes the lock with its PDFs, or only shows it.

        `earlier` stands in for the lock in the book's folder. `previous` is where last issue's
        answers come from, if not from the series' own locks.
        """
        workers, issues = self._workers, self.issues(issue)
        spec, path = self._spec_of(issue), self.lock_path(issue, issues)
        earlier = earlier or self._stored(spec, path)
        old = earlier.book if earlier else None
        seed, rejected = self._seed(old, issues), old.rejected if old else Rejected()
        printed = self._other_issues(issue, seed, issues)
        if not old and any(
            own.shows_seed and own.identity.seed == seed for own in printed.values()
        ):
            self._note(
                "earlier issues printed this seed on their pages, so a reader could work out this "
                "one's answers; a new `seed` keeps the series' history"
            )
        last = self._last_answers(spec, issue, previous, issues, earlier or readable_lock(path))

        # Plan: a job for each puzzle.
        self._plans.start_on(path)
        plan = self._plans.plan(spec, seed, issue)
        collector = Collector(
            spec.document.folder, path, seed, plan.avoided.fingerprints, old, printed.values()
        )
        jobs = plan.jobs(self._note, collector)
        series = spec.settings.series
        series = series.as_known_to(issue) if series and issue else None
        former = former_names_in(old, spec.settings, spec.pupils)
        book = Book(
            name=one_line(spec.name),
            source=spec.source,
            settings=spec.settings.model_copy(update={"seed": seed, "series": series}),
            layout=spec.layout,
            issue=issue,
            entries=(),
            sheets=tuple(plan.sheets),
            handed_out=handed_out(spec.settings, spec.pupils, plan.sheets, old, former),
            previous=last.entries,
            previous_issue=last.issue,
            avoided=plan.avoided,
            assets=spec.assets,
            rejected=rejected,
            command=spec.command,
        )
        book = with_ids_kept(book, old, former) if old else book
        room = room_of(book, len(jobs), self._measure)

        # Keep: what the old lock has for those jobs.
        kept = keep(plan, jobs, earlier, spec.settings.avoid, former)
        kept = {place: entry for place, entry in kept.items() if not room or room.holds(entry)}
        if earlier:
            prove(list(kept.values()), earlier.path, workers)

        # Deal: a subject for each new picture.
        todo, taken = [job for job in jobs if job.place not in kept], _subjects(jobs, kept)
        with_schedule = partial(self._history, plan, printed, rejected, has_kept=bool(taken))
        is_dealing = any(isinstance(job.recipe, Catalogued) for job in todo)
        history = with_schedule() if is_dealing else history_of(issue, {}, printed, rejected)
        dealt = {job.place: job for job in deal(plan, todo, taken, history)}

        # Make: the new puzzles, and then the cover's.
        maker = Maker(plan, history, workers, self._note, room)
        entries = maker.make([dealt.get(job.place, job) for job in jobs], kept)
        book = replace(book, entries=entries)
        book = replace(book, cover_entries=cover_puzzles(book, old, with_schedule, workers))
        for note in (*rename_notes(former), *neighbour_notes(book)):
            self._note(note)

        # Store, once each new puzzle is proved.
        proved = {entry.puzzle for entry in kept.values()}
        with confirming([entry for entry in entries if entry.puzzle not in proved], workers):
            lock = lock_of(with_fonts_kept(book), path)
        self._to_come.discard(issue or 0)
        return store(lock)

    def lock_path(self, issue: int | None, issues: Mapping[int, BackIssue] | None = None) -> Path:
        """An issue that is built stays in its folder, even if its spec has a new name."""
        built = (self.issues(issue) if issues is None else issues).get(issue or 0)
        return built.path if built else self._out / folder_name(self._spec.name, issue) / LOCK_NAME

    def issues(self, building: int | None) -> dict[int, BackIssue]:
        """The series' built ones, by number."""
        spec, series = self._spec, self._spec.settings.series
        if not series:
            return {}
        for number, error in unreadable_issues(self._out, spec.name).items():
            if number != building:
                self._note(
                    f"{error}; until it is restored, {series.noun} {number}'s subjects may "
                    "come again"
                )
        own = Identity(
            one_line(spec.name), spec.source, spec.settings.seed, "", series, spec.path.parent
        )
        outline = self._plans.outline
        return issues_of(
            self._out, lambda n: own._replace(title=outline(n).settings.title), building
        )

    def _spec_of(self, issue: int | None) -> Spec:
        spec = self._spec.of_issue(issue).with_own_files(issue)
        for warning in spec.warnings:
            if warning not in self._spec.warnings:
                self._note(warning)
        if issue and (other := self._plans.volume_with_the_same_isbn(issue)):
            self._note(
                f"volume {issue} has the ISBN of volume {other}, and each needs its own; put it "
                f"under `changes`, as in `- {{volume: {issue}, front: {{isbn: ...}}}}`"
            )
        return spec

    def _stored(self, spec: Spec, path: Path) -> Lock | None:
        if self._fresh or not os.path.exists(path):  # noqa: PTH110 (never raises)
            return None
        lock = read_lock(path)
        refuse_another_book(lock, spec.source, spec.settings)
        return lock

    def _seed(self, old: Book | None, issues: Mapping[int, BackIssue]) -> str:
        if (typed := self._spec.settings.seed) is not None:
            # An older lock has a word processor's quotes as part of its seed.
            was_quoted = old and QUOTATION.fullmatch(old.seed) and old.seed[1:-1].strip() == typed
            return old.seed if old and was_quoted else typed
        if old:
            return old.seed
        # Issues must share a seed, or their pictures would repeat.
        latest = issues[max(issues)].identity.seed if issues and not self._fresh else None
        return latest or self._spare_seed

    def _other_issues(
        self, issue: int | None, seed: str, issues: Mapping[int, BackIssue]
    ) -> dict[int, BackIssue]:
        """The other issues, less those whose every puzzle this command is about to replace."""
        going = {
            n
            for n in self._to_come & set(issues)
            if (self._fresh or issues[n].identity.seed != seed)
            and not is_sealed(issues[n].path.parent)
        }
        return {number: own for number, own in issues.items() if number not in {issue, *going}}

    def _new_schedule(self, seed: str) -> Schedule:
        plans = self._plans

        def cover_of(plan: Plan) -> CoverPlan | None:
            spec = plans.outline(plan.issue or 1)
            return cover_foreseen(spec.settings, spec.layout, plan)

        return Schedule(lambda issue: plans.plan(plans.outline(issue), seed, issue), cover_of)

    def _history(
        self, plan: Plan, printed: Mapping[int, BackIssue], rejected: Rejected, has_kept: bool
    ) -> History:
        """By the schedule while nothing departs from it. After that, the locks come first."""
        if not plan.issue:
            return history_of(None, {}, printed, rejected)
        schedule = self._schedule(plan.seed)
        scheduled = schedule.up_to(plan.issue - 1)
        history = history_of(plan.issue, scheduled, printed, rejected)
        if not (has_kept or history.rejected.subjects) and schedule.agrees_with(printed):
            history = replace(history_of(plan.issue, scheduled, {}, rejected), printed=printed)
        return history.with_covers(schedule.kept_for_covers(plan)) if plan.is_volume else history

    def _last_answers(
        self,
        spec: Spec,
        issue: int | None,
        previous: str | Path | None,
        issues: Mapping[int, BackIssue],
        own: Lock | None,
    ) -> Answers:
        if not issue or spec.settings.handout:
            return Answers()
        if previous is not None:
            answers = answers_asked_for(previous, issue, spec, self.by_code)
            if issue - 1 in issues and answers.issue not in (None, issue - 1):
                self._note(
                    f"issue {issue} prints the answers to issue {answers.issue}, as --previous "
                    f"asks, and not to issue {issue - 1}; for those, give "
                    f"--previous {as_typed(issues[issue - 1].path.parent)}"
                )
        else:
            last = self._plans.outline(issue - 1).settings if issue > 1 else None
            is_promised = bool(last and last.answers == NEXT_ISSUE)
            answers = answers_as_printed(issue, is_promised, issues, own)
        prove(answers.entries, answers.path, self._workers)
        return answers

    def by_code(self, code: str) -> Lock:
        """The book that has this code: from a current or earlier lock, or else from the seeds."""
        _, issue = parse_code(code)
        if bool(issue) != bool(self._spec.settings.series):
            has = "an issue's" if issue else "a single book's"
            raise RefusedError(f"{code} is {has} code, so it isn't one of {self._spec.name}")
        named = self._out / folder_name(self._spec.name, issue)
        others = sorted(self._out.glob(f"*-{issue:04}")) if issue else []
        for folder in (named, *others):
            if lock := lock_with_code(folder, code):
                return lock
        for made in self._from_seeds(issue):
            if made.book.code == code:
                return made
        raise RefusedError(
            f"no lock in {self._out} has the code {code}, and the spec's seeds give other puzzles: "
            "there was a reroll or an edit, or another seed or version. What is needed is that "
            f"book's {LOCK_NAME}, or the spec as it was then, with the seed that its "
            "answers.pdf shows"
        )

    def _from_seeds(self, issue: int | None) -> Iterator[Lock]:
        """The book as it would be beside the other issues, and as it would be alone."""
        seed = self._seed(None, self.issues(issue))
        with TemporaryDirectory() as nowhere:
            for out in (self._out, Path(nowhere)):
                builder = Builder(
                    self._spec, out, self._workers, self._measure, fresh=True, spare_seed=seed
                )
                with suppress(BookmakerError):
                    made = builder.build(issue, lambda lock: lock, previous=NONE)
                    yield made._replace(path=self.lock_path(issue))


def _subjects(jobs: Sequence[Job], kept: Mapping[Place, Entry]) -> dict[Place, str]:
    """Of the pictures that need no deal: those that are kept or collected."""
    collected = {job.place: job.recipe.entry for job in jobs if isinstance(job.recipe, FromBook)}
    settled = {**kept, **collected}
    return {place: entry.picture.subject for place, entry in settled.items() if entry.picture}
