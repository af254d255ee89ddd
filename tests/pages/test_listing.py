"""Exports of part of a book: a shop's listing, and chosen puzzles."""

from pathlib import Path

import pytest
from PIL import Image

from tests.support.books import lock, page_texts, text_of, write_spec
from tests.support.printed import read_grids

EXPORT = Path("output/book/export")
SECTIONS = """sections:
  - {title: Pictures, kind: nonogram, size: 15, count: 3, pictures: animals, difficulty: easy}
  - {title: Rooms, kind: ripple, size: 5, count: 3}
"""
BOOK = "edition: 2\nlayout: {extends: kdp-6x9, puzzles_per_page: 1}\nhints: true\n"


def names():
    return sorted(path.name for path in EXPORT.iterdir())


@pytest.mark.parametrize("front", ["true", "false"])
def test_a_sample_has_its_credits_and_no_answers(run, front):
    write_spec(f"{BOOK}front: {front}\ncover: {{spine_width: 0.2in, colour: red}}", SECTIONS)
    run("build book.yaml")
    run("export output/book --format listing --dpi 40 --only 1-6")
    red, green, _ = Image.open(EXPORT / "cover-front.jpg").getpixel((3, 3))
    assert Image.open(EXPORT / "cover-front.jpg").size == (240, 360)
    assert red > 3 * green
    assert len(list(EXPORT.glob("page-*.png"))) == 6
    sample = text_of(EXPORT / "sample.pdf")
    assert "licenses/" in sample or "CC BY" in sample or "License" in sample
    assert not [p["title"] for p in lock()["puzzles"] if p["title"] and p["title"] in sample]
    assert "Hints" not in page_texts(EXPORT / "sample.pdf")[-1]
    in_book = [grid for grid in read_grids("output/book/book.pdf")]
    assert len(read_grids(EXPORT / "sample.pdf")) == len(in_book) - 6


def test_a_listing_goes_stale_with_its_book(run):
    write_spec(BOOK, "sections: [{kind: ripple, size: 5, count: 8}]")
    run("build book.yaml")
    assert "has no `cover`" in run("export output/book --format listing --width 100px").stderr
    pages = list(EXPORT.glob("page-*.png"))
    assert [Image.open(page).width for page in pages] == [100] * 4
    assert "out of date" in run("reroll output/book 2").stderr
    assert "sample.pdf" in run("check output/book", 1).stdout
    run("export output/book --format url --only 2")
    assert names() == ["puzzle-02.txt"]
    run("check output/book")


def test_only_picks_puzzles_in_every_format(run):
    write_spec()
    run("build book.yaml")
    run("export output/book --format svg --only 1,3-4")
    assert names() == [f"{role}-0{n}.svg" for role in ("answer", "puzzle") for n in (1, 3, 4)]
    run("export output/book --format html")
    whole = (EXPORT / "index.html").read_text(encoding="utf-8")
    run("export output/book --format html --only 3")
    part = (EXPORT / "index.html").read_text(encoding="utf-8")
    assert ("Grids" in whole, "Grids" in part, "Rooms" in part) == (True, False, True)
    run("check output/book")
    assert "there is no puzzle 5" in run("export output/book --only 2,5", 2).stderr


def test_a_handout_has_no_listing(run):
    run("handout ripple --seed s")
    assert "no shop listing" in run("export output/handout-ripple --format listing", 1).stderr
