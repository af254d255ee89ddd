import re
from pathlib import Path

import pypdf
import pytest

from tests.support.books import contents, lock, page_texts, solutions, text_of
from tests.support.printed import read_grids

FOLDER = "output/handout-ripple"


def test_versions_are_different_equally_hard_and_on_leaves_of_their_own(run):
    run("handout ripple --size 6 --difficulty easy,medium --versions 3")
    records, pages = lock(FOLDER)["puzzles"], page_texts(f"{FOLDER}/book.pdf")
    assert [record["difficulty"] for record in records] == ["easy", "easy", "medium", "medium"] * 3
    assert [set(re.findall(r"Version (\w)", page)) for page in pages] == [{v} for v in "AABBCC"]
    assert all("Name" in page and "Date" in page for page in pages[::2])
    assert [grid.puzzle()["givens"] for grid in read_grids(f"{FOLDER}/book.pdf")] == [
        r["givens"] for r in records
    ]
    assert sorted(grid.answer() for grid in read_grids(f"{FOLDER}/answers.pdf")) == sorted(
        solutions(FOLDER)
    )
    assert "Version C" in text_of(f"{FOLDER}/answers.pdf")
    run(f"reprint {FOLDER} --from-seeds --out again")
    assert contents("again/handout-ripple") == contents(FOLDER)


@pytest.mark.parametrize("kind", ["ripple", "nonogram"])
def test_adding_a_pupil_changes_nobody_elses_sheet(run, kind):
    Path("before.csv").write_text("Name\nZoë <b>\nSam Lee\nSam Lee\n", encoding="utf-8")
    Path("after.csv").write_text("Name\nAnn\nZoë <b>\nSam Lee\nSam Lee\n", encoding="utf-8")
    for name in ("before", "after"):
        run(f"handout {kind} --roster {name}.csv --seed s --out {name}")
    before, after = (page_texts(f"{name}/handout-{kind}/book.pdf") for name in ("before", "after"))
    assert after[2:] == before
    assert "Zoë <b>" in before[0]
    sams = solutions(f"before/handout-{kind}")
    assert sams[-1] != sams[-1 - len(sams) // 3]


def test_the_pupils_file_is_black_and_white_and_gives_nothing_away(run):
    run("build classroom")
    run("handout classroom --out same")
    assert contents("same/classroom") == contents("output/classroom")
    pupils, teacher = (text_of(f"output/classroom/{name}.pdf") for name in ("book", "answers"))
    titles = {record["title"] for record in lock("output/classroom")["puzzles"]} - {None}
    assert len(titles) == 8
    assert all(title in teacher and title not in pupils for title in titles)
    assert "Hints" in teacher
    assert "Hints" not in pupils
    for page in pypdf.PdfReader("output/classroom/book.pdf").pages:
        assert set(re.findall(rb"([\d.]+) [gG] ", page.get_contents().get_data())) <= {b"0", b"1"}


def test_flags_override_a_spec(run):
    run("handout classroom --versions 2 --count 1 --layout handout-letter")
    assert len(lock("output/classroom")["puzzles"]) == 4
    assert "--size: 3x3 is out of range" in run("handout ripple --size 3", 2).stderr
    assert "give a kind" in run("handout sudoku", 2).stderr


def test_a_whole_class_shares_no_picture_and_a_newcomer_gives_way(run):
    names = [f"Pupil {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
    Path("class.csv").write_text("\n".join(names))
    run("handout nonogram --roster class.csv")
    before = solutions("output/handout-nonogram")
    Path("class.csv").write_text("\n".join(["Ann", "Bo", "Cy", *names]))
    run("handout nonogram --roster class.csv")
    assert solutions("output/handout-nonogram")[6:] == before
    assert len({record["title"] for record in lock("output/handout-nonogram")["puzzles"]}) == 46
