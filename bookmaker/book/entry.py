"""A puzzle in a book, and its record in the lock and in `generate --json`."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bookmaker.core.grid import Grid, number_rows
from bookmaker.core.levels import LEVELS, ON_REQUEST
from bookmaker.errors import InputError
from bookmaker.inputs.textfile import one_line
from bookmaker.kinds.puzzle import Puzzle, Request
from bookmaker.kinds.reading import read_record
from bookmaker.kinds.registry import KINDS


@dataclass(frozen=True)
class Entry:
    """A proved puzzle with its answer, and what it takes to make it again."""

    number: int
    puzzle: Puzzle
    solution: Grid
    difficulty: str
    seed: str
    slot: str = ""  # its place in the plan: the first seed, before any retry or reroll
    section: int = 0
    sheet: int = 0
    request: Request | None = None  # None for a puzzle that the user supplied
    rerolls: int = 0
    title: str | None = None
    glyph: str | None = None
    style: str | None = None
    file: str | None = None
    changed: int = 0  # cells that differ from the user's image
    author: str | None = None
    copyright: str | None = None

    @cached_property
    def fingerprint(self) -> str:
        """The same for a puzzle's turned and mirrored copies."""
        shape = (self.puzzle.kind, self.puzzle.canonical(self.solution))
        return hashlib.sha256(repr(shape).encode()).hexdigest()[:16]

    @property
    def subject(self) -> str | None:
        return self.title if self.glyph else None

    def to_record(self) -> dict[str, Any]:
        size, request = self.puzzle.size, self.request
        always = {
            "number": self.number,
            "kind": self.puzzle.kind,
            "seed": self.seed,
            "width": size.width,
            "height": size.height,
            "difficulty": self.difficulty,
            "title": self.title,
            **self.puzzle.to_record(),
            "solution": list(map(list, self.solution)),
            "slot": self.slot,
            "section": self.section,
            "parameters": request and {"levels": list(request.levels), **request.options},
        }
        return always | {key: getattr(self, key) for key in _OPTIONAL if getattr(self, key)}


_OPTIONAL = ("sheet", "rerolls", "glyph", "style", "file", "changed", "author", "copyright")


def entry_from_record(record: Any) -> Entry:
    """Checks the record's form. Whether the answer is right is for a proof to say."""
    if not isinstance(record, dict):
        raise InputError("it isn't a puzzle record")
    found = read_record(record)
    size = found.puzzle.size
    solution = number_rows(record, "solution")
    if [record.get("width"), record.get("height")] != list(size):
        raise InputError(f"`width` and `height` don't match the clues, which are {size}")
    if [len(row) for row in solution] != [size.width] * size.height:
        raise InputError(f"`solution` isn't {size}")
    if record.get("difficulty") not in LEVELS:
        raise InputError(f"`difficulty` must be one of {', '.join(LEVELS)}")
    counts = {
        key: _typed(record, key, 0) for key in ("number", "section", "sheet", "rerolls", "changed")
    }
    texts: dict[str, Any] = {
        key: one_line(_typed(record, key, "")) or None for key in ("glyph", "style", "file")
    }
    return Entry(
        puzzle=found.puzzle,
        solution=solution,
        difficulty=record["difficulty"],
        seed=_typed(record, "seed", ""),
        slot=_typed(record, "slot", ""),
        request=_request(found.puzzle, record.get("parameters")),
        title=found.title,
        author=found.author,
        copyright=found.copyright,
        **counts,
        **texts,
    )


def _typed(record: Mapping[str, Any], key: str, default: Any) -> Any:
    value = record.get(key, default)
    if type(value) is not type(default) or (isinstance(value, int) and not 0 <= value < 10**9):
        raise InputError(f"`{key}` must be {'text' if default == '' else 'a whole number'}")
    return value


def _request(puzzle: Puzzle, parameters: Any) -> Request | None:
    if parameters is None:
        return None
    kind = KINDS[puzzle.kind]
    levels = parameters.get("levels") if isinstance(parameters, dict) else None
    if not (isinstance(levels, list) and levels and all(level in ON_REQUEST for level in levels)):
        raise InputError("`parameters` must list the `levels` that were asked for")
    if not all(side in kind.sides for side in puzzle.size):
        raise InputError(f"a {kind.name} of {puzzle.size} can't have been generated")
    try:
        typed = {o.name: o.parse(parameters[o.name]) for o in kind.options if o.name in parameters}
    except ValueError as error:
        raise InputError(f"`parameters`: {error}") from None
    return Request(kind.name, puzzle.size, tuple(levels), kind.with_defaults(typed))
