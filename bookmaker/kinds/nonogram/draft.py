"""A picture on its way to being a puzzle: cells can be flipped, and the rules keep up."""

from collections.abc import Iterable

from bookmaker.core.grid import Grid, Size, neighbours, to_rows
from bookmaker.core.levels import HARD
from bookmaker.engine.network import Narrow, State
from bookmaker.kinds.nonogram import rules
from bookmaker.kinds.nonogram.line import line_rule
from bookmaker.kinds.nonogram.puzzle import Nonogram, clue_of


class Draft:
    def __init__(self, size: Size, cells: Iterable[int]) -> None:
        self.size = size
        self.cells = bytearray(cells)
        self.network, _ = rules.model(Nonogram.of_picture(self.grid))

    @property
    def grid(self) -> Grid:
        return to_rows(self.cells, self.size.width)

    def flip(self, cells: Iterable[int]) -> int:
        """Flip cells, and return the rules that changed. The others keep what they remember."""
        touched = set()
        for cell in cells:
            self.cells[cell] ^= 1
            row, column = divmod(cell, self.size.width)
            touched |= {row, self.size.height + column}
        lines = rules.lines(self.size)
        for index in touched:
            line = lines[index]
            clue = clue_of(self.cells[line.start : line.stop : line.step])
            self.network.narrows[index] = line_rule(clue, line)
        return sum(1 << index for index in touched)

    def undo(self, cells: Iterable[int], narrows: list[Narrow]) -> None:
        """Take back a flip, given the rules as they were before it."""
        for cell in cells:
            self.cells[cell] ^= 1
        self.network.narrows = narrows

    def solve(self, level: str = HARD) -> tuple[State, list[int]]:
        """Line logic from blank within a level's passes, and the cells settled after each."""
        state = rules.blank(self.size)
        return state, rules.run_passes(self.network, state, rules.most_passes(self.size, level))

    def unlike_neighbours(self, cell: int) -> int:
        """In eighths, how many of the cells around this one have the other colour."""
        around = neighbours(self.size, True)[cell]
        colour, cells = self.cells[cell], self.cells
        return 8 * sum([cells[other] ^ colour for other in around]) // max(1, len(around))
