"""The ink that a CMYK image takes."""

from io import BytesIO
from typing import Any

from PIL import Image, ImageChops

from bookmaker.preflight.syntax import entry, members

_SPECKS = 0.001  # of the pixels; JPEG overshoots along edges


def heaviest_ink(image: Any) -> float:
    """The four inks together, from 0 to 4. An image in a form that isn't read gives 0."""
    import numpy as np

    inks = _inks(image)
    if inks is None:
        return 0
    totals = np.asarray(inks).sum(-1, dtype=np.uint16)
    return float(np.quantile(totals, 1 - _SPECKS, method="higher")) / 255


def _inks(image: Any) -> Image.Image | None:
    if entry(image, "/BitsPerComponent") != 8 or not hasattr(image, "get_data"):
        return None
    size, data = (int(entry(image, "/Width")), int(entry(image, "/Height"))), image.get_data()
    is_inverted = members(entry(image, "/Decode"))[:2] == [1, 0]
    if len(data) == 4 * size[0] * size[1]:
        inks = Image.frombytes("CMYK", size, data)
    elif data.startswith(b"\xff\xd8"):
        # Pillow inverts every CMYK JPEG as it reads it.
        inks, is_inverted = Image.open(BytesIO(data), formats=["JPEG"]), not is_inverted
    else:
        return None
    return ImageChops.invert(inks) if is_inverted else inks
