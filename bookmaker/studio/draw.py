"""The Draw screen's routes."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import PurePosixPath

from flask import Blueprint
from pydantic import BaseModel

from bookmaker.api.mending import DEFAULT_SEED, Mending, mend
from bookmaker.api.solving import TIME_LIMIT
from bookmaker.api.verdicts import judge
from bookmaker.core.grid import Position
from bookmaker.core.levels import ON_REQUEST
from bookmaker.errors import InputError, UnmetError
from bookmaker.graphics.colours import from_hex
from bookmaker.inputs.limits import PUZZLE_FILE_BYTES
from bookmaker.kinds.reading import read_data
from bookmaker.kinds.registry import KINDS, mender_of
from bookmaker.pictures.cells.pencils import Pencil
from bookmaker.studio.draft_routes import Against, draft_json, draft_routes
from bookmaker.studio.puzzles.drafts import DRAWINGS, LONGEST_CREDIT, PuzzleDraft, draft_of
from bookmaker.studio.puzzles.files import UNFINISHED, Saving, taken_up
from bookmaker.studio.puzzles.kinds import described
from bookmaker.studio.puzzles.records import record_of
from bookmaker.studio.puzzles.showing import as_draft
from bookmaker.studio.puzzles.verdicts import judge_quickly, judge_thoroughly, summary, unsettled
from bookmaker.studio.web import Json, body, still_wanted, upload, view
from bookmaker.words import Words

_AFRESH = "the givens from the last mending were chosen afresh; your own are kept"
_NOT_ON_SCREEN = " or pattern of givens, or try another seed"

routes = Blueprint("draw", __name__)
routes.register_blueprint(draft_routes(DRAWINGS))


class _Judging(BaseModel):
    draft: PuzzleDraft
    thorough: bool = False


class _Mending(BaseModel):
    draft: PuzzleDraft
    level: str | None = None
    attempt: int = 0


class _Saving(Against):
    for_book: bool = False
    replace: bool | None = None  # the earlier file, once the setter has been asked


@routes.get("/kinds")
def kinds() -> Json:
    editable = [
        described(kind) | {"editor": editor.name, "pencils": _named(editor.pencils)}
        for kind in KINDS.values()
        if kind.mender and (editor := kind.mender.editor)
    ]
    return {"kinds": editable, "levels": ON_REQUEST, "longest_credit": LONGEST_CREDIT}


def _named(pencils: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """As a printed legend names them."""
    return [(Pencil(name, from_hex(code)).named(Words()), code) for name, code in pencils]


@routes.get("/shelf")
def shelf() -> Json:
    """Every draft but the grids that nobody has touched."""
    drafts = []
    for stored in DRAWINGS.all():
        with suppress(InputError):
            draft = PuzzleDraft.of(stored.state)
            if stored.revision or any(draft.drawing.cells) or draft.drawing.walls():
                changed = datetime.fromtimestamp(stored.changed_at).astimezone()
                drafts.append((stored, draft, Words()(draft.kind), changed))
    return view("drawings", drafts=drafts)


@routes.post("/verdict")
def verdict() -> Json:
    """Grids are flat, and cells are indices into them."""
    asked = body(_Judging)
    draft, found = asked.draft, asked.draft.found()
    if asked.thorough:
        solved, is_final = judge_thoroughly(found, still_wanted()), True
    else:
        solved, is_final = judge_quickly(found, still_wanted())
    outcome, width = solved.outcome, found.puzzle.size.width
    return {
        **summary(solved)._asdict(),
        "is_final": is_final,
        "level": outcome.difficulty if solved.is_fair else None,
        "kind": found.puzzle.kind,
        "unsettled": _indices(unsettled(solved), width),
        "clash": _indices(outcome.clash.cells if outcome.clash else (), width),
        "progress": draft.in_own_numbers(found, outcome.progress),
        "solutions": [draft.in_own_numbers(found, grid) for grid in outcome.solutions],
    }


@routes.post("/mend")
def mended() -> Json:
    """Givens only make a puzzle easier, so those of an earlier mending give way if they must."""
    asked = body(_Mending)
    draft, notes = asked.draft, []
    try:
        mending = _mend(draft, asked)
    except UnmetError:
        if draft.with_own_givens() == draft:
            raise
        mending, notes = _mend(draft.with_own_givens(), asked), [_AFRESH]
    changes, width = mending.mended, draft.drawing.width
    return {
        "drawing": draft.mended_as(mending.found).model_dump()
        if changes.changes or notes
        else None,
        "cells": draft.in_own_numbers(mending.draft, changes.made.solution),
        "changed": _indices(changes.changed, width),
        "walls": [_indices(wall, width) for wall in changes.walls],
        "summary": mending.summary(),
        "changes": changes.changes,
        "notes": [*notes, *mending.notes],
    }


def _mend(draft: PuzzleDraft, asked: _Mending) -> Mending:
    seed = f"{DEFAULT_SEED}-{asked.attempt}" if asked.attempt else DEFAULT_SEED
    try:
        return mend(draft.found(), difficulty=asked.level, seed=seed, keep_going=still_wanted())
    except UnmetError as error:
        raise UnmetError(str(error).removesuffix(_NOT_ON_SCREEN)) from None


@routes.post("/open")
def opened() -> Json:
    name, data = upload(PUZZLE_FILE_BYTES, "puzzle file")
    path = PurePosixPath(name)
    if path.suffix == UNFINISHED:
        return draft_json(DRAWINGS.add(_unfinished(data, name).state()))
    found, *others = read_data(data, name, path.suffix)
    if others:
        raise InputError(f"{name} holds several puzzles; open it in Solve, and choose one there")
    if found.picture or not mender_of(found.puzzle.kind).needs_picture:
        draft = draft_of(found, None)
    else:
        draft = as_draft(
            judge(found, grade=False, time_limit=TIME_LIMIT, keep_going=still_wanted())
        )
    return draft_json(taken_up(draft, found, name))


def _unfinished(data: bytes, name: str) -> PuzzleDraft:
    try:
        draft = PuzzleDraft.model_validate_json(data)
    except ValueError:
        raise InputError(f"{name} is damaged, or isn't a draft that Draw saved") from None
    return draft.model_copy(update={"saved": None, "set_aside": None})


@routes.post("/record")
def record() -> Json:
    """For the Solve screen."""
    return record_of(body(PuzzleDraft).found())


@routes.post("/drafts/<key>/save")
def save(key: str) -> Json:
    """Gives the `path` that holds it, or else the file that it `would_replace`, to ask about."""
    asked = body(_Saving)
    with DRAWINGS.editing(key, asked.revision) as stored:
        draft = PuzzleDraft.of(stored.state)
    saving = Saving.of(draft, asked.for_book, still_wanted())  # too slow to hold the lock for
    with DRAWINGS.editing(key, asked.revision) as stored:
        saved = saving.earlier
        if not (saved and saving.is_unchanged()):
            if saved and saving.replaceable and asked.replace is None:
                return draft_json(stored) | {"would_replace": saved.path}
            saved = saving.write(bool(asked.replace))
            stored.note({saving.link: saved.model_dump()})
    return draft_json(stored) | {"path": saved.path}


def _indices(cells: Iterable[Position], width: int) -> list[int]:
    return [row * width + column for row, column in cells]
