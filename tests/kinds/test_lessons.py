"""A lesson's moves follow from its pictures, and its words are true of them."""

import re
from itertools import groupby, product

import pytest

from bookmaker.kinds.lesson import Move
from bookmaker.kinds.registry import KINDS
from bookmaker.kinds.solving import solve_puzzle
from bookmaker.pages.lessons import lesson_title
from bookmaker.words import LANGUAGES, Words

COLOUR, RIPPLE = KINDS["colour-nonogram"], KINDS["ripple"]
LESSONS = {
    f"{kind.name}_{entry}": lesson
    for kind in KINDS.values()
    for entry, lesson in (("lesson_step", kind.lesson), ("child_step", kind.childs_lesson))
}
OF_LINES = [name for name in LESSONS if "nonogram" in name]

# What the English words may say of the line that has the arrow.
LINES = {
    "top row": ([0], []),
    "second row": ([1], []),
    "middle row": ([2], []),
    "bottom row": ([4], []),
    "first column": ([], [0]),
    "first two columns": ([], [0, 1]),
    "middle column": ([], [2]),
    "last column": ([], [4]),
}


def told(name):
    """Each move with its English words, the grid before it, and the answer."""
    lesson = LESSONS[name]
    solution = solve_puzzle(lesson.puzzle).solutions[0]
    grids = [lesson.puzzle.start, *lesson.grids(solution)]
    for number, (move, before) in enumerate(zip(lesson.moves, grids), 1):
        yield move, Words()(f"{name}_{number}"), before, solution


def runs(values):
    return [(len(list(own)), value) for value, own in groupby(values) if value]


def lines_of(move):
    rows = [[(row, column) for column in range(5)] for row in move.rows]
    return rows + [[(row, column) for row in range(5)] for column in move.columns]


def placements(line, before, solution):
    clue = runs(solution[row][column] for row, column in line)
    choices = [range(4) if before[r][c] is None else [before[r][c]] for r, c in line]
    return [values for values in product(*choices) if runs(values) == clue]


@pytest.mark.parametrize("name", OF_LINES)
def test_a_move_settles_all_that_its_line_gives_and_no_more(name):
    for move, text, before, solution in told(name):
        forced = set()
        for line in lines_of(move):
            if "neither colour" in text:
                own = {solution[row][column] for row, column in line}
                forced |= {(row, column) for row, column in line if own & {*solution[row]} == {0}}
            else:
                values = zip(*placements(line, before, solution))
                forced |= {cell for cell, own in zip(line, values) if len(set(own)) == 1}
        assert {*move.settles} == {(r, c) for r, c in forced if before[r][c] is None} != set(), text


@pytest.mark.parametrize("name", OF_LINES)
def test_the_words_name_the_line_with_the_arrow_its_clue_and_its_marks(name):
    for move, text, _, solution in told(name):
        named = [lines for phrase, lines in LINES.items() if phrase in text]
        assert named in ([], [([*move.rows], [*move.columns])]), text
        assert ("row" if move.rows else "column") in text
        clue = runs(solution[row][column] for row, column in lines_of(move)[0])
        assert set(map(int, re.findall(r"\d", text))) in ({length for length, _ in clue}, set())
        crosses = any(not solution[row][column] for row, column in move.settles)
        assert crosses == bool(re.search("[Cc]ross out|Put a cross|skip one", text)), text


@pytest.mark.parametrize(
    ("name", "ending", "lines"),
    [
        (
            "nonogram_lesson_step",
            "nonogram_lesson_end",
            {"second column": ([], [1]), "last column": ([], [4]), "top row": ([0], [])},
        ),
        (
            "colour-nonogram_lesson_step",
            "colour-nonogram_lesson_end",
            {"first column": ([], [0]), "second row": ([1], []), "bottom row": ([4], [])},
        ),
        ("nonogram_child_step", "nonogram_child_step_6", {"other columns": ([], [1, 2, 3])}),
        ("colour-nonogram_child_step", "colour-nonogram_child_step_6", {"by row": ([2, 4], [])}),
    ],
)
def test_the_last_caption_names_lines_that_finish_the_picture_in_turn(name, ending, lines):
    solution = solve_puzzle(LESSONS[name].puzzle).solutions[0]
    grid = [list(row) for row in list(LESSONS[name].grids(solution))[-1]]
    assert re.search(".*".join(lines), Words()(ending))
    for rows, columns in lines.values():
        for line in lines_of(Move(rows=rows, columns=columns)):
            (only,) = placements(line, grid, solution)
            for (row, column), value in zip(line, only):
                grid[row][column] = value
    assert [[value or 0 for value in row] for row in grid] == list(map(list, solution))


def test_the_bars_are_the_places_where_the_group_could_lie():
    ((move, text, before, solution),) = (
        own for own in told("nonogram_lesson_step") if own[0].slides
    )
    places = placements(lines_of(move)[0], before, solution)
    assert sorted(places) == sorted(tuple(int(x in bar) for x in range(5)) for bar in move.slides)
    assert "two places" in text and len(places) == 2


def room_of(cell):
    rooms = RIPPLE.lesson.puzzle.rooms
    return [
        (r, c) for r, c in product(range(4), repeat=2) if rooms[r][c] == rooms[cell[0]][cell[1]]
    ]


def too_close(grid, cell, digit):
    """The equal numbers that keep this one out of the cell."""
    return [
        (r, c)
        for r, c in product(range(4), repeat=2)
        if grid[r][c] == digit
        and (r == cell[0] or c == cell[1])
        and 0 < abs(r - cell[0]) + abs(c - cell[1]) <= digit
    ]


def test_ripple_moves_have_the_reasons_that_their_words_give():
    # The size of the room, the numbers that it lacks, and each (cell, number, what is too close).
    reasons = [
        (1, {1}, []),
        (3, {1, 2, 3}, [((1, 0), 1, (2, 0)), ((2, 1), 1, (2, 0))]),
        (4, {1, 2}, [((0, 1), 1, (1, 1))]),
        (3, {2, 3}, [((2, 1), 2, (0, 1))]),
        (4, {1, 2, 3, 4}, [((3, 2), 1, (3, 3)), ((3, 2), 3, (0, 2)), ((3, 2), 4, (1, 2))]),
    ]
    for name in ("ripple_lesson_step", "ripple_child_step"):
        for (move, text, before, solution), reason in zip(told(name), reasons, strict=True):
            size, lacking, barred = reason
            assert all(other in too_close(before, cell, digit) for cell, digit, other in barred)
            assert {*move.ruled_out} <= {cell for cell, *_ in barred}
            assert bool(move.ruled_out) == ("crosses" in text)
            written = {solution[row][column] for row, column in move.settles}
            assert {*map(int, re.findall(r"\d", text))} == written | {n for _, n, _ in barred}
            for cell in move.settles:
                room = room_of(cell)
                empty = [(r, c) for r, c in room if not before[r][c]]
                assert (len(room), {solution[r][c] for r, c in empty}) == (size, lacking)
                ways = [
                    dict(zip(empty, digits))
                    for digits in product(lacking, repeat=len(empty))
                    if {*digits} == lacking
                ]
                left = [way for way in ways if all(way[own] != n for own, n, _ in barred)]
                assert {way[cell] for way in left} == {solution[cell[0]][cell[1]]}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_translation_gives_the_same_numbers(language):
    english, own = Words().entries, Words(language).entries
    entries = [entry for entry in english if "_lesson_" in entry]
    assert len(entries) == 12 * len(KINDS)
    for entry in entries:
        assert {*re.findall(r"\d", own[entry])} == {*re.findall(r"\d", english[entry])}, entry


@pytest.mark.parametrize(
    ("words", "title"),
    [
        (Words("en-US"), "How to solve a color nonogram"),
        (Words("de"), "So löst man ein Farbnonogramm"),
        (Words("en", {COLOUR.name: "Griddlers"}), "How to solve Griddlers"),
        (Words("en", {"how_to_solve_kind": "{kind}: a guide"}), "Colour nonogram: a guide"),
    ],
)
def test_a_title_is_a_phrase_and_follows_a_specs_own_words(words, title):
    assert lesson_title(words, COLOUR.name) == title
