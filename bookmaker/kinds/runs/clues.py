"""Clues on rows and columns, their validation, and an answer check that doesn't use the engine."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Generic, TypeVar

from bookmaker.core.grid import Grid, PartialGrid, Size
from bookmaker.errors import ClueError, InputError

LARGEST_SIDE = 200
MOST_COLOURS = 15
BLANK = 0  # a cell's value; colours count from 1
# The colours' letters, in print and in files. None is wide, or like a digit or a cross.
LETTERS = "abcdefhknprtuvy"
OTHER_NAMES = ("nonograms", "picross", "hanjie", "griddler", "griddlers", "paint by numbers")

Run = tuple[int, int]  # length and colour
Runs = tuple[Run, ...]
ClueT = TypeVar("ClueT")


def check_size(width: int, height: int) -> None:
    if not (1 <= width <= LARGEST_SIDE and 1 <= height <= LARGEST_SIDE):
        raise InputError(
            f"the nonogram is {width}x{height}; the limit is 1 to {LARGEST_SIDE} cells a side"
        )


def gaps_after(runs: Runs) -> list[int]:
    """The blanks that must follow each run: one, where the next run has the same colour."""
    between = [int(run[1] == following[1]) for run, following in pairwise(runs)]
    return [*between, 0] if runs else []


def shortest_line(runs: Runs) -> int:
    cells, previous = 0, BLANK
    for length, colour in runs:
        cells += length + 1 if colour == previous else length
        previous = colour
    return cells


def check_totals(across: int, down: int, of_colour: str = "") -> None:
    if across != down:
        raise ClueError(
            f"the row clues{of_colour} add up to {across} but the column clues to {down}; "
            "the totals must be equal, so look for a mistyped clue"
        )


@dataclass(frozen=True)
class LinePuzzle(ABC, Generic[ClueT]):
    """Lines are numbered through the rows and on through the columns."""

    rows: tuple[ClueT, ...]
    columns: tuple[ClueT, ...]

    @staticmethod
    @abstractmethod
    def read_line(line: Iterable[int]) -> ClueT:
        """The clue of a finished line."""

    @staticmethod
    @abstractmethod
    def spell(clue: ClueT) -> str:
        """A clue as people write it."""

    @staticmethod
    @abstractmethod
    def runs_of(clue: ClueT) -> Runs: ...

    @property
    def size(self) -> Size:
        return Size(len(self.columns), len(self.rows))

    @property
    def start(self) -> PartialGrid:
        return [[None] * len(self.columns) for _ in self.rows]

    @property
    def line_runs(self) -> list[Runs]:
        return list(map(self.runs_of, self.rows + self.columns))

    def line_place(self, line: int) -> tuple[str, int]:
        """A line's direction, and its number from 1."""
        height = len(self.rows)
        return ("row", line + 1) if line < height else ("column", line - height + 1)

    def line_name(self, line: int) -> str:
        direction, number = self.line_place(line)
        return f"{direction} {number}"

    def _check_lengths(self) -> None:
        for line, clue in enumerate(self.rows + self.columns):
            runs = self.runs_of(clue)
            if runs and min(runs)[0] < 1:
                raise ClueError(
                    f"{self.line_name(line)} has a run under 1; write 0 only for an empty line"
                )
            cells = len(self.columns if line < len(self.rows) else self.rows)
            if (needed := shortest_line(runs)) > cells:
                shown = " ".join(self.spell(clue).split()[:20])
                raise ClueError(
                    f"the clue of {self.line_name(line)} ({shown}) is too long: it needs "
                    f"{needed} cells and the {self.line_place(line)[0]} has {cells}; "
                    "check it for a typing mistake"
                )

    def _wrong_line(self, answer: Grid) -> str | None:
        cells: Sequence[Sequence[int]] = (*answer, *zip(*answer))
        for line, (clue, own) in enumerate(zip(self.rows + self.columns, cells)):
            if (read := self.read_line(own)) != clue:
                return f"{self.line_name(line)} reads {self.spell(read)}, not {self.spell(clue)}"
        return None
