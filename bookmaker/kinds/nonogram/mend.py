"""A black and white drawing as a fair puzzle."""

from bookmaker.core.grid import Grid
from bookmaker.kinds.mending import Mended, Wish
from bookmaker.kinds.nonogram import rules
from bookmaker.kinds.nonogram.line import line_rule
from bookmaker.kinds.nonogram.puzzle import Nonogram
from bookmaker.kinds.runs.mend import mend_drawing


def mend(draft: Nonogram, picture: Grid | None, wish: Wish) -> Mended:
    assert picture
    blank = rules.blank(draft.size)
    return mend_drawing(draft, picture, wish, blank, line_rule, Nonogram.of_picture)
