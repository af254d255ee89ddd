"""A small Markdown as plain data: headings, paragraphs, lists, quotes, rules and images."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from bookmaker.errors import shorten
from bookmaker.inputs.limits import MARKDOWN_CHARACTERS, MARKDOWN_DEPTH, PARAGRAPH_CHARACTERS
from bookmaker.inputs.textfile import one_line

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

BULLET, LINE_BREAK = "•", "\n"
_MOST_BRACKETS = 2_000  # unclosed ones are slow to parse
# Indents and markers, where text pasted from a web page has no-break spaces.
_LINE_START = re.compile(r"(?m)^(?:[ \t\xa0>]|(?:#{1,6}|[-*+]|\d{1,9}[.)])[ \xa0])+")


class Span(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False


class Paragraph(NamedTuple):
    spans: tuple[Span, ...]
    heading: int = 0  # its level, from 1
    depth: int = 0  # in lists
    marker: str = ""  # of the list item that it opens
    quoted: bool = False


class Illustration(NamedTuple):
    path: str


class Divider(NamedTuple):
    pass


Element = Paragraph | Illustration | Divider


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    class KeepingPaths(MarkdownIt):
        def normalizeLink(self, url: str) -> str:
            return url

    return KeepingPaths("commonmark", {"html": False})


@lru_cache(maxsize=64)
def parse_markdown(text: str) -> tuple[Element, ...]:
    """HTML stays text. Past a limit, ValueError."""
    _check_length(text)
    text = _LINE_START.sub(lambda found: found[0].replace("\xa0", " "), text)
    elements: list[Element] = []
    lists = quotes = heading = 0
    marker = ""
    for token in _parser().parse(text):
        if token.tag in ("ul", "ol"):
            lists += token.nesting
        elif token.tag == "blockquote":
            quotes += token.nesting
        elif token.type == "list_item_open":
            marker = f"{token.info}." if token.info else BULLET
        elif token.type in ("heading_open", "heading_close"):
            heading = int(token.tag[1]) if token.nesting > 0 else 0
        elif token.type == "hr":
            elements.append(Divider())
        elif token.type in ("inline", "fence", "code_block"):
            for piece in _pieces(token):
                if isinstance(piece, Illustration):
                    elements.append(piece)
                elif any(span.text.strip() for span in piece):
                    elements.append(Paragraph(tuple(piece), heading, lists, marker, quotes > 0))
                    marker = ""
        if lists + quotes > MARKDOWN_DEPTH:
            opening = text.split("\n")[token.map[0]] if token.map else ""
            raise ValueError(
                f"lists or quotes nest too deeply at {shorten(opening.strip())}; "
                f"the limit is {MARKDOWN_DEPTH}; indent them less"
            )
    return tuple(elements)


def _check_length(text: str) -> None:
    if len(text) > MARKDOWN_CHARACTERS:
        raise ValueError(
            f"too long; the limit is {MARKDOWN_CHARACTERS:,} characters of Markdown; split it"
        )
    for paragraph in re.split(r"\n[ \t\xa0]*\n", text):
        if len(paragraph) > PARAGRAPH_CHARACTERS:
            raise ValueError(
                f"the paragraph {shorten(one_line(paragraph))} is too long; the limit is "
                f"{PARAGRAPH_CHARACTERS:,} characters; part it with a blank line"
            )
    if text.count("[") > _MOST_BRACKETS:
        raise ValueError(f"too many `[`; the limit is {_MOST_BRACKETS:,} in a text; split it")


def _pieces(block: "Token") -> Iterator[list[Span] | Illustration]:
    """An image stands on a line of its own, so it parts the text around it."""
    if block.type != "inline":
        yield [Span(block.content.strip())]
        return
    spans: list[Span] = []
    bold = italic = 0
    address, link_start = "", 0
    for token in block.children or ():
        text = ""
        if token.tag == "strong":
            bold += token.nesting
        elif token.tag == "em":
            italic += token.nesting
        elif token.type == "image":
            yield spans
            yield Illustration(str(token.attrs["src"]))
            spans = []
        elif token.type == "link_open":
            address, link_start = str(token.attrs["href"]).removeprefix("mailto:"), len(spans)
        elif token.type == "link_close":  # paper can't be clicked, so the address is printed
            label = "".join(span.text for span in spans[link_start:])
            is_shown = address.split("://")[-1].rstrip("/") in label
            text = "" if is_shown else f" ({address})"
        else:
            text = {"softbreak": " ", "hardbreak": LINE_BREAK}.get(token.type, token.content)
        if text:
            spans.append(Span(text, bold > 0, italic > 0))
    yield spans
