"""A colour nonogram as SAT clauses, with a variable for each cell and value."""

from collections.abc import Iterator, Sequence
from itertools import chain, count

from bookmaker.core.grid import PartialGrid, flatten
from bookmaker.kinds.colour_nonogram.puzzle import ColourNonogram
from bookmaker.kinds.runs.clauses import line_clauses
from bookmaker.kinds.runs.clues import BLANK
from bookmaker.kinds.sat import Clause, Encoding


def encode(puzzle: ColourNonogram, known: PartialGrid | None) -> Encoding:
    """`known` cells are taken on trust."""
    settled = flatten(known or puzzle.start)
    cells, values = len(settled), range(len(puzzle.palette) + 1)
    variables = {value: range(1 + value * cells, 1 + (value + 1) * cells) for value in values}
    literals = [{value: variables[value][cell] for value in values} for cell in range(cells)]
    del variables[BLANK]
    lines = line_clauses(puzzle, variables, settled, count(1 + len(values) * cells))
    return Encoding(puzzle.size.width, literals, chain([list(_cells(literals, settled))], lines))


def _cells(literals: list[dict[int, int]], settled: Sequence[int | None]) -> Iterator[Clause]:
    """A cell is blank just when it has no colour. Runs don't overlap, so it never has two."""
    for own, known in zip(literals, settled):
        if known is None:
            yield list(own.values())
            yield from ([-own[BLANK], -own[value]] for value in own if value != BLANK)
        else:
            yield from ([own[value] if value == known else -own[value]] for value in own)
