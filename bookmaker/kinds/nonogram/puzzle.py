"""A black and white nonogram's clues."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from bookmaker.core.grid import Grid, number_rows, turns_and_mirrors
from bookmaker.kinds.runs.clues import LinePuzzle, Runs, check_size, check_totals
from bookmaker.kinds.runs.transcript import Transcript

Clue = tuple[int, ...]


def clue_of(line: Iterable[int]) -> Clue:
    return tuple(map(len, bytes(line).replace(b"\0", b" ").split()))


def clue_text(clue: Clue) -> str:
    return " ".join(map(str, clue)) or "0"


@dataclass(frozen=True)
class Nonogram(LinePuzzle[Clue]):
    kind: ClassVar[str] = "nonogram"

    read_line = staticmethod(clue_of)
    spell = staticmethod(clue_text)

    @staticmethod
    def runs_of(clue: Clue) -> Runs:
        return tuple([(length, 1) for length in clue])

    @classmethod
    def of_picture(cls, grid: Sequence[Sequence[int]]) -> "Nonogram":
        return cls(tuple(map(clue_of, grid)), tuple(map(clue_of, zip(*grid))))

    @classmethod
    def checked(cls, rows: Sequence[Sequence[int]], columns: Sequence[Sequence[int]]) -> "Nonogram":
        """A puzzle from someone's clues, with typing mistakes named."""
        check_size(len(columns), len(rows))
        puzzle = cls(_clues(rows), _clues(columns))
        puzzle._check_lengths()
        check_totals(sum(map(sum, puzzle.rows)), sum(map(sum, puzzle.columns)))
        return puzzle

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Nonogram":
        return cls.checked(number_rows(record, "rows"), number_rows(record, "columns"))

    @classmethod
    def from_transcript(cls, transcript: Transcript) -> "Nonogram | None":
        if len(transcript.palette) > 1:
            return None
        rows, columns = (
            [[length for length, _ in runs] for runs in side]
            for side in (transcript.rows, transcript.columns)
        )
        return cls.checked(rows, columns)

    def to_record(self) -> dict[str, Any]:
        return {"rows": list(map(list, self.rows)), "columns": list(map(list, self.columns))}

    def to_transcript(self) -> Transcript:
        runs, height = self.line_runs, len(self.rows)
        return Transcript(runs[:height], runs[height:], ("#000000",))

    def mistake(self, answer: Grid) -> str | None:
        """The first rule that a grid of the right size breaks."""
        if any(cell not in (0, 1) for row in answer for cell in row):
            return "a cell is neither filled nor empty"
        return self._wrong_line(answer)

    def canonical(self, answer: Grid) -> Grid:
        """The same for a puzzle and its turned or mirrored copies."""
        return min(turns_and_mirrors(answer))


def _clues(lines: Sequence[Sequence[int]]) -> tuple[Clue, ...]:
    return tuple(() if list(line) == [0] else tuple(line) for line in lines)
