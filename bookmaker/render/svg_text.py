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
    path, size = "", mark.size
    for x, y, text in mark.items:
        x -= mark.align * fonts.width(text, size, mark.font)
        if face := fonts.plain_face(mark.font, text):
            path += _plain_path(face, text, x, y, size, numeral)
            continue
        from bookmaker.graphics.fonts.shaper import UNITS

        face, scale = fonts[mark.font], size / UNITS
        for run in fonts.line(text, mark.font).runs:
            if isinstance(run, str):
                path += _plain_path(face, run, x, y, size, numeral)
                x += face.width(run) * size
                continue
            pen = SVGPathPen(None, ntos=numeral)
            for cluster in run.clusters:
                run.shaper.draw(cluster, TransformPen(pen, (scale, 0, 0, -scale, x, y)))
                x += cluster.advance * scale
            path += pen.getCommands()
    return path


def _plain_path(
    face: Face, text: str, x: float, y: float, size: float, numeral: Callable[[float], str]
) -> str:
    glyphs, names, units = _outlines(face)
    pen, scale = SVGPathPen(glyphs, ntos=numeral), size / units
    for character in text:
        glyphs[names.get(ord(character), ".notdef")].draw(
            TransformPen(pen, (scale, 0, 0, -scale, x, y))
        )
        x += face.width(character) * size
    return str(pen.getCommands())


@lru_cache(maxsize=8)
def _outlines(face: Face) -> tuple[Any, dict[int, str], int]:
    font = TTFont(BytesIO(face.data), fontNumber=0)
    return font.getGlyphSet(), font.getBestCmap(), font["head"].unitsPerEm
