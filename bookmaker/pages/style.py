"""What every page of a book shares: its measures, pens, type sizes and words."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from bookmaker.graphics.drawing import BLACK, Font
from bookmaker.graphics.fonts import Fonts
from bookmaker.kinds.figure import Pen
from bookmaker.kinds.hints import KnownHints, no_known_hints
from bookmaker.pages.palette import BLACK_AND_WHITE, Palette, palette_of
from bookmaker.pages.quotes import curled
from bookmaker.spec.design import DEFAULT_DESIGN, PLAYFUL, Design
from bookmaker.spec.layout import Assets, Layout
from bookmaker.words import Words

LEADING = 1.38
_LARGEST_FINE_PRINT = 8
_UPRIGHT: dict[Font, Font] = {"italic": "regular", "bold_italic": "bold"}


@dataclass(frozen=True, eq=False)
class Style:
    layout: Layout
    fonts: Fonts
    words: Words
    running_heads: bool = False
    colour_ink: bool = True
    design: Design = DEFAULT_DESIGN
    assets: Assets = field(default_factory=dict)  # the logo, and the images in prose
    for_printer: bool = False
    address: str = ""  # to print as a QR code
    links_puzzles: bool = False  # each caption has a QR code
    keeps_to_a_page: bool = False  # clues are set close where that saves a spread
    known_hints: KnownHints = no_known_hints  # any others are worked out as needed
    curls: bool = True  # quotes and apostrophes
    number_digits: int = 1  # of the highest puzzle number
    notes: list[str] = field(default_factory=list)  # warnings, as pages are laid out

    @cached_property
    def palette(self) -> Palette:
        return palette_of(self.design, self.colour_ink) if self.layout.grey else BLACK_AND_WHITE

    @cached_property
    def body(self) -> float:
        return max(self.layout.type.body, self.layout.type.smallest)

    @cached_property
    def small(self) -> float:
        return max(self.layout.type.smallest, self.body * 0.82)

    @property
    def reading(self) -> float:
        """For a text that has pages to itself."""
        return self.body * (1.3 if self.body < 14 else 1)

    @property
    def fine(self) -> float:
        """For licence credits, which nobody needs in large print."""
        return min(self.layout.type.smallest, _LARGEST_FINE_PRINT)

    @property
    def heading(self) -> float:
        return self.body + 6.5

    @property
    def muted(self) -> float:
        """The grey of text that should step back."""
        return self.tone(0.3)

    def font(self, font: Font) -> Font:
        """Large print has no italics."""
        return _UPRIGHT.get(font, font) if self.layout.is_large_print else font

    def curled(self, text: str) -> str:
        return curled(text, self.words.is_english) if self.curls else text

    @cached_property
    def verbatim(self) -> "Style":
        """For what a reader may type again: a seed or a command."""
        return replace(self, curls=False)

    def tone(self, grey: float) -> float:
        """A grey, or black where the layout allows no grey."""
        return grey if self.layout.grey else BLACK

    @property
    def gap(self) -> float:
        return min(self.body * 1.7, 20)

    @property
    def head_room(self) -> float:
        return self.small * 1.2 + 13 if self.running_heads else 0

    @cached_property
    def width(self) -> float:
        return self.layout.page[0] - self.layout.margins.inside - self.layout.margins.outside

    def column_width(self, columns: int) -> float:
        return (self.width - self.gap * (columns - 1)) / columns

    @cached_property
    def height(self) -> float:
        """Of the space between the running head and the footer."""
        margins, foot_room = self.layout.margins, self.body * 1.1 + 13
        if self.running_heads and self.layout.is_large_print:  # its folio is large too
            foot_room += self.gap / 2
        return self.layout.page[1] - margins.top - margins.bottom - self.head_room - foot_room

    @cached_property
    def pen(self) -> Pen:
        lines = self.layout.lines
        face = self.fonts["regular"]
        return Pen(
            lines.thin,
            lines.bold,
            lines.wall,
            self.layout.type.smallest,
            digit_width=max(map(face.width, "0123456789")),
            colour=self.colour_ink and self.layout.grey,
            grey=self.layout.grey,
            seams=True,
            words=self.words,
            text_width=face.width,
        )

    @cached_property
    def key_pen(self) -> Pen:
        """Lighter, for the small cells of an answer."""
        pen = self.pen
        plain = min(pen.wall, 2.4 * pen.thin)  # the lightest wall that stands out from the lines
        if not self.layout.grey:
            return replace(pen, wall=max(plain, 0.75 * pen.wall))
        bold, wall = max(pen.thin, 0.8 * pen.bold), max(plain, 0.6 * pen.wall)
        if self.design.look == PLAYFUL:  # a black frame would run into a small picture's shape
            pen = replace(pen, ticks=False, frame=0.78)
        return replace(pen, bold=bold, wall=wall, faint=0.6)
