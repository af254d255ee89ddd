"""One face: its widths, and which characters it has."""

import hashlib
import struct
from functools import cache, cached_property, lru_cache
from io import BytesIO
from typing import TYPE_CHECKING

from reportlab.pdfbase.ttfonts import TTFont

from bookmaker.bundled import package_file
from bookmaker.errors import InputError
from bookmaker.graphics.drawing import CAP_HEIGHT
from bookmaker.graphics.fonts.characters import needs_shaping

if TYPE_CHECKING:
    from bookmaker.graphics.fonts.shaper import Shaper

MISSING_WIDTH = 0.6  # ems


class Face:
    """reportlab sets TrueType letter by letter, which is quick. All else goes to a `Shaper`."""

    def __init__(self, data: bytes, name: str, bundled: bool = False) -> None:
        self.data, self.name, self.bundled = data, name, bundled
        self.width = lru_cache(maxsize=4096)(self._width)  # in ems, unshaped
        self.pdf_font: TTFont | None = None
        self._plain: frozenset[str] = frozenset()
        try:
            if data.startswith(b"OTTO", _first_font(data)):
                self._read_cff()
            else:
                self._read_truetype()
        except Exception:  # the parsers raise many types for a damaged file
            raise InputError(
                f"{name}: the font is broken or forbids embedding; use a whole .ttf or .otf file"
            ) from None

    def _read_truetype(self) -> None:
        # reportlab ignores a second font under a used name, so the name is the content's.
        self.pdf_font = TTFont("F" + hashlib.sha256(self.data).hexdigest()[:16], BytesIO(self.data))
        face = self.pdf_font.face
        self._widths: dict[str, float] = {
            chr(code): face.charWidths[code] / 1000
            for code, glyph in face.charToGlyph.items()
            if glyph and code in face.charWidths
        }
        if not self.bundled:  # damage may show only when it is embedded
            face.makeSubset(list(range(32, 127)))
        self._plain = frozenset(c for c in self._widths if not needs_shaping(c))
        self.cap_height: float = face.capHeight / 1000 or CAP_HEIGHT  # in ems

    def _read_cff(self) -> None:
        if _is_cut_short(self.data) or not self.shaper.is_usable():
            raise ValueError("no whole outlines that may be embedded")
        self._widths = self.shaper.widths()
        self.cap_height = self.shaper.cap_height() or CAP_HEIGHT

    @cached_property
    def shaper(self) -> "Shaper":
        from bookmaker.graphics.fonts.shaper import Shaper

        # A variable TrueType font stays at its default, as reportlab has it.
        return Shaper.of_data(self.data, self.name, None if self.pdf_font else 400)

    def _width(self, text: str) -> float:
        return sum([self._widths.get(character, MISSING_WIDTH) for character in text])

    def is_plain(self, text: str) -> bool:
        """Whether `pdf_font` sets this text rightly, with no shaping and no other face."""
        return self._plain.issuperset(text)


def _first_font(data: bytes) -> int:
    """Where it starts: a collection has a header before it."""
    return int.from_bytes(data[12:16]) if data.startswith(b"ttcf") else 0


def _is_cut_short(data: bytes) -> bool:
    start = _first_font(data)
    (tables,) = struct.unpack_from(">H", data, start + 4)
    places = (struct.unpack_from(">8xII", data, start + 12 + 16 * n) for n in range(tables))
    return any(offset + length > len(data) for offset, length in places)


@lru_cache(maxsize=16)
def load_face(data: bytes, name: str) -> Face:
    return Face(data, name)


@cache
def package_face(package: str, relative: str, name: str) -> Face:
    return Face(package_file(package, relative).read_bytes(), name, bundled=True)
