"""The small things by which a page looks typeset."""

import pdfplumber
import pytest

from bookmaker.pages.quotes import curled
from tests.support.books import lock, page_texts, text_of, write_spec

pytestmark = pytest.mark.usefixtures("folder")

BOOK = "output/book/book.pdf"
RIPPLES = "{kind: ripple, size: 6, count: 2}"


@pytest.mark.parametrize(
    ("typed", "english", "other"),
    [
        ("the solvers' pens can't", "the solvers’ pens can’t", "the solvers’ pens can’t"),
        ("http://a.example/it's", "http://a.example/it's", "http://a.example/it's"),
        ('a "good" one', "a “good” one", 'a "good" one'),
        ("say 'it's so'.", "say ‘it’s so’.", "say 'it's so'."),
        ('5\' 10" by 6"', '5\' 10" by 6"', '5\' 10" by 6"'),
    ],
)
def test_quotes_curl_but_feet_and_inches_do_not(typed, english, other):
    assert (curled(typed, True), curled(typed, False)) == (english, other)


def test_a_quotation_may_span_faces(run):
    note = """{title: "What's on", markdown: 'A "very **good**" day'}"""
    write_spec(sections=f"sections: [{note}, {RIPPLES}]")
    run("build book.yaml")
    assert "What’s on" in text_of(BOOK)
    assert "A “very good” day" in text_of(BOOK)


def test_a_seed_is_printed_as_typed(run):
    write_spec("front: true", f"sections: [{RIPPLES}]")
    run(["build", "book.yaml", "--seed", "it's"])
    assert "Seed it's" in text_of("output/book/answers.pdf")


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("", "Code"),
        ("language: es", "Código"),
    ],
)
def test_the_copyright_page_ends_with_the_code(run, keys, line):
    write_spec(f"{keys}\nfront: {{how_to_solve: false}}", f"sections: [{RIPPLES}]")
    run("build book.yaml")
    assert page_texts(BOOK)[1].endswith(f". {line} {lock()['code']}")


def test_no_line_parts_a_row_from_its_number(run):
    write_spec(sections=f"sections: [{{text: {'See row 7 and column 12. ' * 40}}}, {RIPPLES}]")
    run("build book.yaml")
    with pdfplumber.open(BOOK) as pdf:
        page = pdf.pages[0]
        lines = page.crop((0, 0, page.width / 2, page.height)).extract_text().splitlines()
    own = [line for line in lines if "See row" in line]
    assert len(own) > 5
    assert not [line for line in own if line.endswith(("row", "column"))]


def test_right_to_left_prose_starts_on_the_right(run):
    note = '{title: שלום, markdown: "- אחד\\n- שניים"}'
    write_spec(sections=f"sections: [{note}, {RIPPLES}]")
    run("build book.yaml")
    with pdfplumber.open(BOOK) as pdf:
        page = pdf.pages[0]
        bullets = [char["x0"] for char in page.chars if "•" in char["text"]]
        letters = [char["x0"] for char in page.chars if "א" <= char["text"] <= "ת"]
    assert len(bullets) == 2
    assert min(letters) > page.width / 2
    assert min(bullets) > 0.9 * page.width


def test_both_pages_of_a_spread_say_which_columns_they_have(run):
    write_spec(sections="sections: [{kind: nonogram, size: 50, count: 1, density: 0.7}]")
    run("build book.yaml")
    _, left, right, *_ = page_texts(BOOK)
    assert "Columns 1–25" in left
    assert "Columns 26–50" in right


def test_six_answers_take_one_row_of_a_full_teachers_key(run):
    write_spec(
        "layout: handout-a4\nhandout: {versions: 6}",
        "sections: [{kind: ripple, size: 6, count: 6, difficulty: easy}]",
    )
    run("build book.yaml")
    with pdfplumber.open("output/book/answers.pdf") as pdf:
        tops = [round(w["top"]) for w in pdf.pages[0].extract_words() if w["text"][0] == "#"]
    assert (len(tops), len(set(tops))) == (24, 4)


@pytest.mark.parametrize("number", ["No. 12", "Vol. 3"])
def test_a_title_breaks_before_its_number(run, number):
    head = f"title: Puzzle Weekly {number}\nseed: s\n"
    write_spec("design: modern\nfront: true", f"sections: [{RIPPLES}]", head=head)
    run("build book.yaml")
    with pdfplumber.open(BOOK) as pdf:
        assert pdf.pages[0].extract_text().splitlines()[:2] == ["Puzzle Weekly", number]


def test_no_running_head_stands_over_a_lessons_heading(run):
    kinds = f"sections: [{{kind: nonogram, size: 5, pictures: abstract}}, {RIPPLES}]"
    write_spec("front: true\ndesign: elegant\nlayout: kdp-6x9", kinds)
    run("build book.yaml")
    with pdfplumber.open(BOOK) as pdf:
        pages = [page.extract_text().splitlines() for page in pdf.pages]
    titles = ["How to solve a nonogram", "How to solve Ripple Effect"]
    assert [lines[0] for lines in pages if set(lines) & set(titles)] == titles
