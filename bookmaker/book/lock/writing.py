"""A book as its lock: JSON with no timestamp and no absolute path."""

import base64
import json
from pathlib import Path
from typing import Any

from bookmaker.book.lock.models import FORMAT
from bookmaker.book.lock.reading import Lock, stamp_of_data
from bookmaker.book.model import Book


def lock_of(book: Book, path: Path) -> Lock:
    data = {
        "format": FORMAT,
        "name": book.name,
        "source": book.source,
        "command": list(book.command),
        "edition": book.edition,
        "seed": book.settings.seed,
        "issue": book.issue,
        "date": book.date and book.date.isoformat(),
        "generators": dict(book.generators),
        "spec": book.settings.model_dump(mode="json", exclude_none=True),
        "layout": book.layout.model_dump(mode="json", exclude_none=True),
        "sheets": [sheet._asdict() for sheet in book.sheets],
        "avoided": {key: sorted(names) for key, names in book.avoided._asdict().items()},
        "rejected": {key: list(names) for key, names in book.rejected._asdict().items()},
        "count": len(book.entries),
        "puzzles": [entry.to_record() for entry in book.entries],
        "previous": [entry.to_record() for entry in book.previous],
        "cover": [entry.to_record() for entry in book.cover_entries],
        "assets": {name: base64.b64encode(data).decode() for name, data in book.assets.items()},
    }
    text = (
        "{\n" + ",\n".join(f' "{key}": {_by_line(value)}' for key, value in data.items()) + "\n}\n"
    )
    return Lock(path, book, text, stamp_of_data(data))


def _by_line(value: Any) -> str:
    """A line for each puzzle, so that version control shows which one changed."""
    if isinstance(value, list) and value:
        return "[\n  " + ",\n  ".join(map(_by_line, value)) + "\n ]"
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
