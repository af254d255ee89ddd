"""A nonogram as rules of the engine. Its levels are those of `runs.passes`."""

from bookmaker.core.grid import Size
from bookmaker.engine.network import Network, State
from bookmaker.kinds.nonogram.line import OPEN, line_rule
from bookmaker.kinds.nonogram.puzzle import Nonogram
from bookmaker.kinds.runs.passes import lines, network_of


def blank(size: Size) -> State:
    return bytearray([OPEN]) * size.cells


def model(puzzle: Nonogram) -> tuple[Network, State]:
    size = puzzle.size
    return network_of(size, map(line_rule, puzzle.rows + puzzle.columns, lines(size))), blank(size)
