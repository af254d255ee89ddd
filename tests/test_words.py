"""The language tables agree with each other, with the font and with the picture catalogue."""

import re
import tomllib
from collections import Counter
from datetime import date
from pathlib import Path

import pytest

import bookmaker.words
from bookmaker.graphics.fonts import Fonts
from bookmaker.kinds.registry import KINDS
from bookmaker.pictures.catalogue import catalogue
from bookmaker.words import LANGUAGES, Words, picture_entry, picture_titles, placeholders, table
from tests.support.books import lock, text_of, write_spec

FOLDER = Path(bookmaker.words.__file__).parent

every_language = pytest.mark.parametrize("language", LANGUAGES)


def test_every_table_is_a_listed_language():
    assert {path.stem for path in FOLDER.glob("*.toml")} == set(LANGUAGES)


@every_language
def test_tables_have_the_same_keys_and_placeholders(language):
    def shape(entries):
        return {key: placeholders(text) for key, text in entries.items()}

    assert shape(table(language)) == shape(table("en"))


@every_language
@pytest.mark.parametrize("font", ["regular", "bold", "display"])
def test_every_entry_is_printable_in_the_default_font(language, font):
    face = Fonts()[font]
    entries = table(language) | picture_titles(language)
    assert [
        key for key, text in entries.items() if not face.is_plain(text.replace("\n", " "))
    ] == []


@every_language
def test_no_entry_is_blank_or_padded(language):
    entries = table(language) | picture_titles(language)
    assert [key for key, text in entries.items() if not text or text != text.strip()] == []


def test_picture_titles_cover_the_catalogue():
    """Titles that it no longer has stay too, for stored books."""
    lines = (FOLDER / "pictures.tsv").read_text(encoding="utf-8").splitlines()
    header, *rows = (line.split("\t") for line in lines)
    assert header == [language for language in LANGUAGES if "-" not in language]
    assert [row for row in rows if len(row) != len(header)] == []
    titles = [row[0] for row in rows]
    assert set(titles) > {*catalogue(), "Germ"}
    assert len(set(map(picture_entry, titles))) == len(titles)


@every_language
@pytest.mark.parametrize("name", KINDS)
def test_steps_are_whole_sentences(language, name):
    kind, words = KINDS[name], Words(language)
    for step in kind.logic.steps(kind.lesson.puzzle, words, lambda: True):
        assert words.technique(step.technique)
        assert step.text.endswith(".")
        assert not placeholders(step.text)
        assert all(sentence[0].isupper() for sentence in re.split(r"\. ", step.text))


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "5 March 2026"),
        ("en-US", "March 5, 2026"),
        ("de", "5. März 2026"),
        ("fr", "5 mars 2026"),
        ("es", "5 de marzo de 2026"),
    ],
)
def test_dates(language, expected):
    assert Words(language).date(date(2026, 3, 5)) == expected


def test_us_english_has_no_british_spelling():
    texts = [*table("en-US").values(), *picture_titles("en-US").values()]
    british = r"(?i)(?<![{\w])(\w*(colour|bour|vour|mour\b)\w*|grey|\w+tres?|\w+[lmn]is(ed|ing))\b"
    assert [text for text in texts if re.search(british, text)] == []
    words = Words("en-US")
    assert words("colour_step_fill", cells="it", colour=words("pencil_grey")) == "Color it gray."
    assert list(map(words.picture, ["Lorry", "Greyhound"])) == ["Truck", "Greyhound"]


def test_us_titles_rename_real_pictures_and_name_no_two_alike():
    overlay = tomllib.loads((FOLDER / "en-US.toml").read_text(encoding="utf-8"))
    assert set(overlay["pictures"]) - set(picture_titles("en").values()) == set()
    assert set(overlay["entries"]) <= set(table("en"))
    titles = Counter(map(Words("en-US").picture, catalogue()))
    assert [title for title, count in titles.items() if count > 1] == []


def test_a_book_in_us_english(run):
    write_spec("language: en_us", "sections: [{kind: nonogram, size: 20, subjects: [ladybug]}]")
    run("build book.yaml")
    assert lock()["puzzles"][0]["subject"] == "Ladybird"
    assert "Ladybug" in text_of("output/book/answers.pdf")
