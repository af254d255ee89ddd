"""The faces that stand in for a character which a book's own lack."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

import uharfbuzz as hb

from bookmaker.bundled import package_file
from bookmaker.errors import BookmakerError, InputError
from bookmaker.graphics.fonts.characters import has_cjk, is_cjk
from bookmaker.graphics.fonts.shaper import Shaper

_NOTO_SCRIPTS = {
    "Arab": "Arabic",
    "Armn": "Armenian",
    "Beng": "Bengali",
    "Deva": "Devanagari",
    "Ethi": "Ethiopic",
    "Geor": "Georgian",
    "Gujr": "Gujarati",
    "Guru": "Gurmukhi",
    "Hebr": "Hebrew",
    "Khmr": "Khmer",
    "Knda": "Kannada",
    "Laoo": "Lao",
    "Mlym": "Malayalam",
    "Mymr": "Myanmar",
    "Orya": "Oriya",
    "Sinh": "Sinhala",
    "Taml": "Tamil",
    "Telu": "Telugu",
    "Thai": "Thai",
}
_SIMPLIFIED_CHINESE = 2  # its place in the collection; it has the other regions' forms too
_MOST_FILES = 5_000
_SANS_NAMES = ("sans", "gothic", "hei", "pingfang", "msyh", "msjh", "malgun", "meiryo")


def bundled_faces(script: str | None, weight: int, italic: bool) -> Iterator[Shaper]:
    """The script's own face first. Their package is pinned, so a lock needn't keep them."""
    if script in _NOTO_SCRIPTS:
        yield _noto(f"Sans{_NOTO_SCRIPTS[script]}", weight)
    yield _noto("Sans-Italic" if italic else "Sans", weight)
    for family in ("Emoji", "SansSymbols", *(f"Sans{name}" for name in _NOTO_SCRIPTS.values())):
        yield _noto(family, weight)


@cache
def _noto(family: str, weight: int) -> Shaper:
    return Shaper.of_file(str(package_file("manimgx_fonts", f"Noto{family}[wght].ttf")), 0, weight)


@lru_cache(maxsize=32)
def kept_face(data: bytes, weight: int) -> Shaper:
    face = Shaper.of_data(data, "CJK", weight)
    if not face.is_usable():
        raise InputError("a font in the lock's `assets` is damaged; build the book again")
    return face


def installed_faces(text: str, weight: int) -> Iterator[Shaper]:
    """This machine's faces that have the text, if it is Chinese, Japanese or Korean."""
    if has_cjk(text):
        for path, index in _installed_files():
            face = _installed(path, index, weight)
            if face and face.has(text):
                yield face


def subsets(characters: Iterable[str]) -> list[bytes]:
    """Font files for the CJK characters that this machine has, with any marks among the rest."""
    wanted = sorted(characters)
    shares: dict[Shaper, list[str]] = {}
    for character in filter(is_cjk, wanted):
        if face := next(installed_faces(character, 400), None):
            shares.setdefault(face, []).append(character)
    marks = [character for character in wanted if not is_cjk(character)]
    return [face.subset(share + marks) for face, share in shares.items()]


@cache
def _installed(path: str, index: int, weight: int) -> Shaper | None:
    try:
        face = Shaper.of_file(path, index, weight)
    except (hb.HarfBuzzError, UnicodeError):
        return None
    return face if face.is_usable() else None


def _installed_files() -> Iterator[tuple[str, int]]:
    if extra := _cjk_extra():
        yield str(extra), _SIMPLIFIED_CHINESE
    for path in _font_files(tuple(_font_folders())):
        yield path, 0


def _cjk_extra() -> Path | None:
    with suppress(BookmakerError):
        return package_file("manimgx_fonts_cjk", "NotoSansCJK-VF.otf.ttc")
    return None


def _font_folders() -> list[str]:
    if sys.platform == "win32":
        folders = [r"%WINDIR%\Fonts", r"%LOCALAPPDATA%\Microsoft\Windows\Fonts"]
    elif sys.platform == "darwin":
        folders = ["/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"]
    else:
        shared = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
        own = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
        folders = [*(f"{folder}/fonts" for folder in (*shared.split(":"), own)), "~/.fonts"]
    return [os.path.expanduser(os.path.expandvars(folder)) for folder in folders]  # noqa: PTH111 (never raises)


@cache
def _font_files(folders: Sequence[str]) -> list[str]:
    """Sans faces of regular weight first. A last-resort font has only boxes."""
    paths = [
        Path(parent, name)
        for folder in folders
        for parent, _, names in os.walk(folder)
        for name in names
        if name.lower().endswith((".ttf", ".otf", ".ttc", ".otc"))
        and "lastresort" not in name.lower()
    ]
    files = [str(path) for path in sorted(paths, key=_preference) if os.path.isfile(path)]  # noqa: PTH113 (never raises)
    return files[:_MOST_FILES]


def _preference(path: Path) -> tuple[bool, bool, Path]:
    name = path.stem.lower()
    styled = any(s in name for s in ("bold", "black", "light", "thin", "medium", "italic"))
    return not any(word in name for word in _SANS_NAMES), styled, path
