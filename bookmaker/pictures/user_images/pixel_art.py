"""Pictures that are made of square cells already, at whatever scale."""

import numpy as np
from PIL import Image

from bookmaker.core.grid import Size
from bookmaker.pictures.cells.masks import Mask, Numbers, bounds, shrunk, trimmed
from bookmaker.pictures.user_images.bitmaps import otsu
from bookmaker.pictures.user_images.filters import Tones, grey, quantile, rim, strongest
from bookmaker.pictures.user_images.restoring import planes_of

_TRACED_SIDE = 600
_PAPER = 200  # a lighter colour is taken for the ground
_EDGE = 40  # a step in colour that is no JPEG noise


def fitted(sprite: Image.Image, box: Size) -> Image.Image:
    """With as much of its margins as the box has room for; or else enlarged, to be traced."""
    planes = planes_of(sprite)
    drawn = (planes != planes[:, :1, :1]).any(axis=0)
    # Only a margin all round would tell the ground, unless it is paper and shows at the edges.
    corner = planes[:, 0, 0]
    is_paper = corner[3] < 128 or grey(corner) > _PAPER
    margins = 0 if is_paper and rim(trimmed(drawn)).mean() < 0.9 else 2
    spans = []
    for span, length, room in zip(bounds(drawn), drawn.shape, (box.height, box.width)):
        if length > room and (
            span.stop - span.start + margins > room or (margins and rim(drawn).any())
        ):
            zoom = _TRACED_SIDE // max(sprite.size)
            size = zoom * sprite.width, zoom * sprite.height
            return sprite.resize(size, Image.Resampling.NEAREST)
        start = max(0, min((span.start + span.stop - room) // 2, length - room))
        spans.append((start, min(length, start + room)))
    (top, bottom), (left, right) = spans
    return sprite.crop((left, top, right, bottom))


def sprite_of(image: Image.Image, box: Size) -> Image.Image | None:
    """A pixel for each cell, on the finest grid in the box that all the image's edges lie on."""
    if zoom := min(box.width // image.width, box.height // image.height):
        return image.resize((zoom * image.width, zoom * image.height), Image.Resampling.NEAREST)
    planes = planes_of(image)
    across = (np.abs(np.diff(planes, axis=2)).max(axis=0) > _EDGE).sum(axis=0)
    down = (np.abs(np.diff(planes, axis=1)).max(axis=0) > _EDGE).sum(axis=1)
    for width in range(min(box.width, image.width // 2), 4, -1):
        height = (2 * width * image.height + image.width) // (2 * image.width)
        is_square = 10 * abs(height * image.width - width * image.height) <= image.width
        if is_square and 0 < height <= box.height and _fits(across, width) and _fits(down, height):
            cells = image.resize((width, height), Image.Resampling.NEAREST)
            again = planes_of(cells.resize(image.size, Image.Resampling.NEAREST))
            wrong = np.count_nonzero(np.abs(again - planes).max(axis=0) > _EDGE)
            usual = quantile(planes_of(cells).reshape(4, -1).T, 50)[:, None, None]
            if 6 * wrong < np.count_nonzero(np.abs(planes - usual).max(axis=0) > _EDGE):
                return cells
    return None


def _fits(edges: Numbers, cells: int) -> bool:
    """Whether next to all the edges between pixels are edges between so many cells."""
    length = len(edges) + 1
    past = np.arange(1, length) * cells % length
    astray = np.minimum(past, length - past) > cells // 2 + length // 16
    return bool(50 * edges[astray].sum() < edges.sum())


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
    return tones > otsu(np.bincount(tones[body], minlength=256).tolist())
