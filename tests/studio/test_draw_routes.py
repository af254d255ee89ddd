"""The Draw screen's routes, without a browser."""

import json

import pytest

import bookmaker
from bookmaker.api.verdicts import judge
from bookmaker.core.rng import Rng
from bookmaker.kinds.reading import read_text
from bookmaker.kinds.registry import KINDS

RED, BLUE, YELLOW = "#cd2332", "#2355af", "#ffd732"
HEART = ".1.1. 11111 11111 .111. ..1.."
BELL = "..1.. .111. .111. 11111 ..1.."
TWO_WAYS = "1...1 .1..1 ....1 ..111 ..111"


def grid(rows):
    return [[int(sign.replace(".", "0")) for sign in row] for row in rows.split()]


def drafted(kind, rows, drawing, **keys):
    size = {"width": len(rows.partition(" ")[0]), "height": len(rows.split())}
    return {"kind": kind, "drawing": json.dumps(size | drawing), **keys}


def picture(rows, kind="nonogram", colours=("#000000",), **keys):
    return drafted(kind, rows, {"cells": flat(rows), "colours": colours}, **keys)


def coloured(rows):
    return picture(rows, kind="colour-nonogram", colours=[RED, BLUE, YELLOW])


def walled(rows, givens=""):
    labels, width = rows.replace(" ", ""), len(rows.split()[0])
    right, below = (
        [int(label != labels[(at + step) % len(labels)]) for at, label in enumerate(labels)]
        for step in (1, width)
    )
    none = [0] * len(labels)
    grids = {"right": right, "below": below, "givens": flat(givens) or none, "added": none}
    return drafted("ripple", rows, grids)


def drawing_of(held):
    return json.loads(held["state"]["drawing"])


def flat(rows):
    return [cell for row in grid(rows) for cell in row]


def verdict(client, draft, **keys):
    return client.post("draw/verdict", json={"draft": draft, **keys}).json


def send(client, held, action, **body):
    return client.post(
        f"draw/drafts/{held['id']}/{action}", json={"revision": held["revision"], **body}
    )


def save(client, draft, **keys):
    return send(client, client.post("draw/drafts", json={"state": draft}).json, "save", **keys)


def redrawn(client, held, rows):
    return send(client, held, "change", changes={"drawing": picture(rows)["drawing"]}).json


def opened(client, path):
    return client.post(f"draw/open?name={path.name}", data=path.read_bytes()).json


def built(home, *paths):
    (home / "own.yaml").write_text(f"title: Own\nsections: [{{files: {json.dumps(paths)}}}]")
    return bookmaker.build(home / "own.yaml", out=home / "output").puzzles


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
        picture(HEART, kind="ripple"),
        walled("11 22", "3. .."),
        walled("11 22", "1"),
    ],
)
def test_a_malformed_draft_is_refused(client, draft):
    assert client.post("draw/verdict", json={"draft": draft}).status_code == 400


@pytest.mark.parametrize("title", ["../../Up", "..", 'A "b"\n<i>&amp;', "Dr. Who"])
def test_a_saved_draft_stays_in_its_folder_and_opens_again(client, home, title):
    path = home / save(client, picture(HEART, title=title, author="Ada")).json["path"]
    assert path.parent == home / "puzzles"
    send(client, client.get("draw/drafts").json["drafts"][0], "discard")
    held = opened(client, path)
    assert drawing_of(held)["cells"] == flat(HEART)
    assert (held["state"]["title"], held["state"]["author"]) == (" ".join(title.split()), "Ada")


def test_only_a_fair_puzzle_goes_into_a_book(client, home):
    assert save(client, picture(TWO_WAYS), for_book=True).status_code == 422
    assert not (home / "puzzles").exists()
    assert save(client, picture(TWO_WAYS)).status_code == 200


def test_a_file_is_replaced_only_if_asked_and_while_it_is_as_the_studio_wrote_it(client, home):
    held = save(client, picture(HEART)).json
    name, path = held["path"], home / held["path"]
    assert send(client, held, "save").json["path"] == name
    held = redrawn(client, held, BELL)
    assert send(client, held, "save").json["would_replace"] == name
    assert path.read_text().startswith(".#.#.")
    held = send(client, held, "save", replace=True).json
    assert path.read_text().startswith("..#..")
    path.write_text("edited by hand")
    assert send(client, held, "save", replace=True).json["path"] != name
    assert path.read_text() == "edited by hand"
    assert send(client, held, "save").status_code == 409
    outside = {"path": "../a.txt", "digest": ""}
    assert save(client, picture(HEART, saved=outside)).status_code == 403


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("puzzles/heart.txt", ".#.#.\n#####\n#####\n.###.\n..#.."),
        ("mine/2026/heart.non", "rows: 1 1; 5; 5; 3; 1\ncolumns: 2; 4; 4; 4; 2"),
        ("heart.json", json.dumps(KINDS["nonogram"].example.to_record())),
    ],
)
def test_a_puzzle_that_is_opened_and_corrected_goes_back_to_its_file(client, home, name, text):
    path = home / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    held = opened(client, path)
    assert opened(client, path)["id"] == held["id"]
    assert send(client, held, "save", for_book=True).json["path"] == name
    assert path.read_text() == text
    held = send(client, redrawn(client, held, BELL), "save", for_book=True, replace=True).json
    assert held["path"] == name
    assert drawing_of(opened(client, path))["cells"] == flat(BELL)


def test_a_file_in_a_form_that_is_only_read_stays_and_its_correction_gets_another(client, home):
    path, text = home / "heart.pbm", "P1 5 5 " + HEART.replace(".", "0")
    path.write_text(text)
    held = opened(client, path)
    assert send(client, held, "save", for_book=True).json["path"] == "heart.pbm"
    held = send(client, redrawn(client, held, BELL), "save", for_book=True, replace=True).json
    assert path.read_text() == text
    assert drawing_of(opened(client, home / held["path"]))["cells"] == flat(BELL)


def test_a_puzzle_is_not_linked_to_a_file_with_other_credits(client, home, tmp_path_factory):
    clues = "rows: 1 1; 5; 5; 3; 1\ncolumns: 2; 4; 4; 4; 2"
    (home / "heart.non").write_text(f'title "Mine"\n{clues}')
    other = tmp_path_factory.mktemp("elsewhere") / "heart.non"
    other.write_text(f'title "Theirs"\n{clues}')
    assert opened(client, home / "heart.non")["state"]["saved"]["path"] == "heart.non"
    assert opened(client, other)["state"]["saved"] is None


def test_an_unfair_state_never_replaces_a_fair_puzzle(client, home):
    held = save(client, picture(HEART), for_book=True).json
    name = held["path"]
    held = send(client, redrawn(client, held, TWO_WAYS), "save", replace=True).json
    assert drawing_of(opened(client, home / held["path"]))["cells"] == flat(TWO_WAYS)
    (entry,) = built(home, "puzzles/*")
    assert list(map(list, entry.solution)) == grid(HEART)
    assert send(client, redrawn(client, held, BELL), "save").json["would_replace"] == name


def test_rooms_that_are_half_drawn_are_saved_and_open_again(client, home):
    draft = walled("aabbb.. " + "....... " * 6)
    assert "44 cells are still to be divided" in verdict(client, draft)["error"]
    held = opened(client, home / save(client, draft).json["path"])
    assert json.loads(draft["drawing"]).items() <= drawing_of(held).items()
    assert "damaged" in client.post("draw/open?name=a.draft", data=b"{").json["error"]


def test_mended_rooms_are_mended_harder_around_the_setters_own_given(client):
    draft = walled("11122 31422 33445 63455 66655", "3.... ..... ..... ..... .....")
    for level in ("easy", "hard"):
        drawing = client.post("draw/mend", json={"draft": draft, "level": level}).json["drawing"]
        draft["drawing"] = json.dumps(drawing)
        assert verdict(client, draft, thorough=True)["level"] == level
        assert drawing["givens"][0] == 3


def test_a_refusal_to_mend_offers_only_what_the_screen_has(client):
    draft = walled("1111 2222 3333 4444", ".... .... .... ....")
    refusal = client.post("draw/mend", json={"draft": draft, "level": "hard"}).json["error"]
    assert refusal.endswith("only easy; ask for another level")


def test_a_file_of_clues_opens_as_its_solution(client):
    clues = b"rows: 1 1; 5; 5; 3; 1\ncolumns: 2; 4; 4; 4; 2"
    assert drawing_of(client.post("draw/open?name=a.txt", data=clues).json)["cells"] == flat(HEART)


def test_saved_drafts_of_every_kind_build_into_a_book(client, home):
    rooms = walled("1112 3314 5364 6664", "..3. ..4. .... ...1")
    drafts = [picture(HEART), coloured(".111. 11311 .111. 2.2.2 .222."), rooms]
    entries = built(home, *(save(client, draft, for_book=True).json["path"] for draft in drafts))
    assert [entry.puzzle.kind for entry in entries] == [draft["kind"] for draft in drafts]
    assert entries[1].puzzle.palette == (RED, BLUE, YELLOW)


def test_pencils_have_their_printed_names(client):
    pencils = [pair for kind in client.get("draw/kinds").json["kinds"] for pair in kind["pencils"]]
    assert ["light brown", "#c47d50"] in pencils


def test_each_drawing_in_the_single_file_becomes_a_draft(client, home):
    def step(title, draft):
        drawing = json.loads(draft["drawing"])
        drawing.pop("added", None)
        sheet = {"id": title, "title": title, "author": "", "copyright": "", "saved": None}
        return {"sheet": sheet, "drawing": drawing}

    past = [step("Bell", picture(BELL)), step("Heart", picture(TWO_WAYS))]
    drafts = {
        "nonogram": {"present": step("Heart", picture(HEART)), "past": past},
        "ripple": {"present": step("Rooms", walled("11 22")), "past": []},
    }
    (home / ".bookmaker-studio").mkdir()
    (home / ".bookmaker-studio/draw.json").write_text(
        json.dumps({"kind": "nonogram", "drafts": drafts})
    )
    listed = client.get("draw/drafts").json["drafts"]
    assert [held["state"]["title"] for held in listed] == ["Heart", "Bell", "Rooms"]
    assert drawing_of(listed[0])["cells"] == flat(HEART)
    assert verdict(client, listed[2]["state"])["kind"] == "ripple"
