"""The files that people really bring, through `solve` and through `files:`."""

import re
import shutil
from pathlib import Path

import pytest
from PIL import Image

import bookmaker
from bookmaker.core.rng import Rng
from bookmaker.errors import InputError
from bookmaker.kinds.nonogram.puzzle import Nonogram
from bookmaker.kinds.reading import read_data, read_source, read_text
from tests.support.books import REPOSITORY, json_lines, lock, text_of, write_spec

CASES = REPOSITORY / "tests/fixtures/puzzles"
FLAG = [[int(sign == "#") for sign in row] for row in (CASES / "flag.txt").read_text().split()]
ON_ITS_SIDE = list(map(list, zip(*FLAG)))
CORNER = [[1, 1], [1, 0]]
FLAGS = ["flag.txt", "flag-yellow.png", "flag.cwd", "flag.pbm", "flag.gno", "nonogram.pzprv3.txt"]
FLAGS += [
    "tatham-link.txt",
    "one-colour.non",
    "rows-columns.json",
    "flag.nonogram",
    "with-author.gno",
]
ANSWERS = {
    **dict.fromkeys(FLAGS, FLAG),
    **dict.fromkeys(["trailing-remark.non", "counted-headings.non", "no-last-colon.g"], CORNER),
    "colour-goal.non": [[1, 2], [0, 1]],
    "named-colours.non": [[1, 1, 2], [1, 0, 1]],
}


@pytest.fixture(autouse=True)
def cases(folder):
    shutil.copytree(CASES, folder, dirs_exist_ok=True)


def build(run, keys, status=0):
    write_spec(sections=f"sections:\n  - {{{keys}}}\n")
    return run("build book.yaml --fresh", status)


@pytest.mark.parametrize("name", ANSWERS)
def test_a_form_that_says_its_order_needs_no_note(run, name):
    result = run(f"solve {name} --json")
    assert [line["solutions"] for line in json_lines(result)] == [[ANSWERS[name]]]
    assert not result.stderr
    build(run, f"files: {name}")
    assert lock()["puzzles"][0]["solution"] == ANSWERS[name]


@pytest.mark.parametrize("name", sorted(p.name for p in CASES.iterdir() if p.suffix != ".png"))
def test_every_form_however_it_was_saved(name):
    def outcome(data):
        try:
            return read_data(data, name, Path(name).suffix)
        except InputError as error:
            return str(error)

    text = Path(name).read_text()
    untidy = "\n".join(f" {line}\t" for line in text.split("\n"))
    for data in (
        text.replace("\n", "\r\n").encode("utf-8-sig"),
        text.replace("\n", "\r").encode("utf-16"),
        text.rstrip().encode(),
        untidy.encode(),
    ):
        assert outcome(data) == outcome(text.encode())


@pytest.mark.parametrize("name", [n for n in ANSWERS if not re.search(r"png|colour|\.nonogram", n)])
def test_capitals_change_nothing(name):
    (found,) = read_data(Path(name).read_bytes().upper(), name, Path(name).suffix.upper())
    assert found.puzzle == Nonogram.of_picture(ANSWERS[name])


@pytest.mark.parametrize(
    ("name", "assumed", "other", "answer"),
    [
        ("columns-first.txt", "rows-first", "columns-first", ON_ITS_SIDE),
        ("width-columns-first.txt", "columns-first", "rows-first", FLAG),
        ("two-blocks.txt", "rows-first", "columns-first", FLAG),
    ],
)
def test_an_assumed_order_is_named_and_can_be_changed(run, name, assumed, other, answer):
    turned = list(map(list, zip(*answer)))
    result = run(f"solve {name} --json")
    assert json_lines(result)[0]["solutions"] == [answer]
    assert f"{assumed} was assumed" in result.stderr and f"--order {other}" in result.stderr
    for order, expected in ((assumed, answer), (other, turned)):
        result = run(f"solve {name} --json --order {order}")
        assert json_lines(result)[0]["solutions"] == [expected] and not result.stderr
    assert f"order: {other}" in build(run, f"files: {name}").stderr
    assert "assumed" not in build(run, f"files: {name}, order: {other}").stderr
    assert lock()["puzzles"][0]["solution"] == turned
    run("reprint output/book")
    with pytest.warns(UserWarning, match="was assumed"):
        bookmaker.solve(name)
    assert bookmaker.solve(name, order=other)[0].solutions == (tuple(map(tuple, turned)),)


def test_a_nin_file_says_its_order_by_its_name(run):
    assert not run(["solve", shutil.copy("columns-first.txt", "a.nin")]).stderr


def test_order_needs_files_and_a_known_name(run):
    assert "add `files:`" in build(run, "kind: ripple, order: rows-first", 2).stderr
    assert "rows-first" in run("solve flag.txt --order sideways", 2).stderr


def test_clues_without_headings_are_never_turned_in_silence():
    rng = Rng("unlabelled")
    for _ in range(1000):
        width, height = 2 + rng.below(6), 2 + rng.below(6)
        puzzle = Nonogram.of_picture([[rng.below(2) for _ in range(width)] for _ in range(height)])
        rows, columns = (list(map(puzzle.spell, side)) for side in (puzzle.rows, puzzle.columns))
        order = rng.choice(["rows-first", "columns-first"])
        first, second = (rows, columns) if order == "rows-first" else (columns, rows)
        head = rng.choice([[f"{width} {height}"], [f"{height} {width}"], [f"{height}", f"{width}"]])
        for lines in ([*head, *first, *second], [*first, "", *second]):
            (found,) = read_text("\n".join(lines), "typed")
            assert found.puzzle == puzzle or found.note


def test_a_pack_has_several_puzzles():
    assert [found.title for found in read_source("two.nonpack")] == ["A", "B"]
    (found,) = read_text("Flag\n====\nrows\n2\n1\ncolumns\n2\n1\n====\n", "underlined")
    assert found.puzzle == Nonogram.of_picture(CORNER)


def test_a_count_after_a_heading_is_no_clue():
    (found,) = read_text("Rows: 2\n2\n1\nColumns: 2\n2\n1", "typed")
    assert found.puzzle == Nonogram.of_picture(CORNER)


def test_two_grids_are_a_ripple_effect(run):
    (line,) = json_lines(run("solve ripple-two-grids.txt --json", 1))
    assert [line[key] for key in ("kind", "width", "height", "verdict")] == [
        "ripple",
        3,
        2,
        "multiple",
    ]


def test_a_packed_pbm():
    Image.open("flag.pbm").save("packed.pbm")
    assert read_source("packed.pbm") == read_source("flag.pbm")


@pytest.mark.parametrize(("ink", "ground"), [(200, 255), (0, 100)])
def test_two_greys_are_a_picture(ink, ground):
    Image.frombytes("L", (2, 2), bytes([ink, ink, ink, ground])).save("a.png")
    assert read_source("a.png")[0].puzzle == Nonogram.of_picture(CORNER)


@pytest.mark.parametrize(
    "source",
    [
        "ripple-hole.txt",
        "rooms\nA A B\n# C B\nC C B",
        "rooms\nAAB\nA.B",
        "rooms\nAAB\ngivens\n.#.",
        "2 2\n- -\n- -\n1 1\n@ 1",
        '{"rooms": [[0, -1]], "givens": [[0, 0]]}',
        "pzprv3\nripple\n1\n2\n0\n- .",
        "ripple/4/4/9n8rig.j14h32k",
        "2x2:1/1/1/1,Ad",
    ],
)
def test_cut_out_cells_are_refused(source):
    with pytest.raises(InputError, match=r"cut-out cells.* aren't supported"):
        read_source(source)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("P1\n201 1\n", "limit is 1 to 200"),
        ("P1\n2 2\n1 0 1", "needs 4 cells"),
        ("201\n5\n1\n", "limit is 1 to 200"),
        ("1 2\n" * 201 + "\n3 3", "limit is 1 to 200"),
        ("pzprv3\nnonogram\n201\n1\n", "limit is 1 to 200"),
        ("pzprv3\nsudoku\n9\n9\n", "`sudoku` puzzles aren't supported"),
        ("61 2\n" + "- -\n" * 61 + "1 2\n" * 61, "limit is 1 to 60"),
        ("2 2\n- -\n- -\n1 1\n2", "missing cell or row"),
        ("rows: 1\ncolumns: 1\n====\n" * 10_001, "limit of 10,000 puzzles"),
        ("rows: 1\ncolumns: 1\n====\nrows: x\ncolumns: 1", "puzzle 2: line 4"),
        ("3\n2\n\n2\n1 1\n2", "no other order fits"),
        ("15x15#12345", "random seed"),
    ],
    ids=lambda text: text[:20],
)
def test_limits_and_mistakes_are_named(text, complaint):
    with pytest.raises(InputError, match=complaint):
        read_text(text, "typed")


def test_an_unknown_form_lists_the_known_ones(run):
    message = run("solve -", 2, stdin="Dear Sir").stderr
    assert all(form in message for form in (".non", "webpbn", "puzz.link", "`rooms`", "JSON"))
    assert "docs/" not in message


def test_bylines_are_printed(run):
    Path("drawn.txt").write_text(
        "Title: Our flag\nBy: Zoë Draws\n" + Path("flag.txt").read_text(), "utf-8"
    )
    assert "Ripples, by Pat Setter" in run("solve ripple-with-byline.txt").stdout
    assert "Our flag, by Zoë Draws" in run("solve drawn.txt").stdout
    build(run, "files: [ripple-with-byline.txt, drawn.txt]")
    printed = text_of("output/book/book.pdf")
    assert all(text in printed for text in ("Ripples", "Pat Setter", "Our flag", "Zoë Draws"))


@pytest.mark.parametrize(("rows", "state"), [("...\n...", "empty"), ("###\n###", "full")])
def test_an_empty_or_full_grid_is_no_puzzle(run, rows, state):
    Path("a.txt").write_text(rows)
    assert "not a fair puzzle" in run("solve a.txt").stdout
    assert f"a.txt: its grid is {state}" in build(run, "files: a.txt", 1).stderr


def test_an_ambiguous_drawing_stands_beside_another_solution(run):
    rows = Path("ambiguous-sun.txt").read_text().split()
    drawing, other = json_lines(run("solve ambiguous-sun.txt --json", 1))[0]["solutions"]
    assert drawing == [[int(sign == "#") for sign in row] for row in rows] != other
    differing = sum(a != b for pair in zip(drawing, other) for a, b in zip(*pair))
    shown = run("solve ambiguous-sun.txt", 1).stdout
    assert shown.count("[") == 2 * differing
    assert any("The drawing" in line and "Another" in line for line in shown.split("\n"))
    assert "bookmaker mend" in build(run, "files: ambiguous-sun.txt", 1).stderr


def test_rooms_that_clash_are_named(run):
    assert "8 rooms can't be filled together" in run("solve rooms-with-no-filling.txt", 1).stdout
    assert "can't be filled together" in build(run, "files: rooms-with-no-filling.txt", 1).stderr
    draft = "rooms\nAAAAA\nBBBBB\nCCCDE"
    (line,) = json_lines(run("solve - --json", 1, stdin=draft))
    assert line["clash"] == [[2, 3], [2, 4]]
    assert "their 1s can't be kept" in run("solve -", 1, stdin=draft).stdout


def test_a_pdf_stands_for_its_book(run):
    build(run, "files: flag.txt")
    run("reprint output/book/book.pdf")
    run("answers output/book/answers.pdf")
    run("export output/book/book.pdf --format non")
    assert Path("output/book/export/puzzle-01.non").exists()
    shutil.copy("output/book/book.pdf", "alone.pdf")
    assert "no book.lock.json beside it" in run("reprint alone.pdf", 2).stderr


@pytest.mark.parametrize(
    ("name", "old", "new", "credits"),
    [
        ("flag.nonogram", "", "", ("Flag", "Pat Setter", None)),
        ("flag.nonogram", 'desc=""', 'desc="© Pat"', ("Flag", "Pat Setter", "© Pat")),
        ("with-author.gno", "", "", ("Flag", "Pat Setter", "CC BY 4.0")),
        ("with-author.gno", "Pat Setter", "", ("Flag", None, "CC BY 4.0")),
        ("with-author.gno", "Pat Setter\n", "", ("Flag", None, "CC BY 4.0")),
    ],
)
def test_credits(name, old, new, credits):
    (found,) = read_text(Path(name).read_text().replace(old, new), name)
    assert (found.title, found.author, found.copyright) == credits


def test_a_gno_files_author_and_licence_are_printed(run):
    build(run, "files: with-author.gno")
    text = text_of("output/book/book.pdf")
    assert "Pat Setter" in text and "CC BY 4.0" in text


def test_named_colours_carry_over_and_have_signs():
    text = Path("named-colours.non").read_text()
    (clean,) = read_text(text, "clean")
    assert clean.puzzle.to_record()["palette"] == ["#ff0000", "#0000ff"]
    for other in (
        text.replace("red 2\nred 1", "Red 2\n1"),
        text.replace("red", "r").replace("blue", "b"),
        text.partition("rows")[0] + 'goal "##@#.#"',
    ):
        assert read_text(other, "other")[0].puzzle == clean.puzzle


@pytest.mark.parametrize(
    ("name", "old", "new", "complaint"),
    [
        ("named-colours.non", "2 blue", "2 bleu", "line 9: .*`bleu`; did you mean `blue`"),
        ("flag.nonogram", "x x x x x _", "x x x x _", "<line> 3 .* needs 6 cells"),
        ("flag.nonogram", 'height="5"', 'height="6"', "the height is `6`, but 5"),
    ],
)
def test_a_slip_in_a_file_is_placed(name, old, new, complaint):
    with pytest.raises(InputError, match=complaint):
        read_text(Path(name).read_text().replace(old, new), name)


def test_links_as_other_sites_pass_them_on():
    body = "ripple/5/4/ld8g2sug4g3u1"
    more = [f"utm_source=mail&{body}", body.replace("/", "%2F") + "=&fbclid=A-1", f"{body}/#top"]
    found = read_source("links.txt") + [read_source(f"https://puzz.link/p?{m}")[0] for m in more]
    assert found == read_source(body) * 6
    tracked = Path("tatham-link.txt").read_text().replace("#", "?fbclid=1#")
    assert read_text(tracked, "link") == read_source("tatham-link.txt")


def test_a_pzprv3_file_saved_during_play():
    text = Path("nonogram.pzprv3.txt").read_text().replace(". 2 1 . . .", ". c2 c1 # # +")
    assert read_text(text, "played") == read_source("nonogram.pzprv3.txt")


@pytest.mark.parametrize(
    "source",
    ["https://example.org/penpa-edit/#m=solve&p=7VRNb/9/8/pAEL3zK6I9==", "<svg>\n<g/></svg>"],
)
def test_an_unknown_form_is_told_the_known_ones(source):
    with pytest.raises(InputError, match=r"known forms are(?s:.*)puzz\.link"):
        read_source(source)


def test_records_as_other_programs_write_them():
    clean = '{"rows": [[2], [1]], "columns": [[2], [1]]}'
    other = '{"kind": null, "rows": [[2.0], [1.0]], "columns": [["2"], ["1"]]}'
    assert repr(read_text(other, "other")) == repr(read_text(clean, "clean"))
    with pytest.raises(InputError, match="whole numbers"):
        read_text(other.replace("2.0", "2.5"), "other")
    commented = "// mine\n" + clean.replace("]],", "]], /* and */") + " // done"
    assert repr(read_text(commented, "other")) == repr(read_text(clean, "clean"))
