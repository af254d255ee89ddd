"""What every cover design works from: measures, colours, words and puzzles."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bookmaker.book.entry import Entry
from bookmaker.book.model import Book
from bookmaker.graphics.drawing import Drawing, Mark, Rect
from bookmaker.pages.cover.scheme import Scheme, scheme_of
from bookmaker.pages.panels import levels_in
from bookmaker.pages.style import Style
from bookmaker.pages.text import dotted
from bookmaker.printers import BLEED, PRINTERS, Printer
from bookmaker.spec.cover import Cover

_USUAL_PRINTER = "kdp"  # whose rules apply where the spec names none
_OVERHANG = 2  # points by which a letter may stray from its line
_LETTER_SHAPE = 11 / 8.5


@dataclass(frozen=True, eq=False)
class Jacket:
    style: Style
    book: Book
    cover: Cover
    pages: int
    spine: float
    note: Callable[[str], None]

    @property
    def width(self) -> float:
        return self.style.layout.page[0]

    @property
    def height(self) -> float:
        return self.style.layout.page[1]

    @property
    def unit(self) -> float:
        """A hundredth of the width, or less on a squat page, so that designs scale to any trim."""
        return min(self.width, self.height / _LETTER_SHAPE) / 100

    def margin(self, units: float = 0) -> float:
        """From the trim to text: so many units, or more if the printer asks for it."""
        return max(units * self.unit, self.printer.cover_text_inset + _OVERHANG)

    @property
    def front_x(self) -> float:
        return self.width + self.spine

    @property
    def front_box(self) -> Rect:
        """With its bleed, from the front's own corner."""
        return 0, -BLEED, self.width + BLEED, self.height + 2 * BLEED

    @property
    def barcode(self) -> Rect:
        x, y, width, height = self.printer.barcode_box(self.style.layout.page)
        return x - BLEED, y - BLEED, width, height

    @property
    def printer(self) -> Printer:
        press = self.book.settings.print
        return PRINTERS[press.printer if press else _USUAL_PRINTER]

    @cached_property
    def colours(self) -> Scheme:
        return scheme_of(self.cover.colour, self.style.design)

    @cached_property
    def exhibits(self) -> list[Entry]:
        """The best picture first, then a puzzle of each other kind, then the rest."""
        entries = sorted(self.book.cover_entries, key=lambda entry: not entry.glyphs)
        leaders = {entry.puzzle.kind: entry for entry in reversed(entries)}.values()
        return sorted(entries, key=lambda entry: entry not in leaders)

    @property
    def count(self) -> str:
        """As in `120 puzzles`; nothing for a single one."""
        count = len(self.book.entries)
        return self.style.words("cover_count", count=count) if count > 1 else ""

    @property
    def levels(self) -> str:
        words = self.style.words
        levels = levels_in(self.book.entries)
        first, last = words(levels[0]), words(levels[-1])
        return words("cover_levels", first=first, last=last) if len(levels) > 1 else first

    @property
    def facts(self) -> str:
        return dotted(self.count, self.levels)


class CoverDesign(NamedTuple):
    front: Callable[[Jacket], list[Mark]]  # on the ground colour
    backdrop: Callable[[Jacket], list[Mark]]  # the back's ornament
    mount: Callable[[Jacket, Entry, float, int], Drawing]  # the back's nth puzzle, in a square
    align: float  # of the back's text
    on_front: int  # exhibits; the back has the others
    margin: float = 9  # of the back, in units
    # The back's own pictures for a width and a height, in place of rows of mounts, if they fit.
    on_back: Callable[[Jacket, float, float], Drawing | None] | None = None
    only_pictures_on_front: bool = False
