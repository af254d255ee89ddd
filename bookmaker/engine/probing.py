"""Probing: assume a value, follow the rules, and rule the value out if they contradict it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from bookmaker.engine.network import Change, Contradiction, Network, State, open_cells, single_bits

# The tiers to sweep after an assumption, in order. None follows the rules to their fixpoint.
Depth = Sequence[int] | None

_PROBES_COMPARED = 6


class Refutation(NamedTuple):
    cell: int
    bit: int  # the value that was assumed
    rule: int  # the rule that it broke
    trail: list[Change]  # what followed before that


def _follow(
    network: Network, state: State, change: Change, depth: Depth, trail: list[Change]
) -> None:
    trial = state[:]
    pending = network.apply(trial, [change])
    if depth is None:
        while (tier := network.easiest_tier(pending)) is not None:
            pending = network.sweep(trial, pending, tier, trail)
    else:
        for tier in depth:
            pending = network.sweep(trial, pending, tier, trail)


def refutations(
    network: Network, state: State, depth: Depth, keep_going: Callable[[], bool] = lambda: True
) -> Iterator[Refutation]:
    """One round over the open cells of a fixpoint. The caller may narrow `state` on the way."""
    survived = [0] * len(state)
    for cell in open_cells(state):
        for bit in single_bits(state[cell]):
            if state[cell] == bit or not state[cell] & bit & ~survived[cell]:
                continue
            if not keep_going():
                return
            trail: list[Change] = []
            try:
                _follow(network, state, (cell, bit), depth, trail)
            except Contradiction as broken:
                yield Refutation(cell, bit, broken.rule, trail)
                continue
            if depth is None:
                # What follows from a value that survives can't be refuted either.
                for other, mask in trail:
                    if not mask & (mask - 1):
                        survived[other] |= mask


def shortest_refutation(
    network: Network, state: State, depth: Depth, keep_going: Callable[[], bool] = lambda: True
) -> Refutation | None:
    """Of the first few."""
    found = islice(refutations(network, state, depth, keep_going), _PROBES_COMPARED)
    return min(found, key=lambda refutation: len(refutation.trail), default=None)


def probe(
    network: Network, state: State, depth: Depth, keep_going: Callable[[], bool] = lambda: True
) -> None:
    """Narrow a fixpoint of the rules to the fixpoint of probing, unless told to stop."""
    narrowed = True
    while narrowed:
        narrowed = False
        for cell, bit, _, _ in refutations(network, state, depth, keep_going):
            network.assume(state, [(cell, state[cell] & ~bit)])
            narrowed = True


def record(
    teacher: Network, prober: Network, state: State, depth: Depth, keep_going: Callable[[], bool]
) -> Iterator[tuple[int, Sequence[Change]] | Refutation]:
    """Every step of a solve without search: the teacher's rules, and a probe where they stall.

    Each step is given before `state` takes it. The record ends early at a contradiction.
    """
    pending = teacher.all_awake(state)
    with suppress(Contradiction):
        while keep_going():
            yield from takewhile(lambda _: keep_going(), teacher.steps(state, pending))
            shortest = shortest_refutation(prober, state, depth, keep_going)
            if shortest is None:
                return
            yield shortest
            pending = teacher.apply(state, [(shortest.cell, state[shortest.cell] ^ shortest.bit)])
