"""The paths that a spec names, relative to the spec, and the types of the keys that hold them."""

import glob
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

from pydantic import PlainSerializer, ValidationInfo

from bookmaker.errors import shorten
from bookmaker.inputs.confinement import check_allowed
from bookmaker.spec.fields import TEXT, as_list, list_of, parsed, raw_text

_LONGEST_LINK = 100_000


def looks_like_path(picture: str) -> bool:
    return bool(re.search(r"[/\\*?]|\.\w{3,4}$", picture))


def matching(patterns: Iterable[str], folder: Path, folders: bool = False) -> list[Path]:
    """Each pattern's files in natural order (2 before 10), or ValueError if one has none."""
    found: dict[Path, None] = {}
    for pattern in dict.fromkeys(patterns):
        paths = _matches(pattern, folder) or _matches(pattern.replace("\\", "/"), folder)
        paths = [path for path in paths if folders or path.is_file()]
        if not paths:
            raise ValueError(f"no file matches {shorten(pattern, 80)}; {_remedy(pattern, folder)}")
        found |= dict.fromkeys(sorted(paths, key=_natural))
    return list(found)


def _remedy(pattern: str, folder: Path) -> str:
    if folder == Path() or Path(pattern).is_absolute():  # as from a flag, with no spec
        return "check its name and its folder"
    return "paths start at the spec's folder"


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
    parts = re.split(r"(\d+)", path.as_posix().lower())
    return [part.zfill(12) if part.isdigit() else part for part in parts], str(path)


def portable(pattern: str) -> str:
    """A path for the lock, which holds no absolute one."""
    absolute = re.match(r"[/\\~]|[A-Za-z]:[/\\]", pattern)
    return ".../" + re.split(r"[/\\]", pattern)[-1] if absolute else pattern


def check_exist(patterns: Iterable[str], info: ValidationInfo, folders: bool = False) -> None:
    """Paths are checked when a spec is built, but not in a lock, which needs none of them."""
    if info.context and info.context["folder"]:
        found = info.context.setdefault("found", set())  # many sections may have one large glob
        for pattern in patterns:
            if (pattern, folders) not in found:
                matching([pattern], info.context["folder"], folders)
                found.add((pattern, folders))


def path_list(typed: Any) -> tuple[str, ...]:
    return tuple(raw_text(name, _LONGEST_LINK) for name in as_list(typed))


def book_paths(typed: Any, info: ValidationInfo) -> tuple[str, ...]:
    names = path_list(typed)
    check_exist(names, info, folders=True)
    return names


def _one_path(typed: Any, info: ValidationInfo) -> str:
    name = raw_text(typed)
    check_exist([name], info)
    return name


AS_PORTABLE_LIST = PlainSerializer(lambda patterns: list(map(portable, patterns)))

OnePath = Annotated[str, parsed(_one_path), PlainSerializer(portable), TEXT]
Books = Annotated[tuple[str, ...], parsed(book_paths), AS_PORTABLE_LIST, list_of("paths")]
