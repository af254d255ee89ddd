"""Which subjects a kind's gallery has for a request, and what to say when one is missing."""

from dataclasses import replace
from functools import cache

from bookmaker.core.grid import Size
from bookmaker.core.levels import AS_IT_COMES
from bookmaker.editions.edition import Want
from bookmaker.errors import UnmetError
from bookmaker.kinds.gallery import PLAIN, Gallery
from bookmaker.kinds.puzzle import Request
from bookmaker.kinds.registry import KINDS
from bookmaker.pictures.catalogue import catalogue

_USUAL_SIDES = (5, 6, 7, 8, 10, 12, 15, 20, 25, 30, 35, 40, 50)

_subjects: dict[str, frozenset[str]] = {}
_verdicts: dict[tuple[str, str], bool] = {}


@cache
def gallery_of(kind: str) -> Gallery:
    gallery = KINDS[kind].gallery
    assert gallery
    return gallery()


def subjects_for(request: Request) -> frozenset[str]:
    key = repr(request)  # a request holds a mapping, so it can't be a key itself
    if key not in _subjects:
        _subjects[key] = frozenset(gallery_of(request.kind).subjects(request))
    return _subjects[key]


def pool_of(want: Want) -> list[str]:
    """The subjects that a want may get, in the order of their names."""
    names = sorted(subjects_for(want.request) - want.unwanted)
    return [name for name in names if catalogue()[name].is_of(want.themes)]


def works(request: Request, subject: str) -> bool:
    """Where the gallery only forecasts, this draws the subject to find out."""
    gallery, key = gallery_of(request.kind), (repr(request), subject)
    if key not in _verdicts:
        _verdicts[key] = subject in subjects_for(request) and (
            gallery.is_certain(request) or gallery.draw(request, subject, "") is not None
        )
    return _verdicts[key]


def can_draw(request: Request, subject: str) -> bool:
    """For a subject that was named: also one that the gallery holds back as hard to make out."""
    if subject in subjects_for(request):
        return works(request, subject)
    return gallery_of(request.kind).draw(request, subject, "") is not None


def sides_offered(request: Request) -> dict[str, list[int]]:
    """For each subject, the usual square sizes at which it meets the rest of the request."""
    sides: dict[str, list[int]] = {}
    for side in _USUAL_SIDES:
        if side in KINDS[request.kind].sides:
            for subject in subjects_for(replace(request, size=Size(side, side))):
                sides.setdefault(subject, []).append(side)
    return sides


def misfit(want: Want, subject: str) -> UnmetError:
    """A named subject makes no such puzzle: the levels and sizes at which it does."""
    request = want.request
    levels = [
        level for level in AS_IT_COMES if can_draw(replace(request, levels=(level,)), subject)
    ]
    remedies = [f"at this size it can be {' or '.join(levels)}"] if levels else []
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
        f"{want.place}`{subject}` makes no {level}{request.size} {request.kind}; {remedy}"
    )
