"""The engine's steps as the page reads them. This runs in worker processes."""

from collections.abc import Iterable
from typing import Any

from bookmaker.kinds.puzzle import Puzzle
from bookmaker.kinds.registry import KINDS
from bookmaker.words import Words


def step_records(words: Words, puzzle: Puzzle) -> list[dict[str, Any]]:
    """A cell is its index in reading order."""
    width = puzzle.size.width

    def indexed(cells: Iterable[tuple[int, int, int]]) -> list[tuple[int, int]]:
        return [(row * width + column, value) for row, column, value in cells]

    return [
        {
            "technique": step.technique,
            "name": words.technique(step.technique),
            "text": step.text,
            "focus": [row * width + column for row, column in step.focus],
            "settles": indexed(step.cells),
            "rulesOut": indexed(step.rules_out),
        }
        for step in KINDS[puzzle.kind].steps(puzzle, words, lambda: True)
    ]


def effort(puzzle: Puzzle) -> int:
    """Roughly in milliseconds."""
    return 1 + puzzle.size.cells // 10
