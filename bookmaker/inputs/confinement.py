"""Keeping reads inside one folder, for specs that come from a browser and not from a shell."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from bookmaker.bundled import bundled_files
from bookmaker.errors import InputError, shorten

_BUNDLED = ("configs", "designs", "layouts")
_folder: ContextVar[Path | None] = ContextVar("folder", default=None)


class OutsideFolder(InputError, ValueError):
    """A ValueError too, so that a model reports it at its key."""

    def __init__(self, name: object) -> None:
        super().__init__(
            f"{shorten(name, 80)} is outside the studio's folder; copy it into that folder"
        )


@contextmanager
def confined_to(folder: Path) -> Iterator[None]:
    """In this thread, users' files are looked for and read only under `folder`."""
    before = _folder.set(Path(os.path.realpath(folder)))
    try:
        yield
    finally:
        _folder.reset(before)


def is_inside(path: Path, folder: Path) -> bool:
    """With links followed. `folder` is a real path already."""
    try:
        return Path(os.path.realpath(path)).is_relative_to(folder)
    except (OSError, ValueError):
        return False


def is_allowed(path: Path) -> bool:
    folder = _folder.get()
    if folder is None or is_inside(path, folder):
        return True
    return any(path in bundled_files(name).values() for name in _BUNDLED)


def check_allowed(path: Path, typed: object = None) -> None:
    if not is_allowed(path):
        raise OutsideFolder(typed or path)
