"""A setter's drawing in colours as a fair puzzle."""

from functools import partial

from bookmaker.core.grid import Grid
from bookmaker.kinds.colour_nonogram import rules
from bookmaker.kinds.colour_nonogram.line import line_rule
from bookmaker.kinds.colour_nonogram.puzzle import ColourNonogram
from bookmaker.kinds.mending import Mended, Wish
from bookmaker.kinds.runs.mend import mend_drawing


def mend(draft: ColourNonogram, picture: Grid | None, wish: Wish) -> Mended:
    assert picture
    blank = rules.blank(draft.size, len(draft.palette))
    of_picture = partial(ColourNonogram.of_picture, palette=draft.palette)
    return mend_drawing(draft, picture, wish, blank, line_rule, of_picture)
