"""A book as the text of its lock."""

import base64
import json
from pathlib import Path
from typing import Any

from bookmaker.book.lock.model import LockFile, StoredCopy, StoredNames, StoredSheet
from bookmaker.book.lock.reading import Lock, stamp_of_data
from bookmaker.book.model import Book


def lock_of(book: Book, path: Path) -> Lock:
    data = LockFile(
        name=book.name,
        source=book.source,
        command=list(book.command),
        seed=book.seed,
        code=book.code,
        issue=book.issue,
        date=book.date.isoformat() if book.date else None,
        spec=book.settings.model_dump(mode="json", exclude_none=True),
        layout=book.layout.model_dump(mode="json", exclude_none=True),
        sheets=[StoredSheet(**sheet._asdict()) for sheet in book.sheets],
        handed_out=[StoredCopy(**copy._asdict()) for copy in book.handed_out],
        renamed=dict(book.renamed),
        avoided=StoredNames(**{key: sorted(own) for key, own in book.avoided._asdict().items()}),
        rejected=StoredNames(**{key: list(own) for key, own in book.rejected._asdict().items()}),
        count=len(book.entries),
        puzzles=[entry.to_record() for entry in book.entries],
        previous=[entry.to_record() for entry in book.previous],
        previous_issue=book.previous_issue,
        cover=[entry.to_record() for entry in book.cover_entries],
        assets={name: base64.b64encode(data).decode() for name, data in book.assets.items()},
    ).model_dump(exclude=set() if book.renamed else {"renamed"})
    text = (
        "{\n" + ",\n".join(f' "{key}": {_by_line(value)}' for key, value in data.items()) + "\n}\n"
    )
    return Lock(path, book, text, stamp_of_data(data))


def _by_line(value: Any) -> str:
    """A line for each puzzle, so that version control shows which one changed."""
    if isinstance(value, list) and value:
        return "[\n  " + ",\n  ".join(map(_by_line, value)) + "\n ]"
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
