"""Text as PDF operators, with the fonts that it needs embedded."""

import math
from collections import defaultdict
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from reportlab.pdfbase import pdfmetrics

from bookmaker.graphics.drawing import Texts
from bookmaker.graphics.fonts import Face, Fonts

if TYPE_CHECKING:
    from bookmaker.graphics.fonts.line import ShapedRun
    from bookmaker.graphics.fonts.shaper import Shaper
    from bookmaker.render.pdf_clusters import ClusterFont

_Typeset = tuple[float, list[tuple[str, str]]]  # a text's width in ems; each run's font and codes


def first_font_name(fonts: Fonts) -> Any:
    """For a canvas, which otherwise lists an unembedded Helvetica that printers refuse."""
    font: Any = fonts["regular"].pdf_font or Fonts()["regular"].pdf_font
    pdfmetrics.registerFont(font)
    return font.fontName


class TextPainter:
    """One for each file."""

    def __init__(self, pdf: Any, fonts: Fonts, numerals: Mapping[float, str]) -> None:
        self._pdf, self._fonts, self._numerals = pdf, fonts, numerals
        self._cache: dict[str, dict[str, _Typeset]] = defaultdict(dict)  # by font and text
        self._cluster_fonts: dict[Shaper, ClusterFont] = {}

    def operators(self, mark: Texts, left: float, top: float) -> str:
        """A text object, without its colour; empty if there is nothing to show."""
        n, cache = self._numerals, self._cache[mark.font]
        shift = mark.align * mark.size
        size = math.ceil(mark.size * 100) / 100  # up, so that it stays over a printer's minimum
        operators, current_font = [], ""
        for x, y, text in mark.items:
            if text not in cache:
                cache[text] = self._typeset(mark, text)
            width, runs = cache[text]
            operators.append(f"1 0 0 1 {n[left + x - shift * width]} {n[top - y]} Tm")
            for font, show in runs:
                if font != current_font:
                    current_font = font
                    operators.append(f"{font} {size} Tf")
                operators.append(show)
        return f"BT {' '.join(operators)} ET" if current_font else ""

    def _typeset(self, mark: Texts, text: str) -> _Typeset:
        if face := self._fonts.plain_face(mark.font, text):
            return face.width(text), self._plain(face, text)
        line, runs = self._fonts.line(text, mark.font), []
        for run in line.runs:
            if isinstance(run, str):
                runs += self._plain(self._fonts[mark.font], run)
            else:
                runs.append(self._shaped(run))
        return line.width, runs

    def _plain(self, face: Face, text: str) -> list[tuple[str, str]]:
        font: Any = face.pdf_font
        return [
            (font.getSubsetInternalName(subset, self._pdf), f"<{codes.hex()}> Tj")
            for subset, codes in (font.splitString(text, self._pdf) if text else ())
        ]

    def _shaped(self, run: "ShapedRun") -> tuple[str, str]:
        from bookmaker.render.pdf_clusters import ClusterFont

        font = self._cluster_fonts.get(run.shaper)
        if font is None or font.is_full():
            font = self._cluster_fonts[run.shaper] = ClusterFont(run.shaper, self._pdf)
        # Viewers turn right-to-left text round character by character, also inside a cluster.
        step = -1 if run.leftward else 1
        codes = [font.code(each._replace(text=each.text[::step])) for each in run.clusters]
        return font.name, f"<{''.join(codes)}> Tj"
