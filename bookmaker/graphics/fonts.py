"""The three faces of a book: their widths, and which characters they have."""

import hashlib
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from io import BytesIO

from reportlab.pdfbase.ttfonts import TTFont

from bookmaker.bundled import package_file
from bookmaker.errors import InputError
from bookmaker.graphics.drawing import Font

_OPEN_SANS: dict[Font, str] = {
    "regular": "Regular",
    "bold": "Bold",
    "display": "ExtraBold",
    "italic": "Italic",
    "bold_italic": "BoldItalic",
}


class Face:
    def __init__(self, data: bytes, name: str) -> None:
        self.data, self.name = data, name
        self.width = lru_cache(maxsize=4096)(self._width)  # in ems
        if data.startswith(b"OTTO"):
            raise InputError(f"{name}: a CFF (.otf) font can't be embedded; use a TrueType (.ttf)")
        try:
            # reportlab ignores a second font under a used name, so the name is the content's.
            self.pdf_font = TTFont("F" + hashlib.sha256(data).hexdigest()[:16], BytesIO(data))
            face = self.pdf_font.face
            self._widths = {
                chr(code): face.charWidths[code] / 1000
                for code, glyph in face.charToGlyph.items()
                if glyph and code in face.charWidths
            }
            face.makeSubset(list(range(32, 127)))
        except Exception:  # the parser raises many types for a damaged file
            raise InputError(
                f"{name}: the font is broken or forbids embedding; use a whole TrueType (.ttf) file"
            ) from None

    def _width(self, text: str) -> float:
        return sum([self._widths.get(character, 0.6) for character in text])

    def problem(self, text: str) -> str | None:
        """Why this text can't be printed as typed, with the remedy."""
        for character in dict.fromkeys(text):
            right_to_left = unicodedata.bidirectional(character) in ("R", "AL")
            if character in "\n\t" or (character in self._widths and not right_to_left):
                continue
            shown = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
            if right_to_left:
                return f"`{character}` ({shown}) is right-to-left, which can't be set; respell it"
            return (
                f"the font {self.name} has no `{character}` ({shown}); take it out, or name a "
                "TrueType font that has it under `fonts:` in the layout"
            )
        return None


@lru_cache(maxsize=16)
def load_face(data: bytes, name: str) -> Face:
    return Face(data, name)


@lru_cache(maxsize=5)
def _open_sans(weight: str) -> Face:
    return Face(
        package_file("ttf_opensans", f"ttf/OpenSans-{weight}.ttf").read_bytes(), "Open Sans"
    )


class Fonts:
    """Open Sans, but for the faces that a layout names."""

    def __init__(self, own: Mapping[Font, Face] | None = None) -> None:
        self._own = dict(own or {})
        if "bold" in self._own:
            self._own.setdefault("display", self._own["bold"])

    def __getitem__(self, font: Font) -> Face:
        return self._own.get(font) or _open_sans(_OPEN_SANS[font])

    def face_for(self, font: Font, text: str) -> Face:
        """A heavier face that lacks a character gives way to the regular one."""
        face = self[font]
        return face if text.isascii() or not face.problem(text) else self["regular"]

    def width(self, text: str, size: float, font: Font = "regular") -> float:
        return self.face_for(font, text).width(text) * size

    def problem(self, text: str) -> str | None:
        return self["regular"].problem(text)
