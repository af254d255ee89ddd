"""A spec becomes a book: seed, edition, puzzles, last issue's answers and the cover's puzzles."""

import os
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from itertools import chain
from pathlib import Path

from bookmaker.book.entry import Entry
from bookmaker.book.kept_fonts import with_fonts_kept
from bookmaker.book.lock.reading import LOCK_NAME, Lock, read_lock
from bookmaker.book.lock.store import refuse_another_book
from bookmaker.book.lock.summary import Summary
from bookmaker.book.make.cover import cover_puzzles, kept_cover
from bookmaker.book.make.maker import Maker
from bookmaker.book.make.verifying import prove
from bookmaker.book.model import Avoided, Book, Rejected, folder_name
from bookmaker.book.plan.choosing import Chooser
from bookmaker.book.plan.collecting import Collector, locks_matching
from bookmaker.book.plan.keeping import unchanged
from bookmaker.book.plan.memory import BackIssues
from bookmaker.book.plan.orders import LineUp
from bookmaker.book.plan.planner import Plan, groups_of, sections_of, sheets_of
from bookmaker.book.plan.schedule import Schedule
from bookmaker.book.recipes import Catalogued, Job, OwnImage
from bookmaker.book.workers import Reporter, Workers
from bookmaker.editions.registry import draw_seed, edition_for, named_by
from bookmaker.inputs.limits import NEWEST_EDITION
from bookmaker.inputs.textfile import one_line
from bookmaker.kinds.registry import KINDS
from bookmaker.spec.loading import Spec
from bookmaker.spec.settings import NEXT_ISSUE


def suggest_newest(plan: Plan, asked: int | None, jobs: list[Job], reporter: Reporter) -> None:
    is_chosen = asked or named_by(plan.seed) or plan.edition.number == NEWEST_EDITION
    if not is_chosen and any(isinstance(job.recipe, Catalogued | OwnImage) for job in jobs):
        old, new = plan.edition.number, NEWEST_EDITION
        reporter.note(
            f"this seed gives edition {old}'s puzzles, as it always has; `edition: {new}` or "
            f"--edition {new} gives better pictures, and `edition: {old}` ends this note"
        )


class Assembler:
    """Makes the books of one spec: a single one, or issues of its series."""

    def __init__(
        self,
        spec: Spec,
        out: Path,
        fresh: bool,
        workers: Workers,
        draw: Callable[[int | None], str] = draw_seed,
    ) -> None:
        """`draw` gives an edition's seed to a spec that has none."""
        self._draw = draw
        self.spec, self.out, self.fresh, self.workers = spec, out, fresh, workers
        self.note = workers.reporter.note
        path = Path(spec.document.name).absolute()
        self.source = one_line(f"{path.parent.name}/{path.name}") if spec.document.lines else ""
        self._back_issues = BackIssues(out, spec.name, self.note)
        self._drawn_seed: str | None = None
        self._outlines: dict[tuple[int, ...], Spec] = {}
        self._typed_in: list[int | None] = []  # for each issue, the change that has its sections
        self._schedules: dict[str, Schedule] = {}
        self._avoided: dict[tuple[str, ...], Avoided] = {}
        self._own = Path()  # the lock that is being made

    def folder(self, issue: int | None) -> Path:
        return self.out / folder_name(self.spec.name, issue)

    def written(self, issue: int | None) -> None:
        if issue:
            self._back_issues.add(issue, self.folder(issue) / LOCK_NAME)

    def book(
        self, issue: int | None, to_come: Collection[int] = (), earlier: Lock | None = None
    ) -> Book:
        """`to_come` has the issues that the same command is yet to build.

        `earlier` stands in for the lock in the book's folder.
        """
        spec = self.spec.of_issue(issue).with_own_files(issue)
        for warning in spec.warnings:
            if warning not in self.spec.warnings:
                self.note(warning)
        earlier = earlier or self._earlier(spec, issue)
        self._own = self.folder(issue) / LOCK_NAME
        if self._avoided:  # what `avoid` names leaves out this issue, and may have just been built
            self._avoided.clear()
            self._schedules.clear()
        seed = self._seed(earlier)
        plan = self._plan(spec, seed, issue)
        rejected = earlier.book.rejected if earlier else Rejected()
        entries = self._entries(spec, plan, earlier, rejected, to_come)
        cover = spec.settings.cover
        on_cover: tuple[Entry, ...] = ()
        if cover and not cover.image:
            subjects = cover.subjects or ()
            kept = kept_cover(plan, entries, subjects, earlier.book) if earlier else ()
            on_cover = kept or cover_puzzles(plan, entries, subjects, self.workers)
        book = Book(
            name=one_line(spec.name),
            source=self.source,
            settings=spec.settings.model_copy(update={"seed": seed}),
            layout=spec.layout,
            issue=issue,
            entries=entries,
            generators={e.puzzle.kind: KINDS[e.puzzle.kind].version for e in entries},
            sheets=tuple(plan.sheets),
            previous=self._previous(seed, issue, earlier),
            cover_entries=on_cover,
            avoided=plan.avoided,
            assets=spec.assets,
            edition=plan.edition.number,
            rejected=rejected,
            command=spec.command,
        )
        return with_fonts_kept(book)

    def _entries(
        self,
        spec: Spec,
        plan: Plan,
        earlier: Lock | None,
        rejected: Rejected,
        to_come: Collection[int],
    ) -> tuple[Entry, ...]:
        had = earlier.book.entries if earlier else ()
        folder, avoided = spec.document.folder, plan.avoided.fingerprints
        printed = self._printed(plan, to_come)
        collector = Collector(folder, self._own, plan.seed, avoided, had, printed.values())
        jobs = plan.jobs(self.note, collector)
        suggest_newest(plan, spec.settings.edition, jobs, self.workers.reporter)
        kept = unchanged(plan, jobs, earlier.book) if earlier else {}
        if earlier:
            prove(list(kept.values()), earlier.path, self.workers)
        chooser = Chooser(plan, self.schedule(plan.seed), self.note, printed, rejected)
        return Maker(plan, chooser, self.workers, rejected.fingerprints).make(jobs, kept)

    def _plan(self, spec: Spec, seed: str, issue: int | None) -> Plan:
        settings, sections = spec.settings, sections_of(spec.settings)
        groups = groups_of(settings)
        every = list(chain(sections, *groups.values()))
        edition = edition_for(
            settings.edition, seed, every, lambda n: spec.place(n % len(sections))
        )
        sheets, folder = sheets_of(settings, spec.pupils), spec.document.folder
        avoided, others = self._avoid(spec), self._other_line_ups(issue)
        return Plan(
            sections, seed, edition, issue, sheets, avoided, folder, spec.place, groups, others
        )

    def _other_line_ups(self, issue: int | None) -> list[LineUp]:
        """The earlier issues whose sections were typed elsewhere than this one's."""
        if not (issue and self.spec.changes):
            return []
        typed_in = self._typed_in
        while len(typed_in) < issue:
            changes = self.spec.changes_in(len(typed_in) + 1)
            typed_in.append(max((c.place for c in changes if "sections" in c.keys), default=None))
        return [
            LineUp(self._outline(typed_in.index(place) + 1).settings.sections, issues)
            for place, issues in Counter(typed_in[: issue - 1]).items()
            if place != typed_in[issue - 1]
        ]

    def _outline(self, issue: int) -> Spec:
        key = tuple(change.place for change in self.spec.changes_in(issue))
        if key not in self._outlines:
            self._outlines[key] = self.spec.outline(issue)
        return self._outlines[key]

    def schedule(self, seed: str) -> Schedule:
        in_series = bool(self.spec.settings.series)

        def plan_of(issue: int) -> Plan:
            return self._plan(self._outline(issue), seed, issue if in_series else None)

        return self._schedules.setdefault(seed, Schedule(seed, plan_of, in_series))

    def _printed(self, plan: Plan, to_come: Collection[int]) -> dict[int, Summary]:
        """The other issues, less those whose every puzzle this command is about to replace."""
        if not plan.issue:
            return {}

        def is_going(issue: int, summary: Summary) -> bool:
            if issue not in to_come:
                return False
            edition = self._plan(self._outline(issue), plan.seed, issue).edition
            return self.fresh or (summary.seed, summary.edition) != (plan.seed, edition.number)

        summaries = self._back_issues.summaries(but=[plan.issue])
        return {n: summary for n, summary in summaries.items() if not is_going(n, summary)}

    def _earlier(self, spec: Spec, issue: int | None) -> Lock | None:
        path = self.folder(issue) / LOCK_NAME
        if self.fresh or not os.path.exists(path):  # noqa: PTH110 (never raises)
            return None
        lock = read_lock(path)
        refuse_another_book(lock, self.source, spec.settings.title)
        return lock

    def _seed(self, earlier: Lock | None) -> str:
        settings = self.spec.settings
        if settings.seed is not None:
            return settings.seed
        if earlier:
            return earlier.book.settings.seed or ""
        if self._drawn_seed is None:
            self._drawn_seed = self._series_seed() or self._draw(settings.edition)
        return self._drawn_seed

    def _series_seed(self) -> str | None:
        """Issues must share a seed, or their pictures would repeat."""
        if not self.spec.settings.series or self.fresh:
            return None
        summaries = self._back_issues.summaries(but=())
        return summaries[max(summaries)].seed if summaries else None

    def _avoid(self, spec: Spec) -> Avoided:
        patterns = spec.settings.avoid
        if patterns and patterns not in self._avoided:
            entries: list[Entry] = []
            with suppress(ValueError):  # only another issue's, as this one's paths were checked
                for lock in locks_matching(patterns, spec.document.folder, self._own):
                    entries += lock.book.entries
            self._avoided[patterns] = Avoided().including(entries)
        return self._avoided.get(patterns, Avoided())

    def _previous(self, seed: str, issue: int | None, earlier: Lock | None) -> tuple[Entry, ...]:
        """Last issue's puzzles, if the spec or that issue's own pages promise their answers."""
        if not issue or issue == 1:
            return ()
        path, last = self.folder(issue - 1) / LOCK_NAME, self._outline(issue - 1)
        printed = self._back_issues.summaries(but=[issue]).get(issue - 1)
        if NEXT_ISSUE not in (last.settings.answers, printed and printed.answers):
            return ()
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
            last = self.spec.of_issue(issue - 1)
            return self._entries(last, self._plan(last, seed, issue - 1), None, Rejected(), ())
        prove(entries, path, self.workers)
        return entries
