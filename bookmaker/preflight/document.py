"""A PDF opened twice: by pikepdf for what it states, and by pdfium for what it shows."""

import warnings
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import pikepdf
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from pikepdf.settings import set_qpdf_limits

from bookmaker.errors import InputError
from bookmaker.inputs.limits import MB
from bookmaker.inputs.textfile import read_bytes
from bookmaker.preflight.embedding import unembedded_fonts
from bookmaker.preflight.images import heaviest_ink
from bookmaker.preflight.ink import RenderedPage
from bookmaker.preflight.marks import Marks, ObjectNumber, marks_on
from bookmaker.preflight.objects import entry, members, spelling
from bookmaker.preflight.pdfx import pdf_x_gaps

EVERY_PAGE = slice(None)

_MOST_BYTES = 1000 * MB
_MOST_INFLATED = 75 * MB  # in one stream
_MARKER_ROOM = 1024  # readers accept this much before the first marker and after the last


class LockedError(InputError):
    """The file can't be read without a password."""


class PdfPage(NamedTuple):
    number: int
    ink: RenderedPage
    marks: Marks
    unembedded_fonts: list[str]
    annotations: list[str]


class PdfFile:
    def __init__(self, path: Path, stated: pikepdf.Pdf, shown: Any) -> None:
        """`shown` is pdfium's reading of the same file."""
        self.path, self._stated, self._pdfium = path, stated, shown
        self.encrypted = stated.is_encrypted
        self._page_dicts = [page.obj for page in stated.pages]
        count = len(shown)
        if len(self._page_dicts) != count:
            raise ValueError("the two readers count different pages")
        self.sizes: list[tuple[float, float]] = [shown.get_page_size(i) for i in range(count)]
        self.trim_box = _size_of(entry(self._page_dicts[0], "/TrimBox"))
        self._image_inks: dict[ObjectNumber, float] = {}
        root, info = entry(stated.trailer, "/Root"), entry(stated.trailer, "/Info")
        self.has_bookmarks = entry(root, "/Outlines", "/First") is not None
        self.metadata: list[str] = [key[1:] for key, value in (info or {}).items() if value]
        if any(entry(holder, "/Metadata") is not None for holder in (root, *self._page_dicts)):
            self.metadata.append("XMP")

    def pdf_x_gaps(self) -> list[str]:
        with _reading(self.path, "this PDF"):
            return pdf_x_gaps(self._stated.trailer, self._page_dicts)

    def image_ink(self, page: PdfPage) -> float:
        """The most that an image on the page takes. One that recurs is read once."""
        with _reading(self.path, f"an image on page {page.number} of this PDF"):
            for key, image in page.marks.cmyk_images.items():
                if key not in self._image_inks:
                    self._image_inks[key] = heaviest_ink(image)
        return max((self._image_inks[key] for key in page.marks.cmyk_images), default=0)

    def is_blank(self, number: int) -> bool:
        with _reading(self.path, f"page {number} of this PDF"):
            loaded = self._pdfium[number - 1]
        with closing(loaded):
            return RenderedPage(loaded).is_blank()

    def pages(self, share: slice = EVERY_PAGE) -> Iterator[PdfPage]:
        """A page's `ink` can be read only until the next page is asked for."""
        with ExitStack() as last_page:
            for number, page_dict in list(enumerate(self._page_dicts, 1))[share]:
                with _reading(self.path, f"page {number} of this PDF"):
                    loaded = self._pdfium[number - 1]
                    # Closed only now, so that pdfium keeps the fonts that the two pages share.
                    last_page.close()
                    last_page.callback(loaded.close)
                    page = PdfPage(
                        number,
                        RenderedPage(loaded),
                        marks_on(page_dict),
                        unembedded_fonts(page_dict),
                        _annotations(page_dict),
                    )
                    self._refuse_cut_streams()
                yield page

    def _refuse_cut_streams(self) -> None:
        """pikepdf gives what it can of one, which may pass for a clean page."""
        if any("input stream is complete" in warning for warning in self._stated.get_warnings()):
            raise ValueError("a stream is cut short")


@contextmanager
def open_pdf(path: Path) -> Iterator[PdfFile]:
    data = read_bytes(path, _MOST_BYTES, "PDF")
    if b"%PDF-" not in data[:_MARKER_ROOM]:
        raise InputError(f"{path}: this isn't a PDF; name the PDF that goes to the printer")
    if b"%%EOF" not in data.rstrip(b"\0 \r\n")[-_MARKER_ROOM:]:
        raise InputError(f"{path}: this PDF is cut short; build or copy it again")
    with ExitStack() as stack:
        with _reading(path, "this PDF"):
            shown = stack.enter_context(closing(pdfium.PdfDocument(data)))
            document = PdfFile(path, stack.enter_context(pikepdf.open(BytesIO(data))), shown)
        yield document


@contextmanager
def _reading(path: Path, what: str) -> Iterator[None]:
    """A flaw that readers mend is passed over. The others raise errors of any class."""
    limits = set_qpdf_limits(flate_max_memory=_MOST_INFLATED, parser_max_errors=0)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:
        if getattr(error, "err_code", None) in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise LockedError(f"{path}: this PDF needs a password; save it without one") from None
        raise InputError(f"{path}: {what} is damaged; build or export it again") from error
    finally:
        set_qpdf_limits(**limits)  # type: ignore[arg-type]


def _size_of(box: Any) -> tuple[float, float] | None:
    if box is None:
        return None
    left, bottom, right, top = map(float, members(box))
    return abs(right - left), abs(top - bottom)


def _annotations(page: Any) -> list[str]:
    kinds = (entry(annotation, "/Subtype") for annotation in members(entry(page, "/Annots")))
    return [spelling(kind) or "unnamed" for kind in kinds]
