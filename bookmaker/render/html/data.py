"""All that the page knows of a book, as JSON values."""

import hashlib
import json
from collections import Counter
from functools import partial
from typing import Any

from bookmaker.book.entry import Entry
from bookmaker.book.model import Book, Sheet
from bookmaker.book.workers import Workers
from bookmaker.grid import flatten
from bookmaker.levels import AS_IT_COMES, LEVELS
from bookmaker.pages.panels import kinds_in, picture_credit
from bookmaker.render.html.steps import effort, step_records

_SHARED_WORDS = ("puzzle", "row", "column", "cell_at", "lesson_step", "how_to_solve", "promise")


def book_data(book: Book, workers: Workers) -> dict[str, Any]:
    words, day = book.words, book.date
    puzzles = [entry.puzzle for entry in book.entries]
    steps = workers.map("Explaining", partial(step_records, words), puzzles, effort)
    dateline = [words("issue", issue=book.issue), words.date(day)] if day else []
    rules = "{}_child_rules" if book.sheets else "{}_rules"
    return {
        "id": _digest(book.name, book.settings.seed, book.issue),
        "title": book.title,
        "byline": _dotted(book.subtitle, book.settings.author),
        "dateline": _dotted(*dateline),
        "credit": picture_credit(words, book.entries),
        "sheets": [_sheet_name(book, sheet) for sheet in book.sheets],
        "sections": [section.title for section in book.settings.sections],
        "kinds": {
            kind: {"name": words(kind), "rules": words(rules.format(kind))}
            for kind in kinds_in(book.entries)
        },
        "words": {
            key: text
            for key, text in words.entries.items()
            if key.startswith("play_") or key in _SHARED_WORDS
        },
        "puzzles": [
            _puzzle_data(book, entry) | {"label": label, "steps": own}
            for entry, label, own in zip(book.entries, _printed_numbers(book), steps)
        ],
    }


def _puzzle_data(book: Book, entry: Entry) -> dict[str, Any]:
    puzzle, words = entry.puzzle, book.words
    stars = LEVELS.index(entry.difficulty) + 1
    return {
        # By content, so that a rerolled puzzle inherits no marks and a moved one keeps its own.
        "id": _digest(puzzle.kind, puzzle.to_record(), entry.sheet),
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
        "credit": _dotted(entry.author and words("by", author=entry.author), entry.copyright),
        "clues": puzzle.to_record(),
        "start": flatten(puzzle.start),
        "solution": flatten(entry.solution),
    }


def _printed_numbers(book: Book) -> list[int]:
    """Each sheet of a handout counts from 1."""
    counts: Counter[int] = Counter()
    numbers = []
    for entry in book.entries:
        counts[entry.sheet] += 1
        numbers.append(counts[entry.sheet] if book.sheets else entry.number)
    return numbers


def _sheet_name(book: Book, sheet: Sheet) -> str:
    return sheet.pupil or (book.words("version", version=sheet.version) if sheet.version else "")


def _dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]
