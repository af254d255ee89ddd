"""A stored puzzle record as an entry."""

from typing import Any

from bookmaker.book.entry import Collected, Entry, Origin, Place, Printing, Seeded, Supplied
from bookmaker.book.lock.model import Record
from bookmaker.core.grid import number_rows
from bookmaker.core.levels import ON_REQUEST
from bookmaker.errors import InputError
from bookmaker.inputs.values import choice
from bookmaker.kinds.puzzle import Found, Request
from bookmaker.kinds.reading import read_record
from bookmaker.kinds.registry import KINDS
from bookmaker.pictures.gallery.picture import CLEAR, PLAIN, SCENE, Picture


def entry_from_record(data: Any) -> Entry:
    """Raises InputError, or pydantic's ValidationError."""
    if not isinstance(data, dict):
        raise InputError("it isn't a puzzle record")
    found, record = read_record(data), Record.model_validate(data)
    size, solution = found.puzzle.size, number_rows(data, "solution")
    if (record.width, record.height) != size:
        raise InputError(f"`width` and `height` don't match the clues, which are {size}")
    if [len(row) for row in solution] != [size.width] * size.height:
        raise InputError(f"`solution` isn't {size}")
    place = Place(record.number, record.section, record.sheet, record.slot)
    return Entry(found.puzzle, solution, record.difficulty, place, _origin(found, record))


def _origin(found: Found, record: Record) -> Origin:
    origin = _supplied(found, record) if record.parameters is None else _seeded(found, record)
    printing = record.collected_from
    return Collected(Printing(**printing.model_dump()), origin) if printing else origin


def _supplied(found: Found, record: Record) -> Supplied:
    facts = record.model_dump(include={"file", "digest", "changed", "text", "version"})
    return Supplied(found.credits, found.glyphs, **facts)


def _seeded(found: Found, record: Record) -> Seeded:
    picture = None
    if found.glyphs:
        if not found.title:
            raise InputError("its picture has no `title`")
        glyph, *companions = found.glyphs
        picture = Picture(found.title, glyph, record.style or "", record.scene, tuple(companions))
    request = _request(found, record.parameters or {})
    return Seeded(request, record.seed, picture, record.rerolls, record.shared, record.version)


def _request(found: Found, parameters: dict[str, Any]) -> Request:
    kind, size = KINDS[found.puzzle.kind], found.puzzle.size
    levels = parameters.get("levels")
    if not (isinstance(levels, list) and levels and all(level in ON_REQUEST for level in levels)):
        raise InputError("`parameters` must list the `levels` that were asked for")
    has_maker = kind.gallery if found.glyphs else kind.generator
    if not (has_maker and all(side in kind.sides for side in size)):
        raise InputError(f"a {kind.name} of {size} can't have been generated")
    try:
        typed = {o.name: o.parse(parameters[o.name]) for o in kind.options if o.name in parameters}
        if "style" in parameters:
            typed["style"] = choice(parameters["style"], (SCENE, PLAIN, CLEAR), "a style")
    except ValueError as error:
        raise InputError(f"`parameters`: {error}") from None
    return kind.request(size, levels, typed)
