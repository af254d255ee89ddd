"""The printers' published figures. The tables are in inches; every length given out is in points.

The rules for files are KDP's, and stand in for the other printers' too.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

_INCH = 72.0
_TRIM_ROUNDING = 1.0  # A4 is given in millimetres, inches or whole points

PAPERS = ("white", "cream")
# The ink. It stands for a paper too, since colour is printed on a white one of its own: at KDP,
# that of "premium colour".
COLOUR = "colour"
STOCKS = (*PAPERS, COLOUR)

BLEED = 0.125 * _INCH
COVER_TEXT_INSET = 0.125 * _INCH
SPINE_TEXT_CLEARANCE = 0.0625 * _INCH

_BARCODE_WIDTH, _BARCODE_HEIGHT, _BARCODE_INSET = 2 * _INCH, 1.2 * _INCH, 0.25 * _INCH


class _Binding(NamedTuple):
    """The most pages, by paper, of a book whose trim is within `width` by `height` inches."""

    width: float
    height: float
    most_pages: Mapping[str, int]


@dataclass(frozen=True, eq=False)
class Printer:
    name: str
    fewest_pages: int
    bindings: tuple[_Binding, ...]  # the first that the trim fits applies
    outer_margin: float
    inside_inches: tuple[tuple[float, float], ...]  # (up to this many pages, margin)
    spine_text_from: int
    page_inches: Mapping[str, float] | None  # a page's thickness, by paper
    spine_extra_inches: float = 0.0
    thinnest_line: float = 0.75
    smallest_type: float = 7.0
    lightest_grey: float = 0.10  # as a share of ink: 0 is white and 1 is black
    most_blank_pages: int = 2  # in a row
    least_dpi: int = 300
    most_ink: float = 4.0  # the four inks together
    cmyk_images: bool = False  # others convert RGB images themselves

    def page_range(self, trim: tuple[float, float], paper: str) -> tuple[int, int]:
        width, height = ((side - _TRIM_ROUNDING) / _INCH for side in trim)
        binding = next(b for b in self.bindings if width <= b.width and height <= b.height)
        return self.fewest_pages, binding.most_pages[paper]

    def inside_margin(self, pages: int) -> float:
        return next(inches for most, inches in self.inside_inches if pages <= most) * _INCH

    def spine(self, pages: int, paper: str) -> float | None:
        """None where the printer has no formula, and the width must come from its template."""
        if self.page_inches is None:
            return None
        return (pages * self.page_inches[paper] + self.spine_extra_inches) * _INCH

    def count_problem(self, pages: int, trim: tuple[float, float], paper: str) -> str | None:
        fewest, most = self.page_range(trim, paper)
        has = f"the book has {pages:,} page{'' if pages == 1 else 's'}"
        if pages < fewest:
            return (
                f"{has}, {fewest - pages} short of {self.name}'s minimum of {fewest}; "
                "add puzzles or put fewer on a page"
            )
        if pages > most:
            stock = "in colour" if paper == COLOUR else f"on {paper} paper"
            return (
                f"{has}, {pages - most:,} over {self.name}'s maximum of {most:,} for this size "
                f"{stock}; remove puzzles, put more on a page or split it into volumes"
            )
        return None


PRINTERS: dict[str, Printer] = {
    "kdp": Printer(
        name="KDP",
        fewest_pages=24,
        bindings=(
            _Binding(8, 10, {"white": 828, "cream": 776, COLOUR: 828}),
            _Binding(8.27, 11.69, {"white": 780, "cream": 730, COLOUR: 590}),
            _Binding(inf, inf, {"white": 590, "cream": 550, COLOUR: 590}),
        ),
        outer_margin=0.25 * _INCH,
        inside_inches=((150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75), (inf, 0.875)),
        spine_text_from=80,
        page_inches={"white": 0.002252, "cream": 0.0025, COLOUR: 0.002347},
    ),
    "lulu": Printer(
        name="Lulu",
        fewest_pages=32,
        bindings=(_Binding(inf, inf, dict.fromkeys(STOCKS, 800)),),
        outer_margin=0.5 * _INCH,
        inside_inches=((59, 0.5), (150, 0.625), (400, 1.0), (600, 1.125), (inf, 1.25)),
        spine_text_from=81,
        page_inches=dict.fromkeys(STOCKS, 1 / 444),
        spine_extra_inches=0.06,
    ),
    "ingram": Printer(
        name="IngramSpark",
        fewest_pages=18,
        bindings=(_Binding(inf, inf, {"white": 1200, "cream": 1200, COLOUR: 900}),),
        outer_margin=0.5 * _INCH,
        inside_inches=((inf, 0.5),),
        spine_text_from=48,
        page_inches=None,
        most_ink=2.4,
        cmyk_images=True,
    ),
}


def stock_for(paper: str, ink: str) -> str:
    """What goes for `paper` in a printer's figures."""
    return COLOUR if ink == COLOUR else paper


def cover_size(trim: tuple[float, float], spine: float) -> tuple[float, float]:
    width, height = trim
    return 2 * width + spine + 2 * BLEED, height + 2 * BLEED


def barcode_box(trim: tuple[float, float]) -> tuple[float, float, float, float]:
    """The space kept clear on the cover sheet, as x, y down from the top, width and height."""
    right, bottom = (BLEED + side - _BARCODE_INSET for side in trim)
    return right - _BARCODE_WIDTH, bottom - _BARCODE_HEIGHT, _BARCODE_WIDTH, _BARCODE_HEIGHT
