"""The user's own images, as black and white pixels."""

import re
import unicodedata
import warnings
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from bookmaker.errors import InputError
from bookmaker.grid import Size
from bookmaker.limits import IMAGE_PIXELS
from bookmaker.pictures.coverage import Pixels
from bookmaker.textfile import read_bytes

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_WORKING_SIDE = 1200
_TWO_TONE = 0.9  # Otsu's separability, which is lower for photographs


class Artwork(NamedTuple):
    pixels: Pixels  # True for ink
    is_photograph: bool
    original: Size

    def cells(self, grid: Size) -> Pixels | None:
        """Pixel art at the grid's size or a whole multiple of it, cell for cell."""
        height, width = self.pixels.shape
        zoom = width // grid.width
        if (width, height) != (zoom * grid.width, zoom * grid.height):
            return None
        ink = self.pixels.reshape(grid.height, zoom, grid.width, zoom).sum(axis=(1, 3))
        stray = np.minimum(ink, zoom * zoom - ink)
        cells: Pixels = 2 * ink >= zoom * zoom
        return cells if 8 * stray.max() <= zoom * zoom else None


def open_image(data: bytes, name: str) -> Image.Image:
    """Decoded and upright, or a clear error."""
    too_large = InputError(f"{name}: too large; the limit is {IMAGE_PIXELS // 10**6} megapixels")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            image = Image.open(BytesIO(data), formats=_FORMATS)
            if image.width * image.height > IMAGE_PIXELS:
                raise too_large
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
            return image
    except Image.DecompressionBombError:
        raise too_large from None
    except InputError:
        raise
    except Exception:  # Pillow's decoders raise many types for a damaged file
        raise InputError(
            f"{name}: the image is broken, or isn't PNG, JPEG, GIF, BMP or WebP; save it again"
        ) from None


def _read_image(path: Path) -> Image.Image:
    return open_image(read_bytes(path, 4 * IMAGE_PIXELS, "image"), str(path))


def load_artwork(path: Path, grid: Size) -> Artwork:
    image = _read_image(path)
    original = Size(*image.size)
    grey, on_clear = _grey(image)
    zoom, remainder = divmod(original.width, grid.width)
    if max(original) > _WORKING_SIDE:
        whole = not remainder and original.height == zoom * grid.height
        shrink = _WORKING_SIDE / max(original)
        size = (
            [side * 16 for side in grid] if whole else [max(1, round(s * shrink)) for s in original]
        )
        grey = grey.resize((size[0], size[1]), Image.Resampling.BOX)
    threshold, separability = _otsu(grey.histogram())
    pixels = np.asarray(grey) <= threshold
    if pixels.all() or not pixels.any():
        raise InputError(f"{path}: the image is all one tone; use one with a dark or light shape")
    artwork = Artwork(pixels, separability < _TWO_TONE, original)
    border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    # A drawing may well run to the edges of pixel art, so there it takes a whole dark border.
    light_on_dark = border.mean() > (0.5 if artwork.cells(grid) is None else 0.95)
    return artwork._replace(pixels=~pixels) if light_on_dark and not on_clear else artwork


def _grey(image: Image.Image) -> tuple[Image.Image, bool]:
    """Grey with the subject dark, and whether the subject stood on a clear background."""
    if image.mode.startswith("I"):
        return image.point(lambda value: value / 256).convert("L"), False
    if not image.has_transparency_data:
        return image.convert("L"), False
    grey, alpha = (
        (image if image.mode in ("RGBA", "LA") else image.convert("RGBA")).convert("LA").split()
    )
    if not any(alpha.histogram()[:128]):
        return grey, False
    tones = grey.histogram(alpha)
    if sum(tones[:128]) * 4 < sum(tones):  # a light subject would vanish on white
        return ImageOps.invert(alpha), True
    return Image.composite(grey, Image.new("L", grey.size, 255), alpha), True


def _otsu(histogram: list[int]) -> tuple[int, float]:
    """The threshold that best splits the tones, and the share of variance that it explains."""
    count = sum(histogram)
    total = sum(tone * pixels for tone, pixels in enumerate(histogram))
    variance = count * sum(tone * tone * pixels for tone, pixels in enumerate(histogram)) - total**2
    best, threshold, dark, dark_total = 0, 127, 0, 0
    for tone, pixels in enumerate(histogram):
        dark, dark_total = dark + pixels, dark_total + tone * pixels
        if 0 < dark < count:
            between = (total * dark - dark_total * count) ** 2 // (dark * (count - dark))
            if between > best:
                best, threshold = between, tone
    return threshold, best / variance if variance else 1


def drawn_cells(data: bytes, name: str, largest: int) -> list[list[int]]:
    """An image with a pixel for each cell, dark for filled."""
    image = open_image(data, name)
    if max(image.size) > largest:
        raise InputError(
            f"{name}: the image is {image.width}x{image.height}, and a drawn puzzle has a pixel "
            f"for each cell; the limit is {largest} a side"
        )
    cells: list[list[int]] = (np.asarray(_grey(image)[0]) < 128).astype(int).tolist()
    return cells


def title_of(path: Path) -> str:
    """`03-red_fox.png` is "Red fox"."""
    stem = unicodedata.normalize("NFC", path.stem)
    words = re.sub(r"[\s_-]+", " ", re.sub(r"^\d+[\s_.-]+(?=\S)", "", stem)).strip()
    return words[:1].upper() + words[1:]


def cropped_jpeg(data: bytes, aspect: float) -> bytes:
    """An image cut to a shape about its middle, with anything clear made white."""
    image = open_image(data, "the cover image")
    width, height = (
        min(image.width, round(image.height * aspect)),
        min(image.height, round(image.width / aspect)),
    )
    left, top = (image.width - width) // 2, (image.height - height) // 2
    image = image.crop((left, top, left + max(1, width), top + max(1, height)))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    output = BytesIO()
    (image if image.mode in ("L", "CMYK") else image.convert("RGB")).save(
        output, "JPEG", quality=95, subsampling=0
    )
    return output.getvalue()


def thumbnail(path: Path, side: int = 400) -> tuple[bytes, float]:
    """A small grey PNG that keeps pixel art sharp, and its width over its height."""
    grey = _grey(_read_image(path))[0]
    method = Image.Resampling.NEAREST if max(grey.size) < side else Image.Resampling.BOX
    size = [max(1, length * side // max(grey.size)) for length in grey.size]
    output = BytesIO()
    grey.resize((size[0], size[1]), method).save(output, "PNG")
    return output.getvalue(), size[0] / size[1]
