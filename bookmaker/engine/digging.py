"""Digging: drop every group of givens that the rules can do without."""

from collections.abc import Sequence
from itertools import chain

from bookmaker.engine.network import Change, Network, State, is_solved

Group = Sequence[Change]


def dig(network: Network, state: State, groups: Sequence[Group]) -> list[Group]:
    """The groups that stay when each in turn is dropped if the rest still solve the puzzle.

    `state` is a fixpoint, and all the groups together must solve it. Halving shares the
    propagation between neighbouring trials, so a dig costs a few solves, not one a group.
    """
    if is_solved(state):
        return []
    if len(groups) == 1:
        return list(groups)
    earlier, later = groups[: len(groups) // 2], groups[len(groups) // 2 :]
    kept = dig(network, given(network, state, later), earlier)
    return kept + dig(network, given(network, state, kept), later)


def given(network: Network, state: State, groups: Sequence[Group]) -> State:
    """A copy of a fixpoint, with the groups added and propagated."""
    result = state[:]
    news = [(cell, mask) for cell, mask in chain.from_iterable(groups) if state[cell] != mask]
    network.assume(result, news)
    return result
