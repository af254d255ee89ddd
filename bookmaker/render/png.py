"""A drawing as pixels, by way of its PDF, so that both look the same."""

from collections.abc import Iterable
from io import BytesIO

import pypdfium2

from bookmaker.errors import InputError
from bookmaker.graphics.drawing import Bitmap, Drawing, Group, Mark
from bookmaker.graphics.fonts import Fonts
from bookmaker.inputs.limits import IMAGE_PIXELS
from bookmaker.inputs.values import INCH
from bookmaker.pages.page import single_page
from bookmaker.render.pdf import to_pdf


def _has_colour(marks: Iterable[Mark]) -> bool:
    for mark in marks:
        if isinstance(mark, Group):
            if _has_colour(mark.marks):
                return True
        elif isinstance(mark, Bitmap) or isinstance(mark.colour, tuple):  # a grey is a number
            return True
    return False


def to_png(drawing: Drawing, fonts: Fonts, dpi: float) -> bytes:
    return _encoded(drawing, fonts, dpi, "PNG")


def to_jpeg(drawing: Drawing, fonts: Fonts, dpi: float) -> bytes:
    return _encoded(drawing, fonts, dpi, "JPEG", quality=92, subsampling=0)


def _encoded(drawing: Drawing, fonts: Fonts, dpi: float, form: str, **options: int) -> bytes:
    width = max(1, round(drawing.width / INCH * dpi))
    height = max(1, round(drawing.height * width / drawing.width))
    if width * height > IMAGE_PIXELS:
        raise InputError(
            f"the image would be {width}x{height}; the limit is {IMAGE_PIXELS // 10**6} "
            "megapixels, so make it smaller, or write a PDF"
        )
    with pypdfium2.PdfDocument(to_pdf(single_page(drawing, fonts))) as pdf:
        # pdfium rounds sizes up, so aim just under.
        scale = (width - 0.05) / drawing.width
        image = pdf[0].render(scale=scale, grayscale=not _has_colour(drawing.marks)).to_pil()
        output = BytesIO()
        image.save(output, form, dpi=(dpi, dpi), **options)
    return output.getvalue()
