"""Writing files so that a crash, a full disk or a second writer leaves the old ones whole."""

import os
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path

from bookmaker.errors import BookmakerError, reason

_PARTIAL = ".bookmaker-partial"


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """Make the folder and hold it against other writers, who wait."""
    created: list[Path] = []
    try:
        created += takewhile(lambda path: not path.exists(), [folder, *folder.parents])
        folder.mkdir(parents=True, exist_ok=True)
        with _held(folder):
            for stale in folder.glob(f".*{_PARTIAL}"):  # left by a writer that was killed
                stale.unlink()
            yield
    except OSError as error:
        raise BookmakerError(
            f"can't write in {folder}: {reason(error)}; earlier files are whole, so free some "
            "space, check the folder's permissions, or write somewhere else"
        ) from None
    finally:
        with suppress(OSError):
            for path in created:
                path.rmdir()  # only if nothing was written


@contextmanager
def _held(folder: Path) -> Iterator[None]:
    """The system lets go of the hold however the process ends."""
    if sys.platform == "win32":
        flags = os.O_CREAT | os.O_EXCL | os.O_TEMPORARY
        while True:
            try:
                handle = os.open(folder / ".bookmaker-busy", flags)
                break
            except FileExistsError:
                time.sleep(0.1)
    else:
        import fcntl

        handle = os.open(folder, os.O_RDONLY)
        with suppress(OSError):  # some network drives have no locks
            fcntl.flock(handle, fcntl.LOCK_EX)
    try:
        yield
    finally:
        os.close(handle)


def replace_all(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    """Inside `writing_in`: get every file onto the disk, then swap them in, in order."""
    partials = {name: folder / f".{place}{_PARTIAL}" for place, name in enumerate(files)}
    try:
        for name, data in files.items():
            with partials[name].open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        return [partial.replace(folder / name) for name, partial in partials.items()]
    finally:
        for partial in partials.values():
            partial.unlink(missing_ok=True)


def write_files(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    with writing_in(folder):
        return replace_all(folder, files)


def write_file(path: Path, data: bytes) -> Path:
    return write_files(path.parent, {path.name: data})[0]
