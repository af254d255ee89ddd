"""A nonogram as SAT clauses."""

from itertools import chain, count

from bookmaker.core.grid import PartialGrid, flatten
from bookmaker.kinds.nonogram.puzzle import Nonogram
from bookmaker.kinds.runs.clauses import line_clauses
from bookmaker.kinds.sat import Encoding


def encode(puzzle: Nonogram, known: PartialGrid | None) -> Encoding:
    """Variable i + 1 says that cell i is filled. `known` cells are taken on trust."""
    settled = flatten(known or puzzle.start)
    filled = range(1, len(settled) + 1)
    literals = [{0: -variable, 1: variable} for variable in filled]
    givens = [[own[value]] for own, value in zip(literals, settled) if value is not None]
    lines = line_clauses(puzzle, {1: filled}, settled, count(filled.stop))
    return Encoding(puzzle.size.width, literals, chain([givens], lines))
