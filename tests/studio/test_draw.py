"""The Draw screen, as a setter uses it in Chromium."""

import re

import pytest
from playwright.sync_api import expect

import bookmaker

HEART = [".#.#.", "#####", "#####", ".###.", "..#.."]
TITLE = "<img src=x onerror=alert(1)> & co"


@pytest.fixture
def desk(page, studio):
    expect.set_options(timeout=20_000)
    page.goto(studio.address + "#draw")
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def verdict(page):
    return page.locator('#draw .verdict[aria-busy="false"]')


def resize(page, side):
    for label in ("Width", "Height"):
        page.get_by_label(label).fill(str(side))
        page.get_by_label(label).blur()


def drag(page, *cells):
    """Through the middles of these cells, each as (column, row)."""
    points = page.locator(".surface").evaluate(
        """(grid, cells) => cells
            .map(([x, y]) => new DOMPoint(x + 0.5, y + 0.5).matrixTransform(grid.getScreenCTM()))
            .map(({ x, y }) => [x, y])""",
        [list(cell) for cell in cells],
    )
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point)
    page.mouse.up()


def paint(page, rows):
    for y, row in enumerate(rows):
        for run in re.finditer("#+", row):
            drag(page, (run.start(), y), (run.end() - 1, y))


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def marked(page, name):
    """The cells, as (column, row), that the paths of this class cover."""
    paths = page.locator(f".surface .{name}").evaluate_all(
        "all => all.map(p => p.getAttribute('d'))"
    )
    return {(int(x), int(y)) for x, y in re.findall(r"M(\d+)[.\d]* (\d+)", "".join(paths))}


def test_an_ambiguous_picture_is_shown_mended_and_undone(desk):
    resize(desk, 5)
    paint(desk, ["#...#", ".#..#", "....#", "..###", "..###"])
    drawn, corner = marked(desk, "paint"), {(0, 0), (1, 0), (0, 1), (1, 1)}
    expect(desk.locator(".row-clue")).to_have_text(["11", "11", "1", "3", "3"])
    expect(verdict(desk)).to_contain_text("More than one solution")
    expect(button(desk, "Add to the book")).to_be_disabled()
    assert marked(desk, "unsettled") == corner

    button(desk, "Another solution").click()
    assert marked(desk, "paint") == drawn ^ corner
    drag(desk, (4, 0))
    assert marked(desk, "paint") == drawn

    button(desk, "Mend it").dblclick()
    expect(button(desk, "Accept")).to_be_visible()
    expect(verdict(desk)).to_contain_text("A fair puzzle")
    assert marked(desk, "framed") == marked(desk, "paint") ^ drawn != set()
    button(desk, "Undo the changes").dblclick()
    expect(verdict(desk)).to_contain_text("More than one solution")
    assert marked(desk, "paint") == drawn


def test_a_titled_picture_goes_into_a_book_that_builds(desk, home):
    resize(desk, 5)
    paint(desk, HEART)
    desk.get_by_label("Title", exact=True).fill(TITLE)
    desk.get_by_label("Byline").fill("Ada")
    expect(verdict(desk)).to_contain_text("Medium")
    button(desk, "Add to the book").dblclick()
    button(desk, "Save").click()
    expect(button(desk, "Saved")).to_be_visible()
    assert len(list((home / "puzzles").iterdir())) == 1
    (spec,) = home.glob("*.yaml")
    (entry,) = bookmaker.build(spec, out=home / "built").puzzles
    assert (entry.title, entry.author) == (TITLE, "Ada")
    assert ["".join(".#"[cell] for cell in row) for row in entry.solution] == HEART


def test_colours_by_keyboard_and_the_draft_outlasts_a_restart(desk, studio):
    button(desk, "Colour nonogram").press("Enter")
    resize(desk, 5)  # below the least, which is 8
    grid = desk.get_by_role("application", name="The grid")
    grid.focus()
    press(desk, "Shift+ArrowRight Shift+ArrowRight")
    expect(verdict(desk)).to_contain_text("With only one colour")
    button(desk, "Dark blue").press("Space")
    grid.focus()
    press(desk, "ArrowRight Space ArrowDown Space Control+z")
    expect(grid).to_contain_text("Row 2, column 4: dark blue")
    expect(desk.locator(".row-clue")).to_have_text(["31", *"0000000"])
    with desk.expect_response(lambda response: "Flag" in (response.request.post_data or "")):
        desk.get_by_label("Title", exact=True).fill("Flag")

    studio.restart()
    desk.goto(studio.address + "#draw")
    expect(desk.locator(".row-clue")).to_have_text(["31", *"0000000"])
    expect(desk.get_by_label("Title", exact=True)).to_have_value("Flag")
    button(desk, "Undo").click()
    expect(desk.locator(".row-clue").first).to_have_text("3")
    expect(desk.get_by_label("Title", exact=True)).to_have_value("Flag")


def test_rooms_with_no_filling_are_marked_and_mended_around_the_given(desk):
    button(desk, "Ripple Effect").click()
    resize(desk, 4)
    for row in range(3):
        drag(desk, (0, row), (1, row))
    press(desk, "ArrowRight ArrowRight")
    desk.keyboard.down("Shift")
    press(desk, "ArrowRight ArrowDown")
    desk.keyboard.up("Shift")
    press(desk, "3")
    expect(verdict(desk)).to_contain_text("No solution")
    expect(desk.locator(".legend")).to_contain_text("Red marks")
    assert marked(desk, "clash") == {(0, 2), (1, 2), (2, 2), (3, 2), (3, 3)}

    button(desk, "Mend it").click()
    expect(desk.locator(".mender")).to_contain_text(re.compile("walls? changed"))
    button(desk, "Accept").click()
    expect(verdict(desk)).to_contain_text("A fair puzzle")
    expect(desk.locator('.given[transform^="translate(3.5 3.5)"]')).to_have_text("3")
    button(desk, "Play it").click()
    expect(desk.frame_locator("#solve iframe").locator("[data-cell]")).to_have_count(16)


def test_a_wall_is_clicked_or_typed_and_can_stand_alone(desk):
    button(desk, "Ripple Effect").click()
    drag(desk, (1.5, 1), (1.5, 2))
    assert marked(desk, "loose-wall") == {(2, 1), (2, 2)}
    expect(verdict(desk)).to_contain_text("Not a puzzle yet")
    drag(desk, (0, 0))
    press(desk, "s d")
    assert marked(desk, "wall[d]") == {(0, 1), (1, 0)}


def test_a_late_answer_about_an_older_drawing_is_dropped(desk):
    held = []
    resize(desk, 5)
    desk.route("**/draw/mend", lambda route: held.append(route))
    paint(desk, ["#.", ".#"])
    with desk.expect_request("**/draw/mend"):
        button(desk, "Mend it").click()
    with desk.expect_event("requestfailed", lambda request: request.url.endswith("mend")):
        drag(desk, (1, 0))
    expect(verdict(desk)).to_contain_text("A fair puzzle")
    expect(button(desk, "Mend it")).to_be_visible()
    assert marked(desk, "paint") == {(0, 0), (1, 0), (1, 1)}
