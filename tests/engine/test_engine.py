"""The engine on a puzzle that it has never heard of: colouring a graph."""

import pytest

from bookmaker.core.rng import Rng
from bookmaker.engine.digging import dig, given
from bookmaker.engine.network import Contradiction, Network, Rule, is_solved, values
from bookmaker.engine.probing import probe
from bookmaker.engine.search import count_to_two

ANY_OF_TWO = 0b11


def differs(cell, other, tier=0):
    def narrow(state):
        if state[other] == state[cell]:
            return None
        return [(other, state[other] ^ state[cell])] if state[other] & state[cell] else []

    return Rule(tier, [cell], narrow, waits_for_value=True)


def graph(cells, edges):
    return Network(cells, [differs(*pair) for a, b in edges for pair in ((a, b), (b, a))])


def ring(cells):
    return graph(cells, [(cell, (cell + 1) % cells) for cell in range(cells)])


def test_propagation_reaches_the_fixpoint():
    state = [ANY_OF_TWO] * 4
    ring(4).assume(state, [(0, 0b01)])
    assert values(state) == [0, 1, 0, 1]


def test_steps_take_the_easiest_tier_first():
    network = Network(3, [differs(0, 2, tier=1), differs(0, 1, tier=0)])
    state = [0b01, ANY_OF_TWO, ANY_OF_TWO]
    assert [rule for rule, _ in network.steps(state, network.all_awake(state))] == [1, 0]


def test_probing_sees_what_propagation_cannot():
    state = [ANY_OF_TWO] * 5
    assert ring(5).propagate(state, ring(5).all_awake(state)) == []
    with pytest.raises(Contradiction):
        probe(ring(5), state, None)


def test_a_shallow_probe_stops_short():
    state = [ANY_OF_TWO] * 9
    probe(ring(9), state, depth=(0, 0))
    assert state == [ANY_OF_TWO] * 9


@pytest.mark.parametrize(("cells", "solutions"), [(4, 2), (5, 0)])
def test_search_counts_to_two(cells, solutions):
    count = count_to_two(ring(cells), [ANY_OF_TWO] * cells, 100)
    assert (len(count.solutions), count.finished) == (solutions, True)


def test_a_spent_budget_proves_nothing():
    count = count_to_two(ring(4), [ANY_OF_TWO] * 4, 2)
    assert (len(count.solutions), count.finished) == (1, False)


@pytest.mark.parametrize("seed", range(10))
def test_digging_by_halves_equals_digging_one_by_one(seed):
    rng = Rng(str(seed))
    network = graph(20, [(cell, cell + 1) for cell in range(19) if rng.below(4)])
    blank = [ANY_OF_TWO] * 20
    groups = kept = rng.shuffled([(cell, 1 << cell % 2)] for cell in range(20))
    for group in groups:
        rest = [other for other in kept if other is not group]
        kept = rest if is_solved(given(network, blank, rest)) else kept
    assert dig(network, blank, groups) == kept
