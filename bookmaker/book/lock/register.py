"""The register: a line for each time that an issue was written in an output folder.

A lock has no timestamp, its file's date doesn't survive a copy, and its folder may be lost. The
register outlasts those. It tells whether a book is the one that was printed, but holds no puzzle.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import lru_cache
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from bookmaker.book.lock.differences import words_digest
from bookmaker.book.lock.model import Text
from bookmaker.book.lock.reading import LOCK_NAME, Lock
from bookmaker.book.lock.series import Identity, Kinship, identity_of, kinship
from bookmaker.errors import BookmakerError
from bookmaker.inputs.limits import LOCK_BYTES
from bookmaker.inputs.textfile import read_bytes

REGISTER_NAME = ".bookmaker-issues.jsonl"  # hidden, so that `output/*` is still only books


class Printing(BaseModel):
    model_config = ConfigDict(defer_build=True)  # only a dated series has a register

    folder: Text
    issue: int
    code: Text
    written: date
    words: str  # a digest
    identity: Identity


def enter(lock: Lock, written: date) -> None:
    """Does nothing if it can't: an issue's own folder may be the only one that can be written."""
    book, folder = lock.book, lock.path.parent.resolve()
    if not (book.issue and book.date):
        return
    printing = Printing(
        folder=folder.name,
        issue=book.issue,
        code=book.code,
        written=written,
        words=words_digest(book),
        identity=identity_of(book),
    )
    with suppress(OSError), folder.with_name(REGISTER_NAME).open("a+b") as register:
        register.seek(max(0, register.tell() - 1))
        if register.read() not in (b"", b"\n"):  # a crash or an editor left its last line open
            register.write(b"\n")
        register.write(printing.model_dump_json(exclude_none=True).encode() + b"\n")


def printings(lock: Lock) -> Iterator[Printing]:
    """Of every series' issue with this number, the latest first."""
    if not lock.book.date:
        return
    with suppress(BookmakerError):
        path = lock.path.parent.resolve().with_name(REGISTER_NAME)
        for line in reversed(read_bytes(path, LOCK_BYTES, "register").splitlines()):
            if (printing := _parsed(line)) and printing.issue == lock.book.issue:
                yield printing


@lru_cache(maxsize=20_000)  # a range of issues reads them all for each of its own
def _parsed(line: bytes) -> Printing | None:
    """None for a line that a crash or a merge has spoilt."""
    with suppress(ValidationError):
        return Printing.model_validate_json(line)
    return None


def _in_its_folder(lock: Lock) -> list[Printing]:
    folder = lock.path.parent.resolve().name
    return [own for own in printings(lock) if own.folder == folder]


def last_written(lock: Lock) -> date:
    """By the register, or by the file's date if that is earlier. The lock must be in its folder."""
    on_file = date.fromtimestamp(lock.path.stat().st_mtime)
    return min([on_file, *(own.written for own in _in_its_folder(lock)[:1])])


def superseding(lock: Lock) -> Printing | None:
    """What was last written in its place, if this lock came back from an older backup."""
    own = _in_its_folder(lock)
    codes = [printing.code for printing in own]
    return own[0] if lock.book.code in codes and lock.book.code != codes[0] else None


def printings_by_folder(new: Lock) -> Iterator[tuple[Printing, Path]]:
    """This issue as it was last written in each folder, with the path that its lock had."""
    out, seen = new.path.parent.resolve().parent, set()
    for printing in printings(new):
        is_kin = kinship(identity_of(new.book), printing.identity) != Kinship.NONE
        if is_kin and printing.folder not in seen:
            seen.add(printing.folder)
            yield printing, out / printing.folder / LOCK_NAME


def lost_printing(new: Lock) -> Printing | None:
    """This issue as it was last written, if that lock is gone."""
    return next((own for own, path in printings_by_folder(new) if not path.exists()), None)
