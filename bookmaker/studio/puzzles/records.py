"""A puzzle on its way to the page and back. The page keeps it, so it outlasts the server."""

from typing import Any

from bookmaker.core.grid import number_rows
from bookmaker.kinds.puzzle import Found
from bookmaker.kinds.reading import read_record


def record_of(found: Found) -> dict[str, Any]:
    puzzle = found.puzzle
    return {
        "kind": puzzle.kind,
        **puzzle.size._asdict(),
        **puzzle.to_record(),
        **found.credits._asdict(),
        "companions": found.glyphs,
        "picture": found.picture,
        "note": found.note,
    }


def found_in(record: dict[str, Any]) -> Found:
    """A picture that doesn't solve the clues is left out."""
    found = read_record(record)
    picture = number_rows(record, "picture") if record.get("picture") else ()
    width, height = found.puzzle.size
    if list(map(len, picture)) != [width] * height or found.puzzle.mistake(picture):
        return found
    return found._replace(picture=picture)
