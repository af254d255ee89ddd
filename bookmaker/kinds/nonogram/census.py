"""How often a random grid is a puzzle."""

from collections import Counter
from itertools import product

from bookmaker.core.grid import Size, to_rows
from bookmaker.core.rng import Rng
from bookmaker.engine.search import count_to_two
from bookmaker.errors import InputError
from bookmaker.kinds.kind import Exhaustive, Tally
from bookmaker.kinds.nonogram import rules
from bookmaker.kinds.nonogram.clauses import encode
from bookmaker.kinds.nonogram.puzzle import Nonogram, clue_of
from bookmaker.kinds.runs.passes import deduce
from bookmaker.kinds.sat import sat_solutions

_MOST_EXHAUSTED_CELLS = 20
_SEARCH_STEPS = 300


def sample(size: Size, density: float, samples: int, seed: str) -> Tally:
    """Each cell is filled independently."""
    random, threshold = Rng(seed).next32, round(density * 2**32)
    unique = line_solvable = 0
    for _ in range(samples):
        grid = to_rows([int(random() < threshold) for _ in range(size.cells)], size.width)
        puzzle = Nonogram.of_picture(grid)
        network, state = rules.model(puzzle)
        if deduce(puzzle, network, state):
            line_solvable += 1
            unique += 1
            continue
        count = count_to_two(network, state, _SEARCH_STEPS)
        found = count.solutions if count.finished else sat_solutions(encode(puzzle, None))
        unique += len(found or ()) == 1
    return Tally(samples, unique, line_solvable)


def exhaust(size: Size) -> Exhaustive:
    if size.cells > _MOST_EXHAUSTED_CELLS:
        raise InputError(
            f"{size} has 2^{size.cells} grids; the limit for --exhaustive is "
            f"{_MOST_EXHAUSTED_CELLS} cells, so use 4x4, or --samples"
        )
    lines = (line for length in size for line in product((0, 1), repeat=length))
    clues = {line: clue_of(line) for line in lines}
    grids = product(product((0, 1), repeat=size.width), repeat=size.height)
    sharing = Counter(tuple(clues[line] for line in (*grid, *zip(*grid))) for grid in grids)
    counts = list(sharing.values())
    return Exhaustive(sum(counts), len(counts), counts.count(1), max(counts))
