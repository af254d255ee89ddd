"""Puzzles of a book's kinds and themes that aren't in it, so that its cover gives nothing away."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from bookmaker.book.entry import Entry
from bookmaker.book.make.maker import Maker
from bookmaker.book.model import Avoided
from bookmaker.book.plan.choosing import Chooser
from bookmaker.book.plan.planner import Plan
from bookmaker.book.plan.schedule import Schedule
from bookmaker.book.workers import Notes, Workers
from bookmaker.core.rng import derive_seed
from bookmaker.errors import UnmetError
from bookmaker.kinds.registry import KINDS
from bookmaker.pictures.catalogue import catalogue
from bookmaker.spec.section import Section


def cover_puzzles(book: Plan, entries: Sequence[Entry], workers: Workers) -> tuple[Entry, ...]:
    kinds = list(dict.fromkeys(entry.puzzle.kind for entry in entries))
    avoided = book.avoided.including(entries)
    if any(entry.title and KINDS[entry.puzzle.kind].gallery for entry in entries):
        themes = _themes(book.sections)
        choices = [avoided]
        if themes and book.edition.has_themed_covers:
            # Where the book has used up its themes, other pictures of its subjects beat strangers.
            choices.append(avoided._replace(subjects=book.avoided.subjects))
        for unwanted in choices:
            with suppress(UnmetError):
                return _make(book, kinds, themes, unwanted, workers)
    return _make(book, kinds, None, avoided, workers)


def _themes(sections: Sequence[Section]) -> list[str]:
    """Those that the sections name, or the commonest among the subjects that they name."""
    named = (catalogue().get(name) for section in sections for name in section.subjects or ())
    of_subjects = Counter(theme for subject in named if subject for theme in subject.themes)
    themes = {theme for section in sections for theme in section.themes}
    return sorted(themes) or [theme for theme, _ in of_subjects.most_common(1)]


def _make(
    book: Plan, kinds: list[str], themes: list[str] | None, avoided: Avoided, workers: Workers
) -> tuple[Entry, ...]:
    edition, seed = book.edition, derive_seed(book.seed, book.issue, "cover")
    excluded = {name for section in book.sections for name in section.exclude or ()}
    sections = [
        Section.model_validate({"kind": kind, **edition.cover_keys(kind, themes)}).model_copy(
            update={"exclude": tuple(excluded) or None}
        )
        for kind in kinds
        if edition.knows(kind)
    ]
    plan = Plan(sections, seed, edition, None, (), avoided, Path(), lambda _: "the cover: ")
    showpieces = edition.showpieces(seed, avoided.subjects)
    jobs = [
        job.with_pick(pick) if job.want and (pick := next(showpieces, None)) else job
        for job in plan.jobs(workers.reporter.note)
    ]
    chooser = Chooser(plan, Schedule(seed, lambda _: plan, in_series=False), Notes().note)
    entries = Maker(plan, chooser, workers).make(jobs, {})
    subjects = [entry.subject for entry in entries if entry.subject]
    if len(set(subjects)) < len(subjects):
        raise UnmetError("the cover would show a subject twice")
    return entries
