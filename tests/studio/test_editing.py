"""A form's edits change their own key, and leave every other line as it was typed."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bookmaker.bundled import bundled_files
from bookmaker.errors import InputError
from bookmaker.spec.document import parse_document
from bookmaker.studio.make.editing import Edit, edited
from bookmaker.studio.make.keys import for_form

TEXT = """\
# top
Title: Old      # beside
seed: True
design: playful
cover: true
# above the sections
sections:
  # first
  - { kind: ripple,  Level: easy }
  # second
  - title: Two  # its name
    size: 10
# end
"""
FIRST, SECOND = (
    "  # first\n  - { kind: ripple,  Level: easy }\n",
    "  # second\n  - title: Two  # its name\n    size: 10\n",
)


def data(text):
    return for_form(parse_document(text, Path("spec"), "spec").data)


@pytest.mark.parametrize(
    ("edit", "old", "new"),
    [
        ({"path": ["title"], "value": "Newer"}, "Old      #", "Newer    #"),
        ({"path": ["title"], "value": "No. {issue}"}, "Old      #", '"No. {issue}" #'),
        ({"path": ["title"], "value": "A\nB"}, "Old      # beside", "|-       # beside\n  A\n  B"),
        ({"path": ["hints"], "value": True}, "# above", "hints: true\n# above"),
        ({"path": ["seed"]}, "seed: True\n", ""),
        ({"path": ["author"]}, "", ""),
        ({"path": ["design", "extends"], "value": "modern"}, "playful", "modern"),
        (
            {"path": ["design", "colour"], "value": "red"},
            "playful",
            "{extends: playful, colour: red}",
        ),
        ({"path": ["cover", "blurb"], "value": "Hi"}, "cover: true", "cover: {blurb: Hi}"),
        ({"path": ["sections", 0, "difficulty"], "value": ["a", "b"]}, "easy", "[a, b]"),
        ({"path": ["sections", 0, "difficulty"]}, ",  Level: easy ", ""),
        ({"path": ["sections", 0, "count"], "value": 2}, "easy", "easy, count: 2"),
        ({"path": ["sections", 1, "count"], "value": 2}, "# end", "    count: 2\n# end"),
        ({"path": ["sections", 1, "title"]}, "title: Two  # its name\n    ", ""),
        ({"path": ["sections", 2], "value": {"kind": "x"}}, "# end", "  - {kind: x}\n# end"),
        ({"path": ["sections", 1]}, SECOND, "  # second\n"),
        ({"path": ["sections", 1], "to": 0}, FIRST + SECOND, SECOND + FIRST),
    ],
)
def test_an_edit_touches_only_its_own_place(edit, old, new):
    assert edited(TEXT, [Edit(**edit)]) == TEXT.replace(old, new)


@pytest.mark.parametrize("seed", ["+12", "0123", "TRUE", "2024-13-45"])
def test_a_seed_stays_as_it_was_typed(seed):
    text = TEXT.replace("True", seed)
    assert data(edited(text, [Edit(path=["title"], value="New")]))["seed"] == seed


@given(st.text(max_size=20) | st.text("a #:\n-'\"[]{},|~\xa0", max_size=8))
def test_any_text_comes_back_as_it_was_typed(value):
    edits = [Edit(path=path, value=value) for path in (["title"], ["sections", 0, "title"])]
    result = data(edited(TEXT, edits))
    assert (result["title"], result["sections"][0]["title"]) == (value, value)


def places(value, path=()):
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, step)
            yield from places(inner, (*path, step))


@pytest.mark.parametrize("name", ["classroom", "paperback"])
def test_any_key_of_a_bundled_spec_can_be_removed(name):
    text = bundled_files("configs")[name].read_text(encoding="utf-8")
    for *trail, last in places(data(text)):
        if last != "extends":
            parent = expected = data(text)
            for step in trail:
                parent = parent[step]
            del parent[last]
            assert data(edited(text, [Edit(path=[*trail, last])])) == expected


def test_a_change_is_never_lost_in_a_json_comment():
    with pytest.raises(InputError, match="comments; use the YAML tab"):
        edited('{\n"hints": true // for now\n}', [Edit(path=["seed"], value="s")])


def test_what_an_alias_repeats_is_left_to_the_yaml_tab():
    text = "sections:\n- &a {kind: ripple}\n- *a\n- {<<: *a}\n"
    assert edited(text, [Edit(path=["sections", 2, "size"], value=6)]).endswith("*a, size: 6}\n")
    for edit in (Edit(path=["sections", 1, "size"], value=6), Edit(path=["sections", 0])):
        with pytest.raises(InputError, match="YAML tab"):
            edited(text, [edit])
