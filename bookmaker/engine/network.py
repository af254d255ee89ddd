"""Cells with candidate masks, the rules that narrow them, and propagation by tiers.

Bit v of a cell's mask is set while the cell may still take the value v. A set of rules that
wait to run is an integer too, with a bit for each rule, so that waking rules is one `|`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from typing import NamedTuple

State = list[int] | bytearray
Change = tuple[int, int]
Narrow = Callable[[State], Sequence[Change] | None]


class Rule(NamedTuple):
    """`narrow` is pure: it gives (cell, smaller mask) pairs, or None for a contradiction."""

    tier: int
    cells: Sequence[int]  # a change to one of these wakes the rule
    narrow: Narrow
    waits_for_value: bool = False  # woken only once the cell has a single candidate
    idempotent: bool = True  # its own changes don't wake it


class Contradiction(Exception):
    @property
    def rule(self) -> int:
        """The index of the rule that can't be met."""
        return int(self.args[0])


def open_cells(state: State) -> list[int]:
    return [cell for cell, mask in enumerate(state) if mask & (mask - 1)]


def is_solved(state: State) -> bool:
    return not any(mask & (mask - 1) for mask in set(state))


def values(state: State) -> list[int | None]:
    return [None if mask & (mask - 1) else mask.bit_length() - 1 for mask in state]


def single_bits(mask: int) -> Iterator[int]:
    while mask:
        bit = mask & -mask
        yield bit
        mask ^= bit


class Network:
    def __init__(self, cell_count: int, rules: Sequence[Rule]) -> None:
        self.rules = rules
        self.narrows = [rule.narrow for rule in rules]
        self._tiers = [0] * (1 + max(rule.tier for rule in rules))
        self._on_change = [0] * cell_count
        self._on_value = [0] * cell_count
        # For each rule, those that its changes may wake: all, or all but itself.
        self._may_wake = [~(1 << i) if rule.idempotent else ~0 for i, rule in enumerate(rules)]
        self._eager = 0  # the rules that any change wakes
        for index, rule in enumerate(rules):
            bit = 1 << index
            self._tiers[rule.tier] |= bit
            for cell in rule.cells:
                self._on_value[cell] |= bit
            if not rule.waits_for_value:
                self._eager |= bit
                for cell in rule.cells:
                    self._on_change[cell] |= bit

    def with_narrows(self, narrows: list[Narrow]) -> "Network":
        """The same wiring with other functions, which is far cheaper than wiring anew."""
        twin = copy(self)
        twin.narrows = narrows
        return twin

    def up_to(self, tier: int) -> "Network":
        """The network of a solver who knows no rule above `tier`."""
        twin = copy(self)
        twin._tiers = self._tiers[: tier + 1]
        return twin

    def all_awake(self, state: State) -> int:
        """Every rule that has something to say about a state that is new to it."""
        pending = self._eager
        if pending.bit_count() < len(self.rules):
            for mask, woken in zip(state, self._on_value):
                if not mask & (mask - 1):
                    pending |= woken
        return pending

    def apply(self, state: State, changes: Iterable[Change]) -> int:
        """Write new masks, and return the rules that they wake."""
        pending = 0
        for cell, mask in changes:
            state[cell] = mask
            pending |= self._on_change[cell] if mask & (mask - 1) else self._on_value[cell]
        return pending

    def sweep(self, state: State, pending: int, tier: int, trail: list[Change]) -> int:
        """Run each waiting rule of one tier once, and return the rules that wait after that."""
        narrows, on_change, on_value = self.narrows, self._on_change, self._on_value
        batch = pending & self._tiers[tier]
        pending ^= batch
        while batch:
            index = batch.bit_length() - 1
            batch ^= 1 << index
            changes = narrows[index](state)
            if changes:
                woken = 0
                for cell, mask in changes:  # `apply`, inlined: this is the hottest loop
                    state[cell] = mask
                    woken |= on_change[cell] if mask & (mask - 1) else on_value[cell]
                pending |= woken & self._may_wake[index]
                trail += changes
            elif changes is None:
                raise Contradiction(index)
        return pending

    def easiest_tier(self, pending: int) -> int | None:
        for tier, members in enumerate(self._tiers):
            if pending & members:
                return tier
        return None

    def propagate(self, state: State, pending: int) -> list[Change]:
        """Narrow to the fixpoint, going back to the easiest tier after each sweep."""
        trail: list[Change] = []
        while (tier := self.easiest_tier(pending)) is not None:
            pending = self.sweep(state, pending, tier, trail)
        return trail

    def assume(self, state: State, changes: Iterable[Change]) -> list[Change]:
        return self.propagate(state, self.apply(state, changes))

    def steps(self, state: State, pending: int) -> Iterator[tuple[int, Sequence[Change]]]:
        """The record of a propagation: one rule at a time, always the easiest that waits.

        Each rule's index and changes are given before `state` takes them.
        """
        while (tier := self.easiest_tier(pending)) is not None:
            bit = next(single_bits(pending & self._tiers[tier]))
            index = bit.bit_length() - 1
            changes = self.narrows[index](state)
            if changes is None:
                raise Contradiction(index)
            yield index, changes
            pending = (pending ^ bit) | (self.apply(state, changes) & self._may_wake[index])
