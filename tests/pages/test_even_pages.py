"""A run of pages keeps to one size and one set of places."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pdfplumber
import pytest

import bookmaker
from bookmaker.api.loose_pages import plain_style
from bookmaker.book.lock.reading import read_lock
from bookmaker.pages.captions import Caption, answer_caption, number_badge
from bookmaker.pages.page import Role
from bookmaker.pages.press import lay_out
from bookmaker.pages.tiling import Area
from bookmaker.spec.design import CLASSIC, ELEGANT, PLAYFUL
from tests.support.books import page_texts, write_spec
from tests.support.printed import read_grids

BOOK = """title: Even
seed: s
layout: {extends: large-print, puzzles_per_page: 1, answers_per_page: 4}
fit: page
front: {how_to_solve: false}
sections:
  - {title: Squares, kind: nonogram, size: 15, count: 8, difficulty: easy, pictures: any}
  - title: Uprights
    kind: nonogram
    size: 15x20
    subjects: [tulip, pizza, crow, drum, wheelbarrow of flowers, acorn]
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("even")
    (folder / "book.yaml").write_text(BOOK, encoding="utf-8")
    return bookmaker.build(folder / "book.yaml", out=folder).folder


def rects(built, role):
    pages = lay_out(read_lock(built).book).document().pages
    return [[own.rect for own in page.placements()] for page in pages if page.role == role]


def test_a_chapters_grids_have_one_size_and_one_place_whatever_their_clues(built):
    grids = read_grids(built / "book.pdf")[:8]
    assert len({max(map(len, grid.clues()["rows"])) for grid in grids}) > 1
    for grid in grids[1:]:
        assert grid.xs == pytest.approx(grids[0].xs, abs=0.11)
        assert grid.ys == pytest.approx(grids[0].ys, abs=0.11)


def test_a_chapters_clues_have_one_pitch_and_even_gaps(built):
    leadings, gaps = [set(), set()], [set(), set()]
    with pdfplumber.open(built / "book.pdf") as pdf:
        for number, grid in enumerate(read_grids(built / "book.pdf")[:14]):
            page, chapter = pdf.pages[grid.page - 1], number >= 8
            rows = page.crop((0, grid.ys[0], grid.xs[0], grid.ys[-1])).extract_words()
            pairs = [(a, b) for a, b in pairwise(rows) if a["top"] == b["top"]]
            gaps[chapter] |= {round(b["x0"] - a["x1"]) for a, b in pairs}
            over = page.crop((grid.xs[0], grid.ys[0] - 60, grid.xs[-1], grid.ys[0])).chars
            *_, second, last = sorted({round(char["bottom"], 1) for char in over})
            leadings[chapter].add(round(last - second))
    assert (leadings[0], gaps[0]) == ({23}, {12})  # the seed's own choice is never set close
    assert len(leadings[1]) == len(gaps[1]) == 1


def test_a_name_runs_on_beside_a_narrow_answer_before_it_wraps(built):
    assert any("Wheelbarrow of flowers" in page for page in page_texts(built / "book.pdf"))


def test_answers_keep_their_size_under_the_heading_and_their_places_on_a_short_page(built):
    headed, squares, uprights, short = rects(built, Role.ANSWERS)
    assert [(x, *size) for x, _, *size in headed] == [(x, *size) for x, _, *size in squares]
    assert short == uprights[:2]  # and it has the one long name


def test_narrow_figures_stand_amid_their_slots_and_wide_ones_at_the_margins():
    area = Area(width=210, height=300, gap=10, foot_cost=0)
    assert area.lefts(2, 80) == [10, 120]
    assert area.lefts(2, 95) == [0, 115]


def test_every_page_heading_has_one_size_and_one_height(built):
    with pdfplumber.open(built / "book.pdf") as pdf:
        words = [page.extract_words(extra_attrs=["size"])[0] for page in pdf.pages[2:]]
    headings = {word["text"]: (word["size"], word["top"]) for word in words if word["size"] > 20}
    assert {"Contents", "Squares", "Uprights", "Answers"} <= set(headings)
    assert len({(round(size, 1), round(top, 1)) for size, top in headings.values()}) == 1


@pytest.mark.usefixtures("folder")
def test_very_long_clues_shrink_only_their_own_page_and_the_facing_one(run):
    for number in range(6):
        top = "#." * 7 + "#" if number == 2 else "#" * (number + 1) + "." * (14 - number)
        Path(f"{number}.txt").write_text("\n".join([top, *["#" * 15] * 14]))
    files = ", ".join(f"{number}.txt" for number in range(6))
    write_spec(
        "layout: {puzzles_per_page: 1}\nfront: {how_to_solve: false}",
        f"sections: [{{title: One, files: [{files}]}}]",
    )
    run("build book.yaml")
    grids = read_grids("output/book/book.pdf")[:6]
    widths = {grid.page: round(grid.xs[-1] - grid.xs[0]) for grid in grids}
    left = grids[2].page // 2 * 2
    reduced = {widths.pop(left), widths.pop(left + 1)}
    assert len(reduced) == len(set(widths.values())) == 1
    assert max(reduced) < 0.9 * min(widths.values())


@pytest.mark.parametrize("look", [CLASSIC, ELEGANT, PLAYFUL])
@pytest.mark.parametrize("highest", [61, 100])
def test_one_badge_serves_a_book(look, highest):
    style = plain_style()
    design = style.design.model_copy(update={"look": look})
    style = replace(style, design=design, number_digits=len(str(highest)))
    badges = [number_badge(style, str(number), 11) for number in range(1, highest + 1)]
    assert len({(badge.width, badge.height) for badge in badges}) == 1


def test_a_wrapped_name_keeps_its_size_and_leaves_its_number_level():
    def caption_of(name, height=0):
        return answer_caption(plain_style(), Caption("9", name, "Puzzle on page 9"), 90, height)

    def drawn(name):
        caption = caption_of(name, caption_of("Dinosaur on a skateboard").height)
        top = caption.marks[0]
        number, words = top.marks
        (texts,) = words.marks
        return len(texts.items), texts.size, caption.height - top.y - number.y

    lines, *short = drawn("Fox")
    more, *long = drawn("Dinosaur on a skateboard")
    assert (lines, more) == (1, 2)
    assert long == pytest.approx(short)
