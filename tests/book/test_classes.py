"""Whole classes: shared pictures, ability groups, and sheets that are alike in effort."""

import json
import re
import shlex
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import pytest

import bookmaker
from bookmaker.book.lock.reading import read_lock
from bookmaker.book.sheet_ids import sheet_ids
from bookmaker.kinds.registry import KINDS
from bookmaker.kinds.ripple import generate as ripple
from bookmaker.words import Words
from tests.support.books import lock, page_texts, solutions, text_of, write_spec

pytestmark = pytest.mark.usefixtures("folder")

CLASS = [f"{first} {last}" for first in ("Ann", "Bo", "Cy") for last in "ABCDEFGHIJ"]
BOOK = "output/book"
FEW_PICTURES = "{kind: nonogram, size: 8, count: 1, pictures: sea}"
GROUPS = """roster: class.csv, group_by: Group, sides: 1,
  groups: {Extra Support: {size: 5, rooms: small}, Stretch: {difficulty: medium, count: 2}}"""
GROUPED = ["Name,Group", "Ann,extrasupport", "Bo, STRETCH ", "Cy,Core", "Di,"]


def write(rows, sections, handout="roster: class.csv", more=""):
    Path("class.csv").write_text("\n".join(rows), encoding="utf-8")
    spec = f"title: T\nseed: s\nhandout: {{{handout}}}\nsections: [{sections}]\n{more}"
    Path("book.yaml").write_text(spec)


def by_pupil(book=BOOK, key="solution"):
    data, own = lock(book), defaultdict(list)
    for record in data["puzzles"]:
        own[data["sheets"][record.get("sheet", 0)]["pupil"]].append(record[key])
    return dict(own)


def nearest_sharers(book=BOOK):
    """The least distance between sheets with one subject, and the number of subjects."""
    sheets = defaultdict(list)
    for record in lock(book)["puzzles"]:
        sheets[record["title"]].append(record.get("sheet", 0))
    return min(b - a for own in sheets.values() for a, b in pairwise(own)), len(sheets)


def test_a_short_pool_is_shared_as_far_apart_as_can_be(run):
    write(CLASS, FEW_PICTURES)
    assert "share a subject" in run("build book.yaml").stderr
    gap, subjects = nearest_sharers()
    assert 1 < gap == subjects < 30
    before = by_pupil()

    write(["New Comer", *CLASS[:7], *CLASS[8:]], FEW_PICTURES)
    run("build book.yaml")
    del before[CLASS[7]]
    assert by_pupil().items() >= before.items()
    run(f"reroll {BOOK} 2")
    assert by_pupil()[CLASS[0]] != before[CLASS[0]]
    run(f"reprint {BOOK} --from-seeds")


def test_versions_share_too_and_a_named_subject_is_on_every_sheet(run):
    run("handout nonogram --size 7 --count 1 --subjects heart --versions 5")
    assert [record["title"] for record in lock("output/handout-nonogram")["puzzles"]] == [
        "Heart"
    ] * 5
    run("check output/handout-nonogram")


@pytest.mark.parametrize(
    ("keys", "filling"),
    [
        ("--size 5 --pictures sea --count 12", "other themes"),
        ("--size 5 --pictures any --count 4 --difficulty hard", "abstract grids"),
    ],
)
def test_a_pool_too_short_for_one_sheet_is_made_up(run, keys, filling):
    assert f"{filling} make up" in run(f"handout nonogram --versions 2 --seed s {keys}").stderr
    run(f"reroll output/handout-nonogram {lock('output/handout-nonogram')['count']}")
    run("reprint output/handout-nonogram --from-seeds")


@pytest.mark.parametrize("is_shared", [False, True])
def test_a_lock_edited_to_hold_a_picture_twice_still_fails(run, is_shared):
    run("handout nonogram --size 7 --count 1 --subjects heart --versions 5")
    data = lock("output/handout-nonogram")
    *records, last = data["puzzles"]
    copied = next(record for record in records if record.get("shared", False) == is_shared)
    data["puzzles"][-1] = copied | {"number": last["number"], "sheet": last["sheet"]}
    Path("edited.json").write_text(json.dumps(data))
    assert "the same puzzle as" in run("check edited.json", 1).stdout


def test_in_a_series_a_pupil_shares_rather_than_repeats(run):
    more = "series: {first_issue: 2026-01-05}"
    write(CLASS, FEW_PICTURES, "roster: class.csv, sides: 1", more)
    run("build book.yaml --issue 1-3")
    weeks = [by_pupil(f"{BOOK}-000{issue}", "title") for issue in (1, 2, 3)]
    assert all(len({week[pupil][0] for week in weeks}) == 3 for pupil in CLASS)
    gap, subjects = nearest_sharers(f"{BOOK}-0003")
    assert gap >= subjects - 2
    run("build book.yaml --issue 3 --out alone")
    assert by_pupil("alone/book-0003", "title") == weeks[2]


def test_groups_get_their_own_sections_and_the_sheets_dont_say_so(run):
    sections = "{kind: ripple, size: 6, count: 1}, {kind: nonogram, size: 8, count: 1}"
    write(GROUPED, sections, GROUPS)
    assert "`Core` isn't under `groups`" in run("build book.yaml").stderr
    assert by_pupil(key="width") == {"Ann": [5, 5], "Bo": [6, 6, 8, 8], "Cy": [6, 8], "Di": [6, 8]}
    assert by_pupil(key="difficulty")["Bo"] == ["medium"] * 4
    sheets, key = (text_of(f"{BOOK}/{name}.pdf") for name in ("book", "answers"))
    for word in ("Support", "Stretch", "Easy", "Medium"):
        assert word in key
        assert word not in sheets

    before = by_pupil()
    write([*GROUPED[:3], "Cy,Stretch", "Di,"], sections, GROUPS)
    run("build book.yaml")
    assert [pupil for pupil, own in by_pupil().items() if own != before[pupil]] == ["Cy"]
    Path("book.yaml").unlink()
    Path("class.csv").unlink()
    run(f"reroll {BOOK} 1 2 5")
    assert by_pupil(key="width")["Ann"] == [5, 5]
    assert by_pupil(key="difficulty")["Bo"] == ["medium"] * 4
    run(f"reprint {BOOK} --from-seeds")
    run(f"check {BOOK}")


@pytest.mark.parametrize(
    ("handout", "complaint"),
    [
        ("roster: class.csv, groups: {A: {size: 5}}", "as in `group_by: Group`"),
        ("group_by: Group", "add `roster"),
        ("roster: class.csv, group_by: Group, groups: {A: {size: 3}}", "group `A`: `size`: 3x3"),
        ("roster: class.csv, group_by: Group, groups: {A: {pictures: sea}}", "no section can take"),
        ("roster: class.csv, group_by: Group, groups: {A: {kind: ripple}}", "can't change this"),
        ("roster: class.csv, group_by: Group, groups: {A: {sise: 5}}", "did you mean `size`"),
        ("per_page: 3", "use one of: 1, 2, 4"),
    ],
)
def test_mistakes_are_named_with_their_line(run, handout, complaint):
    write(GROUPED, "{kind: ripple}", handout)
    message = run("build book.yaml", 2).stderr
    assert "book.yaml:3: " in message
    assert complaint in message


def test_paper_moves_no_puzzle(run):
    run("handout ripple --versions 2 --seed s")
    run("handout ripple --versions 2 --seed s --sides 1 --per-page 2 --out b")
    assert lock("b/handout-ripple")["puzzles"] == lock("output/handout-ripple")["puzzles"]


def test_versions_are_alike_in_givens_and_steps():
    write([], "{kind: ripple, size: 6, difficulty: medium, rooms: small}", "versions: 24")
    puzzles = [entry.puzzle for entry in bookmaker.build("book.yaml").puzzles]
    givens = [sum(bool(cell) for row in puzzle.givens for cell in row) for puzzle in puzzles]
    steps = [
        len(list(KINDS["ripple"].logic.steps(puzzle, Words(), lambda: True))) for puzzle in puzzles
    ]
    assert 0 < min(givens) >= max(givens) - 2
    assert max(steps) <= 1.25 * min(steps)


def test_matched_sheets_keep_their_puzzles():
    """They rest on each kind's number of steps, so that number can't change."""
    sections = "{kind: ripple, size: 6, difficulty: hard}, "
    sections += "{kind: nonogram, size: 8, pictures: abstract}"
    write([], sections, "versions: 2")
    assert [entry.fingerprint for entry in bookmaker.build("book.yaml").puzzles] == [
        "5e8207b88afe4d91",
        "027478c3f33b8057",
        "a1dd2152858205c5",
        "0bb5ca8bd54311de",
    ]


def test_ripple_effect_at_4x4(run):
    run("handout ripple --size 4 --versions 3 --seed s")
    assert lock("output/handout-ripple")["puzzles"][0]["width"] == 4
    run("check output/handout-ripple")


def test_a_large_grid_that_jams_is_started_afresh(monkeypatch):
    real, starts = ripple.fillings, []

    def jamming_once(board, size, largest, rng, budget):
        starts.append(budget.left)
        if len(starts) == 1:
            budget.spend(budget.left + 1)
        return real(board, size, largest, rng, budget)

    monkeypatch.setattr(ripple, "fillings", jamming_once)
    monkeypatch.setattr(ripple, "_JAMS_ABOVE", 25)
    keys = {"size": 6, "difficulty": "medium", "rooms": "small", "seed": "s"}
    assert bookmaker.generate("ripple", **keys)[0].difficulty == "medium"
    assert len(starts) == 2
    assert starts[0] < ripple._STEPS / 3


def test_a_shorter_roster_keeps_the_classs_key(run):
    write(CLASS[:3], "{kind: ripple, size: 5}")
    run("build book.yaml")
    key = Path(BOOK, "answers.pdf").read_bytes()
    write(CLASS[1:2], "{kind: ripple, size: 5}")
    assert "no answers for `Ann A`, `Ann C`" in run("build book.yaml").stderr
    assert Path(BOOK, "answers.1.pdf").read_bytes() == key
    run(f"check {BOOK}")
    run(f"reprint {BOOK}/book.lock.1.json")
    assert Path(BOOK, "answers.pdf").read_bytes() == key


def test_a_lost_sheet_is_printed_again_alone(run):
    rows = ["Name", "Zoë Adams", "Sam Lee", "Sam Oak"]
    write(rows, "{kind: ripple, size: 5}", "roster: class.csv, sides: 1")
    run("build book.yaml")
    pages = page_texts(f"{BOOK}/book.pdf")
    for typed, page in (("adams, zoe", 0), ("Oak", 2)):
        run(["reprint", BOOK, "--pupil", typed])
        assert page_texts(f"{BOOK}/sheet.pdf") == [pages[page]]
    assert "`Sam Lee` or `Sam Oak`" in run(f"reprint {BOOK} --pupil sam", 2).stderr
    assert "did you mean `Sam Lee`" in run(f"reprint {BOOK} --pupil 'Sam Lea'", 2).stderr
    run(f"check {BOOK}")
    assert "sheet.pdf, which no longer matches" in run(f"reroll {BOOK} 3").stderr
    assert not Path(BOOK, "sheet.pdf").exists()


@pytest.mark.parametrize(
    "line",
    [
        "handout ripple --size 5 --count 1 --versions 2 --rooms small --language de",
        "handout picross --pictures animals,food --roster 'my class.csv' --layout handout-letter",
        'handout classroom --versions 2 --count 1 --seed "it\'s Monday"',
    ],
)
def test_a_flag_made_handouts_key_prints_the_command_that_makes_it_again(run, line):
    Path("my class.csv").write_text("Ann\nBo\n")
    run(line)
    (folder,) = Path("output").iterdir()
    command = re.search(
        r'bookmaker (handout .*? --seed ("it.*Monday"|\w+))', text_of(folder / "answers.pdf")
    )
    run([*shlex.split(command[1]), "--out", "again"])
    assert solutions(Path("again", folder.name)) == solutions(folder)
    assert text_of(Path("again", folder.name, "book.pdf")) == text_of(folder / "book.pdf")
    run(f"reroll {folder} 2")
    assert ": #2" in text_of(folder / "answers.pdf")


def test_shared_versions_keep_the_old_lock_when_pupils_swap_and_export_no_empty_page(run):
    Path("class.csv").write_text("Name\nAda Young\nBo Abel\n")
    sections = "sections: [{kind: ripple, size: 5}]"
    write_spec("handout: {roster: class.csv, versions: 3}", sections)
    run("build book.yaml")
    before = Path("output/book/book.lock.json").read_bytes()
    assert "no pupil has" in run("export output/book --format html --only 3", 2).stderr
    write_spec("handout: {roster: class.csv, versions: 3, sort: surname}", sections)
    run("build book.yaml")
    assert Path("output/book/book.lock.1.json").read_bytes() == before


def test_an_unclosed_quote_near_the_end_of_a_list_is_refused(run):
    Path("class.csv").write_text('Name,Set\nAda Young,A\n"Sam Lee,B\nZoe Fox,A\n')
    assert "never closed" in run("handout ripple --roster class.csv", 2).stderr


def test_a_command_that_needs_single_quotes_is_printed_for_cmd_too(run):
    run("handout ripple --size 5 --count 1 --seed 'Go, 4B!'")
    key = " ".join(text_of("output/handout-ripple/answers.pdf").split())
    assert re.search(r"""--seed 'Go, 4B!' Windows \(cmd\): bookmaker .* --seed "Go, 4B!\"""", key)


@pytest.mark.parametrize("handout", ["roster: class.csv", "roster: class.csv, versions: 3"])
def test_a_pupil_with_a_corrected_name_keeps_their_sheet_and_its_id(run, handout):
    def built(*names):
        write(names, "{kind: ripple, size: 5, count: 1, difficulty: easy}", handout)
        notes = run("build book.yaml").stderr
        book = read_lock(BOOK).book
        ids = sheet_ids(book)
        return [(book.entries[sheet].puzzle, ids[pupil]) for sheet, pupil in book.copies], notes

    before, _ = built("Tom Birch", "Uma Cedar", "Pia Adler")
    after, notes = built("Pia Alder", "Tom Birch", "Uma Cedar")
    assert after == [before[2], *before[:2]]
    assert "`Pia Adler` as `Pia Alder`" in notes
    assert not Path(BOOK, "answers.1.pdf").exists()
    (*again, newcomer), _ = built("Pia Alder", "Tom Birch", "Uma Cedar", "Pia Adler")
    assert again == after
    assert newcomer[1] != after[0][1]
