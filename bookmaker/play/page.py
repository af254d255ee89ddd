"""The page itself: template, styles, scripts and data in one file."""

import hashlib
import json
from base64 import b64encode
from collections.abc import Iterable, Mapping
from html import escape
from pathlib import Path

from bookmaker.book.entry import Entry
from bookmaker.book.model import Book
from bookmaker.kinds.registry import KINDS
from bookmaker.pages.panels import kinds_in
from bookmaker.words import fill_in

_FOLDER = Path(__file__).parent
_STYLES = ("base", "contents", "player", "grid")
_SHELL = ("common", "game", "hints", "grid", "coach", "player", "contents")


def page(book: Book, entries: Iterable[Entry], data: Mapping[str, object]) -> str:
    boards = list(filter(None, (KINDS[kind].player_script for kind in kinds_in(entries))))
    board_styles = filter(Path.exists, (board.with_suffix(".css") for board in boards))
    style = _joined([*(_FOLDER / f"{name}.css" for name in _STYLES), *board_styles])
    script = _joined([*(_FOLDER / f"{name}.js" for name in _SHELL), *boards, _FOLDER / "main.js"])
    parts = {
        "language": escape(book.words.language),
        "title": escape(book.title),
        "policy": _policy(style, script),
        "needs_script": escape(book.words("play_needs_script")),
        "style": style,
        "script": script,
        # With no `<` in it, no title can close the element or open a comment.
        "data": json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    }
    return fill_in((_FOLDER / "page.html").read_text(encoding="utf-8"), parts)


def _joined(paths: Iterable[Path]) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def _policy(style: str, script: str) -> str:
    """Nothing may be fetched or sent, and only the page's own code runs."""

    def source(text: str) -> str:
        return f"'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"

    return (
        f"default-src 'none'; img-src data:; style-src {source(style)}; "
        f"script-src {source(script)}; base-uri 'none'; form-action 'none'"
    )
