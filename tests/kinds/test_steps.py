"""Each step follows from the grid before it, by its named technique alone."""

import json
import re
import tomllib
from pathlib import Path

import pytest

import bookmaker
from bookmaker.book.lock.reading import read_lock
from bookmaker.kinds.registry import KINDS
from bookmaker.kinds.runs.techniques import TECHNIQUES, UNKNOWN, apply_technique
from bookmaker.words import Words, table_files
from tests.support import oracle

LEVELS = ["easy", "medium", "hard", "expert"]


def solves(kind, size, count):
    for entry in bookmaker.generate(kind, size=size, difficulty=LEVELS, count=count, seed="steps"):
        yield entry, list(KINDS[kind].logic.steps(entry.puzzle, Words(), lambda: True))


def test_nonogram_steps():
    seen = set()
    for entry, steps in solves("nonogram", "9x14", 40):
        record, grid = entry.to_record(), entry.puzzle.start
        for step in steps:
            seen.add(step.technique)
            if step.technique == "contradiction":
                ((row, column, value),) = step.cells
                assert oracle.line_solve(record, grid)[0] == grid
                grid[row][column] = 1 - value
                assert oracle.line_solve(record, grid)[0] is None
            else:
                check_line_step(record, grid, step)
            for row, column, value in step.cells:
                grid[row][column] = value
    assert seen == {*TECHNIQUES, "all placements", "contradiction"}


def check_line_step(record, grid, step):
    direction, number = step.place.split()
    clue = tuple(record[f"{direction}s"][int(number) - 1])
    line = [grid[row][column] for row, column in step.focus]
    settled = {step.focus.index((row, column)): value for row, column, value in step.cells}
    assert all(oracle.agreed(clue, line)[place] == value for place, value in settled.items())
    named = [cell if at in step.rests_on else None for at, cell in zip(step.focus, line)]
    assert all(oracle.agreed(clue, named)[place] == value for place, value in settled.items())
    runs = tuple((length, 1) for length in clue)
    written = bytes(UNKNOWN if cell is None else cell for cell in line)
    simplest = next(
        (name for name in TECHNIQUES if apply_technique(name, runs, written)), "all placements"
    )
    assert step.technique == simplest
    if simplest in TECHNIQUES:
        found = apply_technique(simplest, runs, written)
        assert settled == dict.fromkeys(found.fill, 1) | dict.fromkeys(found.cross, 0)


def test_ripple_steps():
    seen = set()
    for entry, steps in solves("ripple", "7", 16):
        board = oracle.RippleBoard(entry.to_record())
        for row, line in enumerate(entry.puzzle.givens):
            for column, given in enumerate(line):
                if given:
                    write(board, (row, column), given)
        for step in steps:
            seen.add(step.technique)
            check_ripple_step(board, step)
    assert seen == {"naked single", "hidden single", "pointing", "what-if"}


def write(board, cell, digit):
    board.options[cell] = {digit}
    for other in board.clashes(cell, digit):
        board.options[other] = board.options[other] - {digit}


def check_ripple_step(board, step):
    for row, column, digit in step.cells + step.rules_out:
        cell, options = (row, column), board.options
        places = [place for place in step.focus if digit in options[place]]
        assert str(digit) in step.text
        if step.technique == "naked single":
            assert options[cell] == {digit}
        elif step.technique == "hidden single":
            assert places == [cell]
        elif step.technique == "pointing":
            assert places and all(cell in board.clashes(place, digit) for place in places)
        else:
            assert not board.narrow(options | {cell: {digit}}, 1) or dead_end(board, cell, digit)
        if step.cells:
            write(board, cell, digit)
        else:
            options[cell] = options[cell] - {digit}


def dead_end(board, cell, digit):
    options = board.options | {cell: {digit}}
    board.narrow(options, 1)
    return any(
        len(set().union(*map(options.get, room))) < len(room) for room in board.rooms.values()
    )


def test_a_ripple_step_names_its_room_and_the_number_that_is_too_close():
    steps = list(KINDS["ripple"].logic.steps(KINDS["ripple"].lesson.puzzle, Words(), lambda: True))
    assert steps[2].place == "the room at row 3, column 3"
    assert "It can't be 3: the 3 at row 1, column 3 is too close." in steps[2].text


def test_a_reason_names_the_known_squares_that_it_rests_on():
    clues = {"rows": [[1], [1, 1], [2], [5], [3]], "columns": [[2], [4], [3], [2, 1], [1]]}
    kind = KINDS["nonogram"]
    steps = list(kind.logic.steps(kind.formats.from_record(clues), Words(), lambda: True))
    assert steps[8].text.startswith("Row 2 (1 1): squares 3 and 5 are crossed out. Slide")
    assert steps[8].rests_on == ((1, 2), (1, 4))


@pytest.mark.parametrize("language", ["en", "de", "fr", "es"])
def test_rules_steps_and_hints_share_one_set_of_words(language):
    strays = {
        "en": r"\b(cells?|runs?|digits?|singles?|distance)\b",
        "de": "Kästchen|Gruppe",
        "fr": r"groupe|distance\b",
        "es": "grupo|cifra|distancia",
    }[language]
    paths = [path for path in table_files(language) if path.parents[2].name == "kinds"]
    texts = [text for path in paths for text in tomllib.loads(path.read_text("utf-8")).values()]
    assert len(texts) > 100
    assert [text for text in texts if re.search(strays, re.sub(r"\{\w+\}", "", text))] == []


def test_every_released_entry_and_placeholder_can_still_be_overridden(tmp_path):
    lines = (Path(__file__).parents[1] / "fixtures" / "released-words.txt").read_text().splitlines()
    text = {line.split()[0]: " ".join(["Own", *line.split()[1:]]) for line in lines}
    sections = [{"kind": "ripple", "size": 5, "count": 1}]
    spec = tmp_path / "own.yaml"
    spec.write_text(json.dumps({"title": "Own", "seed": "a", "sections": sections, "text": text}))
    book = read_lock(bookmaker.build(spec, out=tmp_path).folder).book
    assert book.settings.text == text
    for name, size in (("nonogram", "9x14"), ("ripple", "7")):
        for entry in bookmaker.generate(name, size=size, difficulty="expert", seed="steps"):
            for step in KINDS[name].logic.steps(entry.puzzle, book.words, lambda: True):
                assert step.text.startswith("Own") and "{" not in step.text
