"""Closed books: what was printed or approved stays as it is, unless the user says to replace it."""

from collections.abc import Collection
from datetime import date
from pathlib import Path

from bookmaker.book.lock import register
from bookmaker.book.lock.back_issues import other_issues
from bookmaker.book.lock.differences import differences
from bookmaker.book.lock.reading import LOCK_NAME, Lock
from bookmaker.book.lock.series import SLIP
from bookmaker.book.model import Book
from bookmaker.errors import ClosedError, command_line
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
    if lock.path.exists() and register.last_written(lock) < today():
        return f"it came out on {book.date}, and was built before today"
    for how, numbers in (("is built", other_issues(lock)), ("is being built", to_come)):
        if later := [number for number in numbers if number > (book.issue or 0)]:
            return f"it came out on {book.date}, and issue {later[0]} {how}"
    return None


def refuse_to_change(old: Lock | None, new: Lock, to_come: Collection[int] = ()) -> None:
    """`new` has the path that it would get. `old` is the lock there, if it can be read."""
    folder = new.path.parent
    if old is None:
        if (new.path.exists() or is_sealed(folder)) and (why := why_closed(new)):
            raise _refusal(new, why, [f"its {LOCK_NAME} can't be read, so anything might change"])
    elif (changes := differences(old.book, new.book)) and (why := why_closed(old, to_come)):
        raise _refusal(old, why, changes, new.book)


def _refusal(lock: Lock, why: str, changes: list[str], new: Book | None = None) -> ClosedError:
    folder, book = lock.path.parent, lock.book
    lines = [f"{folder} is closed, as {why}; nothing was written", *changes[:_MOST_LISTED]]
    if changes[_MOST_LISTED:]:
        lines.append(f"and there are {len(changes) - _MOST_LISTED} more changes")
    lines.append(f"to print it as it was: {command_line('reprint', folder)}")
    if is_sealed(folder):
        lines.append(f"to work on it again: {command_line('seal', '--undo', folder)}")
    slip = abs(new.date - book.date) if new and new.date and book.date else None
    if slip and slip <= SLIP:
        lines.append(f"to move it to its new date, if it wasn't printed on {book.date}: replace it")
    elif slip:
        lines.append(
            "to go on into a new year: put `first_issue` back; or to count from 1 again, copy the "
            "spec to a new name with a new `seed`"
        )
    elif book.issue and book.settings.series:
        out = book.settings.series.issue_on(today())
        first = max([book.issue, *(number for number in other_issues(lock) if number <= out)]) + 1
        lines.append(
            f"to change only later {book.settings.series.noun}s: build just those, or put the edit "
            f"in the spec under `changes`, as in `changes: [{{from: {first}, title: ...}}]`"
        )
    return ClosedError("\n".join(lines), {"to replace it, keeping the old lock": "--replace"})
