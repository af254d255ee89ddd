"""The work that a worker process does for one puzzle. Imports stay light."""

from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from bookmaker.book.entry import Entry
from bookmaker.book.make.proofs import PROOF_SECONDS, fault_by_engine, why_not_unique
from bookmaker.book.recipes import (
    Catalogued,
    Collected,
    Generated,
    Imported,
    Job,
    Lettered,
    OwnImage,
    recipe_of,
)
from bookmaker.core.grid import Grid
from bookmaker.core.levels import EXTREME
from bookmaker.editions.registry import EDITIONS
from bookmaker.errors import BookmakerError, TooCostlyError, UnmetError, counted, shorten
from bookmaker.inputs.textfile import one_line
from bookmaker.kinds.puzzle import BudgetSpent, Made
from bookmaker.kinds.registry import KINDS
from bookmaker.kinds.solving import MULTIPLE, UNIQUE, is_featureless, solve_found

PICTURE_EFFORT = 20


class Done(NamedTuple):
    entry: Entry | None  # None if a subject that was only forecast to work doesn't
    notes: tuple[str, ...] = ()


def effort(job: Job) -> int:
    """Roughly in milliseconds."""
    if isinstance(job.recipe, Generated):
        return KINDS[job.recipe.request.kind].effort(job.recipe.request)
    return PICTURE_EFFORT


def run(job: Job) -> Done:
    match job.recipe:
        case Generated(request):
            made, seed = _generated(job.recipe, job.edition, job.seed, job.place)
            return Done(_entry(job._replace(seed=seed), made, request=request))
        case Catalogued():
            return _from_catalogue(job, job.recipe)
        case OwnImage():
            return _from_image(job, job.recipe)
        case Lettered():
            return _from_text(job, job.recipe)
        case Imported():
            return _from_file(job, job.recipe)
        case Collected(entry):
            return _from_book(job, entry)


def run_or_refuse(job: Job) -> Done | BookmakerError:
    """What the user supplied fails as a value, so that one build names all that is wrong."""
    try:
        return run(job)
    except BookmakerError as error:
        if job.is_seeded or isinstance(error, TooCostlyError):
            raise
        return error


def _generated(recipe: Generated, edition: int, seed: str, place: str) -> tuple[Made, str]:
    """The puzzle, and the seed that gives it at the first try."""
    request = recipe.request
    try:
        if recipe.is_matched:
            return EDITIONS[edition].matched(request, seed)
        return EDITIONS[edition].generate(request, seed), seed
    except BudgetSpent:
        raise UnmetError(
            f"{place}no {' or '.join(request.levels)} {request.size} {request.kind} was found "
            f"within the search's budget; {EDITIONS[edition].advice(request)}"
        ) from None


def _entry(job: Job, made: Made, **origin: Any) -> Entry:
    if mistake := made.puzzle.mistake(made.solution):
        raise AssertionError(f"the generator's answer is wrong: {mistake}")
    place = (job.slot, job.section, job.sheet)
    entry = Entry(
        job.number, *made, job.seed, *place, rerolls=job.rerolls, edition=job.edition, **origin
    )
    assert entry.fingerprint  # cached here, where there are cores to spare
    return entry


def _from_catalogue(job: Job, recipe: Catalogued) -> Done:
    want = job.want
    assert want and recipe.pick
    drawn = EDITIONS[job.edition].draw(want, recipe.pick, recipe.unlike)
    if drawn is None:
        return Done(None)
    subject, glyph, style, scene, companions = drawn.picture
    return Done(
        _entry(
            job._replace(seed=drawn.seed),
            drawn.made,
            request=want.request,
            title=subject,
            glyph=glyph,
            style=style,
            scene=scene,
            companions=companions,
        )
    )


def _from_image(job: Job, recipe: OwnImage) -> Done:
    from bookmaker.pictures.images import title_of

    request, path = recipe
    made, changed, warnings = EDITIONS[job.edition].from_image(path, request)
    _refuse_featureless(made.solution, f"{path}: ")
    title = one_line(title_of(path)) or None
    entry = _entry(job, made, title=title, file=_file_name(path), changed=len(changed))
    notes = (
        [f"{path}: {counted(len(changed), 'cell')} changed to make it a puzzle"] if changed else []
    )
    return Done(entry, (*notes, *warnings))


def _from_text(job: Job, recipe: Lettered) -> Done:
    letter = KINDS[recipe.kind].from_text
    assert letter
    try:
        made = letter(recipe.text, recipe.size, recipe.levels)
    except BookmakerError as error:
        raise type(error)(f"{job.place}`words`: {error}") from None
    return Done(_entry(job, made, title=recipe.text, text=recipe.text))


def _refuse_featureless(solution: Grid, place: str) -> None:
    if is_featureless(solution):
        state = "full" if solution[0][0] else "empty"
        raise UnmetError(f"{place}its grid is {state}, so there is nothing to solve; take it out")


def _file_name(path: Path) -> str:
    return one_line(path.name)


def _from_file(job: Job, recipe: Imported) -> Done:
    found = recipe.found
    outcome = solve_found(found, time_limit=PROOF_SECONDS)
    if outcome.verdict != UNIQUE or not outcome.difficulty:
        remedy = "mend it or take it out"
        if outcome.verdict == MULTIPLE or outcome.clash:
            remedy += " (`bookmaker solve` marks the cells, and `bookmaker mend` finds changes)"
        raise UnmetError(f"{job.place}{why_not_unique(outcome)}; {remedy}")
    _refuse_featureless(outcome.solutions[0], job.place)
    entry = _entry(
        job,
        Made(found.puzzle, outcome.solutions[0], outcome.difficulty),
        title=found.title,
        author=found.author,
        copyright=found.copyright,
        glyph=next(iter(found.glyphs), None),
        companions=found.glyphs[1:],
        file=_file_name(recipe.path),
    )
    note = f"{job.place}it is unique, but can't be solved without long trials: labelled extreme"
    return Done(entry, (note,) if entry.difficulty == EXTREME else ())


def _from_book(job: Job, entry: Entry) -> Done:
    assert entry.collected_from
    title, _, number, _ = entry.collected_from
    if fault := fault_by_engine(entry):
        raise UnmetError(
            f"{job.place}puzzle {number} of {shorten(title)}: {fault}; its lock was edited or "
            "damaged, so restore that"
        )
    _refuse_featureless(entry.solution, f"{job.place}puzzle {number} of {shorten(title)}: ")
    return Done(replace(entry, number=job.number, section=job.section, sheet=job.sheet))


def fault_by_seed(entry: Entry) -> str | None:
    """How a puzzle made again from its recorded seed differs from the stored one."""
    made: Made | None = None
    match recipe_of(entry):
        case Generated() as recipe:
            made, _ = _generated(recipe, entry.edition, entry.seed, f"puzzle {entry.number}: ")
        case Catalogued(want) if entry.picture:
            made = EDITIONS[entry.edition].redraw(want.request, entry.picture, entry.seed)
            if made is None:
                return f"its picture {entry.glyph} makes no such puzzle in edition {entry.edition}"
    same = made == (entry.puzzle, entry.solution, entry.difficulty)
    return None if same else "its seed gives a puzzle that differs from the stored one"
