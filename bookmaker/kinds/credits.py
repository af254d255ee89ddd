"""The lines that give a puzzle's title and byline, which are the same in every typed form."""

import html
import re
from collections.abc import Iterable
from typing import NamedTuple

from bookmaker.inputs.textfile import Line, one_line

_CREDIT = re.compile(r"(title|by|author|copyright|licen[cs]e)(?:\s*[:=]\s*|\s+|$)(.*)", re.I)
_OTHER_NAMES = {"author": "by", "licence": "license"}


class Credits(NamedTuple):
    title: str | None = None
    author: str | None = None
    copyright: str | None = None

    def lines(self) -> list[str]:
        texts = zip(("title", "by", "copyright"), self)
        return [f'{key} "{html.escape(one_line(text))}"' for key, text in texts if text]


def split_credits(lines: Iterable[Line]) -> tuple[Credits, list[Line]]:
    """The credits, and the other lines."""
    texts: dict[str, str | None] = {}
    rest = []
    for line in lines:
        if found := _CREDIT.fullmatch(line[1]):
            key = found[1].lower()
            texts[_OTHER_NAMES.get(key, key)] = unquoted(found[2])
        else:
            rest.append(line)
    rights = "; ".join(filter(None, (texts.get("copyright"), texts.get("license"))))
    return Credits(texts.get("title"), texts.get("by"), rights or None), rest


def unquoted(value: str) -> str | None:
    if len(value) > 1 and value[0] + value[-1] in ('""', "“”"):
        value = value[1:-1]
    # An endless character number would overflow `unescape`.
    return one_line(html.unescape(re.sub(r"&#\d{9,}", "", value))) or None
