"""The routes that finish a book: saving its spec, writing its files, and sealing it."""

from flask import Blueprint, Response, abort, request
from pydantic import Field

from bookmaker.api import publishing
from bookmaker.api.checking import describe
from bookmaker.api.next_issue import next_issue_in_step
from bookmaker.book.lock.closing import set_seal
from bookmaker.book.lock.reading import LOCK_NAME, readable_lock
from bookmaker.book.lock.store import PDF_NAMES, Permission
from bookmaker.book.make.verifying import prove_lock
from bookmaker.errors import BookmakerError, RefusedError
from bookmaker.play import page_for
from bookmaker.printers import PRINTERS
from bookmaker.studio.draft_routes import Against
from bookmaker.studio.drafts import StoredDraft
from bookmaker.studio.make import books, spec_files
from bookmaker.studio.make.drafts import DRAFTS, SpecDraft, swaps_key
from bookmaker.studio.make.keys import for_form
from bookmaker.studio.make.previews import Shown, previews
from bookmaker.studio.make.renaming import rename
from bookmaker.studio.make.showing import spec_draft_json
from bookmaker.studio.make.swaps import mark_written
from bookmaker.studio.make.wording import in_form_words, sorted_notes
from bookmaker.studio.web import Json, body, download, playable, view
from bookmaker.studio.workspace import current_workspace
from bookmaker.system.workers import Workers

_PLAYABLE = "index.html"

routes = Blueprint("finishing", __name__)


class _Saving(Against):
    replace: bool = False  # a file that was changed outside the studio
    stem: str | None = Field(None, max_length=200)  # of another name


class _Downloading(Against):
    replace: bool = False


class _Sealing(Against):
    book: str
    sealed: bool


def take_from_disk(stored: StoredDraft) -> None:
    file = spec_files.opened(stored.state["name"])
    stored.change({"text": file.text})
    stored.note({"saved": file.text, "on_disk": file.on_disk})


@routes.post("/drafts/<key>/revert")
def revert(key: str) -> Json:
    with DRAFTS.editing(key, body(Against).revision) as stored:
        take_from_disk(stored)
    return spec_draft_json(stored)


@routes.post("/drafts/<key>/save")
def save(key: str) -> Json:
    """`said` is what was saved, or else None: the file has changed, or the name is taken."""
    asked, said = body(_Saving), None
    with DRAFTS.editing(key, asked.revision) as stored:
        if asked.stem is None or rename(stored, asked.stem):
            draft = SpecDraft.of(stored.state)
            if on_disk := spec_files.save(draft, asked.replace):
                stored.note({"saved": draft.text, "on_disk": on_disk})
                said = f"Saved {draft.name}{_write_what_the_spec_lacks(stored)}"
    return spec_draft_json(stored) | {"said": said}


def _write_what_the_spec_lacks(stored: StoredDraft) -> str:
    """Swaps, and a seed that the spec doesn't give, live only in the book's lock."""
    draft, said = SpecDraft.of(stored.state), ""
    issues = set(draft.unwritten_swaps())
    try:
        document = draft.document()
        in_hand = draft.issue_in(document)
        for issue in sorted(issues):
            if (draft.model_copy(update={"issue": issue}).issue_in(document) or 0) != issue:
                issues.remove(issue)  # the book has no such issue any more
                stored.change({swaps_key(issue): None})  # so that Undo brings them back
        if "seed" not in for_form(document.data):
            issues.add(in_hand or 0)
        for issue in sorted(issues):
            with previews().working(lambda: True) as (workers, _):
                shown = previews().make(draft.model_copy(update={"issue": issue or None}), workers)
                folder = current_workspace().name_of(shown.preview.lock.path.parent)
                if not shown.why_closed:
                    _write(stored, shown, workers)
                    said += f", and its puzzles in {folder}"
                elif issue in draft.unwritten_swaps():
                    said += f", but not the swaps for {folder}, which is closed"
    except BookmakerError as error:
        if issues:
            said += f", but not yet its puzzles: {in_form_words(str(error).splitlines()[0])}"
    return said


def _write(stored: StoredDraft, shown: Shown, workers: Workers, replace: bool = False) -> None:
    """Where `bookmaker build` would."""
    workspace, lock, task = current_workspace(), shown.preview.lock, workers.reporter
    for name in (LOCK_NAME, *PDF_NAMES):
        workspace.path(workspace.name_of(lock.path.with_name(name)))  # refuses a link to elsewhere
    with previews().painting:
        shown.files |= publishing.paint(shown.preview.documents, lock.book, lock, task)
        with next_issue_in_step(readable_lock(lock.path), lock, Workers(1, task)):
            permission = Permission(replace=replace or shown.draft.is_reopened(lock.book.issue))
            publishing.write(lock, shown.files, permission, task)
            if (lock.book.issue or 0) in shown.draft.unwritten_swaps():
                mark_written(stored, lock)


@routes.post("/drafts/<key>/download")
def get_ready(key: str) -> Json:
    """An open book is written and checked. A closed one is proved and painted, and left alone."""
    asked = body(_Downloading)
    with (
        DRAFTS.editing(key, asked.revision) as stored,
        previews().working(lambda: True) as (workers, task),
    ):
        try:
            shown = previews().make(SpecDraft.of(stored.state), workers)
            failures = _finished(stored, shown, workers, asked.replace)
        except RefusedError as error:
            lines = error.reason.splitlines()
            reasons = [in_form_words(line) for line in lines if not line.startswith("to ")]
            can_replace = "--replace" in error.flags.values()
            return spec_draft_json(stored) | view(
                "refused", reasons=reasons, can_replace=can_replace
            )
        previews().keep(shown)
    lock, press = shown.preview.lock, shown.preview.lock.book.settings.print
    return spec_draft_json(stored) | view(
        "download",
        book=books.outline(shown),
        name=shown.draft.name,
        folder=current_workspace().name_of(lock.path.parent),
        printer=press and PRINTERS[press.printer].name,
        failures=list(map(in_form_words, failures)),
        **sorted_notes(task.notes),
    )


def _finished(stored: StoredDraft, shown: Shown, workers: Workers, replace: bool) -> list[str]:
    lock, task = shown.preview.lock, workers.reporter
    if shown.why_closed:
        prove_lock(lock, workers)
        with previews().painting:
            shown.files |= publishing.paint(shown.preview.documents, lock.book, lock, task)
        return []
    _write(stored, shown, workers, replace)
    stored.note({"reopened": None})
    stored.touch()  # it may have closed another issue
    task.progress("Checking the files", 0, 0)
    with previews().painting:
        return list(describe(publishing.preflight(lock.path.parent, lock.book, Workers(1, task))))


@routes.post("/drafts/<key>/seal")
def seal(key: str) -> Json:
    asked = body(_Sealing)
    path = previews().shown(asked.book).preview.lock.path
    with DRAFTS.editing(key, asked.revision) as stored:
        if not path.exists():
            abort(404, "download the book first")
        set_seal(current_workspace().path(path.parent), asked.sealed)
        stored.touch()
    return spec_draft_json(stored)


@routes.get("/books/<key>/files/<name>")
def file(key: str, name: str) -> Response:
    shown = previews().shown(key)
    lock = shown.preview.lock
    if name == _PLAYABLE and name not in shown.files:
        with previews().working(lambda: True):
            shown.files[name] = page_for(lock.book).encode()
    if name not in shown.files:
        abort(404)
    if name == _PLAYABLE and "open" in request.args:
        return playable(shown.files[name])
    return download(f"{lock.path.parent.name}-{name}", shown.files[name])
