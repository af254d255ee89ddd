import re
from pathlib import Path

import pdfplumber
import pikepdf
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
    old_code, new_code = (lock(f"{name}/handout-{kind}")["code"] for name in ("before", "after"))
    assert [page.replace(new_code, old_code) for page in after[2:]] == before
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
    with pikepdf.open("output/classroom/book.pdf") as pdf:
        for page in pdf.pages:
            assert set(re.findall(rb"([\d.]+) [gG] ", page.Contents.read_bytes())) <= {b"0", b"1"}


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


def write_class(count, *more):
    names = [f"Pupil{number:02} Oak" for number in range(count)]
    Path("class.csv").write_text("\n".join(["Name", *names, *more]), encoding="utf-8")
    return names


def places(path, page=0):
    """Each pupil's name on a page, with where it first stands as shares of the page."""
    with pdfplumber.open(path) as pdf:
        own = pdf.pages[page]
        words = [word for word in own.extract_words() if word["text"].startswith("Pupil")]
        return {w["text"]: (w["x0"] / own.width, w["top"] / own.height) for w in words[::-1]}


@pytest.mark.parametrize(
    ("flags", "pages"),
    [("", 10), ("--sides 1", 5), ("--sides 1 --per-page 2", 3), ("--per-page 4", 4)],
)
def test_sides_and_sheets_on_a_page_save_paper(run, flags, pages):
    names = write_class(5)
    result = run(f"handout ripple --size 5 --count 1 --roster class.csv --seed s {flags}")
    assert "pencil" not in result.stderr
    assert len(page_texts(f"{FOLDER}/book.pdf")) == pages
    assert all(name in text_of(f"{FOLDER}/book.pdf") for name in names)
    assert flags in " ".join(text_of(f"{FOLDER}/answers.pdf").split())
    run(f"check {FOLDER}")


@pytest.mark.parametrize(("sides", "is_noted"), [(1, True), (2, False)])
def test_a_sheet_that_takes_more_paper_than_the_rest_is_named(run, sides, is_noted):
    Path("class.csv").write_text("Name,Group\nAnn,\nBo,Keen\nCy,\n")
    Path("class.yaml").write_text(
        "title: T\nseed: s\nlayout: {extends: handout-a4, puzzles_per_page: 1}\n"
        f"handout:\n  roster: class.csv\n  sides: {sides}\n"
        "  group_by: Group\n  groups: {Keen: {count: 2}}\n"
        "sections: [{kind: ripple, size: 5, count: 1}]\n"
    )
    notes = run("build class.yaml").stderr
    assert ("more paper" in notes) == is_noted
    assert ("1 of the 3 sheets than to the rest (`Bo`)" in notes) == is_noted


def test_each_back_lies_behind_its_own_front(run):
    write_class(5)
    run("handout ripple --size 5 --count 1 --roster class.csv --per-page 4")
    front, back = (
        {name: (x > 0.5, y > 0.5) for name, (x, y) in places(f"{FOLDER}/book.pdf", page).items()}
        for page in (0, 1)
    )
    assert len(set(front.values())) == 4
    assert back == {name: (not right, low) for name, (right, low) in front.items()}


def test_cells_too_small_for_a_pencil_are_reported(run):
    result = run("handout nonogram --size 15 --count 1 --sides 1 --per-page 2 --seed s")
    assert re.search(r"as small as [345]\.\d mm, and a child's pencil needs 6 mm", result.stderr)
    assert "runs over" in run("handout nonogram --per-page 4 --seed s").stderr


@pytest.mark.parametrize("count", [1, 9])
def test_the_key_starts_a_row_for_each_pupil_and_splits_no_name(run, count):
    long_name = "Maximiliana Featherstonehaugh-Cholmondeley"
    write_class(2, long_name)
    run(f"handout ripple --size 5 --count {count} --roster class.csv")
    (first_x, first_y), (second_x, second_y) = sorted(places(f"{FOLDER}/answers.pdf").values())
    assert first_x == second_x < 0.1
    assert second_y - first_y > 0.07
    assert any(long_name in line for line in page_texts(f"{FOLDER}/answers.pdf")[0].splitlines())


@pytest.mark.parametrize("more", ["--count 1", "--count 2 --versions 3"])
def test_the_key_uses_its_page(run, more):
    write_class(12)
    run(f"handout ripple --size 5 --roster class.csv --sides 1 --seed s {more}")
    with pdfplumber.open(f"{FOLDER}/answers.pdf") as pdf:
        (page,) = pdf.pages
        digits = [word for word in page.extract_words() if word["text"].isdigit()][:-1]
        assert max(word["bottom"] for word in digits) > 0.75 * page.height
        assert max(word["x1"] for word in digits) > 0.75 * page.width


def test_a_name_that_no_font_has_gets_a_numbered_sheet(run):
    write_class(1, "\U00013080 Oak")  # a hieroglyph
    assert "Sheet 2 is for" in run("handout ripple --roster class.csv --sides 1").stderr
    assert "Sheet 2" in page_texts(f"{FOLDER}/book.pdf")[1]
    assert "Sheet 2" in text_of(f"{FOLDER}/answers.pdf")


def test_the_first_lesson_is_one_leaf_with_its_example_in_front(run):
    assert not run("build first-lesson").stderr
    pages = page_texts("output/first-lesson/book.pdf")
    assert len(pages) == 4
    assert "Cross out" in pages[0].partition("How to solve")[2]
    assert "Notes" in page_texts("output/first-lesson/answers.pdf")[0]  # which fill the key's page
    assert re.findall(r"(\d)×\d", pages[1]) == list("5678")
