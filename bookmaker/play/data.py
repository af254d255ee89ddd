"""All that the page knows of a book, as JSON values."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import Any

from bookmaker.book.entry import Entry
from bookmaker.book.model import Book, Copy
from bookmaker.book.sheet_ids import sheet_id_label, sheet_ids
from bookmaker.core.grid import PartialGrid, flatten
from bookmaker.core.levels import AS_IT_COMES, LEVELS
from bookmaker.core.rng import derive_seed, public_digest
from bookmaker.errors import InputError
from bookmaker.kinds.registry import KINDS, rules_of
from bookmaker.pages.panels import kinds_in, picture_credit

# The entries of the language table that the page uses, and those that only its steps do.
_PAGE_WORDS = ("play_",)
_STEP_WORDS = ("step_", "technique_", "why_", "known_", "ending_", "colour_")
_SINGLE_WORDS = {
    *("puzzle", "how_to_solve", "promise", "lesson_step", "and", "or"),
    *("row", "column", "cell_at", "room_at", "one_cell", "many_cells"),
}
_BASE_36 = "0123456789abcdefghijklmnopqrstuvwxyz"


def book_data(book: Book, entries: Sequence[Entry], names: bool, answers: bool) -> dict[str, Any]:
    words = book.words
    for_children = bool(book.sheets) or book.settings.is_for_children
    families = _PAGE_WORDS + _STEP_WORDS if answers else _PAGE_WORDS
    has_pupils = bool(book.pupils)
    by_sheet = {place: list(own) for place, own in groupby(entries, lambda e: e.place.sheet)}
    sheets = _sheets(book, by_sheet, names)
    puzzles = [
        {
            **_puzzle_data(book, entry, sheets[copy]["id"] if has_pupils else None),
            "sheet": index,
            **({} if book.sheets else _level_data(book, entry)),
            **(_answer_data(book, entry) if answers else {}),
        }
        for index, copy in enumerate(sheets or [Copy(0)])
        for entry in by_sheet.get(copy.sheet, ())
    ]
    if not puzzles:
        raise InputError("--only: no pupil has any of these puzzles; choose others")
    return {
        "id": public_digest(book.seed, "book", book.name, book.issue)[:20],
        "title": book.title,
        "byline": _dotted(book.subtitle, book.settings.author),
        "dateline": _dotted(*book.dateline, words("code", code=book.code)),
        # Without answers, the whole book's credit: one puzzle's would say whose drawing it is.
        "credit": picture_credit(words, entries)
        and picture_credit(words, entries if answers else book.entries),
        "hasAnswers": answers,
        "hasPupils": has_pupils,
        "asksForId": has_pupils and not names,
        "sheets": list(sheets.values()),
        "sections": [section.title for section in book.settings.sections],
        "kinds": {
            kind: {
                "name": words(kind),
                "rules": rules_of(words, kind, [entry.puzzle for entry in entries], for_children),
            }
            for kind in kinds_in(entries)
        },
        "words": {
            key: text
            for key, text in words.entries.items()
            if key.startswith(families) or key in _SINGLE_WORDS
        },
        "puzzles": puzzles,
    }


def _sheets(book: Book, used: Collection[int], names: bool) -> dict[Copy, dict[str, Any]]:
    """Those that have puzzles on the page, in the page's order."""
    ids = sheet_ids(book)
    copies = [(place, copy) for place, copy in enumerate(book.copies) if copy.sheet in used]
    if ids and not names:
        # In the order of their IDs: the order of the class list would tell whose each is.
        in_order = sorted((ids[copy.pupil or ""], copy) for _, copy in copies)
        return {copy: {"id": own, "name": sheet_id_label(book, own)} for own, copy in in_order}
    return {
        copy: {
            "id": ids[copy.pupil] if copy.pupil else book.sheets[copy.sheet].key,
            "name": book.copy_name(copy),
            "place": place + 1,
        }
        for place, copy in copies
    }


def _puzzle_data(book: Book, entry: Entry, sheet_id: str | None) -> dict[str, Any]:
    puzzle = entry.puzzle
    clues, own_data = puzzle.to_record(), KINDS[puzzle.kind].player.data
    return {
        # By content, so that a rerolled puzzle inherits no marks and a moved one keeps its own.
        "id": derive_seed(puzzle.kind, clues, sheet_id or entry.place.sheet),
        "number": book.printed_number(entry),
        "section": entry.place.section,
        "kind": puzzle.kind,
        "width": puzzle.size.width,
        "height": puzzle.size.height,
        "credit": book.credit(entry),
        "clues": clues,
        "start": _as_text(puzzle.start).rstrip("."),
        **(own_data(puzzle, book.words) if own_data else {}),
    }


def _level_data(book: Book, entry: Entry) -> dict[str, Any]:
    stars = LEVELS.index(entry.difficulty) + 1
    level = book.words(entry.difficulty)
    return {"level": level, "stars": stars, "starsOutOf": max(stars, len(AS_IT_COMES))}


def _answer_data(book: Book, entry: Entry) -> dict[str, Any]:
    return {"picture": book.picture_title(entry), "solution": _as_text(entry.solution)}


def _as_text(grid: PartialGrid) -> str:
    return "".join(["." if value is None else _BASE_36[value] for value in flatten(grid)])


def _dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))
