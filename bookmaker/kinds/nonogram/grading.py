"""A finished picture as a puzzle, with no cell changed."""

from collections.abc import Collection

from bookmaker.core.grid import Grid
from bookmaker.core.levels import AS_IT_COMES
from bookmaker.kinds.nonogram import rules
from bookmaker.kinds.nonogram.puzzle import Nonogram
from bookmaker.kinds.puzzle import Made


def graded(grid: Grid, levels: Collection[str] = AS_IT_COMES) -> Made | None:
    """The puzzle, if line logic finishes it at one of these levels."""
    puzzle = Nonogram.of_picture(grid)
    size = puzzle.size
    wanted = [level for level in AS_IT_COMES if level in levels]
    if not wanted:
        return None
    passes = rules.run_passes(*rules.model(puzzle), rules.most_passes(size, wanted[-1]))
    level = rules.level_of(size, len(passes))
    return Made(puzzle, grid, level) if passes[-1] == size.cells and level in wanted else None
