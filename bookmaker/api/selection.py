"""The puzzles that `--only` names."""

from collections.abc import Iterable

from bookmaker.book.model import Book
from bookmaker.errors import InputError


def wanted_numbers(book: Book, only: Iterable[int]) -> set[int]:
    """An empty set stands for the whole book."""
    wanted, count = set(only), len(book.entries)
    if wanted and max(wanted) > count:
        raise InputError(f"--only: there is no puzzle {max(wanted)}; the book has 1 to {count}")
    return wanted
