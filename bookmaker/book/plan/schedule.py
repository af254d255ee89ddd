"""The subjects that the spec alone gives each issue, dealt from issue 1 onwards."""

from collections.abc import Callable
from contextlib import suppress

from bookmaker.book.plan.planner import Plan
from bookmaker.editions.edition import Dealer, Edition, History, Pick
from bookmaker.errors import BookmakerError

Showing = tuple[str, str]  # a pupil, or "" for every reader, and a subject


class Schedule:
    def __init__(self, seed: str, plan_of: Callable[[int], Plan], in_series: bool) -> None:
        self._seed, self._plan_of, self._in_series = seed, plan_of, in_series
        self._history: History = {}
        self._dealers: dict[int, Dealer] = {}
        self._picks: list[dict[str, Pick]] = []
        self._showings: list[set[Showing]] = []
        self._issues: dict[Showing, list[int]] = {}
        self._repeats: set[Showing] = set()
        self._pattern: Plan | None = None  # the last issue that was planned in full
        self._failure: BookmakerError | None = None

    def dealer(self, edition: Edition) -> Dealer:
        """The editions share one history, so a series can move from one to the next."""
        if edition.number not in self._dealers:
            dealer = edition.dealer(self._seed, self._history, self._in_series)
            self._dealers[edition.number] = dealer
        return self._dealers[edition.number]

    def picks(self, issue: int) -> dict[str, Pick]:
        """By each puzzle's slot."""
        while len(self._picks) < issue:
            if self._failure:
                raise self._failure
            try:
                self._deal_next()
            except BookmakerError as error:
                self._failure = error  # the deal is half done, and can't be taken up again
        return self._picks[issue - 1]

    def _deal_next(self) -> None:
        issue = len(self._picks) + 1
        plan = self._plan_of(issue)
        if self._pattern and self._pattern.wants_as(plan):
            wants = self._pattern.wants_in(issue)
        else:
            self._pattern, wants = plan, plan.wants()
        picks = self.dealer(plan.edition).deal(wants, issue)
        self._picks.append({want.seed: pick for want, pick in zip(wants, picks)})
        self._showings.append({(want.pupil, pick.subject) for want, pick in zip(wants, picks)})
        for want, pick in zip(wants, picks):
            self._issues.setdefault((want.pupil, pick.subject), []).append(issue)
            if pick.again or want.subject:
                self._repeats.add((want.pupil, pick.subject))

    def _reach(self, issue: int) -> None:
        """Another issue that can't be dealt is no reason to refuse this one."""
        with suppress(BookmakerError):
            self.picks(issue)

    def showings(self, issue: int) -> set[Showing]:
        self._reach(issue)
        return self._showings[issue - 1] if issue <= len(self._showings) else set()

    def issues_with(self, showing: Showing, until: int) -> list[int]:
        self._reach(until)
        return [issue for issue in self._issues.get(showing, ()) if issue <= until]

    def repeats(self, showing: Showing) -> bool:
        """Whether the deal so far knowingly gives it more than once."""
        return showing in self._repeats
