"""Images as a PDF takes them: opaque, cut to shape, and in the inks that will print them."""

from functools import lru_cache
from io import BytesIO

from reportlab.lib.utils import ImageReader

from bookmaker.pictures.images import cropped
from bookmaker.render.prepress import ImageMode


@lru_cache(maxsize=2)  # a logo may be on every page
def embeddable(data: bytes, aspect: float, mode: ImageMode) -> ImageReader:
    image = cropped(data, aspect)
    if mode == "CMYK":
        from bookmaker.graphics.separation import separated

        return ImageReader(separated(image))  # losslessly, as JPEG would overshoot the ink limit
    jpeg = BytesIO()
    (image.convert("L") if mode == "L" else image).save(jpeg, "JPEG", quality=95, subsampling=0)
    return ImageReader(BytesIO(jpeg.getvalue()))
