"""The files that a spec names, relative to the spec."""

import glob
import os
import re
from collections.abc import Iterable
from pathlib import Path

from bookmaker.errors import shorten
from bookmaker.inputs.confinement import check_allowed


def matching(patterns: Iterable[str], folder: Path, folders: bool = False) -> list[Path]:
    """Each pattern's files in natural order (2 before 10), or ValueError if one has none."""
    found: dict[Path, None] = {}
    for pattern in patterns:
        paths = _matches(pattern, folder) or _matches(pattern.replace("\\", "/"), folder)
        paths = [path for path in paths if folders or path.is_file()]
        if not paths:
            raise ValueError(
                f"no file matches {shorten(pattern, 80)}; paths start at the spec's folder"
            )
        found |= dict.fromkeys(sorted(paths, key=_natural))
    return list(found)


def _matches(pattern: str, folder: Path) -> list[Path]:
    if "\0" in pattern:
        return []
    typed = pattern
    pattern = os.path.expanduser(pattern)  # noqa: PTH111 (leaves an unknown user as typed)
    check_allowed(folder / pattern, typed)
    if os.path.exists(folder / pattern):  # noqa: PTH110 (never raises)
        return [folder / pattern]
    names = glob.glob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207 (absolute too)
    for name in names:  # a wildcard can lead through a link
        check_allowed(folder / name, typed)
    return [folder / name for name in names]


def _natural(path: Path) -> tuple[list[str], str]:
    return [
        part.zfill(12) if part.isdigit() else part
        for part in re.split(r"(\d+)", path.as_posix().lower())
    ], str(path)


def portable(pattern: str) -> str:
    """A path for the lock, which holds no absolute one."""
    absolute = re.match(r"[/\\~]|[A-Za-z]:[/\\]", pattern)
    return ".../" + re.split(r"[/\\]", pattern)[-1] if absolute else pattern
