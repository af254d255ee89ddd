"""Who is who, when a class list changes."""

import pytest

from bookmaker.rosters.renames import former_names


@pytest.mark.parametrize(
    ("before", "now"),
    [
        ("Pia Els", "Pia van der Els"),
        ("Margaret Oak", "Daisy Elm,Margaret,Oak"),
        ("Alder, Pia Rose", "Pia Alder"),
        ("Robert Alder / Tom", "Bob Alder / Tom"),
        ("Zoe / Jon", "Zoë / John"),
        ("ãðä ëäï", "דנה כהן"),
        ("\u200ePia / \\u202aTom\\u202c / Pia", "Pia / Tom / Pia (2)"),
        ("Sam Lee / Sam Lee (2)", "Sam A Lee / Sam Lee"),
    ],
)
def test_each_pupil_is_known_under_a_new_name(before, now):
    rows = {row.split(",")[0]: row.split(",") for row in now.split(" / ")}
    assert former_names(before.split(" / "), rows) == dict(zip(rows, before.split(" / ")))


@pytest.mark.parametrize(
    ("leaver", "newcomer"),
    [
        ("Pia Alder", "Uma Cedar"),
        ("Ann Smith", "Bob Smith"),
        ("Pupil 12", "Pupil 13"),
        ("王伟", "李娜"),
    ],
)
def test_a_newcomer_is_not_the_leaver_whose_place_they_take(leaver, newcomer):
    assert former_names([leaver, "Tom"], {newcomer: (), "Tom": ()}) == {"Tom": "Tom"}


def test_a_namesake_who_stays_is_told_by_their_place():
    former = former_names(["Sam", "Tom", "Sam (2)"], {"Tom": (), "Sam": ()})
    assert former["Sam"] == "Sam (2)"
