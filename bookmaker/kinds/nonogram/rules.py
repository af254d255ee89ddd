"""A nonogram as rules of the engine, and its level."""

from functools import lru_cache

from bookmaker.core.grid import Size
from bookmaker.core.levels import EASY, HARD, MEDIUM
from bookmaker.engine.network import Change, Network, Rule, State, is_solved
from bookmaker.kinds.nonogram.line import OPEN, line_rule
from bookmaker.kinds.nonogram.puzzle import Nonogram

# With rows and columns as two tiers, the engine's sweeps are the passes that define the levels.
ROWS, COLUMNS = 0, 1


@lru_cache(maxsize=16)
def lines(size: Size) -> tuple[range, ...]:
    """The cells of each row, then of each column. A line's index is its rule's index."""
    rows = [range(start, start + size.width) for start in range(0, size.cells, size.width)]
    return (*rows, *(range(start, size.cells, size.width) for start in range(size.width)))


@lru_cache(maxsize=16)
def _wiring(size: Size) -> Network:
    rules = [
        Rule(ROWS if index < size.height else COLUMNS, cells, line_rule((), cells))
        for index, cells in enumerate(lines(size))
    ]
    return Network(size.cells, rules)


def blank(size: Size) -> State:
    return bytearray([OPEN]) * size.cells


def model(puzzle: Nonogram) -> tuple[Network, State]:
    size = puzzle.size
    narrows = list(map(line_rule, puzzle.rows + puzzle.columns, lines(size)))
    return _wiring(size).with_narrows(narrows), blank(size)


def most_passes(size: Size, level: str) -> int:
    span = size.width + size.height
    return {EASY: 2 + span // 7, MEDIUM: 3 + span * 3 // 10}.get(level, 2 * size.cells)


def level_of(size: Size, passes: int) -> str:
    return next(level for level in (EASY, MEDIUM, HARD) if passes <= most_passes(size, level))


def run_passes(network: Network, state: State, limit: int) -> list[int]:
    """Line logic from blank, for at most `limit` passes: the cells settled after each one."""
    pending = network.all_awake(state)
    trail: list[Change] = []
    settled: list[int] = []
    while pending and len(trail) < len(state) and len(settled) < limit:
        pending = network.sweep(state, pending, len(settled) % 2, trail)
        settled.append(len(trail))
    if len(trail) == len(state):
        network.propagate(state, pending)  # a full grid may still break the other direction
    return settled


def deduce(puzzle: Nonogram, network: Network, state: State) -> str | None:
    """Apply line logic to a blank state. The level, if that finishes the grid."""
    passes = run_passes(network, state, most_passes(puzzle.size, HARD))
    return level_of(puzzle.size, len(passes)) if is_solved(state) else None


def line_place(puzzle: Nonogram, index: int) -> tuple[str, int]:
    """The direction and the number, from 1, of a rule's line."""
    height = len(puzzle.rows)
    return ("row", index + 1) if index < height else ("column", index - height + 1)


def rule_place(puzzle: Nonogram, network: Network, index: int) -> str:
    direction, number = line_place(puzzle, index)
    return f"{direction} {number}"
