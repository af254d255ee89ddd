"""Whether a subject makes a puzzle, and what to say when it doesn't or a pool runs short."""

from dataclasses import replace
from functools import lru_cache

from bookmaker.book.plan.jobs import Job
from bookmaker.book.plan.pool import gallery_of, offered
from bookmaker.core.grid import Size
from bookmaker.core.levels import AS_IT_COMES
from bookmaker.errors import UnmetError
from bookmaker.kinds.puzzle import Request
from bookmaker.kinds.registry import KINDS
from bookmaker.pictures.gallery.picture import CLEAR, PLAIN, SMALLEST_SCENE

_USUAL_SIDES = (5, 6, 7, 8, 10, 12, 15, 20, 25, 30, 35, 40, 50)


@lru_cache(maxsize=50_000)
def can_draw(request: Request, subject: str) -> bool:
    """Where the gallery only forecasts, or holds the subject back, this draws it to find out."""
    gallery = gallery_of(request.kind)
    if subject in offered(request) and gallery.is_certain(request):
        return True
    return gallery.draw(request, subject, "") is not None


def most_showings(request: Request) -> int:
    """Of one subject in a book, or on a sheet. A second time needs another picture."""
    has_views = min(request.size) >= SMALLEST_SCENE and request.options.get("style") != PLAIN
    return 2 if has_views else 1


def sides_offered(request: Request) -> dict[str, list[int]]:
    """For each subject, the usual square sizes at which it meets the rest of the request."""
    sides: dict[str, list[int]] = {}
    for side in _USUAL_SIDES:
        if side in KINDS[request.kind].sides:
            for subject in offered(replace(request, size=Size(side, side))):
                sides.setdefault(subject, []).append(side)
    return sides


def shortage(job: Job, wanted: int, is_class: bool) -> UnmetError:
    pool = job.catalogued.pool
    kind, there = pool.request.kind, len(pool.subjects)
    at_most = "at most " if there and not gallery_of(kind).is_certain(pool.request) else ""
    besides = ", besides any that `avoid` or `exclude` rule out" if pool.unwanted else ""
    shared = ", and other sections use some of them" if there >= wanted else ""
    most = most_showings(pool.request) * there
    to_most = f" (to {most:,} at most, with each subject twice)" if wanted > most > there else ""
    lower = f"lower `count`{to_most}, " if there else ""
    themes = "add themes or use `pictures: any`, " if pool.themes else ""
    abstract = ", or use `pictures: abstract`" if KINDS[kind].generator else ""
    if len(job.catalogued.refused) > 1 and not job.rerolls:
        return UnmetError(
            f"{job.where}every one of the {pool} is in this book or another issue, and no grid "
            f"comes twice; {themes}try another level or size{abstract}"
        )
    return UnmetError(
        f"{job.where}too few {pool}: {'each sheet' if is_class else 'the book'} needs {wanted}, "
        f"and there are {at_most}{there}{besides}{shared}; {lower}{themes}try another "
        f"level or size{abstract}"
    )


def misfit(job: Job, subject: str) -> UnmetError:
    """A named subject makes no such puzzle: the levels and sizes at which it does."""
    request = job.catalogued.request
    levels = [
        level for level in AS_IT_COMES if can_draw(replace(request, levels=(level,)), subject)
    ]
    remedies = [f"at this size it can be {' or '.join(levels)}"] if levels else []
    if request.options.get("style") == CLEAR:  # a named subject needn't be clear
        request = replace(request, options={**request.options, "style": None})
    alone = replace(request, options={**request.options, "style": PLAIN})
    for other, how in (
        (request, "it works"),
        (replace(request, levels=AS_IT_COMES), "other levels work"),
        (alone, "with `style: plain` it works"),
        (replace(alone, levels=AS_IT_COMES), "with `style: plain` other levels work"),
    ):
        if sides := sides_offered(other).get(subject):
            remedies.append(f"{how} at size {', '.join(map(str, sides))}")
            break
    level = f"{request.levels[0]} " if len(request.levels) == 1 else ""
    remedy = ", and ".join(remedies) or f"`bookmaker pictures --kind {request.kind}` lists others"
    return UnmetError(
        f"{job.where}`{subject}` makes no {level}{request.size} {request.kind}; {remedy}"
    )
