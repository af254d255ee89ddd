"""Hints speak of the player's own grid, and of nothing that has stopped being true."""

import re

from playwright.sync_api import expect

from bookmaker.core.grid import flatten
from tests.support.playing import (
    EXPERT,
    LARGE,
    NONOGRAM,
    SHORT_PHONE,
    WIDE,
    card,
    cell,
    follow_hints,
    painted,
    press,
    with_marks,
)


def test_a_hint_offers_no_square_that_is_already_written(visit):
    page, offers = visit(EXPERT), 0
    press(page, "n")
    while (text := card(page).inner_text()) and "Solved!" not in text:
        if offered := re.search(r"goes at (.*?)\.", text):
            for row, column in re.findall(r"row (\d), column (\d)", offered[1]):
                offers += 1
                name = cell(page, int(row) * 5 + int(column) - 6).get_attribute("aria-label")
                assert ": blank" in name
        press(page, "n")
    assert offers


def test_a_reason_describes_the_marks_on_the_screen(visit, book):
    page, solution = visit(LARGE), flatten(book.puzzles[LARGE - 1].solution)
    with_marks(page, [value if place % 7 < 2 else None for place, value in enumerate(solution)])
    checked = 0
    for hint in follow_hints(page, 25):
        assert not hint["isMarked"]
        if not (line := re.search(r"(Row|Column) (\d+) \(", hint["text"])):
            continue
        at, grid = int(line[2]) - 1, hint["grid"]
        marks = grid[at * 25 : at * 25 + 25] if line[1] == "Row" else grid[at::25]
        for named, state in re.findall(r"squares? ([\d–, and]+) (?:is|are) (\w+)", hint["text"]):
            for first, last in re.findall(r"(\d+)(?:–(\d+))?", named):
                checked += 1
                shown = set(marks[int(first) - 1 : int(last or first)])
                assert shown == {"0" if state == "crossed" else "1"}, hint["text"]
        if gap := re.search(r"a gap of (\d+)", hint["text"]):
            assert "." * int(gap[1]) in re.split("[01]", marks)
    assert checked > 15


def test_a_player_who_makes_no_crosses_soon_gets_a_square_to_fill(visit, book):
    page, solution = visit(LARGE), flatten(book.puzzles[LARGE - 1].solution)
    filled = [place for place, value in enumerate(solution) if value]
    for left in (filled[:5], filled[:: len(filled) // 5][:5], filled[::3]):
        with_marks(page, [1 if v and at not in left else None for at, v in enumerate(solution)])
        hints = follow_hints(page, 3)
        assert any(hint["fills"] for hint in hints)
        assert not any(hint["isMarked"] for hint in hints)


def test_a_card_keeps_up_with_the_grid(visit):
    page = visit(NONOGRAM)
    for wrong in (0, 2, 4):
        cell(page, wrong).click()
    press(page, "n")
    expect(card(page)).to_contain_text("In all, 3 squares are wrong.")
    for wrong in (2, 4):
        cell(page, wrong).click()  # now a cross, which is right
    expect(card(page)).not_to_contain_text("squares are wrong")
    cell(page, 0).click()
    expect(card(page)).to_have_count(0)

    with_marks(page, [None] * 25)
    press(page, "n")
    expect(card(page)).to_contain_text("Fill squares 1–5.")
    cell(page, 9).click()
    expect(card(page)).to_contain_text(
        "Row 2 (5): the clue fits the line exactly. Fill squares 1–4."
    )
    cell(page, 0).click()  # a mistake
    expect(card(page)).to_have_count(0)
    assert painted(page).count("#") == 2


def test_a_hint_its_squares_and_their_numbers_are_in_view_together(visit):
    for number, count in ((WIDE, 40), (LARGE, 10)):
        hints = follow_hints(visit(number, **SHORT_PHONE), count)
        assert len(hints) == count
        assert [hint["text"] for hint in hints if not hint["inView"]] == []
