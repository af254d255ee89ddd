"""Which edition a request gets, and how that is recorded and shown."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

import bookmaker
from tests.support.books import (
    REPOSITORY,
    SERIES,
    contents,
    json_lines,
    lock,
    page_texts,
    solutions,
    text_of,
    write_spec,
)

pytestmark = pytest.mark.usefixtures("folder")

PICTURES = "sections: [{kind: nonogram, size: 10, count: 2}, {kind: ripple, size: 5}]"


@pytest.mark.parametrize(
    ("keys", "edition"),
    [
        ({}, 2),
        ({"edition": 1}, 1),
        ({"seed": "s"}, 1),
        ({"seed": "e2-e4"}, 1),
        ({"seed": "e2-0123456789"}, 2),
        ({"seed": "e2-0123456789", "edition": 1}, 1),
        ({"seed": "s", "edition": 2}, 2),
        ({"seed": "s", "size": 6}, 1),
        ({"seed": "s", "size": 6, "pictures": "any"}, 2),
        ({"seed": "s", "pictures": "animals"}, 1),
        ({"seed": "s", "pictures": "farm"}, 2),
        ({"seed": "s", "exclude": "germ"}, 2),
        ({"seed": "s", "style": "plain"}, 2),
        ({"seed": "s", "subjects": "cat"}, 2),
    ],
)
def test_the_edition_of_a_request(keys, edition):
    (entry,) = bookmaker.generate("nonogram", **{"size": 10, **keys})
    assert entry.edition == entry.to_record()["edition"] == edition


@pytest.mark.parametrize("flag", ["", "--edition 1"])
def test_a_drawn_seed_alone_brings_its_puzzles_back(run, flag):
    first = run(f"generate nonogram --size 10 --count 3 --json {flag}")
    seed = re.search(r"--seed (e\d-\w+)", first.stderr)[1]
    again = run(f"generate nonogram --size 10 --count 3 --json --seed {seed}")
    assert (json_lines(again), again.stderr) == (json_lines(first), "")


def test_one_note_offers_better_pictures(run):
    write_spec(SERIES, PICTURES)
    assert run("build book.yaml --issue 1-2").stderr.count("gives better pictures") == 1
    assert not run("build book.yaml --issue 1 --edition 1").stderr
    assert not run("generate ripple --seed s").stderr


def test_what_an_edition_lacks_is_named(run):
    write_spec("edition: 1", "sections:\n  - {kind: nonogram, pictures: christmas}")
    assert "book.yaml:5: edition 1 has no theme `christmas`" in run("build book.yaml", 2).stderr
    assert "--edition: this bookmaker has" in run("build book.yaml --edition 3", 2).stderr
    assert "upgrade bookmaker" in run("generate ripple --seed e3-0123456789", 2).stderr


def test_a_move_is_announced_and_keeps_the_old_lock(run):
    write_spec(sections=PICTURES)
    run("build book.yaml")
    before = lock()
    assert "Generator edition 1 · Seed s" in page_texts("output/book/book.pdf")[0]
    write_spec("hints: true\nfront: true", PICTURES)
    run("build book.yaml")
    assert lock()["puzzles"] == before["puzzles"]
    assert "Generator edition 1 · Seed s" in page_texts("output/book/book.pdf")[1]
    before = lock()
    write_spec("exclude: technology", PICTURES)
    assert "moves from edition 1 to edition 2" in run("build book.yaml").stderr
    assert json.loads(Path("output/book/book.lock.1.json").read_text()) == before
    assert lock()["edition"] == 2
    assert "Generator edition 2 · Seed s" in text_of("output/book/answers.pdf")


def test_the_api_takes_an_edition_with_a_path_or_a_spec():
    write_spec(sections=PICTURES)
    built = [
        bookmaker.build("book.yaml", edition=2, out="a"),
        bookmaker.build(bookmaker.load_spec("book.yaml"), edition=2, out="b"),
        bookmaker.build(bookmaker.load_spec("book.yaml", edition=2), out="c"),
    ]
    assert {one.edition for one in built} == {2}
    assert contents("a/book") == contents("b/book") == contents("c/book")


@pytest.mark.parametrize(
    "line",
    [
        "handout ripple --size 5 --count 1 --versions 2 --rooms small --language de",
        "handout picross --pictures animals,food --roster 'my class.csv' --layout handout-letter",
        'handout classroom --versions 2 --count 1 --seed "it\'s Monday" --edition 1',
    ],
)
def test_a_flag_made_handouts_key_prints_the_command_that_makes_it_again(run, line):
    Path("my class.csv").write_text("Ann\nBo\n")
    run(line)
    (folder,) = Path("output").iterdir()
    command = re.search(r"bookmaker (handout .*? --edition \d)", text_of(folder / "answers.pdf"))
    run([*shlex.split(command[1]), "--out", "again"])
    assert solutions(Path("again", folder.name)) == solutions(folder)
    assert text_of(Path("again", folder.name, "book.pdf")) == text_of(folder / "book.pdf")
    run(f"reroll {folder} 2")
    assert ": #2" in text_of(folder / "answers.pdf")


def test_a_series_of_format_1_locks_goes_on_in_edition_1_and_is_remembered(run):
    stored = json.loads((REPOSITORY / "tests/fixtures/weekly.lock.json").read_text())
    name, issue = stored["name"], stored["issue"]
    folder = Path(f"output/{name}-{issue:04}")
    folder.mkdir(parents=True)
    shutil.copy(REPOSITORY / "tests/fixtures/weekly.lock.json", folder / "book.lock.json")
    keys = {key: value for key, value in stored["spec"].items() if key not in ("seed", "avoid")}
    Path(f"{name}.yaml").write_text(json.dumps(keys))
    assert "old lock" not in run(f"build {name}.yaml --issue {issue}-{issue + 1}").stderr
    assert solutions(folder) == [record["solution"] for record in stored["puzzles"]]
    following = lock(f"output/{name}-{issue + 1:04}")
    assert (following["seed"], following["edition"]) == (stored["seed"], 1)
