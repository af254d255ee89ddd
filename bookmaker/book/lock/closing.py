"""Closed books: what was printed or approved stays as it is, unless the user says to replace it."""

from collections.abc import Collection
from datetime import date
from pathlib import Path

from bookmaker.book.lock.back_issues import all_issues, grid_key, other_issues
from bookmaker.book.lock.differences import differences, words_digest
from bookmaker.book.lock.reading import LOCK_NAME, Lock, readable_lock
from bookmaker.book.lock.register import Printing, last_written, lost_printing, printings
from bookmaker.book.lock.series import Identity, Kinship, identity_of, kinship
from bookmaker.book.model import Book
from bookmaker.errors import ClosedError, RefusedError, command_line
from bookmaker.system.files import write_file

SEAL_NAME = "sealed.txt"
_SEAL_TEXT = "This book is sealed: its puzzles and words stay as they are, until `seal --undo`.\n"
_MOST_LISTED = 8


def today() -> date:
    return date.today()


def is_out(book: Book) -> bool:
    """Whether its date has come."""
    return book.date is not None and book.date <= today()


def is_sealed(folder: Path) -> bool:
    return (folder / SEAL_NAME).exists()


def set_seal(folder: Path, sealed: bool) -> None:
    if sealed:
        write_file(folder / SEAL_NAME, _SEAL_TEXT.encode())
    else:
        (folder / SEAL_NAME).unlink(missing_ok=True)


def why_closed(lock: Lock, to_come: Collection[int] = ()) -> str | None:
    """None if the book is open. `to_come` are the issues that the same command builds."""
    book = lock.book
    if is_sealed(lock.path.parent):
        return "it is sealed"
    if not is_out(book):
        return None
    if lock.path.exists() and last_written(lock) < today():
        return f"it came out on {book.date}, and was built before today"
    for how, numbers in (("is built", other_issues(lock)), ("is being built", to_come)):
        if later := [number for number in numbers if number > (book.issue or 0)]:
            return f"it came out on {book.date}, and issue {later[0]} {how}"
    return None


def next_issue(lock: Lock) -> Lock | None:
    following = other_issues(lock).get((lock.book.issue or 0) + 1)
    return readable_lock(following.path) if following else None


def refuse_to_change(old: Lock | None, new: Lock, to_come: Collection[int] = ()) -> None:
    """`new` has the path that it would get. `old` is the lock there, if it can be read."""
    folder = new.path.parent
    if old is None:
        if (new.path.exists() or is_sealed(folder)) and (why := why_closed(new)):
            raise _refusal(new, why, [f"its {LOCK_NAME} can't be read, so anything might change"])
        if lost := lost_printing(new):
            _refuse_to_remake(lost, new)
        _refuse_a_rerun(new)
    elif (changes := differences(old.book, new.book)) and (why := why_closed(old, to_come)):
        raise _refusal(old, why, changes, new.book)
    _refuse_other_puzzles_than_were_answered(old, new)


def _refusal(lock: Lock, why: str, changes: list[str], new: Book | None = None) -> ClosedError:
    folder, book = lock.path.parent, lock.book
    lines = [f"{folder} is closed, as {why}; nothing was written", *changes[:_MOST_LISTED]]
    if changes[_MOST_LISTED:]:
        lines.append(f"and there are {len(changes) - _MOST_LISTED} more changes")
    lines.append(f"to print it as it was: {command_line('reprint', folder)}")
    if is_sealed(folder):
        lines.append(f"to work on it again: {command_line('seal', '--undo', folder)}")
    if new and book.date and new.date != book.date:
        lines.append(
            "to go on into a new year: put `first_issue` back; or to count from 1 again, copy the "
            "spec to a new name with a new `seed`"
        )
    elif book.issue and book.settings.series:
        first = book.issue + 1 if book.volume else max([book.issue, *other_issues(lock)]) + 1
        lines.append(
            f"to change only later {book.settings.series.noun}s: build just those, or put the edit "
            f"in the spec under `changes`, as in `changes: [{{from: {first}, title: ...}}]`"
        )
    return ClosedError("\n".join(lines), {"to replace it, keeping the old lock": "--replace"})


def _refuse_to_remake(lost: Printing, new: Lock) -> None:
    """A closed issue stays closed when its folder is lost: the next would answer the wrong one."""
    book, day = new.book, lost.identity.series.date_of(lost.issue)
    is_closed = day and day <= today() and (lost.written < today() or why_closed(new))
    if not is_closed or (lost.code, lost.words) == (book.code, words_digest(book)):
        return
    what = "other words" if lost.code == book.code else "other puzzles"
    raise ClosedError(
        f"issue {lost.issue} came out on {day} as {lost.code}, and its lock is gone from "
        f"{new.path.parent.with_name(lost.folder)}; it would now have {what}, so nothing was "
        "written\n"
        "to have it as it was: restore that folder, or undo the edits to the spec\n"
        f"to print its puzzles, if the seeds still give them: bookmaker reprint SPEC --code "
        f"{lost.code}",
        {"to make it anew, if no reader had it": "--replace"},
    )


def _refuse_other_puzzles_than_were_answered(old: Lock | None, new: Lock) -> None:
    """The next issue is a record of this one too, even if this one's lock is lost."""
    puzzles = [entry.puzzle for entry in new.book.entries]
    if old and [entry.puzzle for entry in old.book.entries] == puzzles:
        return
    following = next_issue(new)
    if not following or following.book.previous_issue != new.book.issue:
        return
    is_settled = is_out(new.book) or why_closed(following)
    if is_settled and [entry.puzzle for entry in following.book.previous] != puzzles:
        advice = "undo the edit" if old else f"restore its {LOCK_NAME}"
        raise ClosedError(
            f"{following.path.parent} prints the answers to issue {new.book.issue}, and these "
            f"puzzles are others; nothing was written. To keep the two in step, {advice}",
            {"to write it all the same": "--replace"},
        )


def _refuse_a_rerun(new: Lock) -> None:
    """With new dates and the old seed, a series would print its old issues again."""
    book = new.book
    if not (book.issue and book.settings.series):
        return
    grids = {grid_key(entry.puzzle.kind, entry.solution) for entry in book.entries}

    def came_out_before(number: int, other: Identity) -> bool:
        day = other.series.date_of(number)
        is_earlier = bool(day and book.date and day <= today() and day < book.date)
        is_another = kinship(identity_of(book), other) == Kinship.NONE
        return (number, other.seed) == (book.issue, book.seed) and is_another and is_earlier

    beside = (
        other.path.parent.name
        for other in all_issues(new.path.parent.parent)
        if came_out_before(other.number, other.identity)
        and any(grid in grids for _, grid in other.grids)
    )
    archived = (
        other.folder
        for other in printings(new)
        if other.code == book.code and came_out_before(other.issue, other.identity)
    )
    if earlier := next(beside, None) or next(archived, None):
        raise RefusedError(
            f"{new.path.parent.with_name(earlier)} came out with these puzzles, as it had the same "
            "seed; nothing was written. For new puzzles, give this series a `seed` of its own",
            {"to print them again": "--replace"},
        )
