"""Files that a book has outgrown, edited locks, and puzzles that don't fit."""

from pathlib import Path

import pytest

from tests.support.books import SECTIONS, contents, edit_lock, lock, write_spec

EXPORT = Path("output/book/export")


@pytest.fixture(autouse=True)
def book(run):
    write_spec()
    run("build book.yaml")


def test_lowering_the_count_leaves_no_stale_export(run):
    run("export output/book --format svg")
    run("export output/book --format pdf")
    (EXPORT / "notes.txt").write_text("mine")
    write_spec(sections=SECTIONS.replace("size: 6, count: 2", "size: 6, count: 1"))
    assert "out of date now: output/book/export/puzzle-04.svg" in run("build book.yaml").stderr
    assert run("check output/book", 1).stdout.count("[stale]") == 4
    assert "removed 4 exports" in run("export output/book --format svg").stderr
    assert len(contents(EXPORT)) == 2 * 2 * 3 + 1
    run("check output/book")


def test_an_export_that_the_user_changed_is_named_and_never_removed(run):
    run("export output/book --format svg")
    (EXPORT / "puzzle-04.svg").write_text("retouched")
    write_spec(sections=SECTIONS.replace("size: 6, count: 2", "size: 6, count: 1"))
    run("build book.yaml")
    notes = run("export output/book --format svg").stderr
    assert "has no puzzle for output/book/export/puzzle-04.svg" in notes
    assert (EXPORT / "puzzle-04.svg").read_text() == "retouched"
    run("check output/book", 1)


def test_a_reroll_removes_or_names_what_shows_the_old_puzzle(run):
    run("answers output/book --only 2")
    run("answers output/book --only 2 --to part.pdf")
    run("export output/book --format url")
    stale_key = Path("output/book/answers-selected.pdf").read_bytes()
    notes = run("reroll output/book 2").stderr
    assert "removed output/book/answers-selected.pdf" in notes
    assert "out of date now: part.pdf, output/book/export/puzzle-02.txt;" in notes
    Path("output/book/answers-selected.pdf").write_bytes(stale_key)
    result = run("check output/book", 1)
    assert "answers-selected.pdf" in result.stdout
    assert "puzzle-02.txt" in result.stdout
    assert "part.pdf" in result.stderr


def test_a_strangers_list_removes_nothing_outside_the_export(run):
    run("export output/book --format url")
    listed = Path("output/book/.bookmaker-written.json")
    Path("puzzle-01.txt").write_bytes((EXPORT / "puzzle-01.txt").read_bytes())
    listed.write_text(listed.read_text().replace("export/puzzle-01", "../../puzzle-01"))
    run("reroll output/book 1")
    run("export output/book --format url")
    assert Path("puzzle-01.txt").is_file()


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_lock_that_holds_a_puzzle_twice_fails_and_a_reroll_mends_it(run, mirrored):
    def copy(data):
        first, second = data["puzzles"][:2]
        second.update({key: first[key] for key in ("rows", "columns", "solution", "seed")})
        if mirrored:
            second.update(rows=first["rows"][::-1], solution=first["solution"][::-1])
            second["columns"] = [clue[::-1] for clue in first["columns"]]

    edit_lock(copy)
    assert "puzzle 2: it is the same puzzle as 1" in run("check output/book", 1).stdout
    assert "puzzle 2: it is the same puzzle as 1" in run("reprint output/book", 1).stderr
    run("reroll output/book 2")
    run("check output/book")


def test_a_puzzle_that_does_not_fit_leaves_a_lock_to_reroll(run):
    sections = "sections: [{kind: nonogram, size: 27, count: 3, pictures: abstract}]"
    for size in range(12, 40):
        write_spec(
            "layout: {extends: large-print, page: a5}",
            sections.replace("27", str(size)),
            name="tight",
        )
        result = run(f"build tight.yaml --out {size}", None)
        if result.exit_code:
            break
    folder = f"{size}/tight"
    assert f"bookmaker reroll {folder} N" in result.stderr
    assert set(contents(folder)) == {"book.lock.json"}
    for _ in range(20):
        number = result.stderr.split("error: puzzle ")[1].split()[0]
        if not (result := run(f"reroll {folder} {number}", None)).exit_code:
            break
    assert lock(folder)["count"] == 3
    run(f"check {folder}")
    assert {"book.pdf", "answers.pdf"} <= set(contents(folder))
