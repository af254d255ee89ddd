"""A colour nonogram as rules of the engine. Its levels are those of `runs.passes`."""

from bookmaker.core.grid import Size
from bookmaker.engine.network import Network, State
from bookmaker.kinds.colour_nonogram.line import line_rule
from bookmaker.kinds.colour_nonogram.puzzle import ColourNonogram
from bookmaker.kinds.runs.passes import lines, network_of


def any_value(colours: int) -> int:
    """The mask with a bit for blank and one for each colour."""
    return (2 << colours) - 1


def blank(size: Size, colours: int) -> State:
    return [any_value(colours)] * size.cells


def model(puzzle: ColourNonogram) -> tuple[Network, State]:
    size = puzzle.size
    network = network_of(size, map(line_rule, puzzle.line_runs, lines(size)))
    return network, blank(size, len(puzzle.palette))
