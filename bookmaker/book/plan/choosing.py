"""Choosing an issue's subjects: the schedule's, unless what was printed or rejected says no.

While every lock agrees with the schedule, it is followed to the letter, so an issue is the same
whether or not the others were built. After an edit or a reroll, the locks come first.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from bookmaker.book.entry import Entry
from bookmaker.book.lock.summary import Summary, grid_key
from bookmaker.book.model import Rejected
from bookmaker.book.plan.planner import Plan
from bookmaker.book.plan.schedule import Schedule, Showing
from bookmaker.editions.edition import Again, Pick, Want
from bookmaker.editions.sharing import farthest, on_its_sheet

Taken = Mapping[str, Sequence[int]]  # for each subject, its puzzles' numbers, or a class's sheets

_NEVER = 10**9  # further off than any issue


class Chooser:
    def __init__(
        self,
        plan: Plan,
        schedule: Schedule,
        note: Callable[[str], None],
        printed: Mapping[int, Summary] | None = None,
        rejected: Rejected = Rejected(),  # noqa: B008 (immutable)
    ) -> None:
        """`printed` has the series' other issues."""
        self._plan, self._schedule, self._note = plan, schedule, note
        self._issue, self._dealer = plan.issue or 1, schedule.dealer(plan.edition)
        self._summaries = printed or {}
        self._printed: dict[Showing, list[int]] = {}
        self._rejected: list[str] = []  # the earliest first
        for issue, summary in self._summaries.items():
            for showing in summary.dealt | summary.brought:
                self._printed.setdefault(showing, []).append(issue)
            self._rejected += summary.rejected
        self._rejected += rejected.subjects

    def follows_schedule(self, has_kept: bool) -> bool:
        """Shared subjects are spaced out as a whole, so a part of their deal is of no use."""
        if not self._plan.is_class:
            return True
        picks = self._schedule.picks(self._issue).values()
        is_sharing = any(pick.again == Again.IN_CLASS for pick in picks)
        return not is_sharing or (not has_kept and self._locks_agree)

    def scheduled(self, want: Want, slot: str, taken: Taken) -> Pick | None:
        """The schedule's pick, if it may stand."""
        pick = self._schedule.picks(self._issue).get(slot)
        if pick is None or want.subject or pick.again == Again.IN_CLASS:
            return pick
        showing = (want.pupil, pick.subject)
        uses = 2 if pick.again == Again.IN_BOOK else 1
        if len(taken.get(pick.subject, ())) >= uses or pick.subject in self._rejected:
            return None
        if showing not in self._printed and not pick.again:
            return pick
        return pick if self._locks_agree and self._schedule.repeats(showing) else None

    def is_second(self, slot: str) -> bool:
        pick = self._schedule.picks(self._issue).get(slot)
        return bool(pick and pick.again == Again.IN_BOOK)

    @cached_property
    def _locks_agree(self) -> bool:
        return not self._rejected and all(
            summary.dealt == self._schedule.showings(issue)
            for issue, summary in self._summaries.items()
        )

    def spare(self, want: Want, number: int, taken: Taken, refused: set[str]) -> Pick:
        """Another subject: if it can be, one that no issue has had or is soon to have."""
        if want.subject:
            pick = self._dealer.pick(want, want.subject)
            if pick is None:
                raise self._dealer.shortage(want, 1)
            return pick
        rejected = {subject: order for order, subject in enumerate(self._rejected, 1)}
        choices = [subject for subject in self._dealer.choices(want) if subject not in refused]

        def reluctance(subject: str) -> tuple[int, int, int]:
            printed = self._nearness(self._printed.get((want.pupil, subject), ()))
            return rejected.get(subject, 0), printed, self._nearness(self._last_due(want, subject))

        choices.sort(key=reluctance)
        if want.sheet is None:
            pick = self._first_free(want, number, choices, taken)
        else:
            had = {subject for subject in choices if (want.pupil, subject) in self._printed}
            pick = farthest(self._dealer, want, choices, taken, had, rejected)
        if pick is None:
            raise self._dealer.shortage(want, on_its_sheet(want, self._plan.wants()) + 1)
        return pick

    def _first_free(self, want: Want, number: int, choices: list[str], taken: Taken) -> Pick | None:
        rejected = set(self._rejected)
        unused = [subject for subject in choices if subject not in taken]
        once = [subject for subject in choices if len(taken.get(subject, ())) == 1]
        once.sort(key=lambda subject: (subject in rejected, -abs(taken[subject][0] - number)))
        candidates = unused + once if self._dealer.may_repeat(want) else unused
        for subject in candidates:
            if pick := self._dealer.pick(want, subject):
                return pick
        return None

    def _last_due(self, want: Want, subject: str) -> list[int]:
        if not self._plan.issue or want.pupil:
            return []
        until = self._issue + self._plan.edition.look_ahead
        return self._schedule.issues_with(("", subject), until)[-1:]

    def _nearness(self, issues: Sequence[int]) -> int:
        """Minus the distance to the nearest of these issues; the least of all if there is none."""
        return -min((abs(issue - self._issue) for issue in issues), default=_NEVER)

    def has_printed(self, entry: Entry, pupil: str) -> bool:
        return self._printed_twin(entry, pupil) is not None

    def _printed_twin(self, entry: Entry, pupil: str) -> int | None:
        if not self._summaries:
            return None
        key = (pupil, grid_key(entry))
        return next((n for n, summary in self._summaries.items() if key in summary.grids), None)

    def report_imported(self, entry: Entry, pupil: str) -> None:
        if twin := self._printed_twin(entry, pupil):
            self._note(
                f"`files` gives puzzles that issue {twin} has too; name each issue's own files "
                "under `changes`"
            )

    def report(self, entry: Entry, want: Want | None, pupil: str, taken: Taken) -> None:
        """Say so if a new puzzle brings back what the book or the series has had."""
        if want and entry.subject:
            if want.subject:
                self._report_named(want, (pupil, entry.subject))
            else:
                self._report_dealt(want, (pupil, entry.subject), len(taken[entry.subject]))
        elif twin := self._printed_twin(entry, pupil):
            self._note(
                f"puzzle {entry.number} of issue {self._issue} is in issue {twin} too, by "
                "chance; reroll it, or use a larger `size`"
            )

    def _report_named(self, want: Want, showing: Showing) -> None:
        _, subject = showing
        if printed := self._printed.get(showing):
            self._note(f"{want.place}issue {printed[0]} has `{subject}` too")
        if subject not in self._dealer.choices(want._replace(themes=())):
            self._note(
                f"{want.place}`{subject}` can be hard to make out at {want.request.size}; look "
                "at its answer, and reroll it or try another size"
            )

    def _report_dealt(self, want: Want, showing: Showing, uses: int) -> None:
        _, subject = showing
        if subject in self._rejected:
            self._note(
                f"`{subject}` was rerolled before, and is back: no other is left of the "
                f"{want.describe()}"
            )
        elif uses > 1 and want.sheet is None:
            self._note(
                f"{want.place}there are too few {want.describe()}, so some subjects come a second "
                "time, in another setting"
            )
        elif showing in self._printed or self._is_due_again(showing):
            self._note(f"the series has used all its {want.describe()}, so subjects now come again")
        if uses > 1 and want.sheet is not None:
            self._note(
                f"{want.place}there are too few {want.describe()} to go round, so some sheets "
                "share a subject, as far apart in the list as can be"
            )

    def _is_due_again(self, showing: Showing) -> bool:
        """By the schedule, an earlier issue that isn't here has it."""
        if not self._schedule.repeats(showing):
            return False
        earlier = self._schedule.issues_with(showing, self._issue - 1) if self._issue > 1 else []
        return any(issue not in self._summaries for issue in earlier)
