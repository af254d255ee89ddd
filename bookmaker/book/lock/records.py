"""A stored puzzle record as an entry."""

from typing import Any

from bookmaker.book.entry import Entry, Printing
from bookmaker.book.lock.models import StoredPuzzle
from bookmaker.core.grid import number_rows
from bookmaker.core.levels import ON_REQUEST
from bookmaker.editions.registry import EDITIONS
from bookmaker.errors import InputError
from bookmaker.inputs.values import choice
from bookmaker.kinds.gallery import PLAIN, SCENE
from bookmaker.kinds.puzzle import Found, Request
from bookmaker.kinds.reading import read_record
from bookmaker.kinds.registry import KINDS


def entry_from_record(record: Any) -> Entry:
    """Raises InputError, or pydantic's ValidationError."""
    if not isinstance(record, dict):
        raise InputError("it isn't a puzzle record")
    found, stored = read_record(record), StoredPuzzle.model_validate(record)
    size, solution = found.puzzle.size, number_rows(record, "solution")
    if (stored.width, stored.height) != size:
        raise InputError(f"`width` and `height` don't match the clues, which are {size}")
    if [len(row) for row in solution] != [size.width] * size.height:
        raise InputError(f"`solution` isn't {size}")
    printing = stored.collected_from
    return Entry(
        **stored.model_dump(exclude={"width", "height", "parameters", "collected_from"}),
        puzzle=found.puzzle,
        solution=solution,
        request=None if stored.parameters is None else _request(found, stored),
        title=found.title,
        author=found.author,
        copyright=found.copyright,
        glyph=next(iter(found.glyphs), None),
        companions=found.glyphs[1:],
        collected_from=Printing(**printing.model_dump()) if printing else None,
    )


def _request(found: Found, stored: StoredPuzzle) -> Request:
    kind, size = KINDS[found.puzzle.kind], found.puzzle.size
    parameters, edition = stored.parameters or {}, EDITIONS[stored.edition]
    levels = parameters.get("levels")
    if not (isinstance(levels, list) and levels and all(level in ON_REQUEST for level in levels)):
        raise InputError("`parameters` must list the `levels` that were asked for")
    has_maker = kind.generate is not None or (found.glyphs and found.title)
    if not (edition.knows(kind.name) and has_maker and all(side in kind.sides for side in size)):
        raise InputError(f"a {kind.name} of {size} can't have been generated")
    try:
        typed = {o.name: o.parse(parameters[o.name]) for o in kind.options if o.name in parameters}
        if "style" in parameters:
            typed["style"] = choice(parameters["style"], (SCENE, PLAIN), "a style")
    except ValueError as error:
        raise InputError(f"`parameters`: {error}") from None
    return edition.request(kind.name, size, levels, typed)
