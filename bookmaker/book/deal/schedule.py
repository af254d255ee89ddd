"""The subjects that the spec alone gives each issue, dealt from issue 1 onwards.

While every lock agrees with it, an issue is the same whether or not the others were built.
"""

from collections.abc import Callable, Mapping

from bookmaker.book.deal.dealing import deal
from bookmaker.book.deal.history import History, Showing, cover_history
from bookmaker.book.lock.back_issues import BackIssue
from bookmaker.book.plan.cover import SHOWN, CoverPlan
from bookmaker.book.plan.planner import Plan
from bookmaker.errors import BookmakerError


class Schedule:
    def __init__(
        self,
        plan_of: Callable[[int], Plan],
        cover_of: Callable[[Plan], CoverPlan | None] = lambda _: None,
    ) -> None:
        """A volume's cover is dealt after it, and later volumes leave those subjects alone."""
        self._plan_of, self._cover_of = plan_of, cover_of
        self._on_covers: dict[int, list[str]] = {}
        self._history = History()
        self._issues: list[list[Showing]] = []

    def of_issue(self, issue: int) -> list[Showing]:
        while len(self._issues) < issue:
            number = len(self._issues) + 1
            self._issues.append(self._dealt(number))
            self._history.add(number, self._issues[-1])
        return self._issues[issue - 1]

    def _dealt(self, issue: int) -> list[Showing]:
        try:
            plan = self._plan_of(issue)
            cover = self._cover_of(plan) if plan.is_volume else None
            history = self._history
            if plan.is_volume:
                history = history.with_covers(self._kept_for_covers(issue, cover))
            jobs = deal(plan, plan.picture_jobs(), {}, history)
            inside = [job.catalogued.subject or "" for job in jobs]
            if cover:
                history = cover_history(cover, history, plan.avoided, inside)
                self._on_covers[issue] = [*cover.named, *_dealt_to(cover, plan, history)]
        except BookmakerError:  # one issue that can't be dealt is no reason to refuse another
            return []
        return [(plan.pupil(job.place), subject) for job, subject in zip(jobs, inside)]

    def kept_for_covers(self, plan: Plan) -> list[str]:
        """The subjects that a volume leaves alone: earlier covers', and any that its own names."""
        issue = plan.issue or 1
        self.up_to(issue - 1)
        return self._kept_for_covers(issue, self._cover_of(plan))

    def _kept_for_covers(self, issue: int, own: CoverPlan | None) -> list[str]:
        earlier = (name for n, names in self._on_covers.items() if n < issue for name in names)
        return [*earlier, *(own.named if own else ())]

    def up_to(self, last: int) -> dict[int, list[Showing]]:
        return {issue: self.of_issue(issue) for issue in range(1, last + 1)}

    def agrees_with(self, printed: Mapping[int, BackIssue]) -> bool:
        return all(set(own.pictures) == set(self.of_issue(n)) for n, own in printed.items())


def _dealt_to(cover: CoverPlan, volume: Plan, history: History) -> list[str]:
    if len(cover.named) >= SHOWN:
        return []
    plan = cover.dealt(volume.avoided)
    return [job.catalogued.subject or "" for job in deal(plan, plan.picture_jobs(), {}, history)]
