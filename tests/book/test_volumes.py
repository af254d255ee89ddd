"""A set of volumes: a series with no dates."""

import shutil
from collections import Counter
from pathlib import Path

import pytest

import bookmaker
from bookmaker.book.deal.schedule import Schedule
from bookmaker.book.lock.reading import read_lock
from bookmaker.book.plan.issues import IssuePlans
from bookmaker.errors import InputError
from bookmaker.graphics.drawing import BLACK
from bookmaker.pages.cover.back import spine_label
from bookmaker.pages.cover.jacket import Jacket
from bookmaker.pages.press import style_of
from tests.support.books import (
    contents,
    issue_folder,
    lock,
    solutions,
    subjects,
    text_of,
    write_spec,
)

SMALL = "[{kind: nonogram, size: 10, count: 3, pictures: animals}]"


def write_set(volumes=2, extra="", title="Zoo", sections=SMALL):
    head = f'title: "{title}"\nseed: s\nseries: {{volumes: {volumes}}}\n'
    return write_spec(extra, f"sections: {sections}", head=head)


def test_three_volumes_of_100_animals_share_the_best_and_repeat_none(folder):
    sections = "[{kind: nonogram, size: 25, count: 100, pictures: animals}]"
    spec = bookmaker.load_spec(write_set(3, sections=sections))
    plans = IssuePlans(spec)
    volumes = Schedule(lambda number: plans.plan(spec, "s", number)).up_to(3).values()
    pool = plans.plan(spec, "s", 1).picture_jobs()[0].catalogued.pool
    assert len({subject for volume in volumes for _, subject in volume}) == 300
    first, *others = (Counter(pool.appeal(name) for _, name in volume) for volume in volumes)
    assert first[3] and others == [first, first]


def test_another_volume_changes_no_byte_of_the_others(run):
    run(["build", write_set(2)])
    run(["seal", issue_folder(1)])
    before = [contents(issue_folder(n)) for n in (1, 2)]
    assert "closed" not in run(["build", write_set(3)]).output
    assert [contents(issue_folder(n)) for n in (1, 2)] == before
    assert len({name for n in (1, 2, 3) for name in subjects(issue_folder(n))}) == 9
    run("build book.yaml --issue 2 --out alone")
    assert solutions(issue_folder(2, "alone")) == solutions(issue_folder(2))
    assert not Path(issue_folder(1, "alone")).exists()
    run(["check", issue_folder(3)])


def on_cover(number, out="output"):
    return {puzzle["subject"] for puzzle in lock(issue_folder(number, out))["cover"]}


def test_no_cover_shows_a_puzzle_of_any_volume_however_they_are_built(run):
    sections = "[{kind: nonogram, size: 15, count: 12, pictures: birds}]"
    extra = "cover: {spine_width: 5mm, subjects: [puffin]}"
    run(["build", write_set(1, extra, sections=sections)])
    first = contents(issue_folder(1))
    run(["build", write_set(2, extra, sections=sections)])
    assert contents(issue_folder(1)) == first
    run("build book.yaml --issue 2 --out alone")
    assert solutions(issue_folder(2, "alone")) == solutions(issue_folder(2))
    assert on_cover(2, "alone") == on_cover(2) and on_cover(1) & on_cover(2) == {"Puffin"}
    run(["reroll", issue_folder(1), *"1234"])
    inside = {name for n in (1, 2) for name in subjects(issue_folder(n))}
    assert len(inside) == 24 and inside.isdisjoint(on_cover(1) | on_cover(2))


def test_covers_that_are_added_to_a_built_set_share_no_subject(run):
    sections = "[{kind: nonogram, size: 15, count: 12, pictures: birds}]"
    run(["build", write_set(3, sections=sections)])
    run(["build", write_set(3, "cover: {spine_width: 5mm}", sections=sections)])
    assert len(on_cover(1) | on_cover(2) | on_cover(3)) == 24


def test_a_reroll_and_a_later_volume_keep_clear_of_each_other(run):
    run(["build", write_set(2)])
    had = {name for n in (1, 2) for name in subjects(issue_folder(n))}
    run(["reroll", issue_folder(1), "--all"])
    rerolled = set(subjects(issue_folder(1)))
    run(["build", write_set(3)])
    assert set(subjects(issue_folder(1))) == rerolled
    assert len(had | rerolled | set(subjects(issue_folder(3)))) == 12


def test_a_sealed_volume_is_left_and_its_code_reprints_it(run):
    run(["build", write_set()])
    run(["seal", issue_folder(1)])
    assert "volume 1 is closed" in run(["build", write_set(title="Ark {volume}")]).output
    assert "Zoo" in text_of(f"{issue_folder(1)}/book.pdf")
    assert "Ark 2" in text_of(f"{issue_folder(2)}/book.pdf")
    assert "later volumes" in run("build book.yaml --issue 1", 1).output
    code, answers = lock(issue_folder(2))["code"], solutions(issue_folder(2))
    shutil.rmtree("output")
    run(["reprint", "book.yaml", "--code", code])
    assert code.startswith("2-") and solutions(issue_folder(2, "reprints")) == answers


@pytest.mark.parametrize("title", ["Zoo", "Zoo, Volume {volume}"])
def test_a_cover_has_its_number_on_the_front_the_spine_and_the_back(folder, title):
    extra = "cover: {spine_width: 12mm, blurb: 'Part {volume}'}\nlayout: kdp-6x9"
    spec = write_set(extra=extra, title=title, sections="[{kind: ripple, size: 5}]")
    built = bookmaker.build(spec, issue=2).folder
    cover = text_of(built / "cover.pdf").lower()
    assert cover.count("volume 2") == 2 and "part 2" in cover
    book = read_lock(built).book
    thick = Jacket(style_of(book), book, book.settings.cover, 200, 36, print)
    (label,) = spine_label(thick, BLACK, BLACK)
    assert label.marks[0].items[0][2] == "Zoo, Volume 2"


def test_changes_name_a_volume_and_a_shared_isbn_is_noted(folder):
    extra = "front: {isbn: 978-0-306-40615-7}\nchanges: [{volume: 2, front: {year: 2027}}]"
    built = bookmaker.build(write_set(3, extra, sections="[{kind: ripple, size: 5}]"))
    assert built.issue == 1
    assert [note[:33] for note in built.notes] == ["volume 3 has the ISBN of volume 1"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("series: {volumes: 2, first_issue: 2026-01-05}", "volumes have no dates"),
        ("series: {every: week}", "or `volumes: 3`"),
        ("series: {volumes: 101}", "100"),
        ("series: {volumes: 2}\nsubtitle: '{date}'", "volumes have no dates"),
        ("series: {volumes: 2}\nanswers: next-issue", "volumes have no dates"),
        ("series: {volumes: 2}\nback: {pages: [{markdown: '{date}'}]}", "volumes have no dates"),
        ("subtitle: '{volume}'", "needs a set of volumes"),
    ],
)
def test_what_a_set_cannot_have(folder, keys, message):
    with pytest.raises(InputError, match=message):
        bookmaker.load_spec(write_spec(keys))


def test_a_volume_past_the_last_is_refused(folder):
    with pytest.raises(InputError, match="no volume 3, as `volumes` is 2"):
        bookmaker.build(write_set(), issue=3)


def test_childrens_volumes_start_at_a_size_that_has_subjects_for_them_all(run):
    write_set(4, "audience: children", sections="[{kind: nonogram, count: 6, pictures: birds}]")
    run("build book.yaml")
    assert len({str(grid) for n in range(1, 5) for grid in solutions(issue_folder(n))}) == 24
