"""A drawing and its file: finding the one that a puzzle came from, and saving to it."""

import glob
import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bookmaker.api.mending import suffixes
from bookmaker.errors import InputError, UnmetError
from bookmaker.inputs.limits import PUZZLE_FILE_BYTES
from bookmaker.inputs.textfile import read_bytes
from bookmaker.kinds.puzzle import Found
from bookmaker.kinds.reading import read_data
from bookmaker.kinds.registry import KINDS, mender_of
from bookmaker.studio.drafts import StoredDraft
from bookmaker.studio.puzzles.drafts import DRAWINGS, PuzzleDraft, SavedFile
from bookmaker.studio.puzzles.records import record_of
from bookmaker.studio.puzzles.verdicts import is_fair
from bookmaker.studio.workspace import current_workspace, digest
from bookmaker.system.files import write_file

UNFINISHED = ".draft"  # the suffix of a drawing that no puzzle's format can hold

_PUZZLES, _DRAFTS = "puzzles", "drafts"  # folders
_LINKS = {"saved", "set_aside"}


def taken_up(draft: PuzzleDraft, found: Found, name: str) -> StoredDraft:
    """An opened puzzle as a draft that knows its file, if the studio's folder has that."""
    saved = next(_files_holding(found, name), None)
    draft = draft.model_copy(update={"saved": saved})
    for stored in DRAWINGS.all() if saved else ():
        with suppress(InputError):
            other = PuzzleDraft.of(stored.state)
            if other.saved == saved and other.found() == draft.found():
                return stored
    return DRAWINGS.add(draft.state())


def _files_holding(found: Found, name: str) -> Iterator[SavedFile]:
    """A browser tells only a file's name, so those of that name are tried first."""
    workspace = current_workspace()
    name = Path(name).name
    patterns = ["[!.]*/" * depth + glob.escape(name) for depth in range(3) if name.strip(".")]
    for pattern in (*patterns, f"{_PUZZLES}/*"):
        for path in sorted(workspace.folder.glob(pattern)):
            with suppress(InputError):
                data = read_bytes(workspace.path(path), PUZZLE_FILE_BYTES, "puzzle file")
                held = _sole_puzzle(data, path.suffix)
                if (held.puzzle, held.credits) == (found.puzzle, found.credits):
                    yield SavedFile(path=workspace.name_of(path), digest=digest(data))


def _sole_puzzle(data: bytes, suffix: str) -> Found:
    found, *others = read_data(data, "the file", suffix)
    if others:
        raise InputError("the file holds several puzzles")
    return found


class Saving(NamedTuple):
    """Where a draft is to go. A fair puzzle's file only ever takes another fair puzzle."""

    draft: PuzzleDraft
    found: Found | None  # None while the drawing is no puzzle
    link: str  # the draft's key for that file

    @classmethod
    def of(cls, draft: PuzzleDraft, for_book: bool, keep_going: Callable[[], bool]) -> "Saving":
        found = None
        with suppress(InputError):
            found = draft.found()
        must_be_fair = for_book or _holds_fair_puzzle(draft.saved, keep_going)
        fits = found is not None and (not must_be_fair or is_fair(found, keep_going))
        if for_book and not fits:
            raise UnmetError("only a fair puzzle can go into a book; mend it first")
        return cls(draft, found, "saved" if fits else "set_aside")

    @property
    def earlier(self) -> SavedFile | None:
        """The file that held it, unless something else has changed that."""
        saved: SavedFile | None = getattr(self.draft, self.link)
        is_same_form = saved and saved.path.endswith(UNFINISHED) == (self.found is None)
        return saved if saved and is_same_form and _untouched(saved) else None

    @property
    def replaceable(self) -> SavedFile | None:
        """The earlier file, unless it is in a form that is only ever read."""
        saved, forms = self.earlier, suffixes(self.found) if self.found else [UNFINISHED]
        return saved if saved and Path(saved.path).suffix.lower() in forms else None

    def is_unchanged(self) -> bool:
        """Whether the earlier file has this very puzzle, however it is written there."""
        if not (saved := self.earlier):
            return False
        suffix = Path(saved.path).suffix
        new_suffix = suffix if self.replaceable else ".txt"
        data, written = _untouched(saved) or b"", self._data(new_suffix)
        if data == written or not self.found:
            return data == written
        old, new = _sole_puzzle(data, suffix), _sole_puzzle(written, new_suffix)
        has_same_picture = old.picture in (None, new.picture)
        return has_same_picture and (old.puzzle, old.credits) == (new.puzzle, new.credits)

    def write(self, replace: bool) -> SavedFile:
        workspace = current_workspace()
        if replace and (saved := self.replaceable):
            path, data = saved.path, self._data(Path(saved.path).suffix)
            write_file(workspace.path(path), data)
        else:
            suffix = ".txt" if self.found else UNFINISHED
            name = self.draft.title or (self.found.puzzle if self.found else self.draft).kind
            stem = name.replace("/", " ").replace("\\", " ").strip(". ") or "puzzle"
            data = self._data(suffix)
            path = workspace.add_file(
                _PUZZLES if self.link == "saved" else _DRAFTS, stem + suffix, data
            )
        return SavedFile(path=path, digest=digest(data))

    def _data(self, suffix: str) -> bytes:
        """In the form that the suffix names. A .txt is as a setter types it."""
        if not (found := self.found):
            return self.draft.model_dump_json(round_trip=True, exclude=_LINKS).encode()
        form, mender = suffix.lower().lstrip("."), mender_of(found.puzzle.kind)
        if form == "json":
            return json.dumps(record_of(found)).encode()
        if form == "png" and mender.write_image:
            return mender.write_image(found)
        writers = KINDS[found.puzzle.kind].formats.writers
        return (mender.write_draft if form == "txt" else writers[form])(found).encode()


def _untouched(saved: SavedFile) -> bytes | None:
    """The file's bytes, if they are still those that the studio read or wrote."""
    path = current_workspace().path(saved.path)
    data = read_bytes(path, PUZZLE_FILE_BYTES, "file") if path.is_file() else None
    return data if data and digest(data) == saved.digest else None


def _holds_fair_puzzle(saved: SavedFile | None, keep_going: Callable[[], bool]) -> bool:
    if not (saved and (data := _untouched(saved))):
        return False
    # A search that was cut short must not pass for an unfair puzzle.
    return is_fair(_sole_puzzle(data, Path(saved.path).suffix), keep_going) or not keep_going()
