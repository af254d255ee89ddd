"""The Make screen's routes for a spec: starting, editing, previewing and saving it."""

from flask import Blueprint
from pydantic import BaseModel, Field

from bookmaker.errors import BookmakerError
from bookmaker.spec.document import SpecError
from bookmaker.studio.make import books, drafts, pictures
from bookmaker.studio.make.drafts import SpecDraft
from bookmaker.studio.make.editing import Edit, edited
from bookmaker.studio.make.faults import faults
from bookmaker.studio.make.form import form
from bookmaker.studio.make.keys import for_form
from bookmaker.studio.make.previews import Shown, Superseded, previews
from bookmaker.studio.web import Json, body, still_wanted
from bookmaker.studio.workspace import current_workspace

routes = Blueprint("make", __name__)
routes.register_blueprint(books.routes)
routes.register_blueprint(pictures.routes)


class _Opening(BaseModel):
    name: str = Field(min_length=1, max_length=1_000)
    taken: list[str] = []  # the names of unsaved drafts


class _Editing(BaseModel):
    draft: SpecDraft
    edits: list[Edit] = Field([], max_length=100)


class _Saving(BaseModel):
    draft: SpecDraft
    replace: bool = False


class _Tidying(BaseModel):
    rerolled: list[str]  # the locks that drafts still need


@routes.errorhandler(Superseded)
def superseded(_: Superseded) -> tuple[Json, int]:
    return {"error": "a newer edit took this one's place"}, 409


@routes.get("/form")
def fields() -> Json:
    return form()


@routes.get("/specs")
def specs() -> Json:
    workspace = current_workspace()
    named = None
    if workspace.spec:
        named = {"name": workspace.spec, "is_file": (workspace.folder / workspace.spec).is_file()}
    return {"folder": str(workspace.folder), "named": named, "specs": drafts.specs_in(workspace)}


@routes.post("/new")
def new() -> Json:
    asked = body(_Opening)
    return drafts.started(current_workspace(), asked.name, asked.taken).model_dump()


@routes.post("/open")
def open_spec() -> Json:
    return drafts.opened(current_workspace(), body(_Opening).name).model_dump()


@routes.post("/edit")
def edit() -> Json:
    """The text after any edits, and its data for the form: none if YAML can't read it."""
    asked = body(_Editing)
    draft = asked.draft
    if asked.edits:
        draft.document(current_workspace())  # so that a refusal names this spec
        draft.text = edited(draft.text, asked.edits)
    try:
        return {"text": draft.text, "data": for_form(draft.document(current_workspace()).data)}
    except SpecError:
        return {"text": draft.text, "data": None}


@routes.post("/preview")
def preview() -> Json:
    draft, workspace = body(SpecDraft), current_workspace()
    name = str(draft.path(workspace))
    document = None
    with previews().working(still_wanted()) as (workers, task):
        try:
            document = draft.document(workspace)
            made = previews().make(workspace, draft, document, workers)
        except BookmakerError as error:
            return {"faults": faults(error, name, document, workspace)}
    book = {"id": previews().shown.add(Shown(made)), **books.outline(made)}
    notes = [workspace.shortened(note) for note in dict.fromkeys(task.notes)]
    return {"faults": [], "notes": notes, "book": book}


@routes.get("/progress")
def progress() -> Json:
    task = previews().task
    return task.state if task else {}


@routes.post("/save")
def save() -> Json:
    asked = body(_Saving)
    return {"on_disk": drafts.save(current_workspace(), asked.draft, asked.replace)}


@routes.post("/tidy")
def tidy() -> Json:
    drafts.forget_locks(current_workspace(), body(_Tidying).rerolled)
    return {}
