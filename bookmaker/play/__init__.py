"""A book as one self-contained page that can be played in a browser."""

from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING

from bookmaker.errors import UnmetError
from bookmaker.kinds.registry import KINDS

if TYPE_CHECKING:
    from bookmaker.book.entry import Entry
    from bookmaker.book.model import Book
    from bookmaker.book.workers import Workers


def to_html(book: "Book", workers: "Workers", only: Collection[int] = ()) -> bytes:
    # Workers import this package for `steps`, and shouldn't pay for specs and fonts.
    from bookmaker.play.data import book_data
    from bookmaker.play.page import page

    entries = _playable(
        [e for e in book.entries if not only or e.number in only], workers.reporter.note
    )
    with workers:
        return page(book, entries, book_data(book, entries, workers)).encode()


def _playable(entries: Sequence["Entry"], note: Callable[[str], None]) -> Sequence["Entry"]:
    """The puzzles whose kind has a board."""
    kept = tuple(entry for entry in entries if KINDS[entry.puzzle.kind].player_script)
    left_out = [entry for entry in entries if not KINDS[entry.puzzle.kind].player_script]
    if not left_out:
        return kept
    kinds = " or ".join(dict.fromkeys(entry.puzzle.kind for entry in left_out))
    why = f"the playable page has no board for a {kinds}"
    if not kept:
        raise UnmetError(f"{why}, and this book has nothing else; try --format svg or png")
    note(f"skipped puzzle {', '.join(str(entry.number) for entry in left_out)}: {why}")
    return kept
