"""A nonogram's clues, their validation, and an answer check that doesn't use the engine."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from bookmaker.core.grid import Grid, PartialGrid, Size, number_rows, turns_and_mirrors
from bookmaker.errors import ClueError, InputError

LARGEST_SIDE = 200

Clue = tuple[int, ...]


def clue_of(line: Iterable[int]) -> Clue:
    return tuple(map(len, filter(None, bytes(line).split(b"\0"))))


def clue_text(clue: Clue, separator: str = " ") -> str:
    return separator.join(map(str, clue)) or "0"


def check_size(width: int, height: int) -> None:
    if not (1 <= width <= LARGEST_SIDE and 1 <= height <= LARGEST_SIDE):
        raise InputError(
            f"the nonogram is {width}x{height}; the limit is 1 to {LARGEST_SIDE} cells a side"
        )


@dataclass(frozen=True)
class Nonogram:
    kind: ClassVar[str] = "nonogram"

    rows: tuple[Clue, ...]
    columns: tuple[Clue, ...]

    @property
    def size(self) -> Size:
        return Size(len(self.columns), len(self.rows))

    @property
    def start(self) -> PartialGrid:
        return [[None] * len(self.columns) for _ in self.rows]

    @classmethod
    def of_picture(cls, grid: Sequence[Sequence[int]]) -> "Nonogram":
        return cls(tuple(map(clue_of, grid)), tuple(map(clue_of, zip(*grid))))

    @classmethod
    def checked(cls, rows: Sequence[Sequence[int]], columns: Sequence[Sequence[int]]) -> "Nonogram":
        """A puzzle from someone's clues, with typing mistakes named."""
        check_size(len(columns), len(rows))
        puzzle = cls(_clues(rows, "row", len(columns)), _clues(columns, "column", len(rows)))
        across, down = sum(map(sum, puzzle.rows)), sum(map(sum, puzzle.columns))
        if across != down:
            raise ClueError(
                f"the row clues add up to {across} but the column clues to {down}; "
                "the totals must be equal, so look for a mistyped clue"
            )
        return puzzle

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Nonogram":
        return cls.checked(number_rows(record, "rows"), number_rows(record, "columns"))

    def to_record(self) -> dict[str, Any]:
        return {"rows": list(map(list, self.rows)), "columns": list(map(list, self.columns))}

    def mistake(self, answer: Grid) -> str | None:
        """The first rule that a grid of the right size breaks."""
        if any(cell not in (0, 1) for row in answer for cell in row):
            return "a cell is neither filled nor empty"
        lines = (("row", self.rows, answer), ("column", self.columns, tuple(zip(*answer))))
        for name, clues, cells in lines:
            for number, (clue, line) in enumerate(zip(clues, cells), 1):
                if clue_of(line) != clue:
                    return (
                        f"{name} {number} reads {clue_text(clue_of(line))}, not {clue_text(clue)}"
                    )
        return None

    def canonical(self, answer: Grid) -> Grid:
        """The same for a puzzle and its turned or mirrored copies."""
        return min(turns_and_mirrors(answer))


def _clues(lines: Sequence[Sequence[int]], name: str, length: int) -> tuple[Clue, ...]:
    clues = tuple(() if list(line) == [0] else tuple(line) for line in lines)
    for number, clue in enumerate(clues, 1):
        if any(run < 1 for run in clue):
            raise ClueError(f"{name} {number} has a run under 1; write 0 only for an empty line")
        needed = sum(clue) + len(clue) - 1
        if needed > length:
            raise ClueError(
                f"the clue of {name} {number} ({clue_text(clue[:20])}) is too long: it needs "
                f"{needed} cells and the {name} has {length}; check it for a typing mistake"
            )
    return clues
