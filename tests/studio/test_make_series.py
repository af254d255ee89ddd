"""An editor's week: edits go into `changes`, and earlier issues stay as they were printed."""

import random
import re
import shutil
from datetime import date, timedelta
from pathlib import Path

from bookmaker.book.lock import closing
from bookmaker.spec.document import parse_document
from bookmaker.studio.make.changes import data_of_issue, edited_for
from bookmaker.studio.make.editing import Edit, edited
from tests.studio.making import SPEC, Tab, files_in

WEEKLY = SPEC.replace("sections:", f"series: {{first_issue: {date.today()}}}\nsections:")


def data(text, issue):
    return data_of_issue(parse_document(text, Path("spec"), "spec"), issue)


def after(text, *steps):
    for issue, scope, path, value in steps:
        text = edited_for(text, Edit(path=path, value=value), issue, scope)
    return text


def test_edits_are_written_into_changes_readably():
    text = after(
        WEEKLY,
        (5, "this", ["title"], "Special"),
        (2, "onward", ["subtitle"], "Hello"),
        (2, "onward", ["sections", 0, "pictures"], "sea"),
        (5, "this", ["subtitle"], None),
    )
    assert text == WEEKLY + (
        "changes:\n"
        "  - from: 2\n"
        "    subtitle: Hello\n"
        "    sections:\n"
        "      - {kind: nonogram, size: 10, count: 2, difficulty: easy, pictures: sea}\n"
        "      - {kind: ripple, size: 5, count: 1, difficulty: easy}\n"
        "  - issue: 5\n"
        "    title: Special\n"
        "    subtitle: null\n"
    )


def test_an_edit_that_is_taken_back_leaves_no_change():
    steps = (2, "onward", ["title"], "Other"), (2, "onward", ["title"], "Monday")
    assert after(WEEKLY, *steps) == WEEKLY


def test_a_later_special_gets_an_edit_unless_it_has_its_own_value_there():
    text = after(
        WEEKLY,
        (5, "this", ["title"], "Special"),
        (5, "this", ["sections", -1], {"files": "mine.txt"}),
        (3, "onward", ["title"], "New"),
        (3, "onward", ["sections", 1, "size"], "7"),
    )
    assert [data(text, issue)["title"] for issue in (2, 4, 5)] == ["Monday", "New", "Special"]
    assert [own.get("size") for own in data(text, 5)["sections"]] == ["10", "7", None]
    assert len(data(text, 6)["sections"]) == 2


def test_any_edit_shows_in_its_issue_and_in_none_outside_its_scope():
    rng, text = random.Random(27), WEEKLY + "changes: [{issue: [2, 4], author: Guest}]\n"
    paths = ["title"], ["author"], ["design", "footer"], ["sections", 0, "title"]
    for _ in range(40):
        issue, scope = rng.randint(1, 5), rng.choice(["this", "onward", "all"])
        edit = Edit(path=rng.choice(paths), value=rng.choice(["A", "B", "C"]))
        new = edited_for(text, edit, issue, scope)
        alone = edited(str(data(text, issue)), [edit])
        assert data(new, issue) == data(alone, None), new
        others = {"this": set(range(1, 7)) - {issue}, "onward": range(1, issue), "all": ()}[scope]
        assert all(data(new, other) == data(text, other) for other in others), new
        text = new


def test_last_weeks_issue_stays_as_printed_under_any_name(client, home):
    tab = Tab(client, WEEKLY)
    tab.swap(3)
    tab.send("save")
    printed = tab.download()
    tab.note(issue=2)
    tab.edit(["title"], "Week two")
    tab.send("add-puzzle", path="mine.txt")
    assert "- issue: 2" in tab.text
    tab.send("undo")
    assert tab.download() != printed
    assert Tab(client).held["issue"] == 2
    tab.note(issue=1)
    before = files_in(home / "output")
    assert tab.download() == printed and files_in(home / "output") == before

    tab.send("save", stem="renamed")
    shelf = client.get(f"{tab.path}/issues").json["html"]
    assert re.findall(r'class="badge.*?>(.*?)<', shelf) == ["Downloaded", "Closed"]
    assert "Next issue: 3" in shelf and tab.download() == printed
    assert client.get(f"{tab.path}/issues/1.jpg").mimetype == "image/jpeg"

    tab.note(reopened=1, scope="this")
    tab.edit(["title"], "Corrected")
    assert tab.download() != printed and tab.preview()["book"]["why_closed"]


def test_a_drawing_is_offered_the_first_issue_that_is_open(client):
    tab = Tab(client, WEEKLY)
    assert client.get(f"{tab.path}/issues/open").json == {"issue": 1}
    tab.download()
    tab.send("seal", book=tab.preview()["book"]["id"], sealed=True)
    assert client.get(f"{tab.path}/issues/open").json == {"issue": 2}


def test_undo_takes_no_swap_from_a_closed_issue(client):
    tab = Tab(client, WEEKLY)
    first = tab.puzzle(3)
    tab.swap(3)
    tab.download()
    tab.send("seal", book=tab.preview()["book"]["id"], sealed=True)
    assert "issue 1, which is closed" in tab.post("undo").json["error"]
    tab.send("seal", book=tab.preview()["book"]["id"], sealed=False)
    assert tab.puzzle(3) != first
    tab.send("undo")
    assert tab.puzzle(3) == first


def test_undo_brings_back_the_swaps_of_an_issue_that_a_save_dropped(client):
    tab = Tab(client, WEEKLY, issue=2)
    tab.swap(3)
    swapped = tab.puzzle(3)
    tab.edit(["series"])
    tab.send("save")
    while "series" not in tab.text:
        tab.send("undo")
    assert tab.puzzle(3) == swapped


def test_an_older_backup_is_not_called_an_issue_that_is_missing(client, home, monkeypatch):
    tab, first = Tab(client, f"answers: next-issue\n{WEEKLY}"), home / "output/book-0001"
    tab.download()
    shutil.copytree(first, home / "backup")
    tab.swap(3)
    tab.download()
    shutil.copytree(home / "backup", first, dirs_exist_ok=True)
    monkeypatch.setattr(closing, "today", lambda: date.today() + timedelta(days=1))
    tab.note(issue=2)
    assert "older backup" in tab.preview()["faults"][0]["plain"]


def test_all_new_puzzles_are_for_one_issue(client):
    tab = Tab(client, WEEKLY)
    first = tab.puzzle(3)
    tab.note(issue=2)
    second = tab.puzzle(3)
    tab.send("swap-all")
    assert tab.puzzle(3) != second
    tab.note(issue=1)
    assert tab.puzzle(3) == first


def test_volumes_are_edited_together_and_the_one_in_hand_exists(client):
    tab = Tab(client, SPEC + "series: {volumes: 3}\n", issue=3)
    assert "changes" not in tab.edit(["title"], "Set")["state"]["text"]
    assert tab.edit(["series", "volumes"], 2)["issue"] == 2
    assert re.findall(r"Volume \d", client.get(f"{tab.path}/issues").json["html"]) == [
        "Volume 2",
        "Volume 1",
    ]
