"""What runs through a book's pages: puzzles under a heading, and prose between them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bookmaker.book.entry import Entry
from bookmaker.graphics.drawing import Drawing
from bookmaker.pages.flow import Block, pour
from bookmaker.pages.style import Style
from bookmaker.pages.text import space


class Part(NamedTuple):
    """Puzzles under one heading."""

    name: str
    entries: Sequence[Entry]
    heading: Drawing = space(0)
    opens_page: bool = False
    detail: str = ""  # for the contents
    continues: bool = False  # its start is on an earlier page

    def between(self, start: int, stop: int) -> "Part":
        own = self._replace(entries=self.entries[start:stop])
        return own._replace(heading=space(0), opens_page=False, continues=True) if start else own


class Passage(NamedTuple):
    """Prose among the puzzles."""

    name: str
    flow: Callable[[float], list[Drawing]]  # its pages, given the room on the first
    opens_page: bool = False
    at_foot: bool = False  # of its page


def poured(style: Style, blocks: Sequence[Block]) -> Passage:
    return Passage("", lambda room: pour(blocks, style.height, [room]))


def at_the_foot(style: Style, fine_print: Sequence[Block]) -> list[Passage]:
    return [poured(style, fine_print)._replace(at_foot=True)] if fine_print else []
