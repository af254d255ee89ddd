"""An image in the four inks, by the same model of a press as flat colours, within MOST_INK."""

from functools import cache
from typing import Any

import numpy as np
from PIL import Image, ImageFilter

from bookmaker.graphics.colours import MOST_INK, SOLID_BLACK, printed

_STEPS = 17  # along each side of the table
_SWEEPS = 24
_BLACK_FROM = 0.2  # lighter tones take no black, which would show as grain
_LIMIT = MOST_INK - 0.02  # each ink is rounded to 8 bits
_ROWS_AT_ONCE = 256


def separated(image: Image.Image) -> Image.Image:
    """Grey stays on the black plate, and CMYK changes only where it has too much ink."""
    if image.mode == "L":
        return image
    if image.mode != "CMYK":
        return image.convert("RGB").filter(_table())
    inks = np.array(image)
    for top in range(0, len(inks), _ROWS_AT_ONCE):
        rows = inks[top : top + _ROWS_AT_ONCE]
        heavy = rows.sum(-1) > MOST_INK * 255
        rows[heavy] = _limited(rows[heavy] / 255) * 255
    return Image.frombytes("CMYK", image.size, inks.tobytes())


def _limited(inks: Any) -> Any:
    """Black is kept, and the other three give way together."""
    coloured, black = inks[:, :3], inks[:, 3:]
    share = (_LIMIT - black) / np.maximum(coloured.sum(1, keepdims=True), 1e-6)
    return np.hstack([coloured * np.minimum(share, 1), black])


@cache
def _table() -> ImageFilter.Color3DLUT:
    wanted = np.indices([_STEPS] * 3).reshape(3, -1)[::-1] * 255 / (_STEPS - 1)
    darkness = (255 - wanted.max(0)) / (255 - SOLID_BLACK)
    black = np.clip((darkness - _BLACK_FROM) / (1 - _BLACK_FROM), 0, 1)
    inks = [np.zeros_like(black)] * 3 + [black]
    for _ in range(_SWEEPS):
        for plate in range(3):  # the colour is linear in each ink, so its best amount is exact
            bare, solid = (
                np.array(printed([*inks[:plate], amount, *inks[plate + 1 :]])) for amount in (0, 1)
            )
            effect = solid - bare
            inks[plate] = np.clip(((wanted - bare) * effect).sum(0) / (effect**2).sum(0), 0, 1)
    table = _limited(np.stack(inks, 1)).ravel().tolist()
    return ImageFilter.Color3DLUT(_STEPS, table, channels=4, target_mode="CMYK")
