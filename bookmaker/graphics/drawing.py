"""Lines, fills and text in points, with y running down. Every renderer paints these."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple


class Rgb(NamedTuple):
    """A colour as a screen shows it, from 0 to 255. A file for a printer has it in CMYK."""

    red: int
    green: int
    blue: int


Cmyk = tuple[float, float, float, float]
Colour = float | Cmyk | Rgb  # a float is a grey from 0 (black) to 1
Font = Literal["regular", "bold", "display", "italic", "bold_italic"]
Point = tuple[float, float]
Rect = tuple[float, float, float, float]  # x, y, width, height
Segment = tuple[float, float, float, float]  # x1, y1, x2, y2

BLACK, WHITE = 0.0, 1.0
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
CAP_HEIGHT = 0.714  # of the type size


class Lines(NamedTuple):
    """Their ends are square and project by half the weight, which gives clean corners."""

    segments: Sequence[Segment]
    weight: float
    colour: Colour = BLACK


class Boxes(NamedTuple):
    rects: Sequence[Rect]
    colour: Colour = BLACK


class Polygon(NamedTuple):
    points: Sequence[Point]
    colour: Colour = BLACK


class Curve(NamedTuple):
    """Cubic Béziers: a start, then two handles and an end for each. Its ends are round."""

    points: Sequence[Point]
    colour: Colour = BLACK
    weight: float = 0  # 0 fills it


class Texts(NamedTuple):
    items: Sequence[tuple[float, float, str]]  # x, baseline, text
    size: float
    font: Font = "regular"
    align: float = LEFT
    colour: Colour = BLACK


class Bitmap(NamedTuple):
    data: bytes  # an image file, scaled to cover `rect` and cropped to it
    rect: Rect


class Group(NamedTuple):
    marks: Sequence["Mark"]
    x: float = 0
    y: float = 0
    angle: float = 0  # degrees clockwise about (x, y)
    scale: float = 1


Mark = Lines | Boxes | Polygon | Curve | Texts | Bitmap | Group


class Drawing(NamedTuple):
    width: float
    height: float
    marks: Sequence[Mark]

    def at(self, x: float, y: float) -> Group:
        return Group(self.marks, x, y)


def outline(x: float, y: float, width: float, height: float) -> list[Segment]:
    right, bottom = x + width, y + height
    return [
        (x, y, right, y),
        (x, bottom, right, bottom),
        (x, y, x, bottom),
        (right, y, right, bottom),
    ]


def star(x: float, y: float, radius: float) -> list[Point]:
    turns = ((math.pi * point / 5, radius * (0.45 if point % 2 else 1)) for point in range(10))
    return [(x + reach * math.sin(turn), y - reach * math.cos(turn)) for turn, reach in turns]


def baseline_for(middle: float, size: float) -> float:
    """The baseline that centres digits and capitals on `middle`."""
    return middle + size * CAP_HEIGHT / 2
