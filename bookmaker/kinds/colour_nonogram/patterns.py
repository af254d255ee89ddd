"""Patterns that stand for colours in pure black and white. Darker colours get darker ones."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bookmaker.graphics.colours import luminance
from bookmaker.graphics.drawing import BLACK, WHITE, Boxes, Mark, Point, Polygon, Rect, Rgb


class Pattern(NamedTuple):
    """Shapes in a cell whose side is 1: black on paper, or white on black."""

    rects: tuple[Rect, ...] = ()
    polygon: tuple[Point, ...] = ()
    on_black: bool = False


def _square(side: float) -> tuple[Rect, ...]:
    return (((1 - side) / 2, (1 - side) / 2, side, side),)


_ACROSS, _DOWN = (0, 0.37, 1, 0.26), (0.37, 0, 0.26, 1)
_RISING = ((0, 1), (0, 0.8), (0.8, 0), (1, 0), (1, 0.2), (0.2, 1))
_FALLING = tuple((1 - x, y) for x, y in _RISING)
_DIAMOND = ((0.5, 0.05), (0.95, 0.5), (0.5, 0.95), (0.05, 0.5))

# From dark to light, each with the number of colours from which a puzzle has use for it.
_PATTERNS = (
    (1, Pattern(on_black=True)),
    (4, Pattern(_square(0.45), on_black=True)),
    (10, Pattern((_ACROSS,), on_black=True)),
    (11, Pattern((_DOWN,), on_black=True)),
    (12, Pattern(polygon=_FALLING, on_black=True)),
    (13, Pattern(polygon=_DIAMOND, on_black=True)),
    (5, Pattern(((0, 0, 0.5, 0.5), (0.5, 0.5, 0.5, 0.5)))),
    (8, Pattern(polygon=((0, 1), (0.5, 0), (1, 1)))),
    (14, Pattern((_ACROSS, _DOWN))),
    (9, Pattern(polygon=_DIAMOND)),
    (2, Pattern(polygon=_RISING)),
    (15, Pattern(polygon=_FALLING)),
    (6, Pattern((_ACROSS,))),
    (7, Pattern((_DOWN,))),
    (3, Pattern(_square(0.34))),
)


def patterns_for(colours: Mapping[int, Rgb]) -> dict[int, Pattern]:
    darkest_first = sorted(colours, key=lambda colour: luminance(colours[colour]))
    in_use = (pattern for needed_from, pattern in _PATTERNS if needed_from <= len(colours))
    return dict(zip(darkest_first, in_use))


def patterned(pattern: Pattern, corners: Sequence[Point], side: float) -> list[Mark]:
    """The pattern in each of the squares with these top left corners."""
    ink = WHITE if pattern.on_black else BLACK
    marks: list[Mark] = []
    if pattern.on_black:
        marks.append(Boxes([(x, y, side, side) for x, y in corners]))
    rects = [
        (x + left * side, y + top * side, width * side, height * side)
        for x, y in corners
        for left, top, width, height in pattern.rects
    ]
    marks.append(Boxes(rects, ink))
    if pattern.polygon:
        for x, y in corners:
            marks.append(Polygon([(x + u * side, y + v * side) for u, v in pattern.polygon], ink))
    return marks
