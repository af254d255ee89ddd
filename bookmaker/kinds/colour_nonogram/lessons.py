"""The colour nonograms that are worked under "How to solve"."""

from bookmaker.graphics.colours import to_hex
from bookmaker.kinds.colour_nonogram.puzzle import ColourNonogram
from bookmaker.kinds.lesson import Lesson, Move, in_column, in_row
from bookmaker.kinds.runs.clues import LETTERS
from bookmaker.pictures.cells.pencils import PENCILS


def _drawn(rows: str, *pencils: str) -> ColourNonogram:
    grid = [[LETTERS.find(sign) + 1 for sign in row] for row in rows.split()]
    return ColourNonogram.of_picture(grid, (to_hex(PENCILS[name]) for name in pencils))


BOAT = Lesson(
    _drawn("..a.. ..aa. ..aaa bbbbb .bbb.", "red", "sky-blue"),
    [
        in_row(3, 0, 1, 2, 3, 4),
        in_column(2, 0, 1, 2, 4),
        Move([(row, column) for row in range(3) for column in range(2)], columns=[0, 1]),
        in_row(2, 3, 4),
        in_column(4, 0, 1, 4),
    ],
)

FLOWER = Lesson(
    _drawn(".aaa. aabaa .aaa. c.c.c .ccc.", "red", "yellow", "dark-green"),
    [
        in_row(1, 0, 1, 2, 3, 4),
        in_row(3, 0, 1, 2, 3, 4),
        in_column(0, 0, 2, 4),
        in_column(4, 0, 2, 4),
        in_row(0, 1, 2, 3),
    ],
)
