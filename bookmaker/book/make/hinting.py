"""A book's hints, worked out by the workers, as they would be most of the time of its layout."""

from functools import partial

from bookmaker.book.model import Book
from bookmaker.book.workers import Workers
from bookmaker.kinds.hints import KnownHints, hints
from bookmaker.kinds.puzzle import Puzzle


def hints_for(book: Book, workers: Workers) -> KnownHints:
    if not book.settings.hints:
        return {}
    puzzles = list(dict.fromkeys(entry.puzzle for entry in book.entries))
    work = partial(hints, words=book.words)
    return dict(zip(puzzles, workers.map("Writing hints", work, puzzles, _effort)))


def _effort(puzzle: Puzzle) -> int:
    return 1 + puzzle.size.cells // 150
