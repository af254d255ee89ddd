"""Any picture of the user's, bitmap or SVG, as RGBA pixels with its adjustments made."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image, ImageOps

from bookmaker.core.grid import Size
from bookmaker.errors import UnmetError
from bookmaker.pictures.user_images.bitmaps import image_bytes, open_image, to_grey, to_rgba
from bookmaker.pictures.user_images.checkerboard import without_checkerboard
from bookmaker.pictures.user_images.paper import sheet_of
from bookmaker.pictures.user_images.pixel_art import fitted, sprite_of
from bookmaker.pictures.user_images.restoring import restored_sprite
from bookmaker.pictures.user_images.svg import draw_svg, is_svg
from bookmaker.pictures.user_images.weave import straightened, weave_of

_SIDE = 1200
_FEWEST_CELLS = 10  # a drawing of a calendar or a waffle has fewer

Adjustments = Mapping[str, Any]  # as `parse_adjustments` gives them


class OpenedImage(NamedTuple):
    image: Image.Image  # RGBA, upright
    warnings: tuple[str, ...]  # each starts with the picture's name


def open_picture(
    path: Path, adjustments: Adjustments | None = None, side: int = _SIDE
) -> OpenedImage:
    """An SVG is drawn `side` pixels long, and a bitmap that is longer is shrunk to that."""
    return decode_picture(image_bytes(path), str(path), adjustments, side)


def open_subject(path: Path, adjustments: Adjustments, box: Size) -> OpenedImage:
    """Cropped, and without a checkerboard. Pixel art that fits the box has a pixel a cell."""
    data, kept = image_bytes(path), crop_only(adjustments)
    image, warnings = decode_picture(data, str(path), kept, must_be_whole=True)
    if image.width > box.width or image.height > box.height:
        image = without_checkerboard(image)
        if sprite := restored_sprite(image) or _askew_sprite(path, image, adjustments, box):
            image = fitted(sprite, box)
    return OpenedImage(image, warnings)


def _askew_sprite(
    path: Path, image: Image.Image, adjustments: Adjustments, box: Size
) -> Image.Image | None:
    """Refuses cells that can't be read, if tracing would merge some and split others."""
    if not (weave := weave_of(image)) or sprite_of(image, box):
        return None
    sprite = restored_sprite(straightened(image, weave.tilt)) if weave.tilt else None
    is_about_the_size = max(_FEWEST_CELLS, max(box) / 2) <= weave.cells <= 1.25 * max(box)
    if sprite or "threshold" in adjustments or not (weave.is_plain and is_about_the_size):
        return sprite
    if sheet_of(image).was_ruled:  # a drawing on squared paper
        return None
    raise UnmetError(
        f"{path}: it is made of cells, about {weave.cells} a side, but they can't be read one by "
        "one; use the original, or a sharp copy taken square on and cropped to the cells with "
        "`image: {crop: [...]}`, or trace it as a drawing with `image: {threshold: 50%}`"
    )


def decode_picture(
    data: bytes,
    name: str,
    adjustments: Adjustments | None = None,
    side: int = _SIDE,
    must_be_whole: bool = False,
) -> OpenedImage:
    adjustments = adjustments or {}
    warnings: tuple[str, ...] = ()
    if is_svg(data):
        data, warnings = draw_svg(data, name, side, must_be_whole)
    image = open_image(data, name)
    if "crop" in adjustments:
        image = _cropped(image, adjustments["crop"])
    image = to_rgba(image)
    if max(image.size) > side:
        image = image.resize(_scaled(image, side), Image.Resampling.BOX)
    return OpenedImage(toned(image, adjustments), warnings)


def toned(image: Image.Image, adjustments: Adjustments) -> Image.Image:
    """With its `threshold` and `invert` applied."""
    if "threshold" in adjustments:
        image = thresholded(image, adjustments["threshold"])
    if adjustments.get("invert"):
        negative = ImageOps.invert(image.convert("RGB"))
        image = Image.merge("RGBA", (*negative.split(), image.getchannel("A")))
    return image


def thresholded(image: Image.Image, percent: int) -> Image.Image:
    """White where it is lighter than so many percent of white, and black elsewhere."""
    cut = 255 * percent // 100
    return to_grey(image).point(lambda tone: 255 if tone > cut else 0).convert("RGBA")


def crop_only(adjustments: Adjustments | None) -> Adjustments:
    return {"crop": adjustments["crop"]} if adjustments and "crop" in adjustments else {}


def thumbnail(
    path: Path, adjustments: Adjustments | None = None, side: int = 400
) -> tuple[bytes, float]:
    """The cropped picture as a small grey PNG with pixel art kept sharp, and its aspect."""
    grey = to_grey(open_picture(path, crop_only(adjustments)).image)
    method = Image.Resampling.NEAREST if max(grey.size) < side else Image.Resampling.BOX
    small = grey.resize(_scaled(grey, side), method)
    output = BytesIO()
    small.save(output, "PNG")
    return output.getvalue(), small.width / small.height


def _scaled(image: Image.Image, side: int) -> tuple[int, int]:
    width, height = (max(1, length * side // max(image.size)) for length in image.size)
    return width, height


def _cropped(image: Image.Image, trims: list[float]) -> Image.Image:
    left, top, right, bottom = (
        (length * round(100 * percent) + 5_000) // 10_000
        for length, percent in zip(image.size * 2, trims)
    )
    left, top = min(left, image.width - 1), min(top, image.height - 1)
    return image.crop(
        (left, top, max(left + 1, image.width - right), max(top + 1, image.height - bottom))
    )
