"""A book's folder: the lock, the locks that it replaced, and the PDFs."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from bookmaker.book.files import replace_all, writing_in
from bookmaker.book.lock import LOCK_NAME, Lock, parse_lock
from bookmaker.book.model import folder_name
from bookmaker.errors import BookmakerError, InputError
from bookmaker.inputs.textfile import decode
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
) -> list[Path]:
    """Write the lock, then the PDFs. With `replaces`, that must still be the folder's lock."""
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
            if old is not None and not (before and _puzzles(before) <= _puzzles(lock)):
                files[backup := _backup_name(folder)] = old
                notes = list(_what_goes_stale(folder, before, lock, backup))
            files[LOCK_NAME] = lock.text.encode()
        replace_all(folder, files | dict(pdfs))
        for name in PDF_NAMES:
            if name not in pdfs and (folder / name).exists():
                (folder / name).unlink()
                notes.append(f"removed {folder / name}, which this book no longer has")
    for text in notes:
        note(text)
    return [folder / name for name in (LOCK_NAME, *pdfs)]


def _readable(data: bytes, path: Path) -> Lock | None:
    with suppress(BookmakerError):
        return parse_lock(decode(data, LOCK_NAME), path)
    return None


def _puzzles(lock: Lock) -> set[object]:
    return {(entry.seed, entry.puzzle) for entry in lock.book.entries}


def _what_goes_stale(folder: Path, before: Lock | None, lock: Lock, backup: str) -> Iterator[str]:
    book = lock.book
    if before and before.book.source != book.source:
        yield f"{folder} held a book from {before.book.source}, and this one takes its place"
    yield f"puzzles were replaced or dropped; the old lock is kept as {folder / backup}"
    if (folder / "export").is_dir():
        yield f"{folder / 'export'} still has the old puzzles; export again"
    if book.issue and book.settings.answers == NEXT_ISSUE:
        following = folder_name(book.name, book.issue + 1)
        if following in (path.name for path in folder.resolve().parent.iterdir()):
            yield f"issue {book.issue + 1} prints the old answers until it is built again"


def _backup_name(folder: Path) -> str:
    names = (re.fullmatch(r"book\.lock\.(\d+)\.json", path.name) for path in folder.iterdir())
    return f"book.lock.{max((int(name[1]) for name in names if name), default=0) + 1}.json"
