"""A nonogram's solve, step by step. Each kind gives the sentences that speak of its colours."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, repeat
from typing import Any

from bookmaker.engine.network import Change, Narrow, Network, Rule, State, single_bits
from bookmaker.engine.probing import Refutation, record
from bookmaker.kinds.puzzle import Step
from bookmaker.kinds.runs.clues import BLANK, MOST_COLOURS, LinePuzzle, Runs
from bookmaker.kinds.runs.passes import lines
from bookmaker.kinds.runs.techniques import TECHNIQUES, UNKNOWN, Deduction, apply_technique
from bookmaker.words import Words

ALL_PLACEMENTS, CONTRADICTION = "all placements", "contradiction"
VALUE_OF = {1 << value: value for value in range(MOST_COLOURS + 1)}  # by a settled cell's mask


class Narrator(ABC):
    def __init__(
        self, puzzle: LinePuzzle[Any], words: Words, network: Network, state: State
    ) -> None:
        self.puzzle, self.words, self.network, self.state = puzzle, words, network, state
        self.runs, self.lines = puzzle.line_runs, lines(puzzle.size)

    @abstractmethod
    def last_resorts(self) -> dict[str, Sequence[Narrow]]:
        """Further techniques, with a rule for each line. The last is all of line logic."""

    @abstractmethod
    def reason(self, found: Deduction, runs: Runs) -> str: ...

    @abstractmethod
    def fill_text(self, colour: int, cells: str) -> str: ...

    @abstractmethod
    def refutation_text(self, probe: Refutation, cell: str, line: str) -> str: ...

    def steps(self, keep_going: Callable[[], bool]) -> Iterator[Step]:
        tiers: dict[str, Sequence[Narrow]] = {
            name: list(
                map(_technique_rule, repeat(name), self.runs, self.lines, self.network.narrows)
            )
            for name in TECHNIQUES
        }
        tiers |= self.last_resorts()
        names = list(tiers)
        teaching = [
            Rule(tier, cells, narrow, idempotent=False)
            for tier, narrows in enumerate(tiers.values())
            for cells, narrow in zip(self.lines, narrows)
        ]
        teacher = Network(len(self.state), teaching)
        for step in record(teacher, self.network, self.state, None, keep_going):
            if isinstance(step, Refutation):
                yield self._probe_step(step)
            elif step[1]:
                tier, line = divmod(step[0], len(self.lines))
                yield self._line_step(names[tier], line, sorted(step[1]))

    def outcome(self, line: int, changes: Sequence[Change]) -> list[str]:
        """What to write down: each colour, then the crosses."""
        places: dict[int, list[int]] = {}
        for cell, mask in changes:
            places.setdefault(VALUE_OF[mask], []).append(self.lines[line].index(cell))
        crosses = places.pop(BLANK, None)
        sentences = [self.fill_text(colour, self.cells(own)) for colour, own in places.items()]
        if crosses:
            sentences.append(self.words("step_cross", cells=self.cells(crosses)))
        return sentences

    def cells(self, places: Iterable[int]) -> str:
        """`cell 3`, or `cells 2–4 and 7`, counted from 1."""
        numbers = [place + 1 for place in places]
        spans = []
        for _, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
            run = [number for _, number in pairs]
            spans += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else list(map(str, run))
        entry = "one_cell" if len(numbers) == 1 else "many_cells"
        return self.words(entry, list=self.words.listing(spans))

    def _line_name(self, line: int) -> str:
        direction, number = self.puzzle.line_place(line)
        return self.words(direction, number=number)

    def _line_step(self, technique: str, line: int, changes: Sequence[Change]) -> Step:
        runs, found = self.runs[line], None
        if technique in TECHNIQUES:
            found = apply_technique(technique, runs, _on_paper(self.state, self.lines[line]))
        reason = self.reason(found or Deduction(technique.replace(" ", "_")), runs)
        place, puzzle = self._line_name(line), self.puzzle
        text = self.words.sentence(
            "step_line",
            line=place,
            clue=puzzle.spell((puzzle.rows + puzzle.columns)[line]),
            reason=" ".join([reason, *self.outcome(line, changes)]),
        )
        routine = "" if runs else self.words("routine_empty_line")
        return self._step(technique, place, text, line, changes, routine)

    def _probe_step(self, probe: Refutation) -> Step:
        row, column = divmod(probe.cell, self.puzzle.size.width)
        place = self.words("cell_at", row=row + 1, column=column + 1)
        text = self.refutation_text(probe, place, self._line_name(probe.rule))
        change = (probe.cell, self.state[probe.cell] ^ probe.bit)
        return self._step(CONTRADICTION, place, text, probe.rule, [change])

    def _step(
        self,
        technique: str,
        place: str,
        text: str,
        line: int,
        changes: Sequence[Change],
        routine: str = "",
    ) -> Step:
        width = self.puzzle.size.width
        settled, struck = [], []
        for cell, mask in changes:
            if mask in VALUE_OF:
                settled.append((*divmod(cell, width), VALUE_OF[mask]))
            else:
                gone = single_bits(self.state[cell] ^ mask)
                struck += [(*divmod(cell, width), VALUE_OF[bit]) for bit in gone]
        focus = tuple([divmod(cell, width) for cell in self.lines[line]])
        return Step(technique, place, text, tuple(settled), focus, tuple(struck), routine)


def _on_paper(state: State, cells: range) -> bytes:
    return bytes(map(VALUE_OF.get, state[cells.start : cells.stop : cells.step], repeat(UNKNOWN)))


def _technique_rule(technique: str, runs: Runs, cells: range, line_logic: Narrow) -> Narrow:
    def narrow(state: State) -> Sequence[Change] | None:
        everything = line_logic(state)
        if not everything:
            return everything
        found = apply_technique(technique, runs, _on_paper(state, cells))
        if found is None:
            return []
        fills = [(cells[place], 1 << colour) for place, colour in found.fill.items()]
        return fills + [(cells[place], 1 << BLANK) for place in found.cross]

    return narrow
