"""`audience: children`."""

from pathlib import Path

import pytest

import bookmaker
from bookmaker.book.deal.dealing import deal
from bookmaker.book.deal.history import History
from bookmaker.book.plan.issues import IssuePlans
from bookmaker.book.plan.pool import gallery_of
from bookmaker.inputs.values import MM
from bookmaker.pictures.catalogue import FOLDER, catalogue, known_to_children, table_rows
from bookmaker.pictures.small.sprites import drawings
from tests.support.books import lock, subjects, text_of


def write(sections, extra="audience: children"):
    Path("book.yaml").write_text(f"title: T\nseed: s\n{extra}\nsections: [{sections}]\n")
    return "book.yaml"


def jobs_of(name):
    spec = bookmaker.load_spec(name)
    return IssuePlans(spec).plan(spec, "s", None).jobs(print)


def test_every_subject_has_a_label():
    labels = dict(table_rows(FOLDER / "children.tsv"))
    assert set(labels) == set(catalogue())
    assert set(labels.values()) == {"known", "unfamiliar", "frightening"}


def test_only_what_children_know_is_dealt(folder):
    section = "{kind: nonogram, size: 20, difficulty: medium, pictures: [halloween, technology]}"
    adults, children = (
        jobs_of(write(section, f"audience: {who}"))[0].catalogued.pool.subjects
        for who in ("adults", "children")
    )
    assert children < adults and children == adults & known_to_children()
    assert "Vampire" not in known_to_children() and "Rabbit" in known_to_children()


@pytest.mark.parametrize(
    ("section", "sides"),
    [
        ("{kind: nonogram, count: 6}", [5, 6, 7, 8, 10, 12]),
        ("{kind: ripple, count: 4}", [5, 6, 7, 8]),
        ("{kind: colour-nonogram, count: 3}", [8, 10, 12]),
        ("{kind: nonogram, count: 2, size: 10}", [10, 10]),
    ],
)
def test_a_section_with_no_size_grows(folder, section, sides):
    requests = [job.recipe.request for job in jobs_of(write(section))]
    assert [(own.size.width, own.levels) for own in requests] == [(n, ("easy",)) for n in sides]


@pytest.mark.parametrize("side", [5, 6, 7, 8, 9, 10, 12])
def test_a_small_picture_is_a_clear_drawing_black_on_white_and_centred(folder, side):
    pool = jobs_of(write(f"{{kind: nonogram, size: {side}, pictures: any}}"))[0].catalogued.pool
    clear = {own.glyph: own.cells for each in drawings().values() for own in each if own.is_clear}
    assert len(pool.subjects) >= 20
    for subject in pool.subjects:
        for turn in (0, 1):
            made, picture, _ = gallery_of("nonogram").draw(pool.request, subject, "s", turn)
            assert sum(map(sum, made.solution)) == sum(map(sum, clear[picture.glyph]))
            inked = [any(column) for column in zip(*made.solution)]
            assert inked == inked[::-1]


def test_a_named_subject_needs_no_clear_drawing_and_both_reprint(run):
    assert not any(own.is_clear for own in drawings()["Walrus"])
    run(["build", write("{kind: nonogram, size: 10, count: 2, subjects: [walrus]}")])
    assert subjects()[0] == "Walrus"
    run("reroll output/book 2")
    run("check output/book")
    run("reprint output/book --from-seeds")


def test_a_long_ramp_goes_on_to_larger_pictures_and_repeats_no_subject(folder):
    spec = bookmaker.load_spec(write("{kind: nonogram, count: 100}"))
    plan = IssuePlans(spec).plan(spec, "s", None)
    dealt = deal(plan, plan.picture_jobs(), {}, History())
    sides = [job.request.size.width for job in dealt]
    assert sides == sorted(sides) and set(sides) == {5, 6, 7, 8, 10, 12, 15}
    assert len({job.recipe.subject for job in dealt}) == 100


def test_a_narrow_theme_starts_where_it_has_pictures(folder):
    for job in jobs_of(write("{kind: nonogram, count: 6, pictures: dinosaurs}")):
        assert len(job.catalogued.pool.subjects) >= 6


def test_squares_are_large_unless_the_user_chose_them(folder):
    for layout, least in (("kdp-6x9", 8), ("children", 9), ("{min_cell: 6mm}", 6)):
        spec = bookmaker.load_spec(write("{kind: ripple}", f"audience: Children\nlayout: {layout}"))
        assert spec.layout.min_cell == pytest.approx(least * MM, abs=0.001)


def test_the_pages_and_the_cover_are_for_children(run):
    extra = "audience: children\nfront: true\ncover: {spine_width: 5mm}"
    run(["build", write("{kind: nonogram, count: 3}, {kind: ripple}", extra)])
    text = " ".join(text_of("output/book/book.pdf").split())
    assert "Fill squares to match the numbers" in text and "Thick lines make rooms" in text
    assert "Fill them all in!" in text and "Row 2 (5)" not in text
    assert "Each number gives" not in text and text.count("What is it?") == 3
    shown = {puzzle["subject"] for puzzle in lock()["cover"] if puzzle.get("subject")}
    assert shown and shown <= known_to_children()
    assert lock()["spec"]["design"]["look"] == "playful"


@pytest.mark.parametrize(("name", "pictures"), [("children", 100), ("large-print", 64)])
def test_the_bundled_paperbacks_plan_and_deal_no_subject_twice(folder, name, pictures):
    spec = bookmaker.load_spec(name)
    plan = IssuePlans(spec).plan(spec, "s", None)
    dealt = deal(plan, plan.picture_jobs(), {}, History())
    assert len({job.recipe.subject for job in dealt}) == len(dealt) == pictures


def test_a_book_that_becomes_a_childrens_loses_only_what_they_should_not_see(run):
    section = "{kind: nonogram, size: 15, count: 2, difficulty: easy, pictures: any}"
    run(["build", write(section, "")])
    run("reroll output/book 1 --subject vampire")
    run("reroll output/book 2 --subject wizard")
    run(["build", write(section)])
    assert subjects()[0] in known_to_children() and subjects()[1] == "Wizard"
