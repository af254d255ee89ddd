import json

import pytest

import bookmaker
from bookmaker.book.make import assembler

SPEC = """title: {title}
seed: kept
edition: 2
layout: kdp-8.5x11
cover: {{subjects: [{subject}], spine_width: 5mm}}
sections:
  - {{kind: nonogram, size: 15, count: {count}, difficulty: easy, pictures: [animals]}}
"""


@pytest.fixture
def build(tmp_path):
    def built(out="out", title="Kept", subject="cat", count=1):
        spec = tmp_path / "kept.yaml"
        spec.write_text(SPEC.format(title=title, subject=subject, count=count))
        return bookmaker.build(spec, out=tmp_path / out).folder / "book.lock.json"

    return built


def cover_of(lock):
    return json.loads(lock.read_text())["cover"]


def test_an_edit_of_text_does_not_make_the_covers_puzzles_again(build, monkeypatch):
    first = cover_of(build())
    monkeypatch.delattr(assembler, "cover_puzzles")
    assert cover_of(build(title="Kept again")) == first


@pytest.mark.parametrize("edit", [{"subject": "owl"}, {"count": 2}])
def test_after_an_edit_the_cover_is_that_of_a_first_build(build, edit, monkeypatch):
    build()
    made, make = [], assembler.cover_puzzles
    monkeypatch.setattr(assembler, "cover_puzzles", lambda *given: made.append(1) or make(*given))
    assert cover_of(build(**edit)) == cover_of(build(out="new", **edit))
    assert len(made) == 2


def test_a_cover_puzzle_that_fails_its_proof_is_made_again(build):
    lock = build()
    data, first = json.loads(lock.read_text()), cover_of(lock)
    data["cover"][0]["difficulty"] = "expert"
    lock.write_text(json.dumps(data))
    assert cover_of(build()) == first
