"""What programs and stored books rely on. Add to these lists, and never take away."""

import dataclasses
import inspect
import shutil

import click
import pytest

import bookmaker
from bookmaker.cli import main
from tests.support.books import REPOSITORY, lock
from tests.support.printed import read_grids

FLAGS = {
    "new": "name --from",
    "build": "spec --issue --seed --layout --out --jobs --fresh --booklet",
    "reprint": "book --from-seeds --layout --out --booklet --jobs",
    "answers": "book --to --only --layout",
    "reroll": "book numbers",
    "handout": "kind_or_spec --size --count --difficulty --pictures "
    "--density --rooms --givens --versions --roster "
    "--language --seed --layout --out --jobs --fresh",
    "export": "book --format --width --dpi --out",
    "check": "target --printer --json",
    "generate": "kind --size --count --difficulty --pictures "
    "--density --rooms --givens --seed --jobs --answers --json",
    "solve": "inputs --rows --columns --steps --step --no-grade --time-limit --to --json",
    "pictures": "images --theme --size --to --json",
    "census": "--size --density --samples --seed --exhaustive --json",
    "mend": "source --to --difficulty --givens --seed --order --json",
    "studio": "spec --port --no-browser",
}
NEW_KEYS = "--edition --subjects --exclude --style --image --words --colours --colors"
ADDED_FLAGS = {
    "solve": "--slides --language --order",
    "build": "--edition",
    "reroll": "--subject",
    "reprint": "--pupil",
    "handout": f"{NEW_KEYS} --sides --per-page",
    "generate": NEW_KEYS,
    "check": "--ink",
    "export": "--only",
    "pictures": "--find --kind --edition --invert --threshold --crop --image",
}
# `*` marks a keyword-only argument.
FUNCTIONS = {
    "build": "spec *issue=None *out='output' *jobs=1 *fresh=False *booklet=False",
    "generate": "kind *size=None *count=None *difficulty=None *seed=None *jobs=1 **section_keys",
    "load_spec": "source *seed=None *layout=None",
    "reprint": "book *from_seeds=False *layout=None *out=None *booklet=False *jobs=1",
    "solve": "source *grade=True *time_limit=30.0",
}
ADDED_KEYWORDS = {name: ["edition"] for name in ("build", "generate", "load_spec")}
ADDED_KEYWORDS["solve"] = ["order"]
FIELDS = {
    "Built": "folder title seed issue puzzles files pages notes",
    "Entry": "number puzzle solution difficulty seed slot section sheet request rerolls title "
    "glyph style file changed author copyright",
    "Outcome": "puzzle verdict solutions difficulty progress fails_at",
    "Spec": "name settings layout document assets pupils warnings",
}
ERRORS = {"BookmakerError": 1, "InputError": 2, "UnmetError": 1}
SORTS = ["weekly", "next-issue", "paperback", "versions", "roster", "own-files"]
SECOND_SORTS = ["changes", "collect", "colour", "designed", "groups", "words"]


def test_every_commands_flags():
    context = click.Context(main)
    commands = {name: main.get_command(context, name) for name in main.list_commands(context)}
    flags = {
        name: " ".join(o for p in command.params for o in p.opts)
        for name, command in commands.items()
    }
    assert {name: sorted(own.split()) for name, own in flags.items()} == {
        name: sorted(f"{released} {ADDED_FLAGS.get(name, '')}".split())
        for name, released in FLAGS.items()
    }


def describe(parameter):
    stars = {parameter.KEYWORD_ONLY: "*", parameter.VAR_KEYWORD: "**"}.get(parameter.kind, "")
    default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
    return stars + parameter.name + default


def test_the_python_api():
    assert set(bookmaker.__all__) == {*FUNCTIONS, *FIELDS, *ERRORS}
    for name, arguments in FUNCTIONS.items():
        parameters = inspect.signature(getattr(bookmaker, name)).parameters.values()
        added = {f"*{key}=None" for key in ADDED_KEYWORDS.get(name, ())}
        assert [
            text for text in map(describe, parameters) if text not in added
        ] == arguments.split()
        assert added <= set(map(describe, parameters))
    for name, fields in FIELDS.items():
        own = [field.name for field in dataclasses.fields(getattr(bookmaker, name))]
        assert own[: len(fields.split())] == fields.split()
    for name, status in ERRORS.items():
        assert issubclass(getattr(bookmaker, name), bookmaker.BookmakerError)
        assert getattr(bookmaker, name).exit_status == status


@pytest.mark.parametrize("sort", SORTS)
def test_a_format_1_lock_reprints(run, folder, sort):
    (folder / sort).mkdir()
    shutil.copy(REPOSITORY / f"tests/fixtures/{sort}.lock.json", folder / sort / "book.lock.json")
    stored = lock(sort)
    assert stored["format"] == 1
    text = (folder / sort / "book.lock.json").read_bytes()
    run(f"reprint {sort}")
    run(f"reprint {sort} --from-seeds")
    run(f"reprint {sort} --out again")
    run(f"check {sort}")
    printed = [grid.answer() for grid in read_grids(f"{sort}/answers.pdf")]
    assert sorted(printed) == sorted(puzzle["solution"] for puzzle in stored["puzzles"])
    for path in (folder / sort, folder / "again" / sort):
        assert (path / "book.lock.json").read_bytes() == text


@pytest.mark.parametrize("sort", SECOND_SORTS)
def test_a_format_2_lock_reprints(run, folder, sort):
    """`scripts/store_locks.py` made these. None of the files that their specs name is at hand."""
    text = (REPOSITORY / f"tests/fixtures/second/{sort}.lock.json").read_bytes()
    (folder / sort).mkdir()
    (folder / sort / "book.lock.json").write_bytes(text)
    assert (lock(sort)["format"], lock(sort)["edition"]) == (2, 2)
    run(f"reprint {sort} --from-seeds --jobs 1")
    run(f"check {sort}")
    assert (folder / sort / "book.lock.json").read_bytes() == text
