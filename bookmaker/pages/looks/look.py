"""What every look draws, and the type-setting that they share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from bookmaker.graphics.drawing import (
    BLACK,
    CENTRE,
    LEFT,
    RIGHT,
    WHITE,
    Colour,
    Drawing,
    Font,
    Lines,
    Mark,
    Polygon,
    Segment,
    Texts,
    baseline_for,
    outline,
    star,
)
from bookmaker.graphics.fonts.direction import is_right_to_left
from bookmaker.pages.style import Style
from bookmaker.pages.text import (
    beside,
    centred,
    dotted,
    fitting_size,
    space,
    stack,
    text_block,
    wrap,
)

_LARGE_TYPE = 26  # points; above this, lines are set closer
_NUMBERED_TITLE = re.compile(r"(.+) ((?:No\.|Nr\.|N[°º]|#|Issue|Vol\.|Volume) ?\d+)")


class Titling(NamedTuple):
    """The words of a masthead or a title page."""

    title: str
    subtitle: str = ""
    author: str = ""
    dateline: str = ""
    publisher: str = ""
    seed: str = ""  # for an ornament that differs from book to book

    @property
    def byline(self) -> str:
        return dotted(self.subtitle, self.author)


class Look(ABC):
    align = LEFT  # of mastheads and headings
    centres_folio = False  # where it stands alone in the footer
    label_font: Font = "bold"  # for a puzzle's name and its level
    aside_font: Font = "regular"  # for cross-references and footers
    head_font: Font = "bold"  # for running heads
    level_sign_reach = 1.0  # to each side, as a share of its radius

    def __init__(self, style: Style) -> None:
        self.style, self.palette = style, style.palette
        self.thin = style.layout.lines.thin

    @abstractmethod
    def masthead(self, titling: Titling, width: float, size: float) -> Drawing:
        """`size` is the most for the title's type."""

    @abstractmethod
    def title_page(self, titling: Titling, figures: Drawing, logo: Drawing) -> Drawing:
        """Solved examples are shown if there is room for them."""

    @abstractmethod
    def heading(self, text: str, width: float, size: float) -> Drawing: ...

    @abstractmethod
    def badge(self, text: str, size: float, digits: int = 1) -> Drawing:
        """A word or two, or a number. Its shape is the same for any of up to so many `digits`."""

    @abstractmethod
    def panel(self, width: float, height: float, tinted: bool = True) -> list[Mark]:
        """What lies behind the rules of a puzzle, or a box of prose."""

    @abstractmethod
    def divider(self, width: float) -> Drawing:
        """A small ornament, in the middle of this width."""

    def sheet_title(self, titling: Titling, width: float, tag: Drawing) -> Drawing:
        """Lower than a masthead, and light on toner. The tag stands at the right."""
        body, ink = self.style.body, self.palette.ink
        aside = tag.width + body if tag.width else 0
        indent = aside if self.align == CENTRE and aside < width / 4 else 0
        room = width - aside - indent
        title = self.fitted(titling.title, room, 2.1 * body, "display", 2, colour=ink)
        words = stack([title, self.fitted(titling.subtitle, room, body, self.aside_font, 9)])
        return beside(
            [Drawing(indent, 0, []), words._replace(width=width - indent - tag.width), tag], 0, 0.5
        )

    def level_sign(self, x: float, y: float, radius: float, earned: bool) -> list[Mark]:
        if earned:
            return [Polygon(star(x, y, radius), self.palette.main)]
        if self.style.layout.grey:
            return [Polygon(star(x, y, radius), 0.75)]
        return [Polygon(star(x, y, radius)), Polygon(star(x, y, radius * 0.62), WHITE)]

    def caption_rule(self, width: float) -> Drawing:
        return space(0.5)

    def head_rule(self, width: float) -> Drawing:
        return space(0)

    def folio(self, text: str) -> Drawing:
        return self.line(text, self.style.body, "bold", self.palette.ink)

    def heading_line(
        self, text: str, width: float, size: float, colour: Colour = BLACK
    ) -> tuple[Drawing, float, float]:
        """A title on the side where its script starts, and the ends of the room beside it."""
        taken = self.style.fonts.width(text, size, "display") + 0.6 * size
        if is_right_to_left(text):
            return self.fitted(text, width, size, "display", 2, RIGHT, colour), 0, width - taken
        return self.fitted(text, width, size, "display", 2, LEFT, colour), taken, width

    def badge_room(self, text: str, size: float, font: Font, digits: int) -> float:
        """The width of a badge's text, or of the widest number that it must match."""
        width = self.style.fonts.width
        if not text.isdecimal():
            return width(text, size, font)
        return max(digits, len(text)) * max(width(digit, size, font) for digit in "0123456789")

    def rule(self, width: float, weight: float, colour: Colour = BLACK) -> Drawing:
        half = weight / 2
        return Drawing(width, weight, [Lines([(half, half, width - half, half)], weight, colour)])

    def edges(self, width: float, height: float) -> list[Segment]:
        """For thin lines just inside a box: its top, bottom, left and right."""
        return outline(self.thin / 2, self.thin / 2, width - self.thin, height - self.thin)

    def line(self, text: str, size: float, font: Font, colour: Colour = BLACK) -> Drawing:
        """Text that is never broken, and no wider than it needs."""
        height = 1.2 * size
        letters = Texts([(0, baseline_for(height / 2, size), text)], size, font, LEFT, colour)
        return Drawing(self.style.fonts.width(text, size, font), height, [letters])

    def fitted(
        self,
        text: str,
        width: float,
        size: float,
        font: Font,
        lines: int,
        align: float | None = None,
        colour: Colour = BLACK,
    ) -> Drawing:
        """Shrunk to so many lines, if the layout's smallest type allows."""
        style, font = self.style, self.style.font(font)
        size = fitting_size(style, text, width, max(size, style.layout.type.smallest), font, lines)
        if size > _LARGE_TYPE and lines > 2:  # a title reads better in two lines than in three
            in_two = fitting_size(style, text, width, size, font, 2)
            size = in_two if in_two >= 0.7 * size else size
        align = self.align if align is None else align
        if size <= _LARGE_TYPE or style.fonts.least_leading(text, font):
            return text_block(style, text, width, size, font, align, colour)
        wrapped = wrap(style, text, width, size, font) if text else []
        if len(wrapped) == 2 and (numbered := _NUMBERED_TITLE.fullmatch(text)):
            # "Puzzle Weekly" over "No. 12" is worth slightly smaller type.
            whole = min(fitting_size(style, part, width, size, font) for part in numbered.groups())
            if whole >= 0.8 * size:
                wrapped, size = list(numbered.groups()), whole
        blocks = [text_block(style, line, width, size, font, align, colour) for line in wrapped]
        return stack(blocks, -0.13 * size)._replace(width=width)

    def strapline(self, titling: Titling, width: float) -> Drawing:
        """The byline and the dateline: on one line, where they fit."""
        style, body = self.style, self.style.body
        room = width - style.fonts.width(titling.dateline, body, "bold") - body
        if style.fonts.width(titling.byline, body) <= room:
            left = text_block(style, titling.byline, room, body)
            right = text_block(style, titling.dateline, width - room, body, "bold", RIGHT)
            return beside([left, right], 0)
        byline = text_block(style, titling.byline, width, body)
        dateline = text_block(style, titling.dateline, width, body, "bold")
        return stack([byline, dateline])

    def imprint(self, titling: Titling, logo: Drawing, width: float) -> Drawing:
        """The logo over the publisher's name, for the foot of a title page."""
        body = self.style.body
        name = self.fitted(titling.publisher, width, 1.1 * body, "regular", 2, CENTRE)
        return stack([centred(logo, width), name], 0.6 * body)


def spaced_out(parts: Sequence[Drawing | float], height: float, optional: Drawing) -> Drawing:
    """A stack of this height, whose numbers are shares of the space to spare.

    The optional part is left out if it would crowd the rest.
    """
    drawings = [part for part in parts if isinstance(part, Drawing)]
    spare = height - sum(drawing.height for drawing in drawings)
    if spare < 0.08 * height:
        parts, spare = [part for part in parts if part is not optional], spare + optional.height
    shares = sum(part for part in parts if not isinstance(part, Drawing))
    unit = max(0, spare - 0.01) / shares
    return stack(part if isinstance(part, Drawing) else space(part * unit) for part in parts)


def round_if_near(width: float, height: float) -> float:
    """The height for a badge with round ends: a slight oval would look like a mistake."""
    return width if width < 1.25 * height else height
