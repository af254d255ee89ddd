"""A small puzzle and its first moves, chosen to be taught. The word tables tell each move."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from bookmaker.core.grid import Grid, PartialGrid, Position
from bookmaker.kinds.puzzle import Puzzle

P = TypeVar("P", bound=Puzzle)


class Move(NamedTuple):
    """What a picture adds to the one before, and how it points that out. All count from 0."""

    settles: Sequence[Position] = ()
    rows: Sequence[int] = ()  # with an arrow
    columns: Sequence[int] = ()
    is_circled: bool = False  # each cell that it settles
    ruled_out: Sequence[Position] = ()  # crossed, in this picture only
    slides: Sequence[range] = ()  # the columns that a group may cover, as bars under the grid


def in_row(row: int, *columns: int) -> Move:
    return Move([(row, column) for column in columns], rows=[row])


def in_column(column: int, *rows: int) -> Move:
    return Move([(row, column) for row in rows], columns=[column])


@dataclass(frozen=True)
class Lesson(Generic[P]):
    puzzle: P
    moves: Sequence[Move]

    def grids(self, solution: Grid) -> Iterator[PartialGrid]:
        """As it stands after each move."""
        grid = [list(row) for row in self.puzzle.start]
        for move in self.moves:
            for row, column in move.settles:
                grid[row][column] = solution[row][column]
            yield tuple(map(tuple, grid))
