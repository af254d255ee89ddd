"""An editor chooses a puzzle by eye."""

from pathlib import Path

import pytest
from PIL import Image

from bookmaker.api import rerolling
from bookmaker.book.lock.reading import read_lock
from bookmaker.book.reroll import candidates
from bookmaker.pages.fit import PageRoom
from bookmaker.system.workers import Notes, Workers
from tests.support.books import contents, solutions, subjects, write_spec

pytestmark = pytest.mark.usefixtures("folder")

SECTIONS = """sections:
  - {kind: nonogram, size: 20, count: 3, difficulty: easy, pictures: animals}
  - {kind: ripple, size: 5}
"""
SHEET = Path("output/book/candidates.png")


@pytest.fixture(autouse=True)
def book(folder, run):
    write_spec("", SECTIONS)
    run("build book.yaml")


def offered(number, count, subject=None):
    return candidates(
        read_lock("output/book"), number, subject, count, Workers(1, Notes()), PageRoom
    )


@pytest.mark.parametrize("number", [2, 4])
def test_candidates_change_nothing_and_a_pick_is_what_was_shown(run, number):
    before, shown = contents("output/book"), offered(number, 6)
    run(f"reroll output/book {number} --candidates 6")
    with Image.open(SHEET) as image:
        assert image.format == "PNG"
    assert contents("output/book") == before | {SHEET.name: SHEET.read_bytes()}
    expected = [entry.solution for entry in read_lock("output/book").book.entries]
    expected[number - 1] = shown[4].solution
    run(f"reroll output/book {number} --pick 5")
    assert [entry.solution for entry in read_lock("output/book").book.entries] == expected
    run("reprint output/book --from-seeds")


def test_candidates_are_other_subjects_of_the_same_level_or_other_pictures_of_one():
    shown = offered(1, 8)
    assert len({entry.subject for entry in shown} - set(subjects())) == 8
    assert {entry.difficulty for entry in shown} == {"easy"}
    views = offered(1, 3, subjects()[0])
    assert {entry.subject for entry in views} == {subjects()[0]}
    assert len({entry.solution for entry in views}) == len(views) > 1


def test_the_sheet_credits_the_artwork_that_it_shows(run, monkeypatch):
    sheets, draw = [], rerolling.as_png
    monkeypatch.setattr(rerolling, "as_png", lambda pages: sheets.extend(pages) or draw(pages))
    icons = "sections: [{kind: nonogram, size: 20, subjects: [cat], style: plain}]"
    run(["build", write_spec(sections=icons)])
    run("reroll output/book 1 --candidates 1")
    assert "Pictures adapted from" in repr(sheets)


def test_a_pick_needs_a_sheet_of_that_puzzle_in_the_book_as_it_is(run):
    assert "--candidates 12" in run("reroll output/book 1 --pick 1", 1).stderr
    run("reroll output/book 1 --candidates 2")
    assert "no candidates for puzzle 2" in run("reroll output/book 2 --pick 1", 1).stderr
    assert "has 1 to 2" in run("reroll output/book 1 --pick 3", 2).stderr
    run("reroll output/book 2")
    before = solutions()
    run("reroll output/book 1 --pick 1", 1)
    assert solutions() == before


def test_a_users_own_file_is_not_overwritten(run):
    SHEET.write_text("mine")
    run("reroll output/book 1 --candidates 2", 1)
    assert SHEET.read_text() == "mine"


def test_candidates_lapse_when_the_spec_or_the_series_changes(run):
    run("reroll output/book 1 --candidates 2")
    write_spec("exclude: [space]", SECTIONS)
    run("build book.yaml")
    run("reroll output/book 1 --pick 1", 1)
    write_spec("series: {volumes: 2}", SECTIONS, "set")
    run("build set.yaml --issue 1")
    run("reroll output/set-0001 1 --candidates 2")
    run("build set.yaml --issue 2")
    run("reroll output/set-0001 1 --pick 1", 1)
