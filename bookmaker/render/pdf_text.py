"""Text as PDF operators, with the fonts that it needs embedded."""

import math
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from reportlab.pdfbase import pdfmetrics

from bookmaker.errors import InputError, shorten
from bookmaker.graphics.drawing import Texts
from bookmaker.graphics.fonts import Face, Fonts

_Typeset = tuple[float, list[tuple[str, str]]]  # a text's width in ems; each run's font and codes


def first_font_name(fonts: Fonts) -> Any:
    """For a canvas, which otherwise lists an unembedded Helvetica that printers refuse."""
    font = fonts["regular"].pdf_font
    pdfmetrics.registerFont(font)
    return font.fontName


class TextPainter:
    """One for each file."""

    def __init__(self, pdf: Any, fonts: Fonts, numerals: Mapping[float, str]) -> None:
        self._pdf, self._fonts, self._numerals = pdf, fonts, numerals
        self._set: dict[str, dict[str, _Typeset]] = defaultdict(dict)

    def operators(self, mark: Texts, left: float, top: float) -> str:
        """A text object, without its colour; empty if there is nothing to show."""
        operators, current = [], ""
        n, typeset, shift = self._numerals, self._set[mark.font], mark.align * mark.size
        for x, y, text in mark.items:
            width, runs = typeset.get(text) or typeset.setdefault(text, self._typeset(mark, text))
            operators.append(f"1 0 0 1 {n[left + x - shift * width]} {n[top - y]} Tm")
            for font, show in runs:
                if font != current:
                    current = font
                    operators.append(f"{font} {math.ceil(mark.size * 100) / 100} Tf")
                operators.append(show)
        return f"BT {' '.join(operators)} ET" if current else ""

    def _typeset(self, mark: Texts, text: str) -> _Typeset:
        face: Face = self._fonts.face_for(mark.font, text)
        if problem := face.problem(text):
            raise InputError(f"{shorten(text, 60)} can't be printed: {problem}")
        font = face.pdf_font
        runs = [
            (font.getSubsetInternalName(subset, self._pdf), f"<{codes.hex()}> Tj")
            for subset, codes in (font.splitString(text, self._pdf) if text else ())
        ]
        return face.width(text), runs
