"""What every registered kind must do."""

import json

import pytest

import bookmaker
from bookmaker.core.grid import to_rows
from bookmaker.core.levels import EASY, MEDIUM, ON_REQUEST
from bookmaker.graphics.drawing import Group, Lines, Texts
from bookmaker.kinds.figure import Pen, View
from bookmaker.kinds.puzzle import Found
from bookmaker.kinds.reading import read_text
from bookmaker.kinds.registry import KINDS
from bookmaker.kinds.sat import sat_solutions
from bookmaker.kinds.solving import after_steps, solve_puzzle
from bookmaker.words import LANGUAGES, Words
from tests.support import oracle


def requests(kind):
    """A kind with no abstract puzzles has only the levels and sizes that its pictures reach."""
    if kind.generator:
        return [(kind.name, level, ("5", "9x7", "6x12")) for level in ON_REQUEST]
    return [(kind.name, EASY, ("10", "14x12")), (kind.name, MEDIUM, ("15",))]


@pytest.fixture(
    scope="module",
    params=[own for kind in KINDS.values() for own in requests(kind)],
    ids=lambda own: "-".join(own[:2]),
)
def entries(request):
    kind, level, sizes = request.param
    made = [
        e
        for size in sizes
        for e in bookmaker.generate(kind, size=size, difficulty=level, count=3, seed="c")
    ]
    assert {entry.difficulty for entry in made} == {level}
    return made


def test_an_independent_solver_finds_one_answer_and_the_same_level(entries):
    for entry in entries:
        record = entry.to_record()
        assert oracle.two_solutions(record) == [record["solution"]]
        assert oracle.level(record) == entry.difficulty


def test_both_solvers_agree(entries):
    for entry in entries:
        outcome = solve_puzzle(entry.puzzle)
        assert (outcome.solutions, outcome.difficulty) == ((entry.solution,), entry.difficulty)
        assert sat_solutions(KINDS[entry.puzzle.kind].logic.encode(entry.puzzle, None)) == [
            entry.solution
        ]


def test_the_answer_check_sees_any_changed_cell(entries):
    entry = entries[0]
    cells = [cell for row in entry.solution for cell in row]
    for place, value in enumerate(cells):
        wrong = to_rows([*cells[:place], value ^ 1, *cells[place + 1 :]], entry.puzzle.size.width)
        assert entry.puzzle.mistake(wrong)


def test_steps_reach_the_answer_and_settle_each_cell_once(entries):
    for entry, language in zip(entries, LANGUAGES * 3):
        steps = list(
            KINDS[entry.puzzle.kind].logic.steps(entry.puzzle, Words(language), lambda: True)
        )
        assert list(map(tuple, after_steps(entry.puzzle, steps))) == list(entry.solution)
        blanks = sum(row.count(None) for row in entry.puzzle.start)
        assert sum(len(step.cells) for step in steps) == blanks
        assert all(
            step.text and "{" not in step.text and Words(language).technique(step.technique)
            for step in steps
        )


def test_every_written_form_reads_back(entries):
    for entry in entries:
        kind, found = KINDS[entry.puzzle.kind], Found(entry.puzzle)
        texts = [write(found) for write in kind.formats.writers.values()]
        for text in [*texts, kind.formats.typed(entry.puzzle)]:
            assert read_text(text, "written") == [found]
        credited = found._replace(title=entry.title, glyphs=entry.glyphs)
        assert read_text(json.dumps(entry.to_record()), "written") == [credited]


def points(marks, x=0, y=0):
    for mark in marks:
        if isinstance(mark, Group):
            yield from points(mark.marks, x + mark.x, y + mark.y)
        elif isinstance(mark, Lines):
            yield from ((x + s[i], y + s[i + 1]) for s in mark.segments for i in (0, 2))
        elif isinstance(mark, Texts):
            yield from ((x + at_x, y + at_y) for at_x, at_y, _ in mark.items)


@pytest.mark.parametrize("is_key", [False, True])
def test_a_drawing_takes_the_room_that_its_extent_says(entries, is_key):
    entry = entries[-1]
    kind = KINDS[entry.puzzle.kind]
    extent = kind.figures.extent(entry.puzzle, Pen(), is_key)
    least = extent.width(extent.tightest_cell)
    for width in (least, 1.5 * least, 500):
        drawing = kind.figures.draw(
            entry.puzzle, Pen(), extent.cell_for_width(width), View(entry.solution, is_key)
        )
        assert drawing.width == pytest.approx(width)
        assert all(
            0 <= x <= drawing.width and 0 <= y <= drawing.height for x, y in points(drawing.marks)
        )


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_a_kind_has_its_words_examples_and_board(kind):
    assert {kind.name, f"{kind.name}_rules", f"{kind.name}_child_rules"} <= set(Words().entries)
    puzzles = (kind.example, kind.lesson.puzzle, kind.childs_lesson.puzzle)
    assert {solve_puzzle(puzzle).verdict for puzzle in puzzles} == {"unique"}
    assert kind.player.script.is_file()
