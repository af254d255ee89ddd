"""What is on the paper, read back from the PDF."""

import re
import shutil
from itertools import pairwise
from pathlib import Path
from unittest.mock import Mock

import pdfplumber
import pikepdf
import pytest

from bookmaker.api.loose_pages import plain_style
from bookmaker.book.lock.reading import read_lock
from bookmaker.inputs.values import MM
from bookmaker.kinds.hints import hints as hints_for
from bookmaker.pages.booklet import sheet_order
from bookmaker.pages.sizing import Sizer
from bookmaker.pictures.sources import SOURCES
from bookmaker.words import Words
from tests.support import oracle
from tests.support.books import REPOSITORY, SERIES, lock, page_texts, text_of, write_spec
from tests.support.printed import read_grids

pytestmark = pytest.mark.usefixtures("folder")

MIXED = """sections:
  - {title: One, kind: nonogram, size: 12x7, count: 3, pictures: abstract}
  - {title: Two, kind: ripple, size: 7x6, count: 3, difficulty: [easy, hard]}
  - {title: Three, kind: nonogram, size: 15, count: 2, style: plain}
"""


LARGE = "{kind: nonogram, size: 50, density: 0.6}"


@pytest.fixture(autouse=True)
def tiny_layout(folder):
    Path("tiny.yaml").write_text("extends: large-print\npage: 5in x 6in")


def characters(path):
    with pdfplumber.open(path) as pdf:
        return [(char, page.width, page.height) for page in pdf.pages for char in page.chars]


@pytest.mark.parametrize("layout", ["a4", "letter", "a5", "half-letter", "large-print", "kdp-6x9"])
def test_solving_what_is_printed_gives_the_printed_key(run, layout):
    write_spec(f"layout: {layout}", MIXED)
    run("build book.yaml")
    grids = read_grids("output/book/book.pdf")
    puzzles, answers = grids[:8], grids[8:]
    assert [grid.number for grid in grids] == [*range(1, 9)] * 2
    for puzzle, answer, record in zip(puzzles, answers, lock()["puzzles"]):
        assert oracle.two_solutions(puzzle.puzzle()) == [answer.answer()] == [record["solution"]]
        assert oracle.level(puzzle.puzzle()) == record["difficulty"]
        assert (puzzle.pointer, answer.pointer) == (answer.page, puzzle.page)
        assert puzzle.xs[1] - puzzle.xs[0] == pytest.approx(puzzle.ys[1] - puzzle.ys[0], abs=0.15)
        assert puzzle.xs[1] - puzzle.xs[0] >= 5 * MM - 0.1
        if record["kind"] == "ripple":
            assert (answer.rooms(), answer.digits("Bold")) == (record["rooms"], record["givens"])
    assert [g.answer() for g in read_grids("output/book/answers.pdf")] == [
        a.answer() for a in answers
    ]
    run("check output/book")


def test_separate_answers_point_into_the_key(run):
    write_spec("answers: separate", MIXED)
    run("build book.yaml")
    puzzles, answers = (read_grids(f"output/book/{name}.pdf") for name in ("book", "answers"))
    assert [(p.pointer, p.page) for p in puzzles] == [(a.page, a.pointer) for a in answers]
    assert len(puzzles) == 8


def test_every_fifth_line_is_bold_and_a_long_clue_is_whole(run):
    Path("comb.txt").write_text("\n".join(["#.#.#.#.#.#.#.#", "." * 15, *["#" * 15] * 5]))
    write_spec(sections="sections: [{files: comb.txt}]")
    run("build book.yaml")
    grid = read_grids("output/book/book.pdf")[0]
    assert grid.puzzle()["rows"][:3] == [[1] * 8, [], [15]]
    thin = min(line["linewidth"] for line in grid.lines)
    assert [n for n, x in enumerate(grid.xs) if grid.weight_at(x, grid.top + 1) > thin] == [
        0,
        5,
        10,
        15,
    ]
    assert [n for n, y in enumerate(grid.ys) if grid.weight_at(grid.left + 1, y) > thin] == [
        0,
        5,
        7,
    ]
    ones = grid.numbers_in(grid.left, grid.xs[0], *grid.ys[:2])
    assert all(right["x0"] - left["x1"] > left["x1"] - left["x0"] for left, right in pairwise(ones))


@pytest.mark.parametrize("layout", ["a4", "letter", "a5", "half-letter"])
def test_the_weekly_has_no_half_empty_page_and_no_stranded_heading(run, layout):
    """From a stored issue, so that new pictures with other clues don't move the pages."""
    Path("output/weekly-0007").mkdir(parents=True)
    shutil.copy(REPOSITORY / "tests/fixtures/weekly-0007.json", "output/weekly-0007/book.lock.json")
    run(f"reprint output/weekly-0007 --layout {layout}")
    with pdfplumber.open("output/weekly-0007/book.pdf") as pdf:
        for page in pdf.pages:
            body = page.crop((0, 0, page.width, page.height - 55))
            uprights = [line for line in body.lines if line["height"]]
            assert max(line["bottom"] for line in uprights) > 0.6 * page.height
            headings = [char["top"] for char in body.chars if "Extra" in char["fontname"].title()]
            assert max(headings, default=0) < max(line["bottom"] for line in uprights) - 50
    with pikepdf.open("output/weekly-0007/book.pdf") as pdf:
        names = [item.title for item in pdf.open_outline().root]
    assert names == [
        *(s["title"] for s in lock("output/weekly-0007")["spec"]["sections"]),
        "Answers",
    ]


def test_puzzles_per_page_can_be_set(run):
    write_spec(
        "layout: {puzzles_per_page: 2, answers_per_page: 3}",
        "sections: [{kind: ripple, size: 5, count: 5}]",
    )
    run("build book.yaml")
    assert [grid.page for grid in read_grids("output/book/book.pdf")] == [
        1,
        1,
        2,
        2,
        3,
        4,
        4,
        4,
        5,
        5,
    ]


def test_small_cells_are_a_warning_and_small_type_a_refusal(run):
    write_spec(
        sections="sections: [{kind: nonogram, size: 35, difficulty: easy, pictures: abstract}]"
    )
    assert "under the layout's 5 mm" in run("build book.yaml").stderr
    assert "under 18 pt" in run("build book.yaml --layout tiny.yaml --out small", 1).stderr
    assert not Path("small/book/book.pdf").exists()


def test_a_cell_just_under_the_least_is_not_rounded_up_to_it():
    sizer, entry = Sizer(plain_style(), False, True), Mock(number=1)
    assert "cells of 4.9 mm, under the layout's 5 mm" in sizer.warning(entry, 4.98 * MM)


def test_large_print_is_18_points_but_for_the_credits(run):
    write_spec("layout: large-print\nhints: true\nfront: true\ndesign: elegant", MIXED)
    run("build book.yaml")
    letters = [char for char, _, _ in characters("output/book/book.pdf")]
    small = "".join(char["text"] for char in letters if char["size"] < 17.99)
    assert re.fullmatch(r"Pictures adapted from .*\)\.", small)
    assert small.count("adapted") == 1
    assert all("OpenSans" in c["fontname"] and "Italic" not in c["fontname"] for c in letters)


@pytest.mark.parametrize("keys", ["kind: ripple", "kind: nonogram, count: 3, density: 0.5"])
def test_a_refusal_names_a_size_that_fits(run, keys):
    write_spec("layout: tiny.yaml", f"sections: [{{{keys}, size: 28}}]")
    size = run("build book.yaml", 1).stderr.split("would fit is ")[1].split(",")[0]
    write_spec("layout: tiny.yaml", f"sections: [{{{keys}, size: {size}}}]")
    run("build book.yaml")


def test_a_large_nonogram_is_spread_over_facing_pages_with_its_row_clues_on_both(run):
    write_spec(sections=f"sections: [{{kind: ripple}}, {{kind: ripple, size: 20}}, {LARGE}]")
    run("build book.yaml")
    left, right = [grid for grid in read_grids("output/book/book.pdf") if grid.number == 3][:2]
    record = lock()["puzzles"][2]
    assert (left.page % 2, right.page) == (0, left.page + 1)
    assert left.ys == right.ys
    assert left.xs[1] - left.xs[0] > 4 * MM
    assert left.clues()["rows"] == right.clues()["rows"] == record["rows"]
    assert left.clues()["columns"] + right.clues()["columns"] == record["columns"]
    assert f"Puzzle on page {left.page}" in text_of("output/book/answers.pdf")


def test_a_ripple_in_quarters_keeps_its_digits_and_the_walls_at_the_cuts(run):
    write_spec("layout: tiny.yaml\nanswers: none", "sections: [{kind: ripple, size: 14}]")
    assert "four quarters" in run("build book.yaml").stderr
    a, b, c, d = read_grids("output/book/book.pdf")
    record = lock()["puzzles"][0]
    halves = [*zip(a.digits(), b.digits()), *zip(c.digits(), d.digits())]
    assert [left + right for left, right in halves] == record["givens"]
    cut, thin = len(a.xs) - 1, min(line["linewidth"] for line in a.lines)
    walls = [row[cut - 1] != row[cut] for row in record["rooms"][: len(a.ys) - 1]]
    assert [a.weight_at(a.xs[-1], y) > thin for y in a.centres()[1]] == walls
    assert [b.weight_at(b.xs[0], y) > thin for y in b.centres()[1]] == walls


def test_the_weekly_builds_in_large_print_with_no_word_broken(run):
    run("build weekly --issue 7 --layout large-print")
    key = text_of("output/weekly-0007/answers.pdf")
    titles = [record["title"] for record in lock("output/weekly-0007")["puzzles"]]
    assert [title in key for title in titles if title] == [True] * 4


def test_a_long_title_gets_a_wide_enough_place_in_the_key(run):
    write_spec(
        "layout: large-print",
        "sections: [{kind: nonogram, size: 15, subjects: [helicopter, cat, fish, key, bell]}]",
    )
    run("build book.yaml")
    assert "Helicopter" in text_of("output/book/answers.pdf")


@pytest.mark.parametrize(("layout", "widths"), [("a4", (0.7, 0.9)), ("{max_cell: 10mm}", (0, 0.4))])
def test_a_lone_small_puzzle_uses_the_page_unless_its_cells_are_limited(run, layout, widths):
    write_spec(f"layout: {layout}", "sections: [{kind: nonogram, size: 5}]")
    run("build book.yaml")
    grid = read_grids("output/book/book.pdf")[0]
    assert widths[0] < (grid.xs[-1] - grid.left) / (210 * MM) < widths[1]


def test_like_grids_on_a_page_have_one_size_and_line_up(run):
    write_spec(
        "layout: {puzzles_per_page: 2}\nfront: true",
        "sections: [{kind: nonogram, size: 15, count: 2, density: 0.5}]",
    )
    run("build book.yaml")
    upper, lower = read_grids("output/book/book.pdf")[:2]
    assert len({max(map(len, grid.clues()["rows"])) for grid in (upper, lower)}) == 2
    assert upper.left == lower.left
    assert upper.xs == pytest.approx(lower.xs, abs=0.11)


def test_grid_numbers_count_every_fifth_line(run):
    write_spec("layout: {grid_numbers: true}", "sections: [{kind: nonogram, size: 15x10}]")
    run("build book.yaml")
    grid = read_grids("output/book/book.pdf")[0]
    (xs, ys), right, bottom = grid.centres(), grid.xs[-1], grid.ys[-1]
    beside = grid.numbers_in(right, right + 15, grid.ys[0], bottom)
    under = grid.numbers_in(grid.xs[0], right, bottom, bottom + 15)
    assert [word["text"] for word in beside + under] == ["5", "10", "5", "10", "15"]
    assert [word["x"] for word in under] == pytest.approx(xs[4::5], abs=0.5)
    assert [word["y"] for word in beside] == pytest.approx(ys[4::5], abs=1.5)


@pytest.mark.parametrize("keys", ["", "answers: separate\nhints: true", "front: true"])
def test_credits_come_once_in_each_file(run, keys):
    write_spec(keys, MIXED)
    run("build book.yaml")
    for name, imprint in (("book", 1 if "front" in keys else -1), ("answers", -1)):
        pages = page_texts(f"output/book/{name}.pdf")
        assert "adapted" in pages[imprint]
        assert " ".join(pages).count("adapted") == 1


@pytest.mark.parametrize("title", ["Weekly", "'Weekly, Issue {issue}'"])
def test_the_first_page_names_the_issue_once(run, title):
    write_spec(SERIES, head=f"title: {title}\nseed: s\n")
    run("build book.yaml --issue 42")
    assert page_texts("output/book-0042/book.pdf")[0].count("Issue 42") == 1


@pytest.mark.parametrize("front", ["false", "true"])
def test_users_text_prints_as_typed_and_stays_on_the_page(run, front):
    title, long = "Q&A <1> Ελλάδα Привет (x\\y)", "Donaudampfschifffahrts" * 6
    head = f"title: '{title}'\nsubtitle: {'very ' * 60}long\nauthor: {long}\nseed: 漢 😀\n"
    write_spec(
        f"layout: a5\nfront: {front}", f"sections: [{{title: {long}, kind: ripple}}]", head=head
    )
    run("build book.yaml")
    assert title in text_of("output/book/book.pdf")
    assert all(
        25 < char["x0"] < char["x1"] < width - 25
        for char, width, _ in characters("output/book/book.pdf")
    )


@pytest.mark.parametrize("language", ["de", "fr", "es"])
def test_every_printed_word_comes_from_the_language_table(run, language):
    write_spec(f"language: {language}\nfront: true\nhints: true\ntext: {{Answers: Voilà}}", MIXED)
    run("build book.yaml")
    text = text_of("output/book/book.pdf").replace(SOURCES["tw"].owner, "")  # a name, in English
    words = set(text.lower().split())
    assert "voilà" in words
    assert not words & {
        "the",
        "and",
        "answer",
        "answers",
        "easy",
        "row",
        "step",
        "seed",
        "contents",
    }


def test_hints_come_between_the_puzzles_and_the_answers(run):
    write_spec("hints: true", "sections: [{kind: nonogram, size: 9, density: 0.6}]")
    run("build book.yaml")
    puzzle, hints, answers = page_texts("output/book/book.pdf")
    (entry,) = read_lock("output/book").book.entries
    assert " ".join(hints_for(entry.puzzle, Words())).replace("'", "’") in hints
    assert "Hints" not in puzzle + answers


def test_a_booklet_folds_into_the_book(run):
    assert sheet_order(7) == [(8, 1), (2, 7), (6, 3), (4, 5)]
    write_spec("layout: a5", MIXED)
    run("build book.yaml --booklet")
    pages, sides = page_texts("output/book/book.pdf"), page_texts("output/book/booklet.pdf")
    assert sides == [
        " ".join(pages[n - 1] for n in side if n <= len(pages)) for side in sheet_order(len(pages))
    ]
