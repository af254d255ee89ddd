"""`fit: page`: only puzzles that fit one page, at the layout's type size."""

import re
from pathlib import Path

import pytest

from bookmaker.book.lock.reading import read_lock
from bookmaker.pages.page import Role
from bookmaker.pages.press import lay_out
from tests.support.books import solutions, write_spec
from tests.support.printed import read_grids

FIT = "layout: large-print\nfit: page\n"
PICTURES = "sections: [{title: Pictures, kind: nonogram, size: 20, count: 5, pictures: any}]"


def puzzle_pages(folder="output/book"):
    interior = lay_out(read_lock(folder).book)
    return [page.numbers for page in interior.pages if page.role == Role.PUZZLES]


def test_asking_for_it_replaces_what_was_spread_and_rerolls_keep_to_it(run):
    one_each = [(number,) for number in range(1, 6)]
    write_spec("layout: large-print\ndesign: playful", PICTURES)
    run("build book.yaml")
    assert len(puzzle_pages()) > 5
    write_spec(FIT + "design: playful", PICTURES)
    assert "gets cells" not in run("build book.yaml").output
    assert puzzle_pages() == one_each
    before = solutions()
    run("reroll output/book --all")
    assert puzzle_pages() == one_each
    assert not any(grid in before for grid in solutions())


def test_clues_that_are_set_close_still_read_as_they_should(run):
    write_spec(FIT + "answers: none", PICTURES.replace("count: 5", "count: 2"))
    run("build book.yaml")
    printed = [grid.puzzle() for grid in read_grids("output/book/book.pdf")][-2:]
    for grid, entry in zip(printed, read_lock("output/book").book.entries, strict=True):
        record = entry.puzzle.to_record()
        assert (grid["rows"], grid["columns"]) == (record["rows"], record["columns"])


@pytest.mark.parametrize(
    "keys", ["kind: nonogram, count: 2, pictures: any", "kind: nonogram, pictures: abstract"]
)
def test_the_refusal_names_a_size_that_builds(run, keys):
    write_spec(FIT, f"sections: [{{{keys}, size: 25}}]")
    size = re.search(r"largest size that would fit is (\d+)x", run("build book.yaml", 1).stderr)[1]
    assert not Path("output/book/book.pdf").exists()
    assert int(size) >= 15
    write_spec(FIT, f"sections: [{{{keys}, size: {size}}}]")
    run("build book.yaml")
    pages = puzzle_pages()
    assert len(pages) == len(set(pages))


def test_a_file_of_ones_own_that_cant_fit_is_refused(run):
    Path("wide.txt").write_text("\n".join(["#" * 30, "#." * 15, "#" * 30]))
    write_spec(FIT, "sections: [{files: wide.txt}]")
    assert "doesn't fit one page at 18 pt" in run("build book.yaml", 1).stderr


def test_the_bundled_book_has_a_page_for_each_puzzle(run):
    run("build large-print")
    assert puzzle_pages("output/large-print") == [(number,) for number in range(1, 81)]


def test_a_childs_puzzle_that_only_just_fits_is_printed(run):
    keys = "audience: children\nfit: page\nfront: {how_to_solve: false}\nanswers: none\n"
    section = "{title: One, kind: nonogram, size: 15, count: 1, pictures: any}"
    write_spec(keys + "layout: {extends: children, page: 200x165mm}", f"sections: [{section}]")
    run("build book.yaml")
    assert puzzle_pages() == [(1,)]
