"""Text as the outlines of its letters, so that an SVG needs no installed font."""

from collections.abc import Callable
from functools import lru_cache
from io import BytesIO
from typing import Any

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

from bookmaker.graphics.drawing import Texts
from bookmaker.graphics.fonts import Face, Fonts


def text_path(mark: Texts, fonts: Fonts, numeral: Callable[[float], str]) -> str:
    path = ""
    for x, y, text in mark.items:
        face = fonts.face_for(mark.font, text)
        glyphs, names, units = _outlines(face)
        pen, scale = SVGPathPen(glyphs, ntos=numeral), mark.size / units
        x -= mark.align * face.width(text) * mark.size
        for character in text:
            glyphs[names.get(ord(character), ".notdef")].draw(
                TransformPen(pen, (scale, 0, 0, -scale, x, y))
            )
            x += face.width(character) * mark.size
        path += pen.getCommands()
    return path


@lru_cache(maxsize=4)
def _outlines(face: Face) -> tuple[Any, dict[int, str], int]:
    font = TTFont(BytesIO(face.data))
    return font.getGlyphSet(), font.getBestCmap(), font["head"].unitsPerEm
