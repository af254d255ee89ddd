from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bookmaker.kinds.nonogram.line import EMPTY, FILLED, OPEN, line_rule
from bookmaker.kinds.runs.techniques import TECHNIQUES, UNKNOWN, apply_technique
from tests.support import oracle

MASK = {0: EMPTY, 1: FILLED, None: OPEN}


def narrowed(clue, line):
    changes = line_rule(tuple(clue), range(len(line)))([MASK[cell] for cell in line])
    if changes is None:
        return None
    settled = {cell: int(mask == FILLED) for cell, mask in changes}
    return [settled.get(place, cell) for place, cell in enumerate(line)]


def every_case(length):
    clues = {tuple(oracle.runs(line)) for line in product((0, 1), repeat=length)}
    return product(sorted(clues), product((0, 1, None), repeat=length))


@pytest.mark.parametrize("length", range(1, 8))
def test_the_line_rule_equals_brute_force(length):
    for clue, line in every_case(length):
        assert narrowed(clue, line) == oracle.agreed(clue, line), (clue, line)


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 3)), min_size=8, max_size=18))
def test_the_line_rule_on_longer_lines(cells):
    clue = oracle.runs(filled for filled, _ in cells)
    line = [None if shown else int(filled) for filled, shown in cells]
    assert narrowed(clue, line) == oracle.agreed(clue, line)


def test_placements_are_never_listed():
    assert narrowed([1] * 50, [None] * 200) == [None] * 200


def taught(technique, clue, line):
    cells = bytes(UNKNOWN if cell is None else cell for cell in line)
    return apply_technique(technique, tuple((length, 1) for length in clue), cells)


def test_no_technique_claims_more_than_line_logic():
    for clue, line in every_case(7):
        if truth := oracle.agreed(clue, line):
            for technique in TECHNIQUES:
                found = taught(technique, clue, line)
                if found:
                    assert {truth[place] for place in found.fill} <= {1}, (technique, clue, line)
                    assert {truth[place] for place in found.cross} <= {0}, (technique, clue, line)


@pytest.mark.parametrize(
    ("clue", "before", "technique", "after"),
    [
        ((4, 1), "??????", "exact fit", "####.#"),
        ((8,), "??????????", "overlap", "??######??"),
        ((4, 4), "??????????", "overlap", "?###??###?"),
        ((3,), "??????", None, "??????"),
        ((3,), "?#????", "reach", "?##?.."),
        ((3,), "#?????", "edge", "###..."),
        ((1, 2), "??#???", "ownership", "?.#???"),
        ((2, 2), "??##??????", "finished run", "?.##.?????"),
        ((2,), "??##??", "finished line", "..##.."),
        ((2,), "?.????", "gap too small", "..????"),
    ],
)
def test_the_simplest_technique_is_the_teachers(clue, before, technique, after):
    cells = [{"?": None, "#": 1, ".": 0}[sign] for sign in before]
    found = ((name, taught(name, clue, cells)) for name in TECHNIQUES)
    name, deduction = next((pair for pair in found if pair[1]), (None, None))
    signs = dict.fromkeys(deduction.fill, "#") | dict.fromkeys(deduction.cross, ".") if name else {}
    assert (name, "".join(signs.get(p, sign) for p, sign in enumerate(before))) == (
        technique,
        after,
    )
