"""The nonograms that are worked under "How to solve"."""

from bookmaker.kinds.lesson import Lesson, in_column, in_row
from bookmaker.kinds.nonogram.puzzle import Nonogram


def _drawn(rows: str) -> Nonogram:
    return Nonogram.of_picture([[int(sign == "#") for sign in row] for row in rows.split()])


CAT = Lesson(
    _drawn("#.#.. ###.. ###.# .##.# .####"),
    [
        in_column(2, 0, 1, 2, 3, 4),
        in_row(2, 0, 1, 3, 4),
        in_row(4, 1, 3)._replace(slides=[range(4), range(1, 5)]),
        in_column(3, 0, 1, 3),
        in_row(1, 0, 1, 4),
    ],
)

HEART = Lesson(
    _drawn(".#.#. ##### ##### .###. ..#.."),
    [
        in_row(1, 0, 1, 2, 3, 4),
        in_row(2, 0, 1, 2, 3, 4),
        in_column(0, 0, 3, 4),
        in_column(4, 0, 3, 4),
        in_row(0, 1, 2, 3),
    ],
)
