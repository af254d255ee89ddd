"""A book's folder: the lock, the locks that it replaced, and the PDFs."""

import re
from collections.abc import Callable, Mapping
from datetime import date
from pathlib import Path
from typing import NamedTuple

from bookmaker.book.lock import closing, register
from bookmaker.book.lock.continuity import refuse_a_contradiction
from bookmaker.book.lock.differences import changed_sheets, differences, prints_alike, puzzles_of
from bookmaker.book.lock.reading import LOCK_NAME, Lock, readable_lock
from bookmaker.errors import BookmakerError, InputError, shorten, some_of
from bookmaker.spec.settings import Settings
from bookmaker.system.files import replace_all, writing_in
from bookmaker.system.interrupts import interrupts_held

BOOK_PDF, ANSWERS_PDF, COVER_PDF, BOOKLET_PDF = PDF_NAMES = (
    "book.pdf",
    "answers.pdf",
    "cover.pdf",
    "booklet.pdf",
)
_EARLIER_LOCK = re.compile(r"book\.lock\.(\d+)\.json")
_SHEETS_NAMED = 5


class Permission(NamedTuple):
    """What a command may do to the book that is in the folder."""

    fresh: bool = False  # take the place of another book, if that is open
    replace: bool = False  # change a closed book, or a file that isn't as we wrote it
    copies: bool = False  # the folder is for reprints, so what it holds is never closed
    based_on: Lock | None = None  # only if this is still the folder's lock


def refuse_another_book(old: Lock, source: str, new: Settings) -> None:
    """Two specs with one stem would share a folder. A series may take a new name and title."""
    was = old.book.settings
    is_same_calendar = was.series and new.series and was.series.calendar == new.series.calendar
    is_renamed = is_same_calendar and was.seed == new.seed
    if old.book.source != source and was.title != new.title and not is_renamed:
        raise InputError(
            f'{old.path.parent} holds another book, "{old.book.title}" from '
            f"{old.book.source or 'the handout command'}; rename the spec, use another --out, "
            "or replace that book by building with --fresh"
        )


def earlier_locks(folder: Path) -> dict[int, Path]:
    """By their numbers, the latest first."""
    found = (_EARLIER_LOCK.fullmatch(path.name) for path in folder.glob("book.lock.*.json"))
    return dict(sorted(((int(name[1]), folder / name[0]) for name in found if name), reverse=True))


def lock_with_code(folder: Path, code: str) -> Lock | None:
    """The book's lock, or one that it replaced."""
    locks = map(readable_lock, [folder / LOCK_NAME, *earlier_locks(folder).values()])
    return next((lock for lock in locks if lock and lock.book.code == code), None)


def beside(lock: Lock, name: str) -> Path:
    """The path of a book's file. An earlier lock has files of its own, as in answers.1.pdf."""
    path = lock.path.with_name(name)
    if lock.path.name == LOCK_NAME:
        return path
    earlier = _EARLIER_LOCK.fullmatch(lock.path.name)
    return path.with_name(f"{path.stem}.{earlier[1] if earlier else lock.path.stem}{path.suffix}")


def store(
    lock: Lock, pdfs: Mapping[str, bytes], permission: Permission, note: Callable[[str], None]
) -> list[Path]:
    """Write the lock at its path and the PDFs beside it, and remove any other PDF of the book's.

    Every command that changes a book comes through here, so this is where a closed one is guarded.
    """
    path, folder = lock.path, lock.path.parent
    with writing_in(folder):
        old = readable_lock(path)
        if permission.based_on and (old and old.text) != permission.based_on.text:
            raise BookmakerError(f"{path} changed while this command ran; run it again")
        files: dict[str, bytes] = {}
        notes: list[str] = []
        if not old or old.text != lock.text:
            if old and not (permission.fresh or permission.replace):
                refuse_another_book(old, lock.book.source, lock.book.settings)
            if not (permission.replace or permission.copies):
                closing.refuse_to_change(old, lock)
                refuse_a_contradiction(old, lock)
            files, notes = _backups(old, lock, permission)
            files[LOCK_NAME] = lock.text.encode()
        spare = [name for name in PDF_NAMES if name not in pdfs and (folder / name).exists()]
        is_new = LOCK_NAME in files or _is_put_back(lock, permission)
        written = _day_written(old, lock) if is_new and not permission.copies else None
        with interrupts_held():
            replace_all(folder, files | dict(pdfs), remove=spare)
            if written:
                register.enter(lock, written)
        notes += [f"removed {folder / name}, which this book no longer has" for name in spare]
    for text in notes:
        note(text)
    return [folder / name for name in (LOCK_NAME, *pdfs)]


def _day_written(old: Lock | None, new: Lock) -> date:
    """For the register. A closed issue isn't opened by a new look, or by being restored."""
    if old and closing.why_closed(old) and not differences(old.book, new.book):
        return register.last_written(old)
    lost = None if old else register.lost_printing(new)
    return lost.written if lost and lost.code == new.book.code else closing.today()


def _is_put_back(lock: Lock, permission: Permission) -> bool:
    """Whether an older lock that was restored by hand is now the one to print."""
    return bool(register.superseding(lock)) and (permission.replace or not closing.why_closed(lock))


def _backups(
    old: Lock | None, new: Lock, permission: Permission
) -> tuple[dict[str, bytes], list[str]]:
    """The files to keep when a lock takes the place of the old one, and the notes about them."""
    folder = new.path.parent
    number = max(earlier_locks(folder), default=0) + 1
    while (folder / f"answers.{number}.pdf").exists():
        number += 1
    files, notes = {}, []
    reason = _why_kept(old, new, permission) if old else "the lock was unreadable"
    if reason and new.path.exists():
        backup = folder / f"book.lock.{number}.json"
        files[backup.name] = new.path.read_bytes()
        notes.append(f"{reason}; the old lock is kept as {backup}")
    # Sheets may be out with the class still, and need marking.
    sheets = changed_sheets(old.book, new.book) if old else []
    is_keyless = not old and (permission.replace or new.path.exists())
    if (sheets or is_keyless) and (folder / ANSWERS_PDF).is_file():
        key = folder / f"answers.{number}.pdf"
        files[key.name] = (folder / ANSWERS_PDF).read_bytes()
        names = some_of([shorten(name) for name in sheets], _SHEETS_NAMED) or "the old puzzles"
        notes.append(f"the new key has no answers for {names}, so the old one is kept as {key}")
    return files, notes


def _why_kept(old: Lock, new: Lock, permission: Permission) -> str | None:
    before, book = old.book, new.book
    if not set(puzzles_of(before.entries)) <= set(puzzles_of(book.entries)):
        return "puzzles were replaced or dropped"
    if len(book.entries) > len(before.entries):  # `reprint --code` must still find the old ones
        return "puzzles were added"
    if puzzles_of(before.entries) != puzzles_of(book.entries):
        return "puzzles were renumbered"
    if changed_sheets(before, book):
        return "pupils have other sheets"
    if puzzles_of(before.previous) != puzzles_of(book.previous):
        return "last issue's answers have changed"
    is_on_record = permission.replace or closing.is_out(before) or closing.why_closed(old)
    return "the book has changed" if is_on_record and not prints_alike(before, book) else None
