"""What a copy editor looks for: contents lines, last lines, lessons' spacing and repeats."""

import re
from dataclasses import replace
from itertools import pairwise
from math import cos, dist, radians, sin

import pytest

import bookmaker
from bookmaker.book.lock.reading import read_lock
from bookmaker.graphics.drawing import BLACK, LEFT, Curve, Group, Texts
from bookmaker.inputs.markdown import Span
from bookmaker.kinds.nonogram.puzzle import Nonogram
from bookmaker.kinds.registry import rules_of
from bookmaker.pages import lessons
from bookmaker.pages.cover import draw_cover, exhibits, lettering, showcase
from bookmaker.pages.cover.jacket import Jacket
from bookmaker.pages.front import section_summary
from bookmaker.pages.panels import page_heading
from bookmaker.pages.press import style_of
from bookmaker.pages.rich_text import rich_lines
from bookmaker.spec.cover import COVER_DESIGNS
from bookmaker.spec.design import PLAYFUL
from bookmaker.words import Words
from tests.support.books import page_texts

SPEC = """title: T
seed: s
audience: children
layout: children
front: {sections_on_right: true}
cover: {spine_width: 0.4in}
sections:
  - {title: A, kind: nonogram, size: 10, count: 1, pictures: any, difficulty: easy}
  - {title: B, kind: nonogram, size: 10, count: 1, pictures: any, difficulty: medium}
  - {title: C, kind: ripple, size: 5, count: 2, difficulty: easy}
"""
PROSE = "Hold the book at arm's length, and tell a friend what you can see in it"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    home = tmp_path_factory.mktemp("copy")
    (home / "book.yaml").write_text(SPEC)
    return bookmaker.build(home / "book.yaml", out=home).folder


@pytest.fixture(scope="module")
def book(folder):
    return read_lock(folder).book


def jacket_of(book):
    return Jacket(style_of(book), book, book.settings.cover, 100, 30, pytest.fail)


def texts_in(marks):
    """Each text with its place."""
    for mark in marks:
        if isinstance(mark, Texts):
            yield from mark.items
        elif isinstance(mark, Group):
            across, down = cos(radians(mark.angle)), sin(radians(mark.angle))
            for x, y, text in texts_in(mark.marks):
                yield mark.x + x * across - y * down, mark.y + x * down + y * across, text


@pytest.mark.parametrize(
    ("words", "in_book", "in_section", "line"),
    [
        (Words(), 4, 2, "Puzzles 1–2: easy to medium 10×10 nonograms"),
        (Words(), 2, 2, "Puzzles 1–2: easy to medium 10×10 grids"),
        (Words(), 4, 4, "Puzzles 1–4: easy to medium"),
        (Words(), 2, 1, "Puzzle 1: 10×10, easy"),
        (Words("en", {"nonogram": "Hanjie"}), 4, 2, "Puzzles 1–2: Hanjie 10×10, easy to medium"),
        (Words("de"), 4, 2, "Rätsel 1–2: Nonogramme mit 10×10 Feldern, Stufe Leicht bis Mittel"),
    ],
)
def test_a_line_of_the_contents_is_a_phrase(book, words, in_book, in_section, line):
    book = replace(book, entries=book.entries[:in_book])
    assert section_summary(words, book, book.entries[:in_section], "A") == line


def test_a_child_is_told_of_0_and_gets_something_new_to_draw_on_each_spare_page(folder):
    pages = page_texts(folder / "book.pdf")
    assert any("a 0 means" in page for page in pages)
    prompts = re.findall(r"Draw \w+ \w+", " ".join(pages))
    assert len(set(prompts)) == len(prompts) > 1


def test_a_lessons_steps_are_equally_far_apart_on_every_page(book):
    first, *later = lessons._LessonSetter(style_of(book), "nonogram", "Rules.", True, True).pages()

    def pitch(page, numbers):
        badges = {text: y for x, y, text in texts_in(page.marks) if x > 0.3 * page.width}
        return [badges[b] - badges[a] for a, b in pairwise(numbers)]

    # Step 4 has an arrow under it, and the others have none.
    assert pitch(first, "12") == pytest.approx(pitch(later[-1], "56"))
    assert pitch(later[-1], "45") == pytest.approx(pitch(later[-1], "56"))


def test_the_contents_name_each_lesson(folder):
    listed = next(page for page in page_texts(folder / "book.pdf") if "Contents" in page)
    assert "How to solve a nonogram" in listed
    assert "How to solve Ripple Effect" in listed


@pytest.mark.parametrize("language", ["en", "de", "es", "fr"])
def test_every_drawing_prompt_leaves_room_for_its_wave(book, language):
    style = style_of(book)
    style = replace(style, design=style.design.model_copy(update={"look": PLAYFUL}))
    for number in range(1, 9):
        prompt = Words(language)(f"drawing_prompt_{number}")
        (heading,) = page_heading(style, prompt).marks
        assert isinstance(heading.marks[-1], Curve), prompt


def test_the_rules_explain_0_only_where_a_puzzle_has_one():
    full, gapped = Nonogram(((1,),), ((1,),)), Nonogram(((1,), ()), ((1,),))
    assert "0" not in rules_of(Words(), "nonogram", [full])
    assert "A\N{NO-BREAK SPACE}0 means" in rules_of(Words(), "nonogram", [full, gapped])
    assert rules_of(Words("en", {"nonogram_rules": "Mine."}), "nonogram", [gapped]) == "Mine."


@pytest.mark.parametrize("ending", [".", "!", ""])
def test_neither_markdown_nor_a_blurb_ends_on_one_short_word(book, ending):
    jacket, text = jacket_of(book), PROSE + ending
    for width in range(150, 420, 6):
        marked = rich_lines(jacket.style, [Span(text)], width, 12)[-1]
        blurb = lettering.paragraph(jacket, text, width, 12, BLACK, LEFT)
        for drawing in (marked, blurb):
            assert " " in list(texts_in(drawing.marks))[-1][2], width


@pytest.mark.parametrize("design", COVER_DESIGNS)
def test_a_cover_shows_no_finished_picture_twice(book, design, monkeypatch):
    shown, mosaic = [], exhibits._mosaic

    def noted(entry, side, paper, ink, *unfinished):
        if not unfinished:
            shown.append(entry.subject)
        return mosaic(entry, side, paper, ink, *unfinished)

    monkeypatch.setattr(exhibits, "_mosaic", noted)
    cover = book.settings.cover.model_copy(update={"design": design})
    draw_cover(style_of(book), book, cover, 100, lambda _: None)
    assert len(set(shown)) == len(shown) > 2


@pytest.mark.parametrize("trim", [(612, 792), (432, 648), (594, 432)])
def test_the_badge_hides_no_clue(book, trim, monkeypatch):
    book = replace(book, layout=book.layout.model_copy(update={"page": trim}))
    discs, disc = [], showcase.disc
    monkeypatch.setattr(showcase, "disc", lambda *own: discs.append(own) or disc(*own))
    marks = showcase.DESIGN.front(jacket_of(book))
    sheet = max((list(texts_in([mark])) for mark in marks), key=len)
    *centre, radius, _ = discs[1]
    assert len(sheet) > 30
    assert min(dist(centre, (x, y)) for x, y, _ in sheet) > radius + 3
