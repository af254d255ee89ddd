"""The second solver: CaDiCaL on a kind's clauses. It shares no code with the engine."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from bookmaker.core.grid import Grid, to_rows

_CONFLICTS_PER_SLICE = 2_000  # CaDiCaL can't watch a clock, so it works in slices

_MOST_CLAUSES = 2_500_000  # more would pass a gigabyte, and CaDiCaL aborts when memory runs out

Clause = list[int]


class Encoding(NamedTuple):
    width: int
    literals: list[dict[int, int]]  # for each cell and value, the literal that says so
    clauses: Iterable[list[Clause]]  # in batches, between which the clock is read


def sat_solutions(
    encoding: Encoding, keep_going: Callable[[], bool] = lambda: True
) -> list[Grid] | None:
    """No solution, the only one, or two of them. None if told to stop first, or if too large."""
    import pysolvers

    try:
        return _solve(encoding, keep_going)
    except pysolvers.error as error:  # how Ctrl-C comes out of the C code
        raise KeyboardInterrupt from error


def _solve(encoding: Encoding, keep_going: Callable[[], bool]) -> list[Grid] | None:
    from pysat.solvers import Cadical195

    solutions: list[Grid] = []
    with Cadical195() as solver:
        clauses = 0
        for batch in encoding.clauses:
            clauses += len(batch)
            if clauses > _MOST_CLAUSES or not keep_going():
                return None
            solver.append_formula(batch)
        while len(solutions) < 2:
            if not keep_going():
                return None
            solver.conf_budget(_CONFLICTS_PER_SLICE)
            satisfiable = solver.solve_limited()
            if satisfiable is False:
                break
            if satisfiable:
                true = set(solver.get_model())
                chosen = [
                    next(pair for pair in cell.items() if pair[1] in true)
                    for cell in encoding.literals
                ]
                solutions.append(to_rows([value for value, _ in chosen], encoding.width))
                solver.add_clause([-literal for _, literal in chosen])
    return solutions
