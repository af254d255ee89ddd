"""Painting pages into a PDF with embedded fonts. One for a printer has no RGB."""

import math
import zlib
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from io import BytesIO
from typing import Any

from reportlab import rl_config
from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

from bookmaker.graphics.colours import to_cmyk
from bookmaker.graphics.drawing import (
    Bitmap,
    Boxes,
    Colour,
    Curve,
    Group,
    Lines,
    Mark,
    Polygon,
    Rgb,
    Texts,
)
from bookmaker.graphics.fonts import Fonts
from bookmaker.pages.page import Document, FinishedPage
from bookmaker.render.pdf_text import TextPainter, first_font_name
from bookmaker.render.stamp import Stamp

_MOST_NUMERALS = 50_000


class _NoMetadata(pdfdoc.PDFInfo):
    def format(self, document: Any) -> bytes:
        return b"<< >>"


class _Undated(pdfdoc.PDFInfo):
    """reportlab's own has a date, which SOURCE_DATE_EPOCH changes."""

    def format(self, document: Any) -> Any:
        texts = {"Title": self.title, "Author": self.author, "Creator": "bookmaker"}
        entries = {key: pdfdoc.PDFString(text) for key, text in texts.items() if text}
        return pdfdoc.PDFDictionary(entries).format(document)


def to_pdf(
    document: Document,
    stamp: Stamp | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> bytes:
    """The same document gives the same bytes. `stamp` ties the file to a lock."""
    # ASCII85 only makes the file larger and slower, and there is no setting per canvas.
    ascii85, rl_config.useA85 = rl_config.useA85, 0
    try:
        return _to_pdf(document, stamp or Stamp(), progress)
    finally:
        rl_config.useA85 = ascii85


def _to_pdf(document: Document, stamp: Stamp, progress: Callable[[int, int], None] | None) -> bytes:
    canvas = Canvas(
        BytesIO(),
        document.size,
        invariant=1,
        pageCompression=1,
        initialFontName=first_font_name(document.fonts),
    )
    pdf: Any = canvas._doc  # type: ignore[attr-defined]
    pdf.info = _NoMetadata() if document.for_printer else _Undated()
    pdf.info.title, pdf.info.author = document.title, document.author
    pdf._ID = stamp.trailer_id()
    painter = _Painter(canvas, pdf, document.fonts, document.for_printer)
    # zlib lets go of the interpreter, so pages are packed while the next are painted.
    with ThreadPoolExecutor(1) as packer:
        packed = []
        for number, page in enumerate(document.pages, 1):
            _paint_page(canvas, painter, document, page, number)
            packed.append(packer.submit(_pack, pdf.Pages.pages[-1]))
            if progress:
                progress(number, len(document.pages))
    for outcome in packed:
        outcome.result()
    return bytes(pdf.GetPDFData(canvas))


def _paint_page(
    canvas: Canvas, painter: "_Painter", document: Document, page: FinishedPage, number: int
) -> None:
    size = page.size or document.size
    canvas.setPageSize(size)
    canvas.addLiteral("2 J")  # square ends
    painter.paint(page.paint(), 0, size[1])
    for place, bookmark in enumerate(() if document.for_printer else page.bookmarks):
        canvas.bookmarkPage(key := f"{number}.{place}")
        canvas.addOutlineEntry(bookmark.title, key, bookmark.depth, closed=True)
    canvas.showPage()


def _pack(page: Any) -> None:
    flate = pdfdoc.PDFDictionary({"Filter": "/FlateDecode"})
    page.Contents = pdfdoc.PDFStream(flate, zlib.compress(page.stream.encode()))
    page.stream = None


@lru_cache(maxsize=64)
def _ink(for_printer: bool, colour: Colour, stroke: bool = False) -> str:
    if isinstance(colour, Rgb) and for_printer:
        colour = to_cmyk(colour)
    if isinstance(colour, Rgb):
        operator = " ".join(f"{part / 255:.4g}" for part in colour) + " rg"
    elif isinstance(colour, tuple):
        operator = " ".join(f"{part:g}" for part in colour) + " k"
    else:
        operator = f"{colour:g} g"
    return operator.upper() if stroke else operator


class _Numerals(dict[float, str]):
    """Coordinates recur from figure to figure, and looking one up beats formatting it."""

    def __missing__(self, value: float) -> str:
        if len(self) > _MOST_NUMERALS:
            self.clear()
        text = self[value] = f"{value:.2f}"
        return text


class _Painter:
    """Writes operators itself: a call to the canvas for each line or digit is far slower."""

    def __init__(self, canvas: Canvas, pdf: Any, fonts: Fonts, for_printer: bool) -> None:
        self.canvas, self.pdf = canvas, pdf
        self.write = canvas.addLiteral
        self._ink = partial(_ink, for_printer)
        self._numerals = _Numerals()
        self._text = TextPainter(pdf, fonts, self._numerals)

    def paint(self, marks: Iterable[Mark], left: float, top: float) -> None:
        """(left, top) is where the marks' origin lies, in PDF's upward coordinates."""
        n = self._numerals
        for mark in marks:
            if isinstance(mark, Group):
                self._group(mark, left + mark.x, top - mark.y)
            elif isinstance(mark, Texts):
                if text := self._text.operators(mark, left, top):
                    self.write(f"{self._ink(mark.colour)} {text}")
            elif isinstance(mark, Lines) and mark.segments:
                path = [
                    f"{n[left + x1]} {n[top - y1]} m {n[left + x2]} {n[top - y2]} l"
                    for x1, y1, x2, y2 in mark.segments
                ]
                self.write(f"{self._ink(mark.colour, True)} {mark.weight:.3f} w {' '.join(path)} S")
            elif isinstance(mark, Boxes) and mark.rects:
                path = [
                    f"{n[left + x]} {n[top - y - h]} {n[w]} {n[h]} re" for x, y, w, h in mark.rects
                ]
                self.write(f"{self._ink(mark.colour)} {' '.join(path)} f")
            elif isinstance(mark, Polygon):
                first, *rest = [f"{n[left + x]} {n[top - y]}" for x, y in mark.points]
                self.write(f"{self._ink(mark.colour)} {first} m {' l '.join(rest)} l h f")
            elif isinstance(mark, Curve):
                self._curve(mark, left, top)
            elif isinstance(mark, Bitmap):
                self._picture(mark, left, top)

    def _curve(self, curve: Curve, left: float, top: float) -> None:
        start, *rest = [f"{left + x:.2f} {top - y:.2f}" for x, y in curve.points]
        arcs = " ".join(f"{' '.join(rest[at : at + 3])} c" for at in range(0, len(rest), 3))
        if curve.weight:
            pen = f"{self._ink(curve.colour, True)} {curve.weight:.3f} w 1 J 1 j"
            self.write(f"q {pen} {start} m {arcs} S Q")
        else:
            self.write(f"{self._ink(curve.colour)} {start} m {arcs} h f")

    def _group(self, group: Group, left: float, top: float) -> None:
        if not group.angle and group.scale == 1:
            self.paint(group.marks, left, top)
            return
        turn = math.radians(group.angle)
        cos, sin = math.cos(turn) * group.scale, math.sin(turn) * group.scale
        self.write(f"q {cos:.6f} {-sin:.6f} {sin:.6f} {cos:.6f} {left:.2f} {top:.2f} cm")
        self.paint(group.marks, 0, 0)
        self.write("Q")

    def _picture(self, mark: Bitmap, left: float, top: float) -> None:
        from reportlab.lib.utils import ImageReader

        from bookmaker.pictures.images import cropped_jpeg

        x, y, width, height = mark.rect
        image = ImageReader(BytesIO(cropped_jpeg(mark.data, width / height)))
        self.canvas.drawImage(image, left + x, top - y - height, width, height)
