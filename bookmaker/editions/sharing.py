"""When a class needs more pictures than there are, sheets share subjects, far apart in the list."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import chain, groupby

from bookmaker.editions.edition import Again, Dealer, Pick, Want
from bookmaker.inputs.limits import PUZZLES_IN_BOOK

Holders = Mapping[str, Sequence[int]]  # for each subject, the sheets that have it, in order


def _gap(sheets: Sequence[int], sheet: int) -> int:
    place = bisect_left(sheets, sheet)
    either_side = sheets[max(0, place - 1) : place + 1]
    return min((abs(other - sheet) for other in either_side), default=PUZZLES_IN_BOOK)


def farthest(
    dealer: Dealer,
    want: Want,
    choices: Iterable[str],
    holders: Holders,
    had: Container[str],
    rejected: Container[str] = (),
) -> Pick | None:
    """The subject whose nearest holder is farthest off, and of equals the earlier choice.

    A pupil would rather share one than have last week's again. Versions have no such memory.
    """
    sheet = want.sheet
    assert sheet is not None
    most_on_a_sheet = 2 if dealer.may_repeat(want) else 1
    ranked = []
    for order, subject in enumerate(choices):
        sheets = holders.get(subject, ())
        own = bisect_right(sheets, sheet) - bisect_left(sheets, sheet)
        if own < most_on_a_sheet:
            is_stale = subject in had
            dislikes = (own, subject in rejected, is_stale and bool(want.pupil))
            ranked.append(((dislikes, -_gap(sheets, sheet), is_stale), order, subject))
    for (*_, is_stale), group in groupby(sorted(ranked), lambda item: item[0]):
        equals = [subject for *_, subject in group]
        usual = (subject for subject in equals if not is_stale and dealer.is_usual(want, subject))
        for subject in chain(usual, equals):
            if pick := dealer.pick(want, subject):
                return pick._replace(again=Again.IN_CLASS) if holders.get(subject) else pick
    return None


def class_pick(
    dealer: Dealer, want: Want, holders: Holders, dealt: Mapping[str, int]
) -> Pick | None:
    """`dealt` is the history of the want's pupil, or of all versions."""
    choices = sorted(dealer.choices(want), key=lambda subject: dealt.get(subject, 0))
    pick = farthest(dealer, want, choices, holders, dealt)
    if pick and not pick.again and pick.subject in dealt:
        return pick._replace(again=Again.IN_SERIES)
    return pick


def on_its_sheet(want: Want, wants: Iterable[Want]) -> int:
    """How many pictures of the want's pool must differ: a class's sheets may share theirs."""
    return sum(other.sheet == want.sheet and other.pool == want.pool for other in wants)
