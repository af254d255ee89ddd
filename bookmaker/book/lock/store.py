"""A book's folder: the lock, the locks that it replaced, and the PDFs."""

import re
import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from bookmaker.book.entry import Entry
from bookmaker.book.lock.files import replace_all, writing_in
from bookmaker.book.lock.reading import LOCK_NAME, Lock, parse_lock
from bookmaker.book.model import Book, folder_name
from bookmaker.errors import BookmakerError, InputError, shorten
from bookmaker.inputs.textfile import decode
from bookmaker.kinds.puzzle import Puzzle
from bookmaker.spec.settings import NEXT_ISSUE

BOOK_PDF, ANSWERS_PDF, COVER_PDF, BOOKLET_PDF = PDF_NAMES = (
    "book.pdf",
    "answers.pdf",
    "cover.pdf",
    "booklet.pdf",
)


def refuse_another_book(old: Lock, source: str, title: str) -> None:
    """Two specs with one stem would share a folder."""
    if old.book.source != source and old.book.settings.title != title:
        raise InputError(
            f'{old.path.parent} holds another book, "{old.book.title}" from '
            f"{old.book.source or 'the handout command'}; rename the spec, use another --out, "
            "or replace that book by building with --fresh"
        )


def store(
    folder: Path,
    lock: Lock,
    pdfs: Mapping[str, bytes],
    note: Callable[[str], None],
    replaces: Lock | None = None,
    fresh: bool = False,
) -> tuple[list[Path], bool]:
    """Write the lock, then the PDFs. With `replaces`, that must still be the folder's lock.

    With no PDFs, those that are there stay. Gives the files, and whether an old lock was kept.
    """
    with writing_in(folder):
        path = folder / LOCK_NAME
        old = path.read_bytes() if path.exists() else None
        if replaces and decode(old or b"", str(path)) != replaces.text:
            raise BookmakerError(f"{path} changed while this command ran; run it again")
        files, notes = {}, []
        if old != lock.text.encode() and not (replaces and replaces.text == lock.text):
            before = None if old is None else _readable(old, path)
            if before and not fresh:
                refuse_another_book(before, lock.book.source, lock.book.settings.title)
            changes = _changes(before.book, lock.book) if before else ["the lock was unreadable"]
            if old is not None and changes:
                files[backup := _backup_name(folder)] = old
                notes.append(f"{', and '.join(changes)}; the old lock is kept as {folder / backup}")
                if before and (gone := _sheets_gone(before.book, lock.book)):
                    notes.append(_keep_key(folder, backup, gone, files))
            if before:
                notes += _consequences(folder, before.book, lock.book)
            files[LOCK_NAME] = lock.text.encode()
        spare = [
            name for name in PDF_NAMES if pdfs and name not in pdfs and (folder / name).exists()
        ]
        replace_all(folder, files | dict(pdfs), remove=spare)
        notes += [f"removed {folder / name}, which this book no longer has" for name in spare]
    for text in notes:
        note(text)
    return [folder / name for name in (LOCK_NAME, *pdfs)], len(files) > 1


def _readable(data: bytes, path: Path) -> Lock | None:
    with suppress(BookmakerError):
        return parse_lock(decode(data, LOCK_NAME), path)
    return None


def _changes(before: Book, book: Book) -> list[str]:
    """How a new book contradicts what was printed from the old one."""
    changes = []
    if before.edition != book.edition:
        changes.append(f"the book moves from edition {before.edition} to edition {book.edition}")
    old, new = _placed(before, before.entries), _placed(book, book.entries)
    if not {puzzle for *_, puzzle in old} <= {puzzle for *_, puzzle in new}:
        changes.append("puzzles were replaced or dropped")
    elif not old <= new:
        changes.append("puzzles were renumbered")
    if not _placed(before, before.previous) <= _placed(book, book.previous):
        changes.append("last issue's answers have changed")
    return changes


def _sheets_gone(before: Book, book: Book) -> list[str]:
    staying = {sheet.key for sheet in book.sheets}
    names = (before.sheet_name(sheet) for sheet in before.sheets if sheet.key not in staying)
    return list(filter(None, names))


def _keep_key(folder: Path, backup: str, gone: Sequence[str], files: dict[str, bytes]) -> str:
    """Their sheets may be out with the class still, and need marking."""
    names = ", ".join(map(shorten, gone[:5])) + (f" and {len(gone) - 5} more" if gone[5:] else "")
    text = f"the new key has no answers for {names}"
    if (folder / ANSWERS_PDF).is_file():
        kept = f"answers.{backup.split('.')[2]}.pdf"
        files[kept] = (folder / ANSWERS_PDF).read_bytes()
        text += f", so the old one is kept as {folder / kept}"
    return (
        f"{text}. To replace a lost sheet use `reprint --pupil`, and for another class use --out; "
        f"`bookmaker reprint {shlex.quote(str(folder / backup))}` brings the old sheets back"
    )


def _placed(book: Book, entries: Sequence[Entry]) -> set[tuple[int, str, Puzzle]]:
    sheets = [sheet.key for sheet in book.sheets] if entries is book.entries else []
    return {(e.number, sheets[e.sheet] if sheets else "A", e.puzzle) for e in entries}


def _consequences(folder: Path, before: Book, book: Book) -> Iterator[str]:
    if before.source != book.source and _changes(before, book):
        yield f"{folder} held a book from {before.source}, and this one takes its place"
    is_moved = _placed(before, before.entries) != _placed(book, book.entries)
    if is_moved and book.issue and NEXT_ISSUE in (before.settings.answers, book.settings.answers):
        following = folder_name(book.name, book.issue + 1)
        if following in (path.name for path in folder.resolve().parent.iterdir()):
            yield f"issue {book.issue + 1} prints the old answers until it is built again"


def _backup_name(folder: Path) -> str:
    names = (re.fullmatch(r"book\.lock\.(\d+)\.json", path.name) for path in folder.iterdir())
    return f"book.lock.{max((int(name[1]) for name in names if name), default=0) + 1}.json"
