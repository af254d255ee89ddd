"""A puzzle in a book, and its record in the lock and in `generate --json`."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from bookmaker.core.grid import Grid
from bookmaker.kinds.gallery import Picture
from bookmaker.kinds.puzzle import Puzzle, Request

# A record has these only where they are set.
_OPTIONAL = ("sheet", "rerolls", "glyph", "style", "file", "changed", "author", "copyright", "text")


class Printing(NamedTuple):
    """Where a collected puzzle was first printed."""

    title: str
    issue: int | None
    number: int
    date: str | None = None  # as in 2026-01-05


@dataclass(frozen=True)
class Entry:
    """A proved puzzle with its answer. It is flat like its record; `recipe_of` gives its recipe."""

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
    edition: int = 1
    scene: str | None = None
    companions: tuple[str, ...] = ()
    text: str | None = None  # that its picture spells out
    collected_from: Printing | None = None
    shared: bool = False  # another sheet had this picture first, as the class is short of them

    @cached_property
    def fingerprint(self) -> str:
        """The same for a puzzle's turned and mirrored copies."""
        shape = (self.puzzle.kind, self.puzzle.canonical(self.solution))
        return hashlib.sha256(repr(shape).encode()).hexdigest()[:16]

    @property
    def subject(self) -> str | None:
        return self.title if self.glyph else None

    @property
    def picture(self) -> Picture | None:
        if not (self.glyph and self.title):
            return None
        return Picture(self.title, self.glyph, self.style or "", self.scene, self.companions)

    @property
    def glyphs(self) -> tuple[str, ...]:
        """The artwork that must be credited wherever the puzzle goes."""
        return (self.glyph, *self.companions) if self.glyph else ()

    @property
    def identities(self) -> list[tuple[int | None, str]]:
        """No two entries of a book share any. What the user supplies is on every sheet."""
        on_its_sheet = (self.sheet, self.fingerprint)
        if not self.request or self.collected_from:
            return [on_its_sheet]
        return [on_its_sheet, (None, self.slot if self.shared and self.glyph else self.fingerprint)]

    def to_record(self) -> dict[str, Any]:
        size, request = self.puzzle.size, self.request
        record = {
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
        if request:
            record["edition"] = self.edition
        record |= {key: getattr(self, key) for key in _OPTIONAL if getattr(self, key)}
        if self.glyph:
            record |= {"subject": self.subject, "scene": self.scene}
        if self.shared:
            record["shared"] = True
        if self.companions:
            record["companions"] = list(self.companions)
        if self.collected_from:
            record["collected_from"] = self.collected_from._asdict()
        return record
