import pytest

import bookmaker
from bookmaker.kinds.nonogram import generate as generator
from tests.support import oracle


@pytest.mark.parametrize("density", [0.2, 0.35, 0.5, 0.65, 0.8])
@pytest.mark.parametrize("size", ["5x5", "15x15", "7x19", "50x5"])
def test_density_is_met(size, density):
    for entry in bookmaker.generate("nonogram", size=size, density=density, count=3, seed="d"):
        cells = entry.puzzle.size.cells
        assert abs(sum(map(sum, entry.solution)) - density * cells) <= max(1, 0.03 * cells)
        assert entry.difficulty in ("easy", "medium", "hard")


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_sparse_grid_has_its_level(level):
    (entry,) = bookmaker.generate("nonogram", size=15, density=0.2, difficulty=level, seed="s")
    assert oracle.level(entry.to_record()) == level


def test_the_largest_size():
    (entry,) = bookmaker.generate(
        "nonogram", size=50, difficulty="hard", pictures="abstract", seed="l"
    )
    assert entry.difficulty == "hard"
    assert entry.puzzle.mistake(entry.solution) is None


def test_a_hopeless_request_says_what_to_change(run, monkeypatch):
    monkeypatch.setattr(generator, "_STEPS", 200_000)
    result = run("generate nonogram --size 30 --density 80% --difficulty expert --seed x", 1)
    assert "lower `density`" in result.stderr
    assert not result.stdout
