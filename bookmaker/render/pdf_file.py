"""A PDF file, page by page. It and the fonts use reportlab's private parts."""

import zlib
from collections.abc import Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from io import BytesIO
from typing import Any

from reportlab import rl_config
from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

from bookmaker.render.stamp import Stamp

# PDF/X needs dates, and a true one would give other bytes on each build.
_PDF_X_DATE = "D:20000101000000Z"
_PDF_X_INFO = {
    "GTS_PDFXVersion": "PDF/X-1:2001",
    "GTS_PDFXConformance": "PDF/X-1a:2001",
    "CreationDate": _PDF_X_DATE,
    "ModDate": _PDF_X_DATE,
}
# A registered printing condition needs no embedded profile, which IngramSpark asks to go without.
_OUTPUT_INTENT = {
    "OutputConditionIdentifier": "CGATS TR 001",
    "OutputCondition": "SWOP, on coated paper",
    "Info": "SWOP, on coated paper",
    "RegistryName": "http://www.color.org",
}


def _strings(texts: Mapping[str, str]) -> dict[str, Any]:
    return {key: pdfdoc.PDFString(text) for key, text in texts.items() if text}


class _Info(pdfdoc.PDFInfo):
    """reportlab's own always has a producer, and a date that SOURCE_DATE_EPOCH changes."""

    def __init__(self) -> None:
        super().__init__()
        self.entries: dict[str, Any] = {}

    def format(self, document: Any) -> Any:
        return pdfdoc.PDFDictionary(self.entries).format(document)


class PdfWriter:
    def __init__(self, first_font: Any, stamp: Stamp, thread: ThreadPoolExecutor) -> None:
        self.canvas = Canvas(BytesIO(), invariant=1, pageCompression=1, initialFontName=first_font)
        self.objects: Any = self.canvas._doc  # type: ignore[attr-defined]
        self.objects._ID = stamp.trailer_id()
        self.objects.info = self._info = _Info()
        self._thread = thread
        self._compressing: list[Future[None]] = []

    def describe(self, title: str, author: str) -> None:
        self._info.entries |= _strings({"Title": title, "Author": author, "Creator": "bookmaker"})

    def declare_pdf_x(self) -> None:
        """The pages must have a trim box, no transparency and no RGB, and the file a title."""
        self._info.entries |= _strings(_PDF_X_INFO) | {"Trapped": "/False"}
        intent = {"Type": "/OutputIntent", "S": "/GTS_PDFX", **_strings(_OUTPUT_INTENT)}
        catalog = self.objects.Catalog
        catalog.OutputIntents = pdfdoc.PDFArray([pdfdoc.PDFDictionary(intent)])
        catalog.__NoDefault__ = [*catalog.__NoDefault__, "OutputIntents"]

    def end_page(self) -> None:
        """zlib releases the GIL, so a page is compressed while the next is painted."""
        self.canvas.showPage()
        self._compressing.append(self._thread.submit(_compress, self.objects.Pages.pages[-1]))

    def finish(self) -> bytes:
        for page in self._compressing:
            page.result()
        if "GTS_PDFXVersion" in self._info.entries:
            self.objects._pdfVersion = (1, 3)
        return bytes(self.objects.GetPDFData(self.canvas))


def flate_stream(data: bytes, **entries: int) -> Any:
    dictionary = pdfdoc.PDFDictionary({"Filter": "/FlateDecode", **entries})
    return pdfdoc.PDFStream(dictionary, zlib.compress(data))


def _compress(page: Any) -> None:
    page.Contents = flate_stream(page.stream.encode())
    page.stream = None


@contextmanager
def new_pdf(first_font: Any, stamp: Stamp) -> Iterator[PdfWriter]:
    # ASCII85 only makes the file larger and slower, and there is no setting per canvas.
    ascii85, rl_config.useA85 = rl_config.useA85, 0
    try:
        with ThreadPoolExecutor(1) as thread:
            yield PdfWriter(first_font, stamp, thread)
    finally:
        rl_config.useA85 = ascii85
