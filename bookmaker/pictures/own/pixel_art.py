"""Pictures that are made of square cells already, at whatever scale."""

import numpy as np
from PIL import Image

from bookmaker.core.grid import Size
from bookmaker.pictures.cells import Mask, shrunk
from bookmaker.pictures.images import otsu
from bookmaker.pictures.own.filters import Tones, grey, quantile, rim, strongest

_EDGE = 40  # a step in colour that is no JPEG noise


def sprite_of(image: Image.Image, box: Size) -> Image.Image | None:
    """A pixel for each cell, on the finest grid in the box that all the image's edges lie on."""
    if zoom := min(box.width // image.width, box.height // image.height):
        return image.resize((zoom * image.width, zoom * image.height), Image.Resampling.NEAREST)
    # On grey, both black and white show against what is clear.
    on_grey = Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image)
    tones = np.asarray(on_grey.convert("L")).astype(np.int16)
    across = (np.abs(np.diff(tones, axis=1)) > _EDGE).sum(axis=0)
    down = (np.abs(np.diff(tones, axis=0)) > _EDGE).sum(axis=1)
    for width in range(min(box.width, image.width // 2), 4, -1):
        height = (2 * width * image.height + image.width) // (2 * image.width)
        is_square = 10 * abs(height * image.width - width * image.height) <= image.width
        if is_square and 0 < height <= box.height and _fits(across, width) and _fits(down, height):
            cells = on_grey.resize((width, height), Image.Resampling.NEAREST)
            again = np.asarray(cells.resize(image.size, Image.Resampling.NEAREST).convert("L"))
            wrong = np.count_nonzero(np.abs(again - tones) > _EDGE // 2)
            inked = np.count_nonzero(np.abs(tones - quantile(tones[::3, ::3].ravel(), 50)) > _EDGE)
            if 6 * wrong < inked:
                return image.resize((width, height), Image.Resampling.NEAREST)
    return None


def _fits(edges: "np.typing.NDArray[np.int64]", cells: int) -> bool:
    """Whether next to all the edges between pixels are edges between so many cells."""
    length = len(edges) + 1
    past = np.arange(1, length) * cells % length
    astray = np.minimum(past, length - past) > cells // 2 + length // 16
    return bool(50 * edges[astray].sum() <= edges.sum())


def sprite_cells(sprite: Image.Image) -> tuple[Mask, bool]:
    """The cells that the drawing fills, and whether it was light on dark."""
    pixels = np.asarray(sprite).astype(np.int16)
    rgb, body = pixels[..., :3], pixels[..., 3] >= 128
    tones, was_dark = grey(rgb), False
    if body.all():
        # A drawing may well run to the edges, so it takes a whole dark border to be a background.
        was_dark = bool(quantile(rim(tones), 95) < (tones.min() + tones.max()) // 2)
        tones = 255 - tones if was_dark else tones
        paper = rim(rgb)[rim(tones).argmax()]
        body = strongest(np.abs(rgb - paper)) > _EDGE
    elif body.any():
        was_dark = bool(tones[body].min() > 225)
    return body & ~(_pale(tones, body) & shrunk(body)), was_dark


def _pale(tones: Tones, body: Mask) -> Mask:
    """The lighter of the drawing's colours, if they differ enough to be meant so."""
    if not body.any() or np.ptp(tones[body]) < 60:
        return np.zeros(body.shape, dtype=bool)
    return tones > otsu(np.bincount(tones[body], minlength=256).tolist())[0]
