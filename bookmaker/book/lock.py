"""The lock: a book as JSON, with no timestamp and no absolute path."""

import base64
import hashlib
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from bookmaker.book.entry import Entry, entry_from_record
from bookmaker.book.model import Avoided, Book, Sheet
from bookmaker.errors import ClueError, InputError, UnmetError
from bookmaker.inputs.limits import LAST_ISSUE, LOCK_BYTES, PUZZLES_IN_BOOK
from bookmaker.inputs.textfile import one_line, parse_json, read_text
from bookmaker.spec.fields import explained
from bookmaker.spec.layout import Layout
from bookmaker.spec.settings import Settings

FORMAT = 1
LOCK_NAME = "book.lock.json"

RESTORE = "restore it from a backup or from book.lock.N.json, or build again with --fresh"


class Lock(NamedTuple):
    path: Path
    book: Book
    text: str
    stamp: str  # a digest, which each PDF printed from this lock carries


def lock_of(book: Book, path: Path) -> Lock:
    data = {
        "format": FORMAT,
        "name": book.name,
        "source": book.source,
        "seed": book.settings.seed,
        "issue": book.issue,
        "date": book.date and book.date.isoformat(),
        "generators": dict(book.generators),
        "spec": book.settings.model_dump(mode="json", exclude_none=True),
        "layout": book.layout.model_dump(mode="json", exclude_none=True),
        "sheets": [sheet._asdict() for sheet in book.sheets],
        "avoided": {key: sorted(names) for key, names in book.avoided._asdict().items()},
        "count": len(book.entries),
        "puzzles": [entry.to_record() for entry in book.entries],
        "previous": [entry.to_record() for entry in book.previous],
        "cover": [entry.to_record() for entry in book.cover_entries],
        "assets": {name: base64.b64encode(data).decode() for name, data in book.assets.items()},
    }
    text = (
        "{\n" + ",\n".join(f' "{key}": {_by_line(value)}' for key, value in data.items()) + "\n}\n"
    )
    return Lock(path, book, text, _stamp(data))


def _by_line(value: Any) -> str:
    """A line for each puzzle, so that version control shows which one changed."""
    if isinstance(value, list) and value:
        return "[\n  " + ",\n  ".join(map(_by_line, value)) + "\n ]"
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _stamp(data: Any) -> str:
    """Where the spec lies must not change a PDF's bytes."""
    return digest({key: value for key, value in data.items() if key not in ("name", "source")})


def digest(data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:32]


def lock_path(book: str | Path) -> Path:
    """BOOK is a built book's folder, or its lock."""
    path = Path(book)
    return path / LOCK_NAME if os.path.isdir(path) else path  # noqa: PTH112 (never raises)


class DamagedPuzzle(UnmetError):
    """A lock's puzzle whose clues are no puzzle any more: a failed proof, not bad usage."""


def read_lock(book: str | Path) -> Lock:
    path = lock_path(book)
    return parse_lock(read_text(path, LOCK_BYTES, "lock"), path)


def parse_lock(text: str, path: Path) -> Lock:
    try:
        data = parse_json(text)
    except ValueError as error:
        if text.strip() and not text.lstrip().startswith("{"):
            raise InputError(f"{path}: this isn't a lock; give a built book's folder") from None
        if not re.search(r"(\n|\]|\}|\")\}\s*\Z", text[-100:]) or getattr(error, "pos", 0) >= len(
            text.rstrip()
        ):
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
    try:
        return Lock(path, _book(data), text, _stamp(data))
    except (InputError, DamagedPuzzle) as error:
        raise type(error)(f"{path}: the lock was edited or damaged: {error}; {RESTORE}") from None


@contextmanager
def _reading(key: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise InputError(f"`{key}`: {next(explained(error))[1]}") from None
    except (AttributeError, KeyError, TypeError, ValueError, OverflowError, RecursionError):
        raise InputError(f"`{key}` is missing or malformed") from None


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError
    return one_line(value)


def _book(data: dict[str, Any]) -> Book:
    with _reading("spec"):
        settings = Settings.model_validate(data["spec"])
        _text(settings.seed)
    with _reading("layout"):
        layout = Layout.model_validate(data["layout"])
    with _reading("issue"):
        issue = data["issue"]
        if (issue is not None or settings.series) and not (
            type(issue) is int and 0 < issue <= LAST_ISSUE
        ):
            raise ValueError
    with _reading("sheets"):
        sheets = tuple(
            Sheet(*(None if sheet[key] is None else _text(sheet[key]) for key in Sheet._fields))
            for sheet in data["sheets"]
        )
        if bool(sheets) != bool(settings.handout):
            raise ValueError
    with _reading("avoided"):
        avoided = Avoided(*(frozenset(map(_text, data["avoided"][key])) for key in Avoided._fields))
    with _reading("assets"):
        assets = {
            name: base64.b64decode(text, validate=True) for name, text in data["assets"].items()
        }
        if not {*dict(layout.fonts).values(), settings.cover and settings.cover.image} <= {
            *assets,
            None,
        }:
            raise ValueError
    with _reading("generators"):
        generators = {_text(kind): int(version) for kind, version in data["generators"].items()}
    with _reading("name"):
        name, source = _text(data["name"]), _text(data["source"])
    entries, previous, cover = (_entries(data, key) for key in ("puzzles", "previous", "cover"))
    if data.get("count") != len(entries):
        raise InputError("puzzles were added or taken out, as `count` doesn't match them")
    _check_order(entries, len(settings.sections), len(sheets))
    return Book(
        name,
        source,
        settings,
        layout,
        issue,
        entries,
        generators,
        sheets,
        previous,
        cover,
        avoided,
        assets,
    )


def _entries(data: dict[str, Any], key: str) -> tuple[Entry, ...]:
    records = data.get(key)
    if not isinstance(records, list):
        raise InputError(f"`{key}` is missing or malformed")
    if len(records) > PUZZLES_IN_BOOK:
        raise InputError(f"it has {len(records):,} puzzles; the limit is {PUZZLES_IN_BOOK:,}")
    entries = []
    for number, record in enumerate(records, 1):
        try:
            entries.append(entry_from_record(record))
        except InputError as error:
            where = "" if key == "puzzles" else f" of `{key}`"
            fault = DamagedPuzzle if isinstance(error, ClueError) else InputError
            raise fault(f"puzzle {number}{where}: {error}") from None
    return tuple(entries)


def _check_order(entries: tuple[Entry, ...], sections: int, sheets: int) -> None:
    places = [(entry.sheet, entry.section) for entry in entries]
    if {sheet for sheet, _ in places} != set(range(sheets or 1)) or places != sorted(places):
        raise InputError("puzzles are missing or out of order")
    for number, entry in enumerate(entries, 1):
        if entry.number != number or entry.section >= sections:
            raise InputError(f"puzzle {number} is missing or out of order")
