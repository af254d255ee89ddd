"""Printing the same puzzles again: a lock's, or those that have a code."""

import dataclasses
import os
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from bookmaker.api.next_issue import next_issue_in_step
from bookmaker.api.publishing import Built, publish, reprint_folder, with_layout
from bookmaker.book.build import Builder
from bookmaker.book.code import parse_code
from bookmaker.book.lock.reading import LOCK_NAME, Lock, read_lock, readable_lock
from bookmaker.book.lock.store import Permission, lock_with_code
from bookmaker.book.make.verifying import prove_lock
from bookmaker.errors import InputError
from bookmaker.pages.fit import PageRoom
from bookmaker.rosters import Pupil
from bookmaker.spec.document import YamlFile
from bookmaker.spec.loading import Spec, read_spec
from bookmaker.system.workers import Notes, Workers

_OUTPUT, _REPRINTS = Path("output"), Path("reprints")


class ReprintFlags(NamedTuple):
    from_seeds: bool = False
    layout: str | Path | None = None
    out: str | Path | None = None
    booklet: bool = False
    replace: bool = False


def reprint(
    book: str | Path,
    *,
    from_seeds: bool = False,
    layout: str | Path | None = None,
    out: str | Path | None = None,
    booklet: bool = False,
    jobs: int = 1,
    code: str | None = None,
    replace: bool = False,
) -> Built:
    """Prove a lock's puzzles again and print them. With a `code`, `book` may be a spec."""
    notes = Notes()
    with Workers(jobs, notes) as workers:
        lock, flags = located(
            book, code, ReprintFlags(from_seeds, layout, out, booklet, replace), workers
        )
        return dataclasses.replace(reprint_lock(lock, flags, workers), notes=tuple(notes.notes))


def reprint_lock(lock: Lock, flags: ReprintFlags, workers: Workers) -> Built:
    printed = with_layout(lock.book, flags.layout, workers.reporter)
    prove_lock(lock, workers, flags.from_seeds)
    path = reprint_folder(lock, flags.out) / LOCK_NAME
    permission = Permission(
        replace=flags.replace,
        copies=flags.out == _REPRINTS,
        based_on=lock if path == lock.path and path.exists() else None,
    )
    # An earlier lock, or a copy from elsewhere, may take the place of the folder's own.
    old = None if permission.copies or path == lock.path else readable_lock(path)
    new = lock._replace(path=path)
    with next_issue_in_step(old, new, workers) if old else nullcontext():
        return publish(printed, new, flags.booklet, workers, permission)


def located(
    book: str | Path, code: str | None, flags: ReprintFlags, workers: Workers
) -> tuple[Lock, ReprintFlags]:
    """The lock to print. Unless it is the book's own, it goes elsewhere, and the book stays."""
    if code is None:
        return read_lock(book), flags
    try:
        code, _ = parse_code(code)
    except ValueError as error:
        raise InputError(f"--code: {error}") from None
    elsewhere = flags._replace(out=flags.out or _REPRINTS)
    if not (os.path.isdir(book) or Path(book).suffix.lower() in (".json", ".pdf")):  # noqa: PTH112
        spec = read_spec(book, {})
        beside_it = spec.document.folder / _OUTPUT
        out = _OUTPUT if _OUTPUT.is_dir() or not beside_it.is_dir() else beside_it
        return Builder(spec, out, workers, PageRoom).by_code(code), elsewhere
    given = read_lock(book)
    if given.book.code == code:
        return given, flags if given.path.name == LOCK_NAME else elsewhere
    folder = given.path.parent
    if lock := lock_with_code(folder, code):
        return lock, elsewhere
    builder = Builder(_spec_in(given), folder.resolve().parent, workers, PageRoom)
    return builder.by_code(code), elsewhere


def _spec_in(lock: Lock) -> Spec:
    """As far as the lock tells."""
    book = lock.book
    pupils = tuple(
        Pupil(pupil, 0, book.sheets[sheet].group or "") for sheet, pupil in book.copies if pupil
    )
    document = YamlFile(book.name, Path())
    return Spec(book.name, book.settings, book.layout, document, book.assets, pupils)
