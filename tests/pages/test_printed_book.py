"""What is on the paper, read back from the PDF."""

from itertools import pairwise
from pathlib import Path

import pdfplumber
import pypdf
import pytest

from bookmaker.inputs.values import MM
from bookmaker.pages.booklet import sheet_order
from tests.support import oracle
from tests.support.books import lock, page_texts, text_of, write_spec
from tests.support.printed import read_grids

pytestmark = pytest.mark.usefixtures("folder")

MIXED = """sections:
  - {title: One, kind: nonogram, size: 12x7, count: 3, pictures: abstract}
  - {title: Two, kind: ripple, size: 7x6, count: 3, difficulty: [easy, hard]}
  - {title: Three, kind: nonogram, size: 15, count: 2}
"""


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
    run(f"build weekly --issue 7 --layout {layout}")
    with pdfplumber.open("output/weekly-0007/book.pdf") as pdf:
        for page in pdf.pages:
            body = page.crop((0, 0, page.width, page.height - 55))
            uprights = [line for line in body.lines if line["height"]]
            assert max(line["bottom"] for line in uprights) > 0.6 * page.height
            headings = [char["top"] for char in body.chars if "Extra" in char["fontname"].title()]
            assert max(headings, default=0) < max(line["bottom"] for line in uprights) - 50
    outline = pypdf.PdfReader("output/weekly-0007/book.pdf").outline
    names = [item.title for item in outline if not isinstance(item, list)]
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
    assert "under 7 pt" in run("build book.yaml --layout a5 --out small", 1).stderr
    assert [path.name for path in Path("small/book").iterdir()] == ["book.lock.json"]


def test_large_print_is_18_points_throughout_and_names_a_size_that_fits(run):
    write_spec("layout: large-print\nhints: true\nfront: true", MIXED)
    run("build book.yaml")
    assert min(char["size"] for char, _, _ in characters("output/book/book.pdf")) >= 17.99
    for keys in ("kind: ripple", "kind: nonogram, count: 12, density: 0.5"):
        write_spec("layout: large-print", f"sections: [{{{keys}, size: 26}}]")
        size = run("build book.yaml", 1).stderr.split("would fit is ")[1].split(",")[0]
        write_spec("layout: large-print", f"sections: [{{{keys}, size: {size}}}]")
        run("build book.yaml")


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
    words = set(text_of("output/book/book.pdf").lower().split())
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


def test_hints_are_the_first_real_steps(run):
    write_spec("hints: true", "sections: [{kind: nonogram, size: 9, density: 0.6}]")
    run("build book.yaml")
    puzzle, hints, answers = page_texts("output/book/book.pdf")
    first = (
        run("solve output/book/book.lock.json --step 1").stdout.splitlines()[1].partition("] ")[2]
    )
    assert first in hints
    assert "Hints" not in puzzle + answers


def test_a_booklet_folds_into_the_book(run):
    assert sheet_order(7) == [(8, 1), (2, 7), (6, 3), (4, 5)]
    write_spec("layout: a5", MIXED)
    run("build book.yaml --booklet")
    pages, sides = page_texts("output/book/book.pdf"), page_texts("output/book/booklet.pdf")
    assert sides == [
        " ".join(pages[n - 1] for n in side if n <= len(pages)) for side in sheet_order(len(pages))
    ]
