"""Solving whatever a user brings."""

from pathlib import Path

from bookmaker.kinds.reading import read_source
from bookmaker.kinds.solving import Outcome, solve_puzzle

TIME_LIMIT = 30.0


def solve(
    source: str | Path, *, grade: bool = True, time_limit: float | None = TIME_LIMIT
) -> list[Outcome]:
    """An outcome for each puzzle of a file, a link, an id or typed text."""
    return [solve_puzzle(found.puzzle, grade, time_limit) for found in read_source(source)]
