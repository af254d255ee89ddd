"""The main flows in a second engine."""

import pytest

from tests.support.firefox import firefox
from tests.support.playing import COLOUR, EXPERT, FIREFOX, NONOGRAM, follow_hints

pytestmark = pytest.mark.skipif(
    not FIREFOX, reason="no Firefox: put `firefox-esr` on PATH, or set BOOKMAKER_FIREFOX"
)


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    with firefox(FIREFOX, tmp_path_factory.mktemp("profile")) as page:
        page.send("SetWindowRect", width=500, height=700)
        yield page


def text_of(page, selector):
    return page.evaluate("(own) => document.querySelector(own).textContent", selector)


def filled(page):
    return page.evaluate("""() => document.querySelectorAll('[data-value="1"]').length""")


def test_marks_undo_and_reset_across_reloads(page, address):
    page.open(f"{address}#puzzle-{NONOGRAM}")
    page.drag('[data-cell="5"]', '[data-cell="9"]')
    page.press("ArrowDown f")
    assert filled(page) == 6
    page.drag(".more")
    page.drag(".extras button:last-child")
    page.press("Escape")
    assert filled(page) == 6
    page.send("Refresh")
    page.press("u")
    assert filled(page) == 5
    page.open(address)
    assert "In progress" in text_of(page, ".tile")


@pytest.mark.parametrize("number", [NONOGRAM, EXPERT, COLOUR])
def test_hints_finish_a_puzzle_and_stay_in_view(page, address, number):
    page.open(f"{address}#puzzle-{number}")
    hints = follow_hints(page)
    assert hints and [hint["text"] for hint in hints if not hint["inView"]] == []
    assert "Solved!" in text_of(page, ".card")
