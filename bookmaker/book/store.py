"""A book's folder: the lock, the locks that it replaced, and the PDFs."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from bookmaker.book.files import replace_all, writing_in
from bookmaker.book.lock import LOCK_NAME, Lock, parse_lock
from bookmaker.errors import BookmakerError
from bookmaker.textfile import decode

BOOK_PDF, ANSWERS_PDF, COVER_PDF, BOOKLET_PDF = PDF_NAMES = (
    "book.pdf",
    "answers.pdf",
    "cover.pdf",
    "booklet.pdf",
)


def store(
    folder: Path,
    lock: Lock,
    pdfs: Mapping[str, bytes],
    note: Callable[[str], None],
    replaces: Lock | None = None,
) -> list[Path]:
    """Write the lock, then the PDFs. With `replaces`, that must still be the folder's lock."""
    with writing_in(folder):
        path = folder / LOCK_NAME
        old = path.read_bytes() if path.exists() else None
        if replaces and decode(old or b"", str(path)) != replaces.text:
            raise BookmakerError(f"{path} changed while this command ran; run it again")
        files = {}
        if old != lock.text.encode() and not (replaces and replaces.text == lock.text):
            if old is not None and _loses_puzzles(old, lock):
                files[backup := _backup_name(folder)] = old
                note(f"puzzles were replaced or dropped; the old lock is kept as {folder / backup}")
            files[LOCK_NAME] = lock.text.encode()
        replace_all(folder, files | dict(pdfs))
        for name in PDF_NAMES:
            if name not in pdfs and (folder / name).exists():
                (folder / name).unlink()
                note(f"removed {folder / name}, which this book no longer has")
    return [folder / name for name in (LOCK_NAME, *pdfs)]


def _loses_puzzles(old: bytes, lock: Lock) -> bool:
    try:
        before = parse_lock(decode(old, LOCK_NAME), lock.path).book.entries
    except BookmakerError:
        return True  # what can't be read is kept
    kept = {(entry.seed, entry.puzzle) for entry in lock.book.entries}
    return any((entry.seed, entry.puzzle) not in kept for entry in before)


def _backup_name(folder: Path) -> str:
    names = (re.fullmatch(r"book\.lock\.(\d+)\.json", path.name) for path in folder.iterdir())
    return f"book.lock.{max((int(name[1]) for name in names if name), default=0) + 1}.json"
