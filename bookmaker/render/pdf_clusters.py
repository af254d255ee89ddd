"""Shaped text as a PDF font of its own making, with one glyph for each cluster.

A letter with its marks, or a conjunct, then maps back to the characters as they were typed, so
readers can copy and search it. The outlines are TrueType, whatever the face's were.
"""

import hashlib
import re
from io import BytesIO
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from reportlab.pdfbase import pdfdoc

from bookmaker.errors import InputError
from bookmaker.graphics.fonts.shaper import UNITS, Cluster, Shaper
from bookmaker.render.pdf_file import flate_stream

_MOST_GLYPHS = 20_000
_CURVE_ERROR = 1  # in UNITS
_SYMBOLIC = 4  # a font descriptor's flag


class ClusterFont:
    """reportlab calls `addObjects` when it writes the file."""

    def __init__(self, shaper: Shaper, pdf: Any) -> None:
        self._shaper, self._key = shaper, f"S{len(pdf.delayedFonts)}"
        self.name = f"/{self._key}"
        self._codes: dict[Cluster, int] = {}
        pdf.delayedFonts.append(self)

    def is_full(self) -> bool:
        return len(self._codes) >= _MOST_GLYPHS

    def code(self, cluster: Cluster) -> str:
        return f"{self._codes.setdefault(cluster, len(self._codes) + 1):04x}"

    def addObjects(self, pdf: Any) -> None:
        try:
            program, box = self._program()
        except Exception:  # fontTools raises many types for outlines that make no sense
            raise InputError(
                f"{self._shaper.name}: the font is broken; use a whole .ttf or .otf file"
            ) from None
        tag = "".join(chr(ord("A") + byte % 26) for byte in hashlib.sha256(program).digest()[:6])
        name = f"/{tag}+{re.sub('[^A-Za-z0-9]', '', self._shaper.name)[:60]}"
        descriptor = {
            "Type": "/FontDescriptor",
            "FontName": name,
            "Flags": _SYMBOLIC,
            "FontBBox": pdfdoc.PDFArray([round(side * 1000 / UNITS) for side in box]),
            "ItalicAngle": 0,
            "Ascent": 800,
            "Descent": -200,
            "CapHeight": 714,
            "StemV": 80,
            "FontFile2": pdf.Reference(flate_stream(program, Length1=len(program))),
        }
        widths = " ".join(f"{cluster.advance * 1000 / UNITS:.2f}" for cluster in self._codes)
        glyphs = {
            "Type": "/Font",
            "Subtype": "/CIDFontType2",
            "BaseFont": name,
            "CIDSystemInfo": "<< /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>",
            "FontDescriptor": pdf.Reference(pdfdoc.PDFDictionary(descriptor)),
            "CIDToGIDMap": "/Identity",
            "W": f"[1 [{widths}]]",
        }
        font = {
            "Type": "/Font",
            "Subtype": "/Type0",
            "BaseFont": name,
            "Encoding": "/Identity-H",
            "DescendantFonts": pdfdoc.PDFArray([pdf.Reference(pdfdoc.PDFDictionary(glyphs))]),
            "ToUnicode": pdf.Reference(flate_stream(self._to_unicode())),
        }
        pdf.idToObject["BasicFonts"].dict[self._key] = pdf.Reference(pdfdoc.PDFDictionary(font))

    def _program(self) -> tuple[bytes, tuple[int, int, int, int]]:
        """The font file, and the box round all its glyphs."""
        glyphs, advances = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": 0}
        for cluster, code in self._codes.items():
            pen = TTGlyphPen(None)
            self._shaper.draw(cluster, Cu2QuPen(pen, _CURVE_ERROR))
            glyphs[f"c{code}"], advances[f"c{code}"] = pen.glyph(), cluster.advance
        builder = FontBuilder(UNITS)
        builder.updateHead(created=0, modified=0)
        builder.setupGlyphOrder(list(glyphs))
        builder.setupCharacterMap({})
        builder.setupGlyf(glyphs)
        builder.setupHorizontalMetrics({n: (advances[n], g.xMin) for n, g in glyphs.items()})
        builder.setupHorizontalHeader(ascent=UNITS, descent=-UNITS // 4)
        builder.setupNameTable({"familyName": "Clusters", "styleName": "Regular"})
        builder.setupPost(keepGlyphNames=False)
        builder.save(file := BytesIO())
        head = builder.font["head"]
        return file.getvalue(), (head.xMin, head.yMin, head.xMax, head.yMax)

    def _to_unicode(self) -> bytes:
        pairs = [
            f"<{code:04x}> <{cluster.text.encode('utf-16-be').hex()}>"
            for cluster, code in self._codes.items()
        ]
        lines = [
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
            "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
            "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
            "1 begincodespacerange\n<0000> <ffff>\nendcodespacerange",
        ]
        for start in range(0, len(pairs), 100):  # the most that a block may have
            block = pairs[start : start + 100]
            lines += [f"{len(block)} beginbfchar", *block, "endbfchar"]
        lines.append("endcmap CMapName currentdict /CMap defineresource pop end end")
        return "\n".join(lines).encode()
