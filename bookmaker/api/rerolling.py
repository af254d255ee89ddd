"""Replacing a built book's puzzles: by the seeds, or by eye from a sheet of candidates."""

import dataclasses
import json
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from bookmaker.api import written
from bookmaker.api.browsing import listings
from bookmaker.api.loose_pages import as_png, plain_style
from bookmaker.api.next_issue import next_issue_in_step
from bookmaker.api.publishing import Built, as_printed, publish
from bookmaker.book.entry import Entry, Seeded
from bookmaker.book.lock.back_issues import other_issues
from bookmaker.book.lock.reading import LOCK_NAME, Lock, digest, read_lock
from bookmaker.book.lock.records import entry_from_record
from bookmaker.book.lock.store import Permission, beside
from bookmaker.book.lock.writing import lock_of
from bookmaker.book.make.verifying import prove
from bookmaker.book.model import Book
from bookmaker.book.reroll import candidates, reroll, with_replacements
from bookmaker.errors import BookmakerError, InputError, UnmetError, command_line, counted
from bookmaker.kinds.puzzle import Made
from bookmaker.kinds.registry import KINDS
from bookmaker.pages.fit import PageRoom
from bookmaker.pages.loose import Contact, contact_sheets
from bookmaker.spec.subjects import subject_named
from bookmaker.system.files import write_file
from bookmaker.system.workers import Workers

CANDIDATES = "candidates.png"
_RECORDS = "bookmaker candidates"  # the image carries its puzzles, so a pick is what was seen


def reroll_book(
    book: str | Path,
    numbers: Sequence[int] | None,
    workers: Workers,
    subject: str | None = None,
    replace: bool = False,
) -> Built:
    """With no numbers, every puzzle that can be."""
    old = read_lock(book)
    if numbers is None:
        numbers = _all_seeded(old, workers)
    if subject is not None:
        subject = _subject_for(old, numbers, subject)
    with workers:
        return _stored(old, reroll(old, numbers, subject, workers, PageRoom), replace, workers)


def _stored(old: Lock, new: Book, replace: bool, workers: Workers) -> Built:
    prove((*new.entries, *new.previous), old.path, workers)
    path = old.path.with_name(LOCK_NAME)
    lock = lock_of(new, path)
    printed = dataclasses.replace(as_printed(old, workers.reporter), entries=new.entries)
    permission = Permission(replace=replace, based_on=old if old.path == path else None)
    with next_issue_in_step(old, lock, workers):
        return publish(printed, lock, False, workers, permission)


def write_candidates(
    book: str | Path, number: int, count: int, subject: str | None, replace: bool, workers: Workers
) -> tuple[Path, int]:
    """The sheet's path, and how many it shows. The book stays as it is."""
    from PIL import Image, PngImagePlugin

    lock = read_lock(book)
    if subject is not None:
        subject = _subject_for(lock, [number], subject)
    with workers:
        found = candidates(lock, number, subject, count, workers, PageRoom)
    contacts = [_contact(lock.book, entry, index) for index, entry in enumerate(found, 1)]
    sheet = as_png(contact_sheets(plain_style(), contacts, columns=4))
    records = {"state": _state(lock), "puzzles": [entry.to_record() for entry in found]}
    chunks = PngImagePlugin.PngInfo()
    chunks.add_text(_RECORDS, json.dumps(records), zip=True)
    Image.open(BytesIO(sheet)).save(image := BytesIO(), "PNG", pnginfo=chunks)
    path = beside(lock, CANDIDATES)
    if not (replace or _records_in(path)):
        written.refuse_to_overwrite(lock, {path: image.getvalue()})
    return write_file(path, image.getvalue()), len(found)


def _state(lock: Lock) -> str:
    """All that decides which puzzles may come: the book, and the rest of its series."""
    others = [(n, sorted(own.pictures.items())) for n, own in other_issues(lock).items()]
    return digest([lock.stamp, others])


def _contact(book: Book, entry: Entry, index: int) -> Contact:
    title = f"{index}. {book.picture_title(entry) or book.words(entry.puzzle.kind)}"
    made = Made(entry.puzzle, entry.solution, entry.difficulty)
    return Contact(title, book.words(entry.difficulty), made, glyphs=entry.glyphs)


def _records_in(path: Path) -> dict[str, Any]:
    from PIL import Image

    try:
        with Image.open(path) as image:
            return dict(json.loads(image.info[_RECORDS]))
    except (OSError, KeyError, TypeError, ValueError):
        return {}


def pick_candidate(
    book: str | Path, number: int, pick: int, replace: bool, workers: Workers
) -> Built:
    old = read_lock(book)
    path = beside(old, CANDIDATES)
    records = _records_in(path)
    try:
        shown = list(map(entry_from_record, records.get("puzzles", ())))
    except (BookmakerError, ValidationError, TypeError):
        shown = []
    place = old.book.entries[number - 1].place if 1 <= number <= len(old.book.entries) else None
    if records.get("state") != _state(old) or {entry.place for entry in shown} != {place}:
        again = command_line("reroll", book, number, "--candidates", 12)
        raise UnmetError(
            f"{path} has no candidates for puzzle {number} of the book as it is now; run `{again}`"
        )
    if pick > len(shown):
        raise InputError(f"--pick: there is no candidate {pick}; {path} has 1 to {len(shown)}")
    with workers:
        return _stored(old, with_replacements(old.book, [shown[pick - 1]]), replace, workers)


def _all_seeded(lock: Lock, workers: Workers) -> list[int]:
    entries = lock.book.entries
    numbers = [entry.number for entry in entries if isinstance(entry.origin, Seeded)]
    if not numbers:
        raise UnmetError("none of this book's puzzles was generated, so there are no others")
    if others := len(entries) - len(numbers):
        workers.reporter.note(
            f"left as they are: {counted(others, 'puzzle')} from your files, images, words or books"
        )
    return numbers


def _subject_for(lock: Lock, numbers: Sequence[int], typed: str) -> str:
    if len(numbers) > 1:
        raise InputError("--subject: a subject comes once in a book; name one puzzle")
    kinds = {entry.puzzle.kind for entry in lock.book.entries}
    known = {own.title for kind in kinds if KINDS[kind].gallery for own in listings(kind, None)}
    try:
        return subject_named(typed, lock.book.settings.language, known or None)
    except ValueError as error:
        raise InputError(f"--subject: {error}") from None
