"""A nonogram's solve, step by step, each by the simplest technique that holds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from itertools import chain, repeat

from bookmaker.core.grid import Size
from bookmaker.engine.network import Change, Narrow, Network, Rule, State, single_bits
from bookmaker.engine.probing import Refutation, record
from bookmaker.kinds.puzzle import Step
from bookmaker.kinds.runs.clues import BLANK, Runs
from bookmaker.kinds.runs.grounds import LineLogic, Masks, Move, grounds, says_as_much
from bookmaker.kinds.runs.passes import lines
from bookmaker.kinds.runs.techniques import (
    TECHNIQUES,
    UNKNOWN,
    Deduction,
    apply_technique,
    deductions,
)
from bookmaker.kinds.runs.wording import VALUE_OF, Wording, changed

ALL_PLACEMENTS, CONTRADICTION = "all placements", "contradiction"

_VALUE_OF_BYTE = bytes(VALUE_OF.get(mask, UNKNOWN) for mask in range(256))


class Narrator:
    """`last_resorts` are further techniques, with a rule for each line, up to all line logic."""

    def __init__(
        self,
        wording: Wording,
        network: Network,
        blank: State,
        last_resorts: Mapping[str, Sequence[Narrow]],
    ) -> None:
        self.wording = wording
        self.network = network
        self.last_resorts = last_resorts
        self.state = blank
        self.unknown = blank[0]  # the mask of a cell about which nothing is known
        self.size = wording.puzzle.size
        self.runs = wording.puzzle.line_runs
        self.logic = LineLogic(self.size, network.narrows, blank)
        self.lines = self.logic.lines

    @cached_property
    def tiers(self) -> dict[str, Sequence[Narrow]]:
        """Each technique, the simplest first, with its rule for each line."""
        of_lines = list(zip(self.runs, self.lines, self.network.narrows))
        tiers: dict[str, Sequence[Narrow]] = {
            name: [partial(_by_technique, name, *of_line) for of_line in of_lines]
            for name in TECHNIQUES
        }
        return tiers | dict(self.last_resorts)

    def steps(self, keep_going: Callable[[], bool]) -> Iterator[Step]:
        names = list(self.tiers)
        teacher = wiring(self.size, len(names)).with_narrows(list(chain(*self.tiers.values())))
        for step in record(teacher, self.network, self.state, None, keep_going):
            if isinstance(step, Refutation):
                yield self.what_if(step.cell, step.bit)
                continue
            rule, changes = step
            if changes:
                tier, line = divmod(rule, len(self.lines))
                yield self._line_step(names[tier], line, dict(changes))

    def what_if(self, cell: int, bit: int) -> Step:
        moves, mask = self.logic.refutation(self.state, cell, bit), self.state[cell]
        text = self.wording.what_if(cell, bit, mask, moves)
        where = self.wording.cell_name(cell)
        return self._step(CONTRADICTION, where, text, moves[-1].line, {cell: mask ^ bit})

    def _line_step(self, technique: str, line: int, changes: Mapping[int, int]) -> Step:
        cells, wording = self.lines[line], self.wording
        before = [self.state[cell] for cell in cells]
        move = Move(line, before, [changes.get(cell, self.state[cell]) for cell in cells])
        found, known = self._reason(technique, move)
        text = wording.line_step(move, found, known)
        return self._step(technique, wording.line_name(line), text, line, changes)._replace(
            rests_on=tuple(divmod(cells[index], self.size.width) for index in known),
        )

    def _reason(self, technique: str, move: Move) -> tuple[Deduction, dict[int, int]]:
        """The deduction, and the masks of the known cells that it needs."""
        runs, masks = self.runs[move.line], move.before
        loose = [self.unknown] * len(masks)
        if technique in TECHNIQUES or technique == ALL_PLACEMENTS:
            masks = [mask if mask in VALUE_OF else self.unknown for mask in masks]
        if technique in TECHNIQUES:
            found = next(deductions(technique, runs, on_paper(masks)))
            holds = partial(_still_found, technique, runs, found)
        else:
            found = Deduction(technique.replace(" ", "_"))
            gone = [0] * len(masks)
            for index, mask in changed(move.before, move.after or []).items():
                gone[index] = self.unknown & ~mask
            holds = partial(self.logic.rules_out, move.line, gone)
        return found, changed(loose, grounds(masks, loose, holds))

    def _step(
        self, technique: str, where: str, text: str, line: int, changes: Mapping[int, int]
    ) -> Step:
        width = self.size.width
        settled, struck = [], []
        for cell, mask in sorted(changes.items()):
            if mask in VALUE_OF:
                settled.append((*divmod(cell, width), VALUE_OF[mask]))
            else:
                gone = single_bits(self.state[cell] ^ mask)
                struck += [(*divmod(cell, width), VALUE_OF[bit]) for bit in gone]
        focus = tuple([divmod(cell, width) for cell in self.lines[line]])
        return Step(technique, where, text, tuple(settled), focus, tuple(struck))


@lru_cache(maxsize=16)
def wiring(size: Size, tiers: int) -> Network:
    """In each tier, a rule for each line."""
    rules = [
        Rule(tier, cells, lambda _: (), idempotent=False)
        for tier in range(tiers)
        for cells in lines(size)
    ]
    return Network(size.cells, rules)


def on_paper(masks: State) -> bytes:
    if isinstance(masks, bytearray):
        return bytes(masks).translate(_VALUE_OF_BYTE)
    return bytes(map(VALUE_OF.get, masks, repeat(UNKNOWN)))


def _still_found(technique: str, runs: Runs, found: Deduction, masks: Masks) -> bool:
    others = deductions(technique, runs, on_paper(masks))
    return any(says_as_much(other, found) for other in others)


def _by_technique(
    technique: str, runs: Runs, cells: range, line_logic: Narrow, state: State
) -> Sequence[Change] | None:
    """A rule for one line. Techniques need a line that has a placement, so line logic is first."""
    everything = line_logic(state)
    if not everything:
        return everything
    written = on_paper(state[cells.start : cells.stop : cells.step])
    found = apply_technique(technique, runs, written)
    if found is None:
        return []
    fills = [(cells[index], 1 << colour) for index, colour in found.fill.items()]
    return fills + [(cells[index], 1 << BLANK) for index in found.cross]
