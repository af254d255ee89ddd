"""The generators' line logic and probing must agree with the engine's, cell for cell."""

from itertools import product

import pytest

from bookmaker.core.grid import Size, to_rows
from bookmaker.core.rng import Rng
from bookmaker.engine.network import open_cells
from bookmaker.engine.probing import probe
from bookmaker.kinds.nonogram import rules
from bookmaker.kinds.nonogram.draft import Draft
from bookmaker.kinds.nonogram.picture_logic import PictureLogic
from bookmaker.kinds.nonogram.picture_probing import Prober
from bookmaker.kinds.nonogram.puzzle import Nonogram
from bookmaker.kinds.puzzle import Budget, BudgetSpent
from bookmaker.kinds.runs.passes import run_passes

SIZES = [(1, 9), (9, 1), (5, 5), (13, 5), (6, 21), (20, 20), (31, 17), (70, 8)]


def by_the_engine(size, cells, most_passes):
    network, state = rules.model(Nonogram.of_picture(to_rows(cells, size.width)))
    settled = run_passes(network, state, most_passes)
    return open_cells(state), settled


def pictures(size, count):
    """From empty to full. Half have long runs."""
    rng = Rng(str(size))
    for number in range(count):
        cells = bytearray()
        for _ in range(size.cells):
            repeats = cells and number % 2 and rng.below(3)
            cells.append(cells[-1] if repeats else rng.below(count - 1) < number)
        yield cells


@pytest.mark.parametrize("size", [Size(1, 1), Size(4, 3), Size(2, 5)], ids=str)
def test_every_tiny_picture(size):
    for cells in map(bytes, product((0, 1), repeat=size.cells)):
        assert PictureLogic(size, cells).solve(99) == by_the_engine(size, cells, 99), cells


@pytest.mark.parametrize("size", [Size(*size) for size in SIZES], ids=str)
def test_larger_pictures_and_passes_cut_short(size):
    for cells, most_passes in product(pictures(size, 24), (1, 4, 999)):
        found = PictureLogic(size, cells).solve(most_passes)
        assert found == by_the_engine(size, cells, most_passes), cells


def test_going_on_from_a_stall_after_a_flip():
    size, gains = Size(15, 12), []
    for cells in pictures(size, 120):
        draft = Draft(size, cells)
        undecided, _ = draft.solve()
        if undecided:
            flips, state = undecided[:: len(undecided) // 2], draft.state(undecided)
            gains.append(draft.gain(state, flips))
            assert draft.cells == cells
            draft.flip(flips)
            network = draft.network()
            network.propagate(state, network.all_awake(state))
            assert draft.logic.resume(undecided) == open_cells(state)
            assert gains[-1] == len(undecided) - len(open_cells(state))
    assert len(set(gains)) > 10


def probed_by_the_engine(draft, stalled):
    state = draft.state(stalled)
    probe(draft.network(), state, None)
    return open_cells(state)


@pytest.mark.parametrize("size", [Size(5, 5), Size(10, 9), Size(6, 21), Size(16, 14)], ids=str)
def test_probing_leaves_the_cells_that_the_engine_leaves_through_repairs(size):
    outcomes = set()
    for cells in pictures(size, 9000 // size.cells):
        draft, prober = Draft(size, cells), Prober(lambda: None)
        for _ in range(2):
            stalled, _ = draft.solve()
            left = prober.probe(draft.logic, stalled)
            assert left == probed_by_the_engine(draft, stalled), draft.cells
            if stalled:
                outcomes.add("none" if left == stalled else "some" if left else "all")
            draft.flip(left[:1])
    assert outcomes == {"none", "some", "all"}


def test_probing_is_charged_to_the_budget():
    logic = PictureLogic(Size(2, 2), bytes([1, 0, 0, 1]))
    with pytest.raises(BudgetSpent):
        Prober(Budget(0).meter(1)).probe(logic, range(4))
