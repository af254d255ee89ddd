"""A finished picture as a puzzle, with no cell changed."""

from collections.abc import Collection

from bookmaker.core.grid import Grid, Size, flatten
from bookmaker.core.levels import AS_IT_COMES
from bookmaker.kinds.nonogram.draft import Draft
from bookmaker.kinds.nonogram.puzzle import Nonogram
from bookmaker.kinds.puzzle import Made
from bookmaker.kinds.runs.passes import level_of


def graded(grid: Grid, levels: Collection[str] = AS_IT_COMES) -> Made | None:
    """The puzzle, if line logic finishes it at one of these levels."""
    wanted = [level for level in AS_IT_COMES if level in levels]
    if not wanted:
        return None
    size = Size(len(grid[0]), len(grid))
    undecided, passes = Draft(size, flatten(grid)).solve(wanted[-1])
    level = level_of(size, len(passes))
    if undecided or level not in wanted:
        return None
    return Made(Nonogram.of_picture(grid), grid, level)
