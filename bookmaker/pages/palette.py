"""A design's colours as a book can print them: in colour, in grey, or in black alone."""

from typing import NamedTuple

from bookmaker.graphics.colours import from_hex, luminance
from bookmaker.graphics.drawing import BLACK, WHITE, Colour, Rgb
from bookmaker.spec.design import Design

_PAPER, _INK = Rgb(255, 255, 255), Rgb(0, 0, 0)
_LIGHTEST_TEXT = 0.183  # luminance; text as light as this still has 4.5 to 1 against white
_LIGHTEST_UNDER_WHITE = 0.25
_PALEST_GREY = 0.9  # printers drop a screen of under 10%


class Palette(NamedTuple):
    main: Colour  # for fills
    on_main: Colour  # text on those
    ink: Colour  # the main colour, dark enough for text on paper
    tint: Colour | None  # a panel's ground; None where panels need an outline instead
    accents: tuple[Colour, ...]  # at least one

    def accent(self, number: int) -> Colour:
        return self.accents[number % len(self.accents)]


BLACK_AND_WHITE = Palette(BLACK, WHITE, BLACK, None, (BLACK,))


def mixed(colour: Rgb, other: Rgb, share: float) -> Rgb:
    """With this share of the other colour."""
    return Rgb(*(round(own + (part - own) * share) for own, part in zip(colour, other)))


def palette_of(design: Design, in_colour: bool) -> Palette:
    main = ink = from_hex(design.colour)
    while luminance(ink) > _LIGHTEST_TEXT:
        ink = mixed(ink, _INK, 0.08)
    accents = [*map(from_hex, design.accents)] or [mixed(main, _PAPER, s) for s in (0.55, 0.8)]
    on_main = WHITE if luminance(main) <= _LIGHTEST_UNDER_WHITE else BLACK
    if in_colour and max(main) > min(main):
        return Palette(main, on_main, ink, mixed(main, _PAPER, 0.9), tuple(accents))
    if in_colour and design.accents:
        return Palette(_grey(main), on_main, _grey(ink), _PALEST_GREY, tuple(accents))
    # A colour stands out by its hue, so its grey has to be darker. Grey text would print ragged.
    ground = round(_grey(main) * 0.5, 2)
    return Palette(ground, WHITE, BLACK, _PALEST_GREY, tuple(map(_grey, accents)))


def _grey(colour: Rgb) -> float:
    return min(_PALEST_GREY, round(float(luminance(colour) ** (1 / 2.2)), 2))
