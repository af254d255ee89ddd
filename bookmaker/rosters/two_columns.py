"""Telling first names beside surnames from two groups side by side, by the cells alone."""

import re
from collections.abc import Callable, Sequence
from math import sqrt

from bookmaker.rosters.contents import has_first_name, key_of

_Pair = tuple[str, str]

# In a bare name: with no accents, and in lower case.
_SURNAME_FORM = re.compile(
    r"^(mc|mac|van|de[nr]?(?=.{5}))|(s[eo]n|[eo]va?|sk[iay]+|ez|nen|[iv]ic|oglu|escu|mann?|berg|"
    r"ian|yan|dze|shvili|enko|[еоі]ва?|ск(ии|ая|и|а)|[нч]ко|ук|ουλο[συ]|ακη?σ|ου|"
    r"[田藤木本村川山井野橋林口崎島])$"
)
# In standard deviations. Boys' and girls' names differ a little in length, too.
_BEYOND_CHANCE = 2
_FAR_BEYOND_CHANCE = 3
_FEWEST_IN_ORDER = 5


def are_of_one_kind(pairs: Sequence[_Pair]) -> bool:
    """Whether both columns seem to hold first names."""
    left, right = ([key_of(pair[side]) for pair in pairs] for side in (0, 1))
    fewer, more = sorted(sum(has_first_name(pair[side]) for pair in pairs) for side in (0, 1))
    if 4 * fewer >= len(pairs) and 2 * fewer >= more:
        return True
    is_in_order = len(pairs) >= _FEWEST_IN_ORDER and [left, right] == [sorted(left), sorted(right)]
    has_shared = 5 * len(set(left) & set(right)) >= len(pairs)
    return (is_in_order or has_shared) and not are_of_two_kinds(pairs)


def are_of_two_kinds(pairs: Sequence[_Pair]) -> bool:
    """Whether the columns differ as first names and surnames do."""

    def lead(measure: Callable[[str], int]) -> tuple[int, int]:
        """The rows in which each column has more, the smaller count first."""
        gaps = [measure(left) - measure(right) for left, right in pairs]
        counts = sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps)
        return min(counts), max(counts)

    for has_sign in (has_first_name, str.isupper, _has_a_surnames_form):
        fewer, more = lead(has_sign)
        is_plain = not fewer and 2 * more >= len(pairs)  # in a list too short for statistics
        if is_plain or more - fewer > _BEYOND_CHANCE * sqrt(more + fewer):
            return True
    fewer, more = lead(len)
    return more - fewer > _FAR_BEYOND_CHANCE * sqrt(more + fewer)


def _has_a_surnames_form(cell: str) -> bool:
    """In Chinese and Korean, that is one character. Elsewhere it is a surname's initial."""
    return len(cell.rstrip(".")) == 1 or bool(_SURNAME_FORM.search(key_of(cell)))
