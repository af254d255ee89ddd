"""All that the page knows of a book, as JSON values."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from bookmaker.book.entry import Entry
from bookmaker.book.model import Book
from bookmaker.book.workers import Workers
from bookmaker.core.grid import flatten
from bookmaker.core.levels import AS_IT_COMES, LEVELS
from bookmaker.core.rng import derive_seed
from bookmaker.pages.panels import kinds_in, picture_credit
from bookmaker.play.steps import effort, step_records

_SHARED_WORDS = ("puzzle", "row", "column", "cell_at", "lesson_step", "how_to_solve", "promise")


def book_data(book: Book, entries: Sequence[Entry], workers: Workers) -> dict[str, Any]:
    words = book.words
    puzzles = [entry.puzzle for entry in entries]
    steps = workers.map("Explaining", partial(step_records, words), puzzles, effort)
    rules = "{}_child_rules" if book.sheets else "{}_rules"
    return {
        "id": derive_seed(book.name, book.settings.seed, book.issue),
        "title": book.title,
        "byline": _dotted(book.subtitle, book.settings.author),
        "dateline": _dotted(*book.dateline),
        "credit": picture_credit(words, entries),
        "sheets": list(map(book.sheet_name, book.sheets)),
        "sections": [section.title for section in book.settings.sections],
        "kinds": {
            kind: {"name": words(kind), "rules": words(rules.format(kind))}
            for kind in kinds_in(entries)
        },
        "words": {
            key: text
            for key, text in words.entries.items()
            if key.startswith("play_") or key in _SHARED_WORDS
        },
        "puzzles": [
            _puzzle_data(book, entry) | {"label": book.printed_number(entry), "steps": own}
            for entry, own in zip(entries, steps)
        ],
    }


def _puzzle_data(book: Book, entry: Entry) -> dict[str, Any]:
    puzzle, words = entry.puzzle, book.words
    stars = LEVELS.index(entry.difficulty) + 1
    return {
        # By content, so that a rerolled puzzle inherits no marks and a moved one keeps its own.
        "id": derive_seed(puzzle.kind, puzzle.to_record(), entry.sheet),
        "number": entry.number,
        "sheet": entry.sheet,
        "section": entry.section,
        "kind": puzzle.kind,
        "width": puzzle.size.width,
        "height": puzzle.size.height,
        "level": words(entry.difficulty),
        "stars": stars,
        "starsOutOf": max(stars, len(AS_IT_COMES)),
        "picture": book.picture_title(entry),
        "credit": book.credit(entry),
        "clues": puzzle.to_record(),
        "start": flatten(puzzle.start),
        "solution": flatten(entry.solution),
    }


def _dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))
