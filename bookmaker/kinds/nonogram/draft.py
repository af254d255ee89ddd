"""A picture on its way to being a puzzle: cells can be flipped, and line logic keeps up."""

from collections.abc import Iterable, Sequence

from bookmaker.core.grid import Grid, Size, neighbours, to_rows
from bookmaker.core.levels import HARD
from bookmaker.engine.network import Narrow, Network, State
from bookmaker.kinds.nonogram.line import EMPTY, FILLED, OPEN, line_rule
from bookmaker.kinds.nonogram.picture_logic import PictureLogic
from bookmaker.kinds.nonogram.puzzle import clue_of
from bookmaker.kinds.runs.passes import lines, most_passes, network_of

_AS_MASKS = bytes.maketrans(bytes([0, 1]), bytes([EMPTY, FILLED]))


class Draft:
    def __init__(self, size: Size, cells: Iterable[int]) -> None:
        self.size = size
        self.cells = bytearray(cells)
        self._around = neighbours(size, True)
        self._logic: PictureLogic | None = None
        self._rules: dict[int, Narrow] = {}  # by line; they remember their answers

    @property
    def grid(self) -> Grid:
        return to_rows(self.cells, self.size.width)

    @property
    def logic(self) -> PictureLogic:
        self._logic = self._logic or PictureLogic(self.size, self.cells)
        return self._logic

    def network(self) -> Network:
        """The engine's rules, for what line logic on the whole picture can't do."""
        every_line = range(self.size.height + self.size.width)
        for line in every_line:
            if line not in self._rules:
                self._rules[line] = self._rule(line)
        return network_of(self.size, map(self._rules.__getitem__, every_line))

    def flip(self, cells: Sequence[int]) -> None:
        self._toggle(cells)
        self._logic = None
        if self._rules:
            for line in self._lines_through(cells):
                self._rules.pop(line, None)

    def solve(self, level: str = HARD) -> tuple[list[int], list[int]]:
        """Within a level's passes: the cells left open, and the number settled after each pass."""
        return self.logic.solve(most_passes(self.size, level))

    def state(self, undecided: Iterable[int]) -> State:
        """The engine's state in which all the other cells are settled."""
        state = self.cells.translate(_AS_MASKS)
        for cell in undecided:
            state[cell] = OPEN
        return state

    def gain(self, state: State, flips: Sequence[int]) -> int:
        """How many more cells line logic would settle, going on from a stall with these flipped."""
        network, changed = self.network(), self._lines_through(flips)
        self._toggle(flips)
        for line in changed:
            network.narrows[line] = self._rule(line)
        self._toggle(flips)
        return len(network.propagate(state[:], sum(1 << line for line in changed)))

    def unlike_neighbours(self, cell: int) -> int:
        """In eighths, how many of the cells around this one have the other colour."""
        cells, around, unlike = self.cells, self._around[cell], 0
        colour = cells[cell]
        for other in around:
            if cells[other] != colour:
                unlike += 1
        return 8 * unlike // (len(around) or 1)

    def _toggle(self, cells: Iterable[int]) -> None:
        for cell in cells:
            self.cells[cell] ^= 1

    def _lines_through(self, cells: Sequence[int]) -> set[int]:
        width, height = self.size
        return {cell // width for cell in cells} | {height + cell % width for cell in cells}

    def _rule(self, line: int) -> Narrow:
        cells = lines(self.size)[line]
        return line_rule(clue_of(self.cells[cells.start : cells.stop : cells.step]), cells)
