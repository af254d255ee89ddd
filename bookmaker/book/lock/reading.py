"""A lock as a book, with a message for each way in which it can be damaged."""

import base64
import hashlib
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from bookmaker.book.entry import Entry
from bookmaker.book.lock.migrations import migrated
from bookmaker.book.lock.model import FORMAT, LockFile, Record
from bookmaker.book.lock.records import entry_from_record
from bookmaker.book.model import Avoided, Book, Copy, Rejected, Sheet
from bookmaker.errors import BookmakerError, ClueError, InputError, UnmetError
from bookmaker.inputs.limits import LOCK_BYTES, PUZZLES_IN_BOOK
from bookmaker.inputs.textfile import parse_json, read_text
from bookmaker.spec.fields import explained
from bookmaker.spec.layout import Layout
from bookmaker.spec.settings import Settings

LOCK_NAME = "book.lock.json"

RESTORE = "restore it from a backup or from book.lock.N.json, or build again with --fresh"


class Lock(NamedTuple):
    path: Path
    book: Book
    text: str
    stamp: str  # a digest, which each PDF printed from this lock carries


def stamp_of_data(data: Any) -> str:
    """Where the spec lies must not change a PDF's bytes."""
    return digest({key: value for key, value in data.items() if key not in ("name", "source")})


def digest(data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:32]


def lock_path(book: str | Path) -> Path:
    """BOOK is a built book's folder, its lock, or one of its PDFs."""
    path = Path(book)
    if os.path.isdir(path):  # noqa: PTH112 (never raises)
        return path / LOCK_NAME
    return path.with_name(LOCK_NAME) if path.suffix.lower() == ".pdf" else path


class DamagedPuzzle(UnmetError):
    """A lock's puzzle whose clues are no puzzle any more: a failed proof, not bad usage."""


def read_lock(book: str | Path) -> Lock:
    path = lock_path(book)
    if Path(book).suffix.lower() == ".pdf" and not os.path.exists(path):  # noqa: PTH110
        raise InputError(
            f"{book}: there is no {LOCK_NAME} beside it, and a PDF alone can't be printed again; "
            "give the folder that the book was built in"
        )
    return parse_lock(read_text(path, LOCK_BYTES, "lock"), path)


def readable_lock(path: Path) -> Lock | None:
    with suppress(BookmakerError):
        return read_lock(path)
    return None


def parse_lock(text: str, path: Path) -> Lock:
    data = _lock_data(text, path)
    try:
        # The stamp is of the data as stored, so that PDFs of an older release still match.
        return Lock(path, _book(migrated(data)), text, stamp_of_data(data))
    except (InputError, DamagedPuzzle) as error:
        raise type(error)(f"{path}: the lock was edited or damaged: {error}; {RESTORE}") from None


def read_records(path: Path) -> tuple[LockFile, list[Record]]:
    """A lock and its puzzles' records, for when hundreds are read: no clues are checked."""
    data = _lock_data(read_text(path, LOCK_BYTES, "lock"), path)
    try:
        stored = LockFile.model_validate(migrated(data))
        return stored, list(map(Record.model_validate, stored.puzzles))
    except ValidationError:
        raise InputError(f"{path}: the lock was edited or damaged") from None


def _lock_data(text: str, path: Path) -> dict[str, Any]:
    """Its JSON, in any format that this bookmaker can read."""
    try:
        data = parse_json(text)
    except ValueError as error:
        if text.strip() and not text.lstrip().startswith("{"):
            raise InputError(f"{path}: this isn't a lock; give a built book's folder") from None
        if _ends_early(text, error):
            raise InputError(f"{path}: the lock is truncated; {RESTORE}") from None
        raise InputError(
            f"{path}: the lock was edited and isn't JSON now ({error}); {RESTORE}"
        ) from None
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        raise InputError(
            f"{path}: this isn't a lock, as it has no `format`; give a built book's folder"
        )
    if version > FORMAT:
        raise InputError(
            f"{path}: the lock has format {version}, which is newer than this bookmaker's "
            f"({FORMAT}); upgrade bookmaker"
        )
    return dict(data)


def _ends_early(text: str, error: ValueError) -> bool:
    """It lacks a lock's closing brace, or the parser ran off its end."""
    is_closed = re.search(r'[\n\]}"]\}\s*\Z', text[-100:])
    return not is_closed or getattr(error, "pos", 0) >= len(text.rstrip())


@contextmanager
def _reading(key: str) -> Iterator[None]:
    """For a part that has a model or an encoding of its own."""
    try:
        yield
    except ValidationError as error:
        raise InputError(f"`{key}`: {next(explained(error))[1]}") from None
    except (AttributeError, KeyError, TypeError, ValueError, OverflowError, RecursionError):
        raise InputError(f"`{key}` is malformed") from None


def _malformed(error: ValidationError) -> InputError:
    return InputError(f"`{error.errors()[0]['loc'][0]}` is missing or malformed")


def _book(data: dict[str, Any]) -> Book:
    try:
        stored = LockFile.model_validate(data)
    except ValidationError as error:
        raise _malformed(error) from None
    with _reading("spec"):
        settings = Settings.model_validate(stored.spec)
    with _reading("layout"):
        layout = Layout.model_validate(stored.layout)
    with _reading("assets"):
        assets = {name: base64.b64decode(text) for name, text in stored.assets.items()}
    agreements = {
        "seed": settings.seed is not None,
        "issue": stored.issue or not settings.series,
        "sheets": bool(stored.sheets) == bool(settings.handout),
        "handed_out": all(copy.sheet < len(stored.sheets) for copy in stored.handed_out),
        "previous_issue": bool(stored.previous_issue) or not stored.previous,
        "groups": _groups_agree(stored, settings),
        "assets": _assets_needed(settings, layout) <= set(stored.assets),
    }
    for key, agrees in agreements.items():
        if not agrees:
            raise InputError(f"`{key}` doesn't match the spec")
    entries = _entries(stored.puzzles, "")
    if stored.count != len(entries):
        raise InputError("puzzles were added or taken out, as `count` doesn't match them")
    _check_order(entries, len(settings.sections), len(stored.sheets))
    return Book(
        name=stored.name,
        source=stored.source,
        settings=settings,
        layout=layout,
        issue=stored.issue,
        entries=entries,
        sheets=tuple(Sheet(sheet.version, sheet.pupil, sheet.group) for sheet in stored.sheets),
        handed_out=tuple(Copy(copy.sheet, copy.pupil) for copy in stored.handed_out),
        renamed=stored.renamed,
        previous=_entries(stored.previous, " of `previous`"),
        previous_issue=stored.previous_issue,
        cover_entries=_entries(stored.cover, " of `cover`"),
        avoided=Avoided(frozenset(stored.avoided.fingerprints), frozenset(stored.avoided.subjects)),
        assets=assets,
        rejected=Rejected(tuple(stored.rejected.fingerprints), tuple(stored.rejected.subjects)),
        command=tuple(stored.command),
    )


def _assets_needed(settings: Settings, layout: Layout) -> set[str]:
    names = [*dict(layout.fonts).values(), settings.design.logo]
    names += [page.asset(image) for page in settings.text_pages for image in page.images]
    if settings.cover:
        names.append(settings.cover.image)
    return {name for name in names if name is not None}


def _groups_agree(stored: LockFile, settings: Settings) -> bool:
    handout = settings.handout
    if handout and any(handout.group_faults(settings.sections)):
        return False
    listed = (handout.groups or {}) if handout else {}
    return all(sheet.group is None or sheet.group in listed for sheet in stored.sheets)


def _entries(records: list[Any], where: str) -> tuple[Entry, ...]:
    if len(records) > PUZZLES_IN_BOOK:
        raise InputError(f"it has {len(records):,} puzzles; the limit is {PUZZLES_IN_BOOK:,}")
    entries = []
    for number, record in enumerate(records, 1):
        try:
            entries.append(entry_from_record(record))
        except ValidationError as error:
            raise InputError(f"puzzle {number}{where}: {_malformed(error)}") from None
        except InputError as error:
            fault = DamagedPuzzle if isinstance(error, ClueError) else InputError
            raise fault(f"puzzle {number}{where}: {error}") from None
    return tuple(entries)


def _check_order(entries: tuple[Entry, ...], sections: int, sheets: int) -> None:
    places = [(entry.place.sheet, entry.place.section) for entry in entries]
    if {sheet for sheet, _ in places} != set(range(sheets or 1)) or places != sorted(places):
        raise InputError("puzzles are missing or out of order")
    for number, entry in enumerate(entries, 1):
        if entry.number != number or entry.place.section >= sections:
            raise InputError(f"puzzle {number} is missing or out of order")
