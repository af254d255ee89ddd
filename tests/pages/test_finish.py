"""What a close look at the pages finds: title pages, answers' sizes and credits."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import bookmaker
from bookmaker.book.entry import Supplied
from bookmaker.book.lock.reading import read_lock
from bookmaker.graphics.drawing import Texts
from bookmaker.kinds.figure import Pen, View, grid_of
from bookmaker.kinds.nonogram.puzzle import Nonogram
from bookmaker.kinds.registry import KINDS
from bookmaker.pages.emblems import emblems
from bookmaker.pages.press import lay_out, style_of
from tests.support.books import page_texts, text_of, write_spec

MIXED = """title: Mixed
seed: s
sections:
  - {kind: ripple, size: 5, count: 1, difficulty: easy}
  - {kind: nonogram, size: 25, count: 2, pictures: abstract, difficulty: easy}
  - {kind: nonogram, size: 6, count: 1, pictures: abstract, difficulty: easy}
  - {kind: ripple, size: 8, count: 1, difficulty: easy}
  - {kind: nonogram, words: [Q]}
"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mixed")
    (folder / "book.yaml").write_text(MIXED, encoding="utf-8")
    return read_lock(bookmaker.build(folder / "book.yaml", out=folder).folder).book


def test_answers_on_a_page_are_of_one_height(book):
    for page in lay_out(book).key().pages:
        heights = [placement.rect[3] for placement in page.placements()]
        assert len(heights) > 1
        assert max(heights) < 1.03 * min(heights)


def test_a_title_page_shows_the_books_own_figures(book):
    style = style_of(book)

    def shown(title, **changes):
        settings = book.settings.model_copy(update={"title": title})
        return emblems(style, replace(book, settings=settings, **changes))

    assert shown("Mixed") == shown("The mixture") != shown("Sunday")
    assert shown("Японские кроссворды") != shown("Японские узоры") != shown("ノノグラム")
    assert shown("Quiet") != shown("Quick")  # their initial is one of the book's answers
    picture = replace(book.entries[1], origin=Supplied(book.entries[1].credits, ("tw:x",)))
    assert shown("Mixed", cover_entries=(picture,)) != shown("Mixed")


def test_a_collection_can_leave_its_sources_unnamed(run):
    write_spec(name="first", head="title: Earlier\nseed: s\n")
    run("build first.yaml")
    for key, is_named in (("", True), (", sources: false", False)):
        write_spec(sections=f"sections: [{{collect: output/first{key}}}]")
        run("build book.yaml")
        assert ("Earlier" in text_of("output/book/book.pdf")) == is_named
    write_spec(sections="sections: [{kind: ripple, sources: false}]")
    assert "add `collect:`" in run("build book.yaml", 2).stderr


@pytest.mark.parametrize(
    ("keys", "credit"),
    [({"glyph": "tw:1f989"}, "CC BY 4.0"), ({"copyright": "Ann, CC BY 3.0"}, "Ann, CC BY")],
)
def test_a_solution_and_each_slide_carry_the_credit(run, keys, credit):
    record = {"kind": "nonogram", **keys, **KINDS["nonogram"].example.to_record()}
    Path("owl.json").write_text(json.dumps(record), encoding="utf-8")
    run("solve owl.json --to solved.pdf --slides deck.pdf")
    assert all(credit in text for text in page_texts("solved.pdf") + page_texts("deck.pdf"))


def test_a_contact_sheet_carries_the_credit(run):
    run("pictures --theme halloween --find ow --to sheet.pdf")
    assert "Pictures adapted from" in text_of("sheet.pdf")


def test_two_digits_close_up_in_a_narrow_column_only():
    puzzle = Nonogram.of_picture([[1]] * 12)

    def column_clue(cell):
        drawing = KINDS["nonogram"].figures.draw(puzzle, Pen(min_type=18), cell, View())
        (texts,) = (mark for mark in grid_of(drawing).marks if isinstance(mark, Texts))
        return [(x, text) for x, y, text in texts.items if y < 0]

    (left, one), (right, two) = column_clue(23)
    assert one + two == "12" and right - left < 0.9 * Pen().digit_width * 18
    assert (left + right) / 2 == pytest.approx(23 / 2)
    assert column_clue(30) == [(15, "12")]
