"""Finding one's way: sheets, links, long lists, a second tab, and the keyboard's focus."""

import pytest
from playwright.sync_api import expect

from tests.support.playing import (
    NONOGRAM,
    PHONE,
    address_of,
    build,
    cell,
    click,
    painted,
    press,
    solved,
)


@pytest.fixture(scope="module")
def roster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("roster")
    names = "\n".join(f"{first}a {last}ee" for first in "BCDFGH" for last in "LMNPR")
    (folder / "class.txt").write_text(names)
    spec = "title: Class\nseed: a\nhandout: {roster: class.txt}\n"
    return address_of(build(folder, spec + "sections: [{kind: ripple, size: 5, count: 1}]"))


@pytest.fixture(scope="module")
def long_book(tmp_path_factory):
    sections = [f"{{title: Part {n}, kind: ripple, size: 5, count: 10}}" for n in range(1, 5)]
    spec = f"title: Long\nseed: a\nsections: [{', '.join(sections)}]"
    return address_of(build(tmp_path_factory.mktemp("long"), spec))


def test_a_handout_asks_for_the_sheet_shows_it_and_remembers_it(visit, roster):
    page = visit(at=roster, **PHONE)
    expect(page.locator(".tile")).to_have_count(0)
    page.get_by_role("link", name="Ha Ree").tap()
    expect(page.get_by_role("heading", name="Ha Ree")).to_be_in_viewport()
    expect(page.locator(".tile")).to_be_in_viewport()
    page.goto("about:blank")
    page.goto(roster)
    expect(page.locator(".tile")).to_have_attribute("href", "#puzzle-30")
    page.get_by_role("link", name="Choose another sheet").tap()
    expect(page.get_by_role("navigation").get_by_role("link")).to_have_count(30)


def test_a_long_book_has_jumps_and_a_bad_link_says_so(visit, long_book):
    page = visit(99, at=long_book, **PHONE)
    expect(page.get_by_role("alert")).to_contain_text("That link leads to nothing")
    page.get_by_label("Go to section").select_option("Part 3")
    expect(page.get_by_role("heading", name="Part 3")).to_be_in_viewport()
    page.get_by_label("Puzzle number").fill("37")
    press(page, "Enter")
    expect(page.locator("h1")).to_have_text("Puzzle 37")
    page.get_by_role("link", name="All puzzles").tap()
    expect(page.locator('[href="#puzzle-37"]')).to_be_in_viewport()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_move_in_a_second_tab_moves_nothing_in_the_first(visit, long_book, address):
    first = visit(at=long_book, **PHONE)
    first.evaluate("scrollTo(0, 900)")
    place = first.locator(".tile").nth(9).bounding_box()
    second = first.context.new_page()
    second.goto(f"{long_book}#puzzle-1")
    press(second, "1")
    expect(first.locator(".tile").first).to_contain_text("In progress")
    assert first.locator(".tile").nth(9).bounding_box() == pytest.approx(place, abs=1)

    for page in (first, second):
        page.goto(f"{address}#puzzle-{NONOGRAM}")
    press(first, "PageDown")
    press(second, "f")
    expect(cell(first, 0)).to_have_attribute("data-value", "1")
    expect(cell(first, 20)).to_be_focused()
    press(first, "u")
    assert "#" not in painted(first)


def test_the_focus_is_never_lost_or_out_of_sight(visit):
    page = visit(NONOGRAM, viewport={"width": 700, "height": 800})
    focus = page.locator(":focus")
    click(page, "Show every step")
    expect(focus).to_be_in_viewport()
    page.get_by_role("button", name="Back to my grid").focus()
    press(page, "Escape")
    expect(cell(page, 0)).to_be_focused()
    while not solved(page).count():
        press(page, "n")
        page.get_by_role("button", name="Do it for me").press("Enter")
        expect(focus).to_be_in_viewport()
