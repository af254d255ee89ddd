"""What to tell the user when a new puzzle brings back something that was seen."""

from collections.abc import Iterator

from bookmaker.book.deal.history import ON_A_COVER, History
from bookmaker.book.entry import Entry
from bookmaker.book.plan.jobs import Catalogued, Imported, Job
from bookmaker.book.plan.planner import Plan
from bookmaker.book.plan.pool import gallery_of


def repeat_notes(
    plan: Plan, job: Job, entry: Entry, showings: int, history: History
) -> Iterator[str]:
    """`showings` is how often the book now has the puzzle's subject."""
    pupil = plan.pupil(job.place)
    if isinstance(job.recipe, Catalogued):
        issue = history.seen.get(pupil, {}).get(entry.subject or "")
        if job.recipe.is_named:
            yield from _of_named(plan, job, issue if issue in history.printed else None)
        else:
            yield from _of_dealt(plan, job, issue, showings, history)
    elif isinstance(job.recipe, Imported) and (twin := history.issue_with_grid(entry, pupil)):
        yield (
            f"`files` gives puzzles that {plan.noun} {twin} has too; name each {plan.noun}'s own "
            "files under `changes`"
        )


def _of_named(plan: Plan, job: Job, issue: int | None) -> Iterator[str]:
    subject, request = job.catalogued.subject, job.catalogued.request
    if issue:
        yield f"{job.where}{plan.noun} {issue} has `{subject}` too"
    if not gallery_of(request.kind).is_clear(request, subject or ""):
        yield (
            f"{job.where}`{subject}` can be hard to make out at {request.size}; look "
            "at its answer, and reroll it or try another size"
        )


def _of_dealt(
    plan: Plan, job: Job, issue: int | None, showings: int, history: History
) -> Iterator[str]:
    subject, pool = job.catalogued.subject, job.catalogued.pool
    if subject in history.rejected.subjects:
        yield f"`{subject}` was rerolled before, and is back: no other is left of the {pool}"
    elif showings > 1 and not plan.is_class:
        yield (
            f"{job.where}there are too few {pool}, so some subjects come a second "
            "time, as another picture"
        )
    elif issue == ON_A_COVER:
        yield f"the set has used all its {pool}, so it takes subjects that are on its covers"
    elif issue and (issue in history.printed or issue < (plan.issue or 0)):
        yield f"the series has used all its {pool}, so subjects now come again, as other pictures"
    if showings > 1 and plan.is_class:
        yield (
            f"{job.where}there are too few {pool} to go round, so some sheets "
            "share a subject, as far apart in the list as can be"
        )
