import json
from pathlib import Path
from xml.etree import ElementTree

import pdfplumber
import pytest
from PIL import Image

import bookmaker
from bookmaker.inputs.values import MM
from tests.support.books import json_lines, lock, text_of, write_spec

BOARD = '--rows "3; 4; 2; 1 3; 4 1; 2 1" --columns "1 1; 1 3; 2 2; 5; 1 2; 3"'


@pytest.mark.parametrize("template", ["weekly", "classroom", "paperback"])
def test_new_writes_a_starter_and_never_overwrites(run, template):
    run(f"new mine --from {template}")
    assert (
        bookmaker.load_spec("mine.yaml").settings.seed
        != bookmaker.load_spec(template).settings.seed
    )
    Path("mine.yaml").write_text("my work")
    assert "exists already" in run("new mine", 2).stderr
    assert Path("mine.yaml").read_text() == "my work"


def test_generated_records_are_input_to_solve(run):
    generated = run("generate ripple --size 6x5 --count 2 --difficulty hard --json")
    solved = json_lines(run("solve - --json", stdin=generated.stdout))
    assert [(s["solutions"], s["difficulty"]) for s in solved] == [
        ([g["solution"]], "hard") for g in json_lines(generated)
    ]
    assert "--density: a ripple has no such key" in run("generate ripple --density 0.3", 2).stderr


def test_solve_goes_on_after_a_bad_input(run):
    lines = json_lines(run("solve missing.non 2x2:1/1/1/1 1x1:1/1 --no-grade --json", 2))
    assert set(lines[0]) == {"source", "error"}
    assert [(line["verdict"], line["difficulty"]) for line in lines[1:]] == [
        ("multiple", None),
        ("unique", None),
    ]


def test_solve_goes_on_after_a_bad_line(run):
    good = '{"kind": "nonogram", "rows": [[1]], "columns": [[1]]}'
    lines = json_lines(run("solve - --json", 2, stdin=f'{good}\n{{"kind": \n{good}\n'))
    assert "stdin: line 2: the JSON is broken" in lines[0]["error"]
    assert [line["verdict"] for line in lines[1:]] == ["unique", "unique"]


def test_solve_shows_where_solutions_differ_and_where_clues_fail(run):
    assert run("solve 2x2:1/1/1/1", 1).stdout.count("[") == 8
    assert "fail at column 2" in run("solve 2x2:2//2/", 1).stdout
    assert "add up to 2 but the column clues to 1" in run("solve --rows 1;1 --columns 1", 2).stderr


def test_a_drawn_picture_gets_its_clues_and_a_judgement(run):
    assert "rows\n2\n1\n" in run("solve -", stdin="##\n#.\n").stdout
    assert "not a fair puzzle" in run("solve -", 1, stdin="#.\n.#\n").stdout


def test_steps_and_a_single_step(run):
    (record,) = json_lines(run(f"solve {BOARD} --steps --json"))
    assert record["steps"][0]["technique"] == "exact fit"
    assert record["steps"][0]["cells"] == [
        [4, column, value] for column, value in enumerate([1, 1, 1, 1, 0, 1])
    ]
    shown = run(f"solve {BOARD} --step 2 --to step.pdf").stdout
    assert "  4 | ?  ? [#][#] ?  ?\n" in shown
    assert "overlap" in text_of("step.pdf")
    assert "there is no step 99" in run(f"solve {BOARD} --step 99", 2).stderr
    run(f"solve {BOARD} --to solved.png")
    assert Image.open("solved.png").getextrema() == (0, 255)


@pytest.fixture
def book(run):
    write_spec(head='title: "</title>&"\nauthor: "A <b> & \\"B\\""\nseed: s\n')
    run("build book.yaml")


@pytest.mark.usefixtures("book")
def test_exported_drawings_have_the_exact_width(run):
    for form in ("pdf", "svg", "png"):
        run(f"export output/book --format {form} --width 80mm --dpi 254")
    files = sorted(Path("output/book/export").iterdir())
    assert len(files) == 3 * 2 * 4
    for path in files:
        if path.suffix == ".png":
            with Image.open(path) as image:
                left, top, right, bottom = image.point(lambda tone: 255 * (tone < 200)).getbbox()
                assert (image.width, round(image.info["dpi"][0])) == (800, 254)
                assert max(left, top, image.width - right, image.height - bottom) <= 3
        elif path.suffix == ".svg":
            root = ElementTree.parse(path).getroot()
            assert root.get("width") == "80mm"
            assert {element.tag.partition("}")[2] for element in root.iter()} == {
                "svg",
                "title",
                "g",
                "path",
            }
        else:
            with pdfplumber.open(path) as pdf:
                assert pdf.pages[0].width == pytest.approx(80 * MM, abs=0.01)


@pytest.mark.usefixtures("book")
@pytest.mark.parametrize(("form", "count"), [("non", 2), ("xml", 2), ("url", 4)])
def test_exported_puzzles_read_back(run, form, count):
    result = run(f"export output/book --format {form} --out files")
    assert ("skipped puzzle 3, 4" in result.stderr) == (count == 2)
    solved = json_lines(run(["solve", "--json", *sorted(Path("files").iterdir())]))
    assert [s["solutions"][0] for s in solved] == [p["solution"] for p in lock()["puzzles"][:count]]


def test_control_codes_in_a_file_never_reach_the_terminal(run):
    record = {"kind": "nonogram", "rows": [[1]], "columns": [[1]], "title": "\x1b[2Jgone"}
    assert "\\x1b[2Jgone" in run("solve -", stdin=json.dumps(record)).stdout
