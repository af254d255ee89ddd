"""The Draw screen's routes, without a browser."""

import pytest

import bookmaker
from bookmaker.api.verdicts import judge
from bookmaker.core.rng import Rng
from bookmaker.kinds.reading import read_text

RED, BLUE, YELLOW = "#cd2332", "#2355af", "#ffd732"
HEART = ".1.1. 11111 11111 .111. ..1.."
TWO_WAYS = "1...1 .1..1 ....1 ..111 ..111"


def grid(rows):
    return [[int(sign.replace(".", "0")) for sign in row] for row in rows.split()]


def picture(rows, **keys):
    return {"kind": "nonogram", "cells": grid(rows), "colours": ["#000000"], **keys}


def coloured(rows):
    return picture(rows, kind="colour-nonogram", colours=[RED, BLUE, YELLOW])


def flat(rows):
    return [cell for row in grid(rows) for cell in row]


def verdict(client, draft, **keys):
    return client.post("draw/verdict", json={"draft": draft, **keys}).json


def save(client, draft, **keys):
    return client.post("draw/save", json={"draft": draft, **keys})


def test_an_ambiguous_drawing_is_the_first_of_two_solutions(client):
    answer = verdict(client, picture(TWO_WAYS), thorough=True)
    assert (answer["headline"], answer["level"]) == ("More than one solution", None)
    assert answer["unsettled"] == [0, 1, 5, 6]
    assert answer["solutions"] == [flat(TWO_WAYS), flat(".1..1 1...1 ....1 ..111 ..111")]


def test_a_full_grid_is_unique_but_no_puzzle(client):
    assert verdict(client, picture("111 111"), thorough=True)["headline"] == "Not a puzzle yet"


@pytest.mark.parametrize(
    ("rows", "kind"),
    [("3.... .3... ..... ...22 ...22", "colour-nonogram"), ("3.. .3. ...", "nonogram")],
)
def test_answers_come_in_the_editors_own_colour_numbers(client, rows, kind):
    answer = verdict(client, coloured(rows), thorough=True)
    assert (answer["kind"], answer["solutions"][0]) == (kind, flat(rows))
    mended = client.post("draw/mend", json={"draft": coloured(rows)}).json
    changed = [at for at, cell in enumerate(flat(rows)) if cell != mended["cells"][at]]
    assert changed == mended["changed"] != []
    assert set(mended["cells"]) <= set(flat(rows))


def test_a_request_that_the_page_aborted_stops_searching(client):
    rng = Rng("noise")
    rows = " ".join("".join("1.."[rng.below(3)] for _ in range(40)) for _ in range(40))
    gone = {"waitress.client_disconnected": lambda: True}
    asked = {"draft": picture(rows), "thorough": True}
    answer = client.post("draw/verdict", json=asked, environ_overrides=gone).json
    assert answer["headline"] == "Undecided"
    assert client.post("draw/mend", json=asked, environ_overrides=gone).status_code == 422


def test_a_cancelled_verdict_is_never_a_wrong_one():
    (found,) = read_text("#..\n.#.\n..#", "dots")
    assert judge(found).outcome.verdict == "multiple"
    assert judge(found, keep_going=lambda: False).outcome.verdict == "undecided"


@pytest.mark.parametrize(
    "draft",
    [
        picture(""),
        picture("11 1"),
        picture("12 11"),
        picture("1" * 51),
        picture(HEART, kind="sudoku"),
        picture(HEART, colours=["black\n#"]),
        picture(HEART, title="x" * 501),
        {"kind": "ripple", "rooms": grid("12 21"), "givens": grid(".. ..")},
        {"kind": "ripple", "rooms": grid("11 22")},
    ],
)
def test_a_malformed_draft_is_refused(client, draft):
    assert client.post("draw/verdict", json={"draft": draft}).status_code == 400


@pytest.mark.parametrize("title", ["../../Up", "..", 'A "b"\n<i>&amp;', "Dr. Who"])
def test_a_saved_draft_stays_in_its_folder_and_opens_again(client, home, title):
    path = home / save(client, picture(HEART, title=title, author="Ada")).json["path"]
    assert path.parent == home / "puzzles"
    opened = client.post("draw/open?name=a.txt", data=path.read_bytes()).json
    assert opened["cells"] == grid(HEART)
    assert (opened["title"], opened["author"]) == (" ".join(title.split()), "Ada")


def test_only_a_fair_puzzle_goes_into_a_book(client, home):
    assert save(client, picture(TWO_WAYS), must_be_fair=True).status_code == 422
    assert not (home / "puzzles").exists()
    assert save(client, picture(TWO_WAYS)).status_code == 200


def test_a_file_is_replaced_only_while_it_is_as_the_studio_wrote_it(client, home):
    first = save(client, picture(HEART, title="Hart")).json
    second = save(client, picture(HEART, title="Heart"), replaces=first).json
    path = home / first["path"]
    assert second["path"] == first["path"]
    assert "Heart" in path.read_text()
    path.write_text("edited by hand")
    assert save(client, picture(HEART, title="Hart"), replaces=second).json["path"] != first["path"]
    assert path.read_text() == "edited by hand"
    assert save(client, picture(HEART), replaces=first | {"path": "../a.txt"}).status_code == 403


def test_a_file_of_clues_opens_as_its_solution(client):
    clues = b"rows: 1 1; 5; 5; 3; 1\ncolumns: 2; 4; 4; 4; 2"
    assert client.post("draw/open?name=a.txt", data=clues).json["cells"] == grid(HEART)


def test_saved_drafts_of_every_kind_build_into_a_book(client, home):
    rooms = {"kind": "ripple", "rooms": grid("1112 3314 5364 6664")}
    rooms["givens"] = grid("..3. ..4. .... ...1")
    drafts = [picture(HEART), coloured(".111. 11311 .111. 2.2.2 .222."), rooms]
    paths = [save(client, draft, must_be_fair=True).json["path"] for draft in drafts]
    (home / "own.yaml").write_text(f"title: Own\nsections: [{{files: [{', '.join(paths)}]}}]")
    entries = bookmaker.build(home / "own.yaml", out=home).puzzles
    assert [entry.puzzle.kind for entry in entries] == [draft["kind"] for draft in drafts]
    assert entries[1].puzzle.palette == (RED, BLUE, YELLOW)
