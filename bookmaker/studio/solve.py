"""The Solve screen's routes."""

import json
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from pathlib import PurePosixPath

from flask import Blueprint, Response, abort, render_template, request
from pydantic import BaseModel, field_validator

from bookmaker.api.generating import generate
from bookmaker.api.slides import slides_pdf
from bookmaker.api.solving import TIME_LIMIT
from bookmaker.api.verdicts import Solved
from bookmaker.book.plan.pool import Pool
from bookmaker.core.grid import Size
from bookmaker.core.levels import AS_IT_COMES, ON_REQUEST
from bookmaker.core.rng import fresh_seed
from bookmaker.errors import InputError, UnmetError, counted
from bookmaker.inputs.limits import PUZZLE_FILE_BYTES
from bookmaker.inputs.values import choice
from bookmaker.kinds.figure import View
from bookmaker.kinds.kind import ABSTRACT
from bookmaker.kinds.puzzle import Found
from bookmaker.kinds.reading import ORDERS, read_data, read_record, read_text
from bookmaker.kinds.registry import KINDS, rules_of
from bookmaker.kinds.solving import MULTIPLE
from bookmaker.spec.section_keys import ANY
from bookmaker.studio.draft_routes import draft_json, draft_routes
from bookmaker.studio.drafts import Drafts
from bookmaker.studio.figures import SVG
from bookmaker.studio.make.previews import previews
from bookmaker.studio.puzzles import showing
from bookmaker.studio.puzzles.files import taken_up
from bookmaker.studio.puzzles.highlighting import highlighted_figure
from bookmaker.studio.puzzles.kinds import described
from bookmaker.studio.puzzles.records import found_in, record_of
from bookmaker.studio.puzzles.verdicts import judge_thoroughly, summary
from bookmaker.studio.recent import Recent
from bookmaker.studio.web import Json, body, download, playable, query, still_wanted, upload

_MOST_LISTED = 500
_MOST_KEPT = 16


def _split(kept: Json) -> list[Json]:
    """In the single file, the puzzles on show needn't be those of the text."""
    state = kept["inputs"] | {key: kept[key] for key in ("source", "chosen", "step")}
    state["view"] = kept["view"] or kept["firstView"]
    if not kept["records"]:
        return [state]
    source = "generated" if kept["seed"] else "file"
    with suppress(InputError):
        typed = _read(_Typed(text=state["text"], order=state["order"]))
        if json.loads(json.dumps(typed["records"])) == kept["records"]:
            source = "typed"
    if source != "file" or not state["text"].strip():
        state["source"] = source
    return [state | {source: {key: kept[key] for key in ("records", "note", "seed")}}]


routes = Blueprint("solve", __name__)
routes.register_blueprint(draft_routes(Drafts("solve", _split)))

_recent = Recent[Solved](_MOST_KEPT, "this result is gone; solve the puzzle again")


class _Typed(BaseModel):
    text: str
    order: str | None = None


class _Generating(BaseModel):
    """The form's fields, as they were typed."""

    kind: str
    width: str
    height: str
    grid: str = ""  # "picture", or nothing for a pattern
    level: str = ""
    seed: str = ""

    @field_validator("kind")
    @classmethod
    def _is_known(cls, name: str) -> str:
        return str(choice(name, list(KINDS), "a kind"))

    @property
    def has_picture(self) -> bool:
        kind = KINDS[self.kind]
        return bool(kind.gallery and (self.grid or not kind.generator))


class _Editing(BaseModel):
    name: str = ""  # of the file that the puzzle came from


class _Puzzle(BaseModel):
    record: Json


@routes.get("/kinds")
def kinds() -> Json:
    listed = [
        {
            **described(kind),
            "can_be_drawn": bool(kind.mender and kind.mender.editor),
            "example": kind.formats.typed(kind.example),
        }
        for kind in KINDS.values()
    ]
    return {"kinds": listed, "html": render_template("sources.html", kinds=listed, orders=ORDERS)}


@routes.post("/read")
def read() -> Json:
    return _read(body(_Typed))


def _read(typed: _Typed) -> Json:
    """The text is the puzzle itself: never the name of a file, and a link is never fetched."""
    return _listed(read_text(typed.text, "the text", order=_known_order(typed.order)))


@routes.post("/open")
def opened() -> Json:
    name, data = upload(PUZZLE_FILE_BYTES, "puzzle file")
    order = _known_order(request.args.get("order"))
    return _listed(read_data(data, name, PurePosixPath(name).suffix, order=order)) | {"name": name}


@routes.get("/levels")
def levels() -> Json:
    """Those that the generator has, of this kind and size."""
    asked = query(_Generating)
    kind = KINDS[asked.kind]
    offer: Json = {"has_choice": bool(kind.gallery and kind.generator), "levels": [], "lack": ""}
    if not {asked.width, asked.height} <= set(map(str, kind.sides)):
        return offer | {"lack": f"A side has {kind.sides[0]} to {kind.sides[-1]} cells."}
    if not asked.has_picture:
        return offer | {"levels": ON_REQUEST}
    size = Size(int(asked.width), int(asked.height))
    found = [level for level in AS_IT_COMES if Pool(kind.request(size, [level], {})).subjects]
    return offer | {"levels": found, "lack": "" if found else "There is no picture of this size."}


@routes.post("/generate")
def generated() -> Json:
    asked = body(_Generating)
    keys: Json = {"size": f"{asked.width}x{asked.height}", "difficulty": asked.level or None}
    if KINDS[asked.kind].gallery:
        keys["pictures"] = ANY if asked.has_picture else ABSTRACT
    seed = asked.seed.strip() or fresh_seed()
    try:
        with previews().making if asked.has_picture else nullcontext():
            (entry,) = generate(asked.kind, count=1, seed=seed, **keys)
    except UnmetError:  # its advice is about a spec's keys
        raise UnmetError("no such puzzle was found; choose another level or size") from None
    return _listed([read_record(entry.to_record())]) | {"seed": seed}


@routes.post("/verdict")
def verdict() -> Json:
    solved = judge_thoroughly(found_in(body(_Puzzle).record), still_wanted())
    return {
        **summary(solved)._asdict(),
        "key": _recent.add(solved),
        "level": solved.outcome.difficulty,
        "captions": _captions(solved),
        "can_be_played": showing.can_be_played(solved),
    }


@routes.get("/<key>/view/<int:number>.svg")
def view(key: str, number: int) -> Response:
    solved = _recent[key]
    views = solved.views()
    if number >= len(views):
        abort(404)
    if clash := solved.outcome.clash:
        return _figure(solved, View(solved.found.puzzle.start, focus=clash.cells))
    return _figure(solved, views[number])


@routes.get("/<key>/steps")
def steps(key: str) -> Json:
    solved = _recent[key].with_steps(TIME_LIMIT, still_wanted())
    _recent[key] = solved
    listed = [
        {"technique": solved.words.technique(step.technique), "text": step.text}
        for step in solved.steps
    ]
    puzzle = solved.found.puzzle
    rules = rules_of(solved.words, puzzle.kind, [puzzle])
    return {"rules": rules, "steps": listed, "ending": solved.after_last_step()}


@routes.get("/<key>/step/<int:number>.svg")
def step(key: str, number: int) -> Response:
    solved = _recent[key]
    return _figure(solved, solved.step_view(number) if number else View())


@routes.get("/<key>/slides.pdf")
def slides(key: str) -> Response:
    with previews().painting:
        return download("slides.pdf", slides_pdf([_recent[key]]))


@routes.get("/<key>/play")
def play(key: str) -> Response:
    return playable(showing.playable_page(_recent[key]))


@routes.post("/<key>/draft")
def draft(key: str) -> Json:
    """For the Draw screen."""
    solved = _recent[key]
    return draft_json(taken_up(showing.as_draft(solved), solved.found, body(_Editing).name))


def _known_order(typed: str | None) -> str | None:
    if typed and typed not in ORDERS:
        raise InputError(f"`order` is one of {', '.join(ORDERS)}")
    return typed or None


def _listed(puzzles: Sequence[Found]) -> Json:
    note = ""
    if len(puzzles) > _MOST_LISTED:
        note = (
            f"These are the first {_MOST_LISTED} of {counted(len(puzzles), 'puzzle')}; "
            "`bookmaker solve` takes them all."
        )
    return {"records": list(map(record_of, puzzles[:_MOST_LISTED])), "note": note}


def _captions(solved: Solved) -> list[str]:
    """One for each view."""
    outcome = solved.outcome
    if outcome.verdict == MULTIPLE:
        return solved.captions() or ["One solution", "Another solution"]
    if outcome.solutions:
        return [solved.found.title or "The answer"]
    return ["Yellow marks the part at fault" if outcome.clash else "How far logic got"]


def _figure(solved: Solved, view: View) -> Response:
    with previews().painting:
        if not still_wanted()():  # as when an arrow key is held down
            abort(409)
        return Response(highlighted_figure(solved.found.puzzle, view), mimetype=SVG)
