"""The Ripple Effect beside the rules, and the one that is worked under "How to solve"."""

from bookmaker.kinds.lesson import Lesson, Move
from bookmaker.kinds.ripple.puzzle import Ripple


def _typed(rooms: str, givens: str) -> Ripple:
    return Ripple.checked(rooms.split(), [list(map(int, row)) for row in givens.split()])


EXAMPLE = _typed("ABBC DDEC FFEC FFEC", "0000 0032 1400 0000")

LESSON = Lesson(
    _typed("AAAB CCAD ECFD FFFD", "0030 0040 0000 0001"),
    [
        Move([(0, 3), (2, 0)], is_circled=True),
        Move([(1, 1)], is_circled=True, ruled_out=[(1, 0), (2, 1)]),
        Move([(0, 0), (0, 1)], is_circled=True),
        Move([(1, 0), (2, 1)], is_circled=True),
        Move([(3, 2)], is_circled=True),
    ],
)
