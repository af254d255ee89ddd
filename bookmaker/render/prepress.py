"""What a printer asks of a file, beyond what is drawn on its pages."""

from typing import Literal, NamedTuple

from bookmaker.spec.press import Print
from bookmaker.spec.printers import BLEED, COLOUR, NO_BLEED, PRINTERS, Bleed

ImageMode = Literal["L", "RGB", "CMYK"]


class Prepress(NamedTuple):
    """Pages are drawn from the trim's corner, so a mark that bleeds starts below zero."""

    bleed: Bleed = NO_BLEED
    images: ImageMode = "RGB"
    pdf_x: bool = False


def for_interior(press: Print | None) -> Prepress:
    if not press:
        return Prepress()
    printer, in_colour = PRINTERS[press.printer], for_cover(press)
    return in_colour._replace(
        bleed=printer.bleed if press.bleed else NO_BLEED,
        images=in_colour.images if press.ink == COLOUR else "L",
    )


def for_cover(press: Print | None) -> Prepress:
    pdf_x = bool(press and PRINTERS[press.printer].pdf_x)
    return Prepress(Bleed(BLEED, BLEED), "CMYK" if pdf_x else "RGB", pdf_x)
