"""Last issue's answers, which come only from what was printed."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from bookmaker.book.code import parse_code
from bookmaker.book.entry import Entry
from bookmaker.book.lock.back_issues import BackIssue
from bookmaker.book.lock.continuity import refuse_an_old_backup
from bookmaker.book.lock.reading import Lock, read_lock
from bookmaker.errors import InputError, RefusedError, shorten
from bookmaker.spec.loading import Spec
from bookmaker.spec.settings import NEXT_ISSUE

NONE = "none"  # as `previous`


class Answers(NamedTuple):
    entries: tuple[Entry, ...] = ()
    issue: int | None = None
    path: Path = Path()  # of the lock that they are from


def answers_as_printed(
    issue: int, is_promised: bool, printed: Mapping[int, BackIssue], own: Lock | None
) -> Answers:
    """`is_promised` is by the spec. `own` is this issue's lock, if it was built before."""
    last = printed.get(issue - 1)
    has_other_answers = own and own.book.previous_issue not in (None, issue - 1)
    if last and not has_other_answers:
        if is_promised or last.answers == NEXT_ISSUE:
            refuse_an_old_backup(lock := read_lock(last.path))
            return Answers(lock.book.entries, issue - 1, last.path)
        return Answers()
    if own and (own.book.previous or own.book.settings.answers == NEXT_ISSUE):
        return Answers(own.book.previous, own.book.previous_issue, own.path)
    if not is_promised:
        return Answers()
    raise RefusedError(
        f"issue {issue} prints the answers to issue {issue - 1}, but no lock of this series in the "
        f"output folder says what that had; nothing was written. Build issue {issue - 1} "
        "first only if it was never printed: the seeds may give other puzzles than readers had",
        {
            "to take them from its folder or lock": "--previous BOOK",
            "to make them from the seeds, by the code at the foot of its pages": "--previous CODE",
            "to print no answers": f"--previous {NONE}",
        },
    )


def answers_asked_for(
    previous: str | Path, issue: int, spec: Spec, by_code: Callable[[str], Lock]
) -> Answers:
    """`previous` is a book, a code or `none`. Last year's series may have a higher number."""
    if str(previous).strip().lower() == NONE:
        return Answers()
    if os.path.exists(previous):  # noqa: PTH110 (never raises)
        lock = read_lock(previous)
    else:
        try:
            code, _ = parse_code(str(previous))
        except ValueError:
            raise InputError(
                f"--previous: {shorten(previous)} is no book and no code; give last issue's "
                f"folder, its code as in 42-K7Q2M9, or `{NONE}`"
            ) from None
        lock = by_code(code)
    number = lock.book.issue or issue - 1
    is_own = lock.book.source == spec.source and lock.book.settings.series == spec.settings.series
    if lock.book.sheets or number in (0, issue) or (is_own and number > issue):
        raise InputError(f"--previous: {shorten(previous)} isn't an earlier issue; give another")
    return Answers(lock.book.entries, number, lock.path)
