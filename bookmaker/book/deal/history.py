"""What a book's readers have seen already, or are due to see."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from bookmaker.book.entry import Entry
from bookmaker.book.lock.back_issues import BackIssue, grid_key
from bookmaker.book.model import Avoided, Rejected
from bookmaker.book.plan.cover import CoverPlan
from bookmaker.core.grid import Grid

Showing = tuple[str, str]  # a pupil, or "" for every reader, and a subject

ON_A_COVER = 0  # in place of the issue that showed a subject


@dataclass
class History:
    # For each pupil, the subjects and their issues. The first is the best to come back.
    seen: dict[str, dict[str, int]] = field(default_factory=dict)
    turns: Counter[Showing] = field(default_factory=Counter)  # how often each was seen
    printed: Mapping[int, BackIssue] = field(default_factory=dict)
    rejected: Rejected = field(default_factory=Rejected)

    def add(self, issue: int, showings: Iterable[Showing]) -> None:
        for pupil, subject in showings:
            own = self.seen.setdefault(pupil, {})
            own.pop(subject, None)
            own[subject] = issue
            self.turns[pupil, subject] += 1

    def with_covers(self, subjects: Iterable[str]) -> "History":
        """A set's covers count as seen. If subjects run out, theirs come before any repeat."""
        shown = {*subjects, *(name for own in self.printed.values() for name in own.on_cover)}
        seen = self.seen.get("", {})
        unseen = sorted(shown.difference(seen))
        turns = self.turns + Counter(("", name) for name in unseen)
        seen = dict.fromkeys(unseen, ON_A_COVER) | seen
        return replace(self, seen={**self.seen, "": seen}, turns=turns)

    def grids_of(self, showing: Showing) -> list[Grid]:
        """The pictures of a subject that a pupil has had."""
        return [grid for issue in self.printed.values() for grid in issue.pictures.get(showing, ())]

    def issue_with_grid(self, entry: Entry, pupil: str) -> int | None:
        """Turned and mirrored copies count too."""
        if not self.printed:
            return None
        grids = (entry.solution, tuple(zip(*entry.solution)))
        copies = (
            [row[::x] for row in grid[::y]] for grid in grids for x in (1, -1) for y in (1, -1)
        )
        keys = {(pupil, grid_key(entry.puzzle.kind, copy)) for copy in copies}
        return next(
            (n for n, issue in self.printed.items() if not keys.isdisjoint(issue.grids)), None
        )


def cover_history(
    cover: CoverPlan, of_set: History | None, avoided: Avoided, inside: Iterable[str]
) -> History:
    """Where subjects run short, those of other books come again, and last the book's own."""
    others = sorted(avoided.subjects)
    if of_set:
        others = [*of_set.seen.get("", ()), *others, *cover.named_inside]
    history = History()
    history.add(1, (("", subject) for subject in dict.fromkeys(others)))
    history.add(2, (("", subject) for subject in inside))
    return history


def history_of(
    issue: int | None,
    scheduled: Mapping[int, Sequence[Showing]],
    printed: Mapping[int, BackIssue],
    rejected: Rejected,
) -> History:
    """The schedule stands in for issues that aren't built, but what was printed counts for more."""
    subjects = [name for other in printed.values() for name in other.rejected]
    history = History(
        printed=printed, rejected=rejected._replace(subjects=(*subjects, *rejected.subjects))
    )
    for number, showings in scheduled.items():
        if number not in printed and number != issue:
            history.add(number, showings)
    for number in sorted(printed, key=lambda number: -abs(number - (issue or 0))):
        history.add(number, printed[number].pictures)
    return history
