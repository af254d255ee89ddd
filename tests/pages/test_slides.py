import json

import pdfplumber
import pytest

from bookmaker.api.loose_pages import plain_style
from bookmaker.graphics.drawing import Boxes, Group
from bookmaker.kinds.figure import View
from bookmaker.kinds.registry import KINDS
from bookmaker.pages.slides import numbered_figure
from bookmaker.words import Words
from tests.support.books import json_lines, page_texts, text_of


def lesson(name):
    return json.dumps({"kind": name, "title": "Surprise", **KINDS[name].lesson.puzzle.to_record()})


@pytest.mark.parametrize("name", KINDS)
def test_a_step_to_a_page_in_large_type(run, name):
    result = run("solve - --json --steps --slides deck.pdf --language fr", stdin=lesson(name))
    steps, texts = json_lines(result)[0]["steps"], page_texts("deck.pdf")
    assert len(texts) == len(steps) + 2
    for number, (step, text) in enumerate(zip(steps, texts[1:]), 1):
        assert f"Étape {number} sur {len(steps)}" in text
        assert " ".join(step["text"].split()) in text
    assert ["Surprise" in text for text in texts] == [False] * (len(steps) + 1) + [True]
    with pdfplumber.open("deck.pdf") as pdf:
        for page in pdf.pages:
            assert page.width * 9 == page.height * 16
            assert min(char["size"] for char in page.chars) >= 14
            assert max(char["x1"] for char in page.chars) < page.width
            assert max(char["bottom"] for char in page.chars) < page.height


@pytest.mark.parametrize("name", KINDS)
def test_rows_and_columns_are_numbered_in_line_with_the_grid(name):
    style, puzzle = plain_style(), KINDS[name].lesson.puzzle
    (whole,) = numbered_figure(style, puzzle, View(focus=[(1, 2)], marked=[])).marks
    grid, *_, plain, _ = whole.marks
    assert isinstance(grid, Group)
    ((x, y, cell, _),) = next(mark for mark in grid.marks if isinstance(mark, Boxes)).rects
    width, height = puzzle.size
    rows, columns = plain.items[:height], plain.items[height:]
    assert [int(text) for *_, text in plain.items] == [*range(1, height + 1), *range(1, width + 1)]
    assert grid.y + y < rows[1][1] < grid.y + y + cell
    assert columns[2][0] == pytest.approx(grid.x + x + cell / 2)


def test_a_puzzle_with_two_solutions_ends_on_both(run):
    run("solve 2x2:1/1/1/1 --slides deck.pdf", 1)
    assert text_of("deck.pdf").count(Words()("steps_stalled")) == 2


def test_a_deck_is_a_pdf_in_a_known_language(run):
    assert ".pdf" in run("solve 1x1:1/1 --slides deck.pptx", 2).stderr
    assert "en, en-US, de, fr, es" in run("solve 1x1:1/1 --language klingon", 2).stderr
