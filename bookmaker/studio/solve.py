"""The Solve screen's routes."""

import secrets
from collections.abc import Sequence
from pathlib import PurePosixPath
from threading import Lock
from typing import Any

from flask import Blueprint, Response, abort, request
from pydantic import BaseModel

from bookmaker.api.generating import generate
from bookmaker.api.slides import slides_pdf
from bookmaker.api.solving import TIME_LIMIT
from bookmaker.api.verdicts import Solved
from bookmaker.core.levels import ON_REQUEST
from bookmaker.editions.registry import draw_seed
from bookmaker.errors import InputError, counted
from bookmaker.inputs.limits import NEWEST_EDITION, PUZZLE_FILE_BYTES
from bookmaker.kinds.figure import View
from bookmaker.kinds.kind import ABSTRACT
from bookmaker.kinds.puzzle import Found
from bookmaker.kinds.reading import ORDERS, read_data, read_record, read_text
from bookmaker.kinds.registry import KINDS
from bookmaker.kinds.solving import MULTIPLE
from bookmaker.spec.section_keys import ANY
from bookmaker.studio.puzzles import showing
from bookmaker.studio.puzzles.findings import at_length, finding
from bookmaker.studio.puzzles.records import found_in, record_of
from bookmaker.studio.web import body, download, own_page, still_wanted, upload
from bookmaker.words import Words

MOST_LISTED = 500
_MOST_KEPT = 16

routes = Blueprint("solve", __name__)

_Json = dict[str, Any]


class _Recent:
    """The last few results, since figures and frames are fetched by address."""

    def __init__(self) -> None:
        self._results: dict[str, Solved] = {}
        self._lock = Lock()

    def keep(self, key: str, solved: Solved) -> None:
        with self._lock:
            self._results[key] = solved
            while len(self._results) > _MOST_KEPT:
                del self._results[next(iter(self._results))]

    def __getitem__(self, key: str) -> Solved:
        return self._results.get(key) or abort(404, "this result is gone; solve the puzzle again")


_recent = _Recent()


class _Typed(BaseModel):
    text: str
    order: str | None = None


class _Order(BaseModel):
    kind: str
    size: str
    level: str | None = None
    seed: str | None = None
    has_picture: bool = False


class _Puzzle(BaseModel):
    record: _Json


@routes.get("/kinds")
def kinds() -> _Json:
    words = Words()
    described = [
        {
            "name": kind.name,
            "label": words(kind.name),
            "least": kind.sides[0],
            "most": kind.sides[-1],
            **kind.default_size._asdict(),
            "hasPictures": kind.gallery is not None,
            "hasAbstract": kind.generate is not None,
            "canBeDrawn": kind.editor is not None,
            "example": kind.typed(kind.example),
        }
        for kind in KINDS.values()
    ]
    return {"kinds": described, "levels": ON_REQUEST, "orders": ORDERS}


@routes.post("/read")
def read() -> _Json:
    """The text is the puzzle itself: never the name of a file, and a link is never fetched."""
    typed = body(_Typed)
    return _listed(read_text(typed.text, "the text", order=_known_order(typed.order)))


@routes.post("/open")
def opened() -> _Json:
    name, data = upload(PUZZLE_FILE_BYTES, "puzzle file")
    order = _known_order(request.args.get("order"))
    return _listed(read_data(data, name, PurePosixPath(name).suffix, order=order))


@routes.post("/generate")
def generated() -> _Json:
    order = body(_Order)
    kind = KINDS.get(order.kind)
    pictures = {"pictures": ANY if order.has_picture else ABSTRACT} if kind and kind.gallery else {}
    seed = order.seed or draw_seed(NEWEST_EDITION)
    keys: _Json = {"size": order.size, "difficulty": order.level, **pictures}
    (entry,) = generate(order.kind, count=1, seed=seed, edition=NEWEST_EDITION, **keys)
    return _listed([read_record(entry.to_record())]) | {"seed": seed}


@routes.post("/verdict")
def verdict() -> _Json:
    solved, key = at_length(found_in(body(_Puzzle).record), still_wanted()), secrets.token_hex(8)
    _recent.keep(key, solved)
    return {
        **finding(solved)._asdict(),
        "key": key,
        "level": solved.outcome.difficulty,
        "captions": _captions(solved),
        "canBePlayed": showing.can_be_played(solved),
    }


@routes.get("/<key>/view/<int:number>.svg")
def view(key: str, number: int) -> Response:
    solved = _recent[key]
    views = solved.views()
    return _figure(solved, views[number] if number < len(views) else abort(404))


@routes.get("/<key>/steps")
def steps(key: str) -> _Json:
    solved = _recent[key].with_steps(TIME_LIMIT, still_wanted())
    _recent.keep(key, solved)
    listed = [
        {"technique": solved.words.technique(step.technique), "text": step.text}
        for step in solved.steps
    ]
    rules = solved.words(f"{solved.found.puzzle.kind}_rules")
    return {"rules": rules, "steps": listed, "ending": solved.after_last_step()}


@routes.get("/<key>/step/<int:number>.svg")
def step(key: str, number: int) -> Response:
    solved = _recent[key]
    return _figure(solved, solved.step_view(number) if number else View())


@routes.get("/<key>/slides.pdf")
def slides(key: str) -> Response:
    return download("slides.pdf", slides_pdf([_recent[key]]))


@routes.get("/<key>/play")
def play(key: str) -> Response:
    return own_page(showing.playable_page(_recent[key]))


@routes.get("/<key>/draft")
def draft(key: str) -> _Json:
    """For the Draw screen."""
    return showing.as_draft(_recent[key]).model_dump()


def _known_order(typed: str | None) -> str | None:
    if typed and typed not in ORDERS:
        raise InputError(f"`order` is one of {', '.join(ORDERS)}")
    return typed or None


def _listed(puzzles: Sequence[Found]) -> _Json:
    note = ""
    if len(puzzles) > MOST_LISTED:
        note = (
            f"These are the first {MOST_LISTED} of {counted(len(puzzles), 'puzzle')}; "
            "`bookmaker solve` takes them all."
        )
    return {"records": list(map(record_of, puzzles[:MOST_LISTED])), "note": note}


def _captions(solved: Solved) -> list[str]:
    """One for each view."""
    outcome = solved.outcome
    if outcome.verdict == MULTIPLE:
        return solved.captions() or ["One solution", "Another solution"]
    if outcome.solutions:
        return [solved.found.title or "The answer"]
    return ["The cells that clash" if outcome.clash else "How far logic got"]


def _figure(solved: Solved, shown: View) -> Response:
    return Response(showing.figure(solved.found.puzzle, shown), mimetype="image/svg+xml")
