"""What a step rests on: the known cells that it needs, and the lines that a what-if follows."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from bookmaker.core.grid import Size
from bookmaker.engine.network import Narrow, State
from bookmaker.kinds.runs.passes import lines
from bookmaker.kinds.runs.techniques import Deduction

Masks = list[int]  # of one line


class Move(NamedTuple):
    """Line logic on one line."""

    line: int
    before: Masks
    after: Masks | None  # None if the clue no longer fits


def grounds(known: Masks, loose: Masks, holds: Callable[[Masks], bool]) -> Masks:
    """`known`, less each stretch of like cells without which a conclusion still holds."""
    kept, start = list(known), 0
    for _, stretch in groupby(known):
        stop = start + len(list(stretch))
        trial = kept[:start] + loose[start:stop] + kept[stop:]
        if trial != kept and holds(trial):
            kept = trial
        start = stop
    return kept


def says_as_much(other: Deduction, found: Deduction) -> bool:
    """Whether `other` has the same reason, and settles all that `found` does."""
    return (
        other._replace(fill=found.fill, cross=found.cross) == found
        and found.fill.items() <= other.fill.items()
        and set(found.cross) <= set(other.cross)
    )


class LineLogic:
    """The engine's rules for lines, asked about any masks."""

    def __init__(self, size: Size, narrows: Sequence[Narrow], state: State) -> None:
        self.size, self.lines, self.narrows = size, lines(size), narrows
        self._scratch = state[:]

    def narrowed(self, line: int, masks: Masks) -> Masks | None:
        cells = self.lines[line]
        for cell, mask in zip(cells, masks):
            self._scratch[cell] = mask
        if (changes := self.narrows[line](self._scratch)) is None:
            return None
        changed = dict(changes)
        return [changed.get(cell, mask) for cell, mask in zip(cells, masks)]

    def rules_out(self, line: int, gone: Masks | None, masks: Masks) -> bool:
        """Whether the masks lose all the bits of `gone`; for None, whether they break the clue."""
        after = self.narrowed(line, masks)
        if after is None or gone is None:
            return after is None
        return not any(mask & bits for mask, bits in zip(after, gone))

    def refutation(self, state: State, cell: int, bit: int) -> list[Move]:
        """The moves from a value that the engine refuted to a broken clue, with no detour."""
        trial = list(state)
        trial[cell] = bit
        waiting, moves = self._through(cell), []
        while True:
            line = waiting.pop(0)
            before = [trial[own] for own in self.lines[line]]
            after = self.narrowed(line, before)
            moves.append(Move(line, before, after))
            if after is None:
                return self._needed(moves, state)
            for own, mask in zip(self.lines[line], after):
                if mask != trial[own]:
                    trial[own] = mask
                    waiting += [n for n in self._through(own) if n != line and n not in waiting]

    def _through(self, cell: int) -> list[int]:
        row, column = divmod(cell, self.size.width)
        return [row, self.size.height + column]

    def _needed(self, moves: list[Move], state: State) -> list[Move]:
        """The moves that the last one rests on, each changing only the cells that matter."""
        wanted: defaultdict[int, int] = defaultdict(int)  # the bits that a cell must lose
        kept = []
        for line, before, after in reversed(moves):
            cells, gone = self.lines[line], None
            if after is not None:
                gone = [wanted[cell] & old & ~new for cell, old, new in zip(cells, before, after)]
                if not any(gone):
                    continue
                after = [new if bits else old for old, new, bits in zip(before, after, gone)]
            loose = [state[cell] for cell in cells]
            needed = grounds(before, loose, partial(self.rules_out, line, gone))
            for cell, mask in zip(cells, needed):
                wanted[cell] |= state[cell] & ~mask
            kept.append(Move(line, before, after))
        return kept[::-1]
