"""A nonogram as SAT clauses, in the order encoding: "this run starts at or before p"."""

from collections.abc import Iterator, Sequence
from itertools import count, pairwise

from bookmaker.core.grid import PartialGrid, flatten
from bookmaker.kinds.nonogram.puzzle import Clue, Nonogram, clue_of
from bookmaker.kinds.sat import Clause, Encoding


def encode(puzzle: Nonogram, known: PartialGrid | None) -> Encoding:
    """Variable i + 1 says that cell i is filled. `known` cells are taken on trust."""
    size = puzzle.size
    settled = flatten(known) if known else [None] * size.cells
    literals = [{0: -variable, 1: variable} for variable in range(1, size.cells + 1)]
    return Encoding(size.width, literals, _clauses(puzzle, settled))


def _clauses(puzzle: Nonogram, settled: Sequence[int | None]) -> Iterator[list[Clause]]:
    width, cells = puzzle.size.width, range(1, puzzle.size.cells + 1)
    yield [[cell if value else -cell] for cell, value in zip(cells, settled) if value is not None]
    fresh = count(len(cells) + 1)
    lines = [cells[start : start + width] for start in range(0, len(cells), width)]
    lines += [cells[start::width] for start in range(width)]
    for clue, line in zip(puzzle.rows + puzzle.columns, lines):
        values = [settled[cell - 1] for cell in line]
        if None in values or clue_of(value or 0 for value in values) != clue:
            yield _line(clue, line, values, fresh)


def _line(
    clue: Clue, cells: range, values: Sequence[int | None], fresh: Iterator[int]
) -> list[Clause]:
    slack = len(cells) - sum(clue) - len(clue) + 1
    clauses: list[Clause] = []
    covers: list[Clause] = [[-cell] for cell in cells]
    previous: list[int] = []
    earliest = 0
    for length in clue:
        # shifted[s]: the run starts at most s cells after its earliest start.
        shifted = [next(fresh) for _ in range(slack + 1)]
        clauses.append([shifted[-1]])
        clauses += [[-less, more] for less, more in pairwise(shifted)]
        clauses += [[-own, before] for own, before in zip(shifted, previous)]
        for offset in range(slack + length):
            place = earliest + offset
            begun = shifted[min(offset, slack)]
            over = [shifted[offset - length]] if offset >= length else []
            if values[place] != 1:
                clauses.append([-begun, *over, cells[place]])
            if values[place] != 0:
                here = next(fresh)
                covers[place].append(here)
                clauses.append([-here, begun])
                if over:
                    clauses.append([-here, -over[0]])
        previous = shifted
        earliest += length + 1
    return clauses + covers
