"""The work that a worker process does for one puzzle. Imports stay light."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from bookmaker.book.entry import Entry
from bookmaker.book.proofs import PROOF_SECONDS, why_not_unique
from bookmaker.core.levels import EXTREME
from bookmaker.core.rng import Rng
from bookmaker.editions.first.catalogue import STYLES, Offer, catalogue
from bookmaker.errors import BookmakerError, UnmetError, counted
from bookmaker.inputs.textfile import one_line
from bookmaker.kinds.puzzle import BudgetSpent, Found, Made, Request
from bookmaker.kinds.registry import KINDS
from bookmaker.kinds.solving import UNIQUE, solve_puzzle

PICTURE_EFFORT = 15


class Job(NamedTuple):
    """One puzzle to make: generated, or from a glyph, an image or a file."""

    place: str  # starts any message about it
    number: int
    section: int
    sheet: int
    slot: str
    seed: str
    request: Request | None
    themes: tuple[str, ...] | None = None  # a catalogue picture is wanted; () for any theme
    offer: Offer | None = None  # the picture that was dealt
    path: Path | None = None
    found: Found | None = None
    is_ramp: bool = False  # of images, which are sorted by the levels that they turn out to have
    rerolls: int = 0

    @property
    def effort(self) -> int:
        if self.request and self.themes is None and not self.path:
            return KINDS[self.request.kind].effort(self.request)
        return PICTURE_EFFORT


class Done(NamedTuple):
    entry: Entry
    notes: tuple[str, ...] = ()


def run(job: Job) -> Done:
    if job.found:
        return _from_file(job, job.found)
    assert job.request
    if job.path:
        return _from_image(job, job.request, job.path)
    if job.offer:
        picture, style, _ = job.offer
        made = picture_puzzle(job.request, picture.glyph, style)
        if made is None:
            raise UnmetError(
                f"{job.place}the picture {picture.glyph} no longer gives this puzzle; "
                "install bookmaker again, so that the fonts are the pinned ones"
            )
        entry = _entry(job, made)
        return Done(replace(entry, title=picture.title, glyph=picture.glyph, style=style))
    entry = _entry(job, generated(job.request, job.seed, job.place))
    assert entry.fingerprint  # cached here, where there are cores to spare
    return Done(entry)


def run_or_refuse(job: Job) -> Done | BookmakerError:
    """The user's files fail as values, so that one build names all that are wrong."""
    try:
        return run(job)
    except BookmakerError as error:
        if not job.path:
            raise
        return error


def generated(request: Request, seed: str, place: str = "") -> Made:
    kind = KINDS[request.kind]
    try:
        return kind.generate(request, Rng(seed))
    except BudgetSpent:
        raise UnmetError(
            f"{place}no {' or '.join(request.levels)} {request.size} {kind.name} was found within "
            f"the search's budget; {kind.advice(request)}"
        ) from None


def picture_puzzle(request: Request, glyph: str, style: str) -> Made | None:
    from bookmaker.editions.first.pictured import glyph_puzzles

    options = glyph_puzzles(glyph, style, request.size)
    return next((made for made in options if made.level in request.levels), None)


def _entry(job: Job, made: Made) -> Entry:
    if mistake := made.puzzle.mistake(made.solution):
        raise AssertionError(f"the generator's answer is wrong: {mistake}")
    place = (job.slot, job.section, job.sheet)
    return Entry(job.number, *made, job.seed, *place, job.request, job.rerolls)


def _from_image(job: Job, request: Request, path: Path) -> Done:
    from bookmaker.editions.first.pictured import image_puzzle
    from bookmaker.pictures.images import title_of

    made, changed, warnings = image_puzzle(path, request.size, request.levels)
    why = " to make it a puzzle" * bool(changed)
    notes = [f"{path}: {counted(len(changed), 'cell')} changed{why}"]
    notes += warnings
    entry = replace(_entry(job, made), request=None, changed=len(changed))
    return Done(
        replace(entry, title=one_line(title_of(path)) or None, file=file_name(path)), tuple(notes)
    )


def file_name(path: Path | None) -> str | None:
    return one_line(path.name) if path else None


def _from_file(job: Job, found: Found) -> Done:
    outcome = solve_puzzle(found.puzzle, time_limit=PROOF_SECONDS)
    if outcome.verdict != UNIQUE or not outcome.difficulty:
        raise UnmetError(f"{job.place}{why_not_unique(outcome)}; mend it or take it out")
    entry = _entry(job, Made(found.puzzle, outcome.solutions[0], outcome.difficulty))
    entry = replace(entry, title=found.title, author=found.author, copyright=found.copyright)
    notes = (f"{job.place}it is unique, but can't be solved without long trials: labelled extreme",)
    return Done(replace(entry, file=file_name(job.path)), notes * (entry.difficulty == EXTREME))


def fault_by_seed(entry: Entry) -> str | None:
    """How a puzzle made again from its recorded seed differs from the stored one."""
    assert entry.request
    if not entry.glyph:
        made: Made | None = generated(entry.request, entry.seed, f"puzzle {entry.number}: ")
    elif entry.glyph in catalogue() and entry.style in STYLES:
        made = picture_puzzle(entry.request, entry.glyph, entry.style)
    else:
        return f"its picture {entry.glyph} isn't in this catalogue"
    same = made == (entry.puzzle, entry.solution, entry.difficulty)
    return None if same else "its seed gives a puzzle that differs from the stored one"
