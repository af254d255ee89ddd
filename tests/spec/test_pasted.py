"""Specs that went through a word processor."""

from pathlib import Path

import pytest

from bookmaker.errors import InputError
from bookmaker.spec.document import parse_document
from bookmaker.studio.make.editing import Edit, edited
from tests.support.books import solutions, write_spec


def data(text):
    return parse_document(text, Path("spec"), "spec").data


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("“Puzzles”", "Puzzles"),
        ("“{issue}: Zoë's #1”  # it’s “new”", "{issue}: Zoë's #1"),
        ("‘Pat’s puzzles’  # it’s new", "Pat’s puzzles"),
        ("“The “Big” Book”", "The “Big” Book"),
        ("„Rätsel“", "Rätsel"),
        ("«\xa0Énigmes\xa0»", "Énigmes"),
        ("[“a, b”, ‘c’, {“d”: “e”}]", ["a, b", "c", {"d": "e"}]),
        ("“Cats” and “Dogs”", "“Cats” and “Dogs”"),
        ("Cats, “dogs”, mice", "Cats, “dogs”, mice"),
        ('"“Puzzles”"', "“Puzzles”"),
        ("|-\n  “Well”\n  - “No”\n  Pat: “Yes”", "“Well”\n- “No”\nPat: “Yes”"),
    ],
)
def test_curly_quotes_round_a_whole_value_are_quotes(typed, value):
    assert data(f"é: 語\ntitle: {typed}\nb: “c”\n") == {"é": "語", "title": value, "b": "c"}


@pytest.mark.parametrize(
    "text",
    [
        "a:\n\t- b: x // y\n\t\tc:\n\t\t\td: http://e\n",
        "a:\n\t-\tb: x // y\n\t\tc:\n\t\t\td: http://e\n",
        "a:\n\t- b: x // y\n\t  c:\n\t  \td: http://e\n",
        '// "one\n{"a": [ /* two\n*/ {"b": "x // y", // three\n\t"c": {"d": "http://e"}}]}',
    ],
)
def test_tabs_throughout_and_comments_in_json_change_nothing(text):
    assert data(text) == {"a": [{"b": "x // y", "c": {"d": "http://e"}}]}


def test_a_wildcard_opens_no_comment():
    assert data("""{"a": 'b/*.png', "c": d/*.svg}""") == {"a": "b/*.png", "c": "d/*.svg"}


def test_a_later_mistake_keeps_its_line():
    with pytest.raises(InputError, match="spec:3: "):
        data("title: “A: b”\nseed: 1\n\tcount: 2\n")


def test_the_form_edits_such_a_spec_and_keeps_the_quotes_that_it_is_given():
    text = edited("title: “A: b”\nauthor: “C #1”\n", [Edit(path=["author"], value="“D”")])
    assert data(text) == {"title": "A: b", "author": "“D”"}


def test_a_lock_whose_seed_has_curly_quotes_keeps_its_puzzles(folder, run):
    write_spec(head='title: T\nseed: "“abc”"\n')
    run("build book.yaml")
    before = solutions()
    write_spec(head="title: T\nseed: “abc”\n")
    run("build book.yaml")
    assert solutions() == before
