"""Which puzzles of a built book stay when its spec is edited."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from bookmaker.book.entry import Entry
from bookmaker.book.model import Book, Sheet
from bookmaker.book.plan.planner import Plan, groups_of, sections_of
from bookmaker.book.recipes import Catalogued, Generated, Job, recipe_of
from bookmaker.editions.registry import EDITIONS

_MOST_COMPARED = 200  # like sections whose titles are compared in pairs


def plan_of(book: Book) -> Plan:
    """As far as the lock tells."""
    sections, seed = sections_of(book.settings), book.settings.seed or ""
    edition, groups = EDITIONS[book.edition], groups_of(book.settings)
    return Plan(sections, seed, edition, book.issue, book.sheets, book.avoided, groups=groups)


def unchanged(plan: Plan, jobs: Sequence[Job], earlier: Book) -> dict[int, Entry]:
    """By their jobs' numbers, the earlier puzzles whose place and parameters the plan still has."""
    old = plan_of(earlier)
    if (old.seed, old.edition, old.issue) != (plan.seed, plan.edition, plan.issue):
        return {}
    by_slot = {entry.slot: entry for entry in earlier.entries if not entry.collected_from}
    sheets = plan.sheets or [Sheet()]
    old_plans = {sheet.key: old.of_sheet(number) for number, sheet in enumerate(old.sheets)}
    old_groups = {sheet.key: sheet.group for sheet in old.sheets}
    matches: dict[tuple[str | None, str | None], dict[int, int]] = {}  # by old and new group
    kept = {}
    for job in jobs:
        sheet = sheets[job.sheet]
        before, after = old_plans.get(sheet.key, old), plan.of_sheet(job.sheet)
        groups = old_groups.get(sheet.key), sheet.group
        if groups not in matches:
            matches[groups] = _same_sections(before, after)
        if (was := matches[groups].get(job.section)) is not None:
            entry = by_slot.get(before.slot(was, job.position, sheet))
            if entry and _meets(entry, job):
                kept[job.number] = entry
    return _with_named(kept, jobs, sheets, earlier)


def _with_named(
    kept: dict[int, Entry], jobs: Sequence[Job], sheets: Sequence[Sheet], earlier: Book
) -> dict[int, Entry]:
    """A subject that was dealt and is now named moves to its new place, and never stays in both."""
    named = {job.number: want.subject for job in jobs if (want := job.want) and want.subject}
    staying = {kept[number].number for number in named if number in kept}
    keys = [sheet.key for sheet in earlier.sheets or [Sheet()]]
    free = {
        (keys[entry.sheet], entry.subject): entry
        for entry in earlier.entries
        if entry.number not in staying and not entry.collected_from
    }
    newly_named = [job for job in jobs if job.number in named and job.number not in kept]
    wanted = {(job.sheet, named[job.number]) for job in newly_named}
    result = {
        job.number: entry
        for job in jobs
        if (entry := kept.get(job.number))
        and (job.number in named or (job.sheet, entry.subject) not in wanted)
    }
    for job in newly_named:
        key = (sheets[job.sheet].key, named[job.number])
        if key in free and _meets(free[key], job):
            result[job.number] = free.pop(key)
    return result


def _meets(entry: Entry, job: Job) -> bool:
    match job.recipe, recipe_of(entry):
        case Generated(request), Generated(had):
            return request == had
        case Catalogued(want), Catalogued(had):
            return want.request == had.request and entry.subject not in want.unwanted
    return False


class _Outline(NamedTuple):
    """What tells one section from another."""

    identity: str
    title: str | None
    puzzles: int | None
    pictures: object


def _outlines(plan: Plan) -> list[_Outline]:
    return [
        _Outline(identity, section.title, section.count, section.pictures)
        for identity, section in zip(plan.identities, plan.sections)
    ]


def _same_sections(old: Plan, new: Plan) -> dict[int, int]:
    """For a new section, the old one that it was, through moves and edits of title or count."""
    before, after = _outlines(old), _outlines(new)
    blocks = SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks()
    was = {b + offset: a + offset for a, b, length in blocks for offset in range(length)}
    left = sorted(set(range(len(before))) - set(was.values()))[:_MOST_COMPARED]
    arrived = [number for number in range(len(after)) if number not in was][:_MOST_COMPARED]

    def likeness(pair: tuple[int, int]) -> tuple[bool, float, bool, int]:
        a, b = pair
        then, now = before[a], after[b]
        titles = SequenceMatcher(None, then.title or "", now.title or "").ratio()
        return then.pictures == now.pictures, titles, then.puzzles == now.puzzles, -abs(a - b)

    pairs = [(a, b) for a in left for b in arrived if before[a].identity == after[b].identity]
    for a, b in sorted(pairs, key=likeness, reverse=True):
        if b not in was and a in left:
            was[b] = a
            left.remove(a)
    return was
