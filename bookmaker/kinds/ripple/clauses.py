"""Ripple Effect as SAT clauses, with a variable for each cell and digit."""

from collections.abc import Iterator
from itertools import combinations, count

from bookmaker.core.grid import PartialGrid, flatten
from bookmaker.kinds.ripple.puzzle import Ripple
from bookmaker.kinds.sat import Clause, Encoding

_IMPOSSIBLE = [[1], [-1]]  # in place of the empty clause


def encode(puzzle: Ripple, known: PartialGrid | None) -> Encoding:
    """`known` cells are taken on trust, like the givens."""
    fresh = count(1)
    fixed = flatten(known or puzzle.givens)
    literals = [
        {
            digit: next(fresh)
            for digit in ([given] if given else range(1, len(puzzle.room_cells[room]) + 1))
        }
        for room, given in zip(flatten(puzzle.rooms), fixed)
    ]
    return Encoding(puzzle.size.width, literals, _clauses(puzzle, literals))


def _clauses(puzzle: Ripple, literals: list[dict[int, int]]) -> Iterator[list[Clause]]:
    width, height = puzzle.size
    for room in puzzle.room_cells:
        clauses: list[Clause] = []
        groups = [list(literals[cell].values()) for cell in room]
        groups += [
            [literals[cell][digit] for cell in room if digit in literals[cell]]
            for digit in range(1, len(room) + 1)
        ]
        for exactly_one in groups:
            clauses += [exactly_one] if exactly_one else _IMPOSSIBLE
            clauses += [[-first, -second] for first, second in combinations(exactly_one, 2)]
        for cell in room:
            row, column = divmod(cell, width)
            for digit, literal in literals[cell].items():
                right = range(cell + 1, cell + 1 + min(digit, width - 1 - column))
                below = range(cell + width, cell + 1 + width * min(digit, height - 1 - row), width)
                clauses += [
                    [-literal, -literals[other][digit]]
                    for other in (*right, *below)
                    if digit in literals[other]
                ]
        yield clauses
