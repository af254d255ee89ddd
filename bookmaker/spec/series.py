"""A series' calendar."""

from datetime import date, timedelta
from typing import Annotated

from pydantic import Field

from bookmaker.errors import InputError
from bookmaker.spec.fields import Day, Model, choices, one_of

NEEDS_SERIES = "needs a series; add `series: {first_issue: 2026-01-05}`"

_DAYS = {"day": 1, "week": 7}
_PERIODS = {
    "day": "day",
    "week": "week",
    "month": "month",
    "daily": "day",
    "weekly": "week",
    "monthly": "month",
}


class Series(Model):
    first_issue: Day = Field(description="The date of issue 1.")
    every: Annotated[str, one_of(_PERIODS, "a period"), choices(["day", "week", "month"])] = "week"

    def date_of(self, issue: int) -> date:
        first = self.first_issue
        try:
            if self.every in _DAYS:
                return first + timedelta(days=(issue - 1) * _DAYS[self.every])
            years, month = divmod(first.month - 1 + issue, 12)  # of the month after, from 0
            last_day = date(first.year + years, month + 1, 1) - timedelta(days=1)
            return last_day.replace(day=min(first.day, last_day.day))
        except (OverflowError, ValueError):
            raise InputError(
                f"issue {issue} falls after the year 9999; pick an earlier one"
            ) from None

    def issue_on(self, day: date) -> int:
        """The latest issue that is out on a day; before the first, the first."""
        first = self.first_issue
        if day <= first:
            return 1
        if self.every in _DAYS:
            return 1 + (day - first).days // _DAYS[self.every]
        issue = 1 + (day.year - first.year) * 12 + day.month - first.month
        return issue if self.date_of(issue) <= day else issue - 1
