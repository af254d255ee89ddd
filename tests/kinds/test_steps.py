"""Each step follows from the grid before it, by its named technique alone."""

import pytest

import bookmaker
from bookmaker.kinds.registry import KINDS
from bookmaker.kinds.runs.techniques import TECHNIQUES, UNKNOWN, apply_technique
from bookmaker.words import Words
from tests.support import oracle

LEVELS = ["easy", "medium", "hard", "expert"]


def solves(kind, size, count):
    for entry in bookmaker.generate(kind, size=size, difficulty=LEVELS, count=count, seed="steps"):
        yield entry, list(KINDS[kind].steps(entry.puzzle, Words(), lambda: True))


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


def test_a_ripple_step_names_digit_room_and_distance():
    steps = list(KINDS["ripple"].steps(KINDS["ripple"].lesson, Words(), lambda: True))
    assert steps[2].place == "the room at row 3, column 3"
    assert "A 3 would be too close to the 3 at row 1, column 3 (distance 3)." in steps[2].text


@pytest.mark.parametrize(
    ("kind", "taught"),
    [
        ("nonogram", {"overlap", "reach", "ownership"}),
        ("colour-nonogram", {"exact fit", "overlap", "reach"}),
        ("ripple", {"naked single", "hidden single"}),
    ],
)
def test_the_lessons_teach_the_main_techniques_in_six_steps(kind, taught):
    steps = list(KINDS[kind].steps(KINDS[kind].lesson, Words(), lambda: True))
    assert taught <= {step.technique for step in steps[:6]}
