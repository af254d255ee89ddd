"""A nonogram's solve, step by step, in words."""

from collections.abc import Callable, Iterator, Sequence

from bookmaker.engine.network import Narrow
from bookmaker.engine.probing import Refutation
from bookmaker.kinds.nonogram import rules
from bookmaker.kinds.nonogram.line import FILLED
from bookmaker.kinds.nonogram.puzzle import Nonogram
from bookmaker.kinds.puzzle import Step
from bookmaker.kinds.runs.clues import Runs
from bookmaker.kinds.runs.explain import ALL_PLACEMENTS, Narrator
from bookmaker.kinds.runs.techniques import Deduction
from bookmaker.words import Words


def steps(puzzle: Nonogram, words: Words, keep_going: Callable[[], bool]) -> Iterator[Step]:
    return _BlackAndWhite(puzzle, words, *rules.model(puzzle)).steps(keep_going)


class _BlackAndWhite(Narrator):
    def last_resorts(self) -> dict[str, Sequence[Narrow]]:
        return {ALL_PLACEMENTS: self.network.narrows}

    def reason(self, found: Deduction, runs: Runs) -> str:
        return self.words(f"why_{found.reason}", run=found.run, cells=self.cells(found.about))

    def fill_text(self, colour: int, cells: str) -> str:
        return self.words("step_fill", cells=cells)

    def refutation_text(self, probe: Refutation, cell: str, line: str) -> str:
        entry = "why_not_filled" if probe.bit == FILLED else "why_not_empty"
        return self.words.sentence(entry, cell=cell, line=line)
