"""Building and sealing books."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bookmaker.api.next_issue import next_issue_in_step
from bookmaker.api.publishing import Built, publish
from bookmaker.book.build import Builder
from bookmaker.book.lock import closing
from bookmaker.book.lock.differences import prints_alike
from bookmaker.book.lock.reading import Lock, read_lock, readable_lock
from bookmaker.book.lock.store import Permission
from bookmaker.errors import (
    BookmakerError,
    ClosedError,
    InputError,
    RefusedError,
    UnmetError,
    as_typed,
    command_line,
)
from bookmaker.inputs.limits import LAST_ISSUE
from bookmaker.pages.fit import PageRoom
from bookmaker.spec.loading import Spec, read_spec
from bookmaker.system.workers import Notes, Workers


class BuildFlags(NamedTuple):
    out: Path
    fresh: bool = False
    booklet: bool = False
    replace: bool = False
    previous: str | Path | None = None


def load_spec(
    source: str | Path, *, seed: str | None = None, layout: str | Path | None = None
) -> Spec:
    """Read a YAML file or a bundled spec. InputError lists all that is wrong with it."""
    return read_spec(source, {"seed": seed, "layout": layout})


def build(
    spec: Spec | str | Path,
    *,
    issue: int | None = None,
    out: str | Path = "output",
    jobs: int = 1,
    fresh: bool = False,
    booklet: bool = False,
    replace: bool = False,
    previous: str | Path | None = None,
) -> Built:
    """Generate, prove and print a book. In a series, today's date picks the issue by default.

    Of a set of volumes it builds all by default, and returns the first that was open.
    """
    notes = Notes()
    spec = spec if isinstance(spec, Spec) else load_spec(spec)
    issues = () if issue is None else (issue,)
    flags = BuildFlags(Path(out), fresh, booklet, replace, previous)
    built, *_ = build_issues(spec, issues, flags, Workers(jobs, notes))
    return dataclasses.replace(built, notes=tuple(notes.notes))


def build_issues(
    spec: Spec, issues: Sequence[int], flags: BuildFlags, workers: Workers
) -> Iterator[Built]:
    """Of several issues, the closed ones are left as they are."""
    chosen = _chosen_issues(spec, issues, flags)
    for warning in spec.warnings:
        workers.reporter.note(warning)
    numbers, series = [number for number in chosen if number], spec.settings.series
    noun = series.noun if series else "book"
    builder = Builder(spec, flags.out, workers, PageRoom, flags.fresh, numbers)
    skipped: list[BookmakerError] = []
    with workers:
        for issue in chosen:
            previous = flags.previous if issue == chosen[0] else None
            old = readable_lock(builder.lock_path(issue))
            may_leave = len(chosen) > 1 and not flags.replace
            is_left = may_leave and bool(old and closing.why_closed(old, numbers))
            store = partial(_published, old, flags, numbers, workers)
            if old and is_left:
                store = partial(_unless_changed, old, numbers, store)
            try:
                yield builder.build(issue, store, previous=previous)
            except BookmakerError as error:
                is_refused = isinstance(error, ClosedError)
                is_lost = may_leave and is_refused and not old
                if not (is_left or is_lost) or (previous and not is_refused):
                    raise _for_one_issue(error, issue, chosen, previous) from None
                skipped.append(error)
                why = "" if is_refused and old else f" ({str(error).splitlines()[0]})"
                workers.reporter.note(
                    f"{noun} {issue} is closed, so it is left as it was printed{why}"
                )
    if len(skipped) == len(chosen):
        raise _for_one_issue(skipped[-1], chosen[-1], chosen, None)


def _for_one_issue(
    error: BookmakerError,
    issue: int | None,
    chosen: Sequence[int | None],
    previous: str | Path | None,
) -> BookmakerError:
    """In a range, --replace is for the closed issues too, and --previous for the first."""
    if len(chosen) == 1 or not isinstance(error, RefusedError):
        return error
    alone = f"--issue {issue}"
    if previous:
        alone += f" --previous {as_typed(previous)}"
    flags = {
        purpose: flag if issue == chosen[0] and flag != "--replace" else f"{alone} {flag}"
        for purpose, flag in error.flags.items()
    }
    return type(error)(error.reason, flags)


def _chosen_issues(spec: Spec, issues: Sequence[int], flags: BuildFlags) -> Sequence[int | None]:
    series = spec.settings.series
    if not series and (issues or flags.previous):
        raise InputError(
            f"{spec.document.name} has no `series`, so it has no issues; leave "
            f"{'--issue' if issues else '--previous'} out, or add "
            "`series: {first_issue: 2026-01-05, every: week}`"
        )
    if series and series.volumes:
        if flags.previous:
            raise InputError("each volume has its own answers; leave --previous out")
        return [series.require(issue) for issue in issues] or range(1, series.volumes + 1)
    if not all(1 <= issue <= LAST_ISSUE for issue in issues):
        raise InputError(f"the issue is out of range; the limit is 1 to {LAST_ISSUE:,}")
    if series and not issues and series.issue_on(closing.today()) > LAST_ISSUE:
        raise InputError(f"today's issue is past the limit of {LAST_ISSUE:,}; give --issue")
    return issues or [series.issue_on(closing.today()) if series else None]


def _published(
    old: Lock | None, flags: BuildFlags, issues: Sequence[int], workers: Workers, lock: Lock
) -> Built:
    is_next_to_come = (lock.book.issue or 0) + 1 in issues
    with nullcontext() if is_next_to_come else next_issue_in_step(old, lock, workers):
        permission = Permission(flags.fresh, flags.replace)
        built = publish(lock.book, lock, flags.booklet, workers, permission)
        if old and flags.fresh and old.book.code == lock.book.code:
            workers.reporter.note(
                "--fresh made the same puzzles again, as the seed is the same; for new ones, run "
                f"`{command_line('reroll', built.folder, '--all')}`"
            )
    return built


def _unless_changed(
    old: Lock, issues: Sequence[int], store: Callable[[Lock], Built], lock: Lock
) -> Built:
    closing.refuse_to_change(old, lock, issues)
    if not prints_alike(old.book, lock.book):
        raise UnmetError(
            "its pages would look different; to print it so, build that issue on its own"
        )
    return store(lock)


def seal(book: str | Path, *, undo: bool = False) -> str | None:
    """Close a book, or with `undo` take that back. Gives why it is closed now, if it is."""
    lock = read_lock(book)
    closing.set_seal(lock.path.parent, not undo)
    return closing.why_closed(lock)
