"""A book's hints, worked out by the workers, as they would be most of the time of its layout."""

from functools import cache, partial

from bookmaker.book.make.verifying import solving_effort
from bookmaker.book.model import Book
from bookmaker.kinds.hints import KnownHints, hints, no_known_hints
from bookmaker.system.workers import Workers


def hints_for(book: Book, workers: Workers) -> KnownHints:
    """The workers start now, and the layout waits for them only when it comes to the hints."""
    if not book.settings.hints:
        return no_known_hints
    puzzles = list(dict.fromkeys(entry.puzzle for entry in book.entries))
    work = partial(hints, words=book.words)
    written = workers.each("Writing hints", work, puzzles, lambda own: 2 * solving_effort(own))
    return cache(lambda: dict(zip(puzzles, written)))
