"""Edition 1's catalogue and its index."""

import pytest

import bookmaker
from bookmaker.core.grid import Size
from bookmaker.core.rng import Rng
from bookmaker.editions.first.catalogue import THEMES, catalogue, index, offers
from tests.support import oracle
from tests.support.books import json_lines, lock, text_of, write_spec
from tests.support.first_index import index_entries


def test_the_catalogue_is_large_and_well_formed():
    pictures = catalogue().values()
    assert len({picture.title for picture in pictures}) >= 800
    assert {theme for picture in pictures for theme in picture.themes} == set(THEMES)
    assert list(index()) == list(catalogue())


@pytest.mark.parametrize(
    ("side", "level", "least"),
    [(10, "easy", 60), (15, "easy", 150), (20, "medium", 150), (30, "hard", 150)],
)
def test_each_level_has_its_supply(side, level, least):
    assert len({o.picture.title for o in offers(Size(side, side)) if o.level == level}) >= least


@pytest.mark.parametrize("glyph", Rng("sample").shuffled(catalogue())[:10])
def test_the_index_is_what_the_fitting_gives(glyph):
    assert index()[glyph] == index_entries(catalogue()[glyph])


@pytest.mark.parametrize(("size", "level"), [("15", "easy"), ("17", "medium"), ("18x13", "easy")])
def test_pictures_are_fair_puzzles_at_any_size(size, level):
    entries = bookmaker.generate("nonogram", size=size, difficulty=level, count=5, seed="p")
    assert len({entry.title for entry in entries} - {None}) == 5
    for entry in entries:
        assert oracle.two_solutions(entry.to_record()) == [entry.to_record()["solution"]]
        assert oracle.level(entry.to_record()) == level


def test_an_oblong_grid_takes_pictures_of_its_shape():
    for entry in bookmaker.generate("nonogram", size="15x25", count=8, pictures="any", seed="p"):
        rows, columns = (sum(map(bool, side)) for side in (entry.puzzle.rows, entry.puzzle.columns))
        assert rows > columns >= 11


def test_small_or_dense_grids_are_abstract():
    assert bookmaker.generate("nonogram", size=7, seed="p")[0].title is None
    assert bookmaker.generate("nonogram", size=15, density=0.5, seed="p")[0].title is None


def test_too_few_pictures_says_how_many_there_are(run):
    there = len(
        {
            o.picture.title
            for o in offers(Size(10, 10))
            if o.level == "easy" and "music" in o.picture.themes
        }
    )
    result = run(
        "generate nonogram --edition 1 --size 10 --difficulty easy --pictures music --count 50", 1
    )
    assert f"there are {there};" in result.stderr
    assert "pictures: any" in result.stderr


def test_a_title_is_printed_only_with_the_answer(run):
    write_spec(
        "answers: separate\nhints: true",
        "sections: [{kind: nonogram, count: 3, pictures: animals}]",
    )
    run("build book.yaml")
    book, key = text_of("output/book/book.pdf"), text_of("output/book/answers.pdf")
    for puzzle in lock()["puzzles"]:
        assert "animals" in catalogue()[puzzle["glyph"]].themes
        assert puzzle["title"] in key
        assert puzzle["title"] not in book
        assert catalogue()[puzzle["glyph"]].source.licence in book


def test_listing_and_drawing_a_theme(run, folder):
    lines = json_lines(run("pictures --edition 1 --theme Music --size 15 --json"))
    assert all("music" in line["themes"] and line["source"] for line in lines)
    run("pictures --edition 1 --theme music --size 15 --to sheet.pdf")
    assert all(line["title"] in text_of("sheet.pdf") for line in lines)
    assert len(lines) > 5
