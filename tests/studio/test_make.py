"""The Make screen's routes: a preview is what `build` makes, and touches nothing."""

import json
from base64 import b64encode
from datetime import date
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image, ImageDraw

import bookmaker
from bookmaker.api import publishing
from bookmaker.api.checking import Finding
from bookmaker.api.exporting import export_blocks
from bookmaker.api.previewing import RememberingWorkers
from bookmaker.kinds.figure import View
from bookmaker.kinds.registry import KINDS
from bookmaker.spec.section import Section
from bookmaker.spec.settings import Settings
from bookmaker.studio.figures import figure
from bookmaker.system.workers import Notes, Workers
from tests.studio.making import SPEC, Tab, address, files_in, preview

SERIES = SPEC + "series: {first_issue: 2026-01-05}\n"


def built_again(home, text, **keywords):
    (home / "book.yaml").write_text(text)
    return bookmaker.build(home / "book.yaml", out=home / "output", **keywords)


def tile_of(entry):
    return figure(entry.puzzle, View(entry.solution, key=True))


def test_the_form_has_every_key_and_kind_with_the_models_limits(client):
    form = client.get("make/form").json
    sections = form["fields"]["sections"]["fields"]
    assert set(form["fields"]) == set(Settings.model_fields) - {"prose"}
    assert set(sections) == set(Section.model_fields)
    assert [name for name, _ in sections["kind"]["choices"]] == list(KINDS)
    assert (sections["count"]["minimum"], sections["count"]["maximum"]) == (1, 10_000)
    assert sections["rooms"]["kinds"] == ["ripple"]


def test_a_new_spec_has_a_seed_and_a_free_name(client, home):
    (home / "weekly.yaml").write_text("")
    (home / "output/weekly-2-0001").mkdir(parents=True)
    one, two = (client.post("make/new", json={"name": "weekly"}).json for _ in range(2))
    one, two = one["state"], two["state"]
    assert (one["name"], two["name"]) == ("weekly-3.yaml", "weekly-4.yaml")
    assert f"first_issue: {date.today()}" in one["text"]
    assert one["text"] != two["text"]


def test_faults_have_their_lines_and_keys(client):
    text = SPEC.replace("size: 5", "size: 500") + "design: {colour: mud}\n"
    assert [(own["line"], own["trail"]) for own in preview(client, text)["faults"]] == [
        (6, ["sections", 1, "size"]),
        (7, ["design", "colour"]),
    ]
    (unmet,) = preview(client, SPEC.replace("size: 10", "size: 5").replace("easy", "expert"))[
        "faults"
    ]
    assert (unmet["line"], unmet["trail"]) == (5, ["sections", 0])


@pytest.mark.parametrize(
    ("drawing", "notes"),
    [
        (".#.#. ##### ##### .###. ..#..", []),
        ("#...# .#..# ....# ..### ..###", ["art.png: 1 cell changed to make it a puzzle"]),
    ],
)
def test_an_image_gets_a_note_only_if_cells_changed(client, home, drawing, notes):
    pixels = bytes(0 if sign == "#" else 255 for sign in drawing.replace(" ", ""))
    Image.frombytes("L", (5, 5), pixels).save(home / "art.png")
    text = "title: A\nsections: [{kind: nonogram, size: 5, pictures: art.png}]"
    assert preview(client, text)["notes"] == notes


def test_after_many_edits_the_download_is_what_build_makes(client, home, tmp_path):
    address(client)
    address(client, SPEC.replace("count: 2", "count: 1"))
    text = SPEC.replace("sections:\n", "design: modern\nsections:\n  - {kind: ripple, size: 6}\n")
    pdf = Tab(client, text).download()
    (home / "book.yaml").write_text(text)
    bookmaker.build(home / "book.yaml", out=tmp_path / "fresh")
    for name in ("book.pdf", "answers.pdf", "book.lock.json"):
        assert (tmp_path / "fresh/book" / name).read_bytes() == (
            home / "output/book" / name
        ).read_bytes()
    assert pdf == (tmp_path / "fresh/book/book.pdf").read_bytes()


def test_swaps_touch_no_built_book_until_it_is_written_and_build_keeps_them(client, home):
    first = built_again(home, SPEC)
    before = files_in(home / "output")
    tab = Tab(client)
    tab.swap(3)
    offered = client.get(
        f"make/subjects?kind=nonogram&size=10&number=1&book={tab.book()[11:]}"
    ).json
    assert first.puzzles[1].title not in offered["subjects"]
    chosen = offered["subjects"][0]
    tile = client.get(f"{tab.book()}/puzzles/1/subject.svg?subject={chosen}").data
    tab.swap(1, chosen)
    tab.edit(["title"], "Tuesday")
    text = tab.text
    assert tab.puzzle(1)["title"] == chosen
    assert files_in(home / "output") == before

    pdf = tab.download()
    again = built_again(home, text)
    assert (again.folder / "book.pdf").read_bytes() == pdf
    same = [old.puzzle == new.puzzle for old, new in zip(first.puzzles, again.puzzles)]
    assert same == [False, True, False]
    assert (again.folder / "book.lock.1.json").read_bytes() == before[
        again.folder / "book.lock.json"
    ]
    assert Tab(client, text).puzzle(1)["title"] == chosen  # from the built book's lock
    assert tile == tile_of(again.puzzles[0])


def test_a_sealed_book_shows_as_printed_and_is_never_written_over(client, home):
    printed = (built_again(home, SPEC).folder / "book.pdf").read_bytes()
    tab = Tab(client)
    tab.send("seal", book=tab.preview()["book"]["id"], sealed=True)
    before = files_in(home / "output")
    tab.send("change", changes={"text": SPEC.replace("Monday", "Tuesday")})
    assert tab.preview()["book"]["why_closed"] == "it is sealed"
    assert tab.download() == printed and files_in(home / "output") == before
    assert "closed" in tab.post("add-puzzle", path="a.txt").json["error"]
    tab.send("seal", book=tab.preview()["book"]["id"], sealed=False)
    assert tab.download() != printed


def test_a_swap_outlasts_a_save_and_a_new_name_and_can_still_be_undone(client, home):
    tab = Tab(client, SPEC)
    first = tab.puzzle(3)
    tab.swap(3)
    swapped = tab.puzzle(3)
    assert swapped != first and not tab.held["is_saved"]
    assert tab.send("save")["is_saved"]
    assert tab.send("save", stem="other")["said"] == "Saved other.yaml"
    assert tab.puzzle(3) == Tab(client, name="book.yaml").puzzle(3) == swapped
    assert tab.send("save", stem="book")["said"] is None
    assert not tab.send("undo")["is_saved"] and tab.puzzle(3) == first
    tab.send("save")
    tab.send("redo")
    assert tab.puzzle(3) == swapped


def test_a_new_name_takes_no_other_specs_book_along(client, home):
    Tab(client, SPEC, name="book-2026.yaml").download()
    tab = Tab(client, SPEC)
    tab.download()
    tab.send("save", stem="other")
    assert {path.name for path in home.glob("output/*")} == {"book", "book-2026", "other"}


def test_tabs_share_a_books_draft_and_opening_changes_nothing(client, home):
    for name in ("book.yaml", "other.yaml"):
        (home / name).write_text(SPEC)
    one, two = Tab(client), Tab(client)
    one.edit(["title"], "Mine")
    assert two.post("edit", edits=[{"path": ["title"], "value": "Stale"}]).status_code == 409
    Tab(client, name="other.yaml").edit(["title"], "Other")
    assert Tab(client).held == one.held
    one.send("save")
    (home / "book.yaml").write_text(SERIES)
    assert Tab(client).text == SERIES


def test_a_draft_in_the_single_file_opens_with_its_swaps_and_waiting_edits(client, home):
    tab = Tab(client, SPEC, name="gone.yaml")
    tab.swap(3)
    waiting = [{"edits": [{"path": ["author"], "value": "Ada"}], "typedIn": "author/"}]
    draft = {"name": "book.yaml", "text": SPEC, "on_disk": None, "saved": None, "issue": None}
    draft |= {"rerolled": tab.held["state"]["swaps 0"], "spare_seed": "s", "pending": waiting}
    kept = {"current": "book.yaml", "drafts": [draft], "keptAt": 1}
    (home / ".bookmaker-studio/make.json").write_text(json.dumps(kept))
    assert client.get("make/start").json["latest"] == "book.yaml"
    opened = Tab(client)
    assert opened.held["data"]["author"] == "Ada" and opened.puzzle(3) == tab.puzzle(3)


def test_a_named_subjects_tile_is_the_grid_that_the_book_gets(client, home):
    name = client.get("make/subjects?kind=nonogram&size=10&levels=easy").json["subjects"][3]
    tab = Tab(client, SPEC)
    tile = client.get(f"{tab.book()}/named.svg?section=0&subjects={name}").data
    tab.edit(["sections", 0, "subjects"], [name])
    assert tile == tile_of(built_again(home, tab.text).puzzles[0])


def test_an_adjusted_image_shows_the_grid_that_the_book_gets(client, home):
    for name, corner in (("a.png", 10), ("b.png", 100)):
        image = Image.new("L", (200, 200), 255)
        ImageDraw.Draw(image).polygon([(10, 190), (corner, 10), (190, 150)], fill=0)
        image.save(home / name)
    section = {"kind": "nonogram", "size": 12, "difficulty": "easy", "pictures": "*.png"}
    section["image"] = {"b.png": {"crop": [30, 0, 0, 0]}}
    shown = client.post("make/image", json={"spec": "book.yaml", "section": section, "place": 1})
    assert shown.json["images"] == {"a.png": {}, "b.png": {"crop": [30, 0, 0, 0]}}
    built = built_again(home, f"title: A\nsections: [{json.dumps(section)}]")
    assert shown.json["grid"].endswith(b64encode(tile_of(built.puzzles[1])).decode())


def test_a_subject_that_has_no_setting_has_a_thumbnail(client):
    query = "make/subject.svg?kind=nonogram&subject=Artist"
    assert client.get(query).mimetype == "image/svg+xml"
    assert client.get(f"{query}&size=20").status_code == 404


def test_a_section_is_offered_only_subjects_that_work_at_its_level(client):
    query = "make/subjects?kind=nonogram&size=20&theme=sea"
    every, medium = (client.get(query + more).json["subjects"] for more in ("", "&levels=medium"))
    assert set(medium) < set(every)
    assert client.get(f"{query}&levels=medium").json["hidden"] == len(every) - len(medium)
    section = {"kind": "nonogram", "size": 20, "difficulty": "medium", "subjects": medium[:3]}
    address(client, f"{SPEC}  - {json.dumps(section)}")


def test_a_preview_knows_what_other_issues_printed(client, home):
    tab = Tab(client, SERIES, issue=2)
    planned = tab.puzzle(1)["title"]
    tab.note(issue=1)
    tab.swap(1, planned)
    tab.download()
    tab.note(issue=2)
    assert planned != tab.puzzle(1)["title"] == built_again(home, SERIES, issue=2).puzzles[0].title


def test_a_spec_with_no_seed_keeps_its_puzzles(client, home):
    tab = Tab(client, SPEC.replace("seed: studio\n", ""))
    assert tab.puzzle(3) == tab.puzzle(3)
    assert tab.download() == (built_again(home, tab.text).folder / "book.pdf").read_bytes()


def test_a_failed_preflight_is_reported_with_the_files(client, monkeypatch):
    failure = Finding("book.pdf", 2, "margin", "ink is in the margin")
    monkeypatch.setattr(publishing, "preflight_book", lambda *_: [failure])
    page = Tab(client, SPEC).send("download")["html"]
    assert "book.pdf: page 2: ink is in the margin [margin]" in page and "Ready" not in page


def test_saving_never_replaces_changes_unasked(client, home):
    path = home / "book.yaml"
    path.write_bytes(SPEC.replace("\n", "\r\n").encode())
    tab = Tab(client)
    tab.send("change", changes={"text": SERIES})
    tab.send("save")
    assert path.read_bytes() == SERIES.replace("\n", "\r\n").encode()
    path.write_text("theirs")
    assert tab.send("save")["said"] is Tab(client, SPEC).send("save")["said"] is None
    assert path.read_text() == "theirs"
    assert tab.send("save", replace=True)["said"] and path.read_text() == SERIES


def test_work_stops_once_its_request_is_dropped(client):
    checks = []

    def is_dropped():
        checks.append(True)
        return len(checks) > 2

    draft = {"name": "book.yaml", "text": SPEC.replace("count: 1", "count: 20")}
    dropping = {"waitress.client_disconnected": is_dropped}
    answer = client.post("make/preview", json=draft, environ_overrides=dropping)
    assert (answer.status_code, len(checks)) == (409, 3)


def test_no_job_is_done_twice():
    done, workers = [], RememberingWorkers(1, Notes(), {})

    def work(number):
        done.append(number)
        return -number

    assert workers.map("", work, [1, 2, 1], lambda _: 1) == [-1, -2, -1]
    assert workers.map("", work, [3, 2], lambda _: 1) == [-3, -2]
    assert done == [1, 2, 3]


@pytest.mark.parametrize("path", ["pages/book.pdf/99", "pages/x/0", "puzzles/0", "files/book.pdf"])
def test_what_a_book_lacks_is_not_found(client, path):
    answer = client.get(f"{address(client)}/{path}")
    assert answer.status_code == 404 and json.loads(answer.data)["error"]


def test_blocks_are_those_that_export_writes(client, home):
    book = address(client)
    refusal = client.post(f"{book}/blocks", json={"size": "20x20mm"}).json["html"]
    assert "the least that would do" in refusal and "href" not in refusal
    client.post(f"{book}/blocks", json={"size": "150x130mm"})
    archive = ZipFile(BytesIO(client.get(f"{book}/files/blocks.zip").data))
    folder = built_again(home, SPEC).folder
    paths = export_blocks([folder], "150x130mm", "pdf", 300, None, Workers(1, Notes()))
    assert {name: archive.read(name) for name in archive.namelist()} == {
        path.name: path.read_bytes() for path in paths
    }
