from math import factorial, sqrt

import pytest

from tests.support.books import json_lines

# Percent unique, and of those the percent that line logic finishes, as published.
PUBLISHED = {
    (5, 0.2): (34, 98),
    (5, 0.6): (87, 99),
    (10, 0.4): (16, 74),
    (10, 0.5): (53, 93),
    (15, 0.6): (75, 99),
}


def test_the_exact_counts(run):
    (counts,) = json_lines(run("census --exhaustive --size 4 --json"))
    assert counts == {
        "width": 4,
        "height": 4,
        "grids": 65536,
        "clue_sets": 58196,
        "unique": 52362,
        "most_shared": 24,
    }


def test_all_ones_fit_every_permutation(run):
    (counts,) = json_lines(run("census --exhaustive --size 3 --json"))
    assert counts["most_shared"] == factorial(3)


@pytest.mark.parametrize(("side", "density"), PUBLISHED)
def test_samples_agree_with_the_published_figures(run, side, density):
    def agrees(hits, trials, percent):
        share = percent / 100
        return abs(hits / trials - share) <= 3 * sqrt(share * (1 - share) / trials) + 0.005

    (line,) = json_lines(run(f"census --size {side} --density {density} --samples 400 --json"))
    unique, solvable = PUBLISHED[side, density]
    assert agrees(line["unique"], line["samples"], unique)
    assert agrees(line["line_solvable"], line["unique"], solvable)


def test_the_table_has_a_row_for_each_size(run):
    lines = run("census --size 5,6 --density 50%,80% --samples 20").stdout.splitlines()
    assert [line.split()[0] for line in lines[1:]] == ["Grid", "5x5", "6x6"]
