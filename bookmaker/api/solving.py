"""Solving whatever a user brings."""

import warnings
from pathlib import Path

from bookmaker.errors import InputError
from bookmaker.kinds.reading import order_named, read_source
from bookmaker.kinds.solving import Outcome, solve_found

TIME_LIMIT = 30.0


def solve(
    source: str | Path,
    *,
    grade: bool = True,
    time_limit: float | None = TIME_LIMIT,
    order: str | None = None,
) -> list[Outcome]:
    """An outcome for each puzzle of a file, a link, an id or typed text.

    `order` is `rows-first` or `columns-first`. Where it had to be assumed, there is a warning.
    """
    try:
        order = order and order_named(order)
    except ValueError as error:
        raise InputError(f"`order`: {error}") from None
    puzzles = read_source(source, order=order)
    for note in dict.fromkeys(found.note for found in puzzles if found.note):
        warnings.warn(note, stacklevel=2)
    return [solve_found(found, grade, time_limit) for found in puzzles]
