"""A drawing as SVG. Letters are outlines, so the file needs no installed font."""

import html
from collections.abc import Iterable, Iterator

from bookmaker.graphics.colours import to_hex
from bookmaker.graphics.drawing import (
    Boxes,
    Colour,
    Curve,
    Drawing,
    Group,
    Lines,
    Mark,
    Polygon,
    Rgb,
    Texts,
)
from bookmaker.graphics.fonts import Fonts
from bookmaker.inputs.textfile import one_line
from bookmaker.inputs.values import MM
from bookmaker.render.svg_text import text_path


def to_svg(drawing: Drawing, fonts: Fonts, title: str) -> bytes:
    width, height = drawing.width, drawing.height
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_number(width / MM)}mm" '
        f'height="{_number(height / MM)}mm" '
        f'viewBox="0 0 {_number(width)} {_number(height)}" role="img">',
        f"<title>{html.escape(one_line(title))}</title>",
        *_elements([Boxes([(0, 0, width, height)], 1), *drawing.marks], fonts),
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def _number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")


def _paint(colour: Colour) -> str:
    if isinstance(colour, Rgb):
        return to_hex(colour)
    if isinstance(colour, tuple):
        raise TypeError("SVG is for puzzles, and only covers have CMYK")
    grey = round(colour * 255)
    return to_hex(Rgb(grey, grey, grey))


def _stroke(mark: Lines | Curve, ends: str) -> str:
    return (
        f'fill="none" stroke="{_paint(mark.colour)}" stroke-width="{_number(mark.weight)}" '
        f'stroke-linecap="{ends}"'
    )


def _elements(marks: Iterable[Mark], fonts: Fonts) -> Iterator[str]:
    n = _number
    for mark in marks:
        if isinstance(mark, Group):
            move = f"translate({n(mark.x)} {n(mark.y)})"
            yield f'<g transform="{move} rotate({n(mark.angle)}) scale({mark.scale:.6g})">'
            yield from _elements(mark.marks, fonts)
            yield "</g>"
        elif isinstance(mark, Lines) and mark.segments:
            path = "".join(f"M{n(x1)} {n(y1)}L{n(x2)} {n(y2)}" for x1, y1, x2, y2 in mark.segments)
            yield f'<path d="{path}" {_stroke(mark, "square")}/>'
        elif isinstance(mark, Curve):
            start, *rest = [f"{n(x)} {n(y)}" for x, y in mark.points]
            paint = _stroke(mark, "round") if mark.weight else f'fill="{_paint(mark.colour)}"'
            yield f'<path d="M{start}C{" ".join(rest)}" {paint}/>'
        elif isinstance(mark, Boxes | Polygon | Texts) and (path := _filled_path(mark, fonts)):
            yield f'<path d="{path}" fill="{_paint(mark.colour)}"/>'


def _filled_path(mark: Boxes | Polygon | Texts, fonts: Fonts) -> str:
    n = _number
    if isinstance(mark, Boxes):
        return "".join(f"M{n(x)} {n(y)}h{n(w)}v{n(h)}h{n(-w)}z" for x, y, w, h in mark.rects)
    if isinstance(mark, Polygon):
        return "M" + "L".join(f"{n(x)} {n(y)}" for x, y in mark.points) + "z"
    return text_path(mark, fonts, n)
