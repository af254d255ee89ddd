"""Depth-first search that counts solutions up to two, within a budget of steps."""

from collections.abc import Callable
from typing import NamedTuple

from bookmaker.engine.network import Change, Contradiction, Network, State, open_cells


class Count(NamedTuple):
    solutions: list[State]
    finished: bool  # False when the budget ran out first: then nothing is proved


def count_to_two(
    network: Network, state: State, budget: int, keep_going: Callable[[], bool] = lambda: True
) -> Count:
    """Search from a fixpoint of the rules. A step is one assumption."""
    solutions: list[State] = []
    branches: list[tuple[State, list[int], list[Change]]] = [(state, open_cells(state), [])]
    while branches and len(solutions) < 2:
        if budget <= 0:
            return Count(solutions, finished=False)
        budget -= 1
        parent, were_open, assumption = branches.pop()
        node = parent[:]
        try:
            network.assume(node, assumption)
        except Contradiction:
            continue
        still_open = [cell for cell in were_open if node[cell] & (node[cell] - 1)]
        if not still_open:
            solutions.append(node)
            continue
        if not keep_going():
            return Count(solutions, finished=False)
        cell = min(still_open, key=lambda cell: node[cell].bit_count())
        highest = 1 << (node[cell].bit_length() - 1)
        branches.append((node, still_open, [(cell, node[cell] ^ highest)]))
        branches.append((node, still_open, [(cell, highest)]))
    return Count(solutions, finished=True)
