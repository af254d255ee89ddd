import re
from pathlib import Path

import pdfplumber
import pytest
from PIL import Image

import bookmaker
from bookmaker.pictures.catalogue import catalogue
from bookmaker.printers import PRINTERS
from bookmaker.words import table
from tests.support.books import json_lines, lock, page_texts, solutions, text_of, write_spec
from tests.support.printed import read_grids

LONG = (
    "sections: [{{title: A, kind: nonogram, size: 6, "
    "count: {}}}, {{title: B, kind: ripple, size: 5, count: 4}}]"
)
ONE_A_PAGE = "layout: {extends: kdp-6x9, puzzles_per_page: 1, margins: 0.1in, lines: {thin: 0.3pt}}"


@pytest.fixture(scope="module")
def paperback(tmp_path_factory):
    return bookmaker.build("paperback", out=tmp_path_factory.mktemp("paperback"))


def test_the_bundled_paperback_is_ready_for_the_printer(paperback, run):
    records = lock(paperback.folder)["puzzles"]
    assert (len(records), len({record["title"] for record in records} - {None})) == (120, 80)
    assert not paperback.notes
    assert "KDP's published rules" in run(["check", paperback.folder]).stdout
    run(["check", paperback.folder / "cover.pdf", "--printer", "kdp"])
    with pdfplumber.open(paperback.folder / "cover.pdf") as pdf:
        size = (pdf.pages[0].width / 72, pdf.pages[0].height / 72)
    assert size == pytest.approx((17.25 + 0.002252 * paperback.pages["book.pdf"], 11.25), abs=0.001)
    on_cover = lock(paperback.folder)["cover"]
    chosen = {"Cat", "Lighthouse", "Puffin", "Pirate ship", None}
    assert {record["title"] for record in on_cover} & {r["title"] for r in records} <= chosen
    assert not [record for record in on_cover if record["solution"] in solutions(paperback.folder)]


@pytest.mark.parametrize("printer", PRINTERS)
def test_a_layout_grows_to_each_printers_rules(run, printer):
    write_spec(
        (
            f"{ONE_A_PAGE}\nprint: {{printer: {printer}, paper: cream}}\n"
            f"cover: {{spine_width: 0.4in}}\nfront: true"
        ),
        LONG.format(30),
    )
    run("build book.yaml")
    assert json_lines(run("check output/book --json"))[-1]["ok"]


def test_the_inside_margin_follows_the_final_page_count(run):
    write_spec(f"{ONE_A_PAGE}\nprint: {{printer: lulu}}", LONG.format(150))
    run("build book.yaml")
    with pdfplumber.open("output/book/book.pdf") as pdf:
        right, left = pdf.pages[10], pdf.pages[11]
        assert min(char["x0"] for char in right.chars) >= 72
        assert max(char["x1"] for char in left.chars) <= left.width - 72
        assert min(char["x0"] for char in left.chars) < 45


def test_too_few_pages_says_how_far_off(run):
    write_spec("layout: kdp-6x9\nprint: {printer: kdp}")
    message = run("build book.yaml", 1).stderr
    assert f"{24 - len(page_texts('output/book/book.pdf'))} short of KDP's minimum of 24" in message


def test_front_matter_and_right_hand_openings(run):
    Path("thanks.txt").write_text("To Zoë & Ann.\n")
    front = (
        "front: {year: 2027, isbn: 978-0-306-40615-7, "
        "sections_on_right: true, pages: [{title: Thanks, file: thanks.txt}]}"
    )
    write_spec(f"layout: kdp-6x9\nauthor: Me\n{front}", LONG.format(5))
    run("build book.yaml")
    pages = page_texts("output/book/book.pdf")
    assert all(text in pages[1] for text in ("© 2027 Me", "978-0-306-40615-7", lock()["code"]))
    grids = read_grids("output/book/book.pdf")
    for name, grid in (("A", grids[0]), ("B", grids[5]), ("Answers", grids[9])):
        assert grid.page % 2 == 1
        assert re.search(rf"\b{name} (Puzzles .*? )?{grid.page}\b", pages[2])
    text = " ".join(pages)
    assert all(
        words in text
        for words in ("To Zoë & Ann.", "overlap", "exact fit", "blocked group", "last place")
    )


@pytest.mark.parametrize(("pixels", "warns"), [((600, 900), True), ((1850, 2780), False)])
def test_a_cover_image_under_300_dpi_gets_a_warning(run, pixels, warns):
    Image.new("RGBA", pixels, (200, 30, 30, 128)).save("front.png")
    write_spec(
        f"{ONE_A_PAGE}\nprint: {{printer: kdp}}\ncover: {{image: front.png, blurb: Q&A <1>}}",
        LONG.format(20),
    )
    assert ("under 300 dpi" in run("build book.yaml").stderr) == warns
    assert "Q&A <1>" in text_of("output/book/cover.pdf")
    Path("front.png").unlink()
    run("reprint output/book")


def test_check_names_the_pages_of_any_pdf(run):
    write_spec()
    run("build book.yaml")
    failures = json_lines(run("check output/book/book.pdf --printer kdp --json", 1))
    assert {("line-width", 1), ("bookmarks", None)} <= {
        (f.get("rule"), f.get("page")) for f in failures
    }
    Path("output/book/answers.pdf").write_bytes(Path("output/book/answers.pdf").read_bytes()[:-200])
    assert "answers.pdf: it doesn't match the lock" in run("check output/book", 1).stdout


def test_the_christmas_book_is_festive_throughout(tmp_path):
    built = bookmaker.build("christmas", out=tmp_path)
    subjects = [entry.subject for entry in built.puzzles]
    assert (len(subjects), len(set(subjects))) == (100, 100)
    subjects += [record["subject"] for record in lock(built.folder)["cover"]]
    assert all({"christmas", "winter"} & set(catalogue()[name].themes) for name in subjects)
    assert not built.notes


@pytest.mark.parametrize("height", ["200mm", "260mm"])
def test_rules_that_run_over_the_first_page_are_all_printed(run, height):
    sections = """sections:
      - {title: A, kind: ripple, size: 4, count: 1}
      - {title: B, kind: nonogram, size: 5, count: 1}"""
    front = "front: {how_to_solve: false, contents: false, title_page: false}\n"
    write_spec(f"{front}layout: {{extends: large-print, page: 160x{height}}}", sections)
    run("build book.yaml")
    printed = " ".join(text_of("output/book/book.pdf").split())
    for kind in ("ripple", "nonogram"):
        assert " ".join(table("en")[f"{kind}_rules"].split()[:4]) in printed
