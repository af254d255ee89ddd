"""Screen colours: how alike two look, what reads on one, and its inks on a press."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from math import inf, isqrt
from typing import Any

from bookmaker.graphics.drawing import BLACK, WHITE, Cmyk, Rgb

MOST_INK = 2.4  # the four inks together; IngramSpark's limit, and the strictest

# Paper, and each overprint of solid cyan, magenta and yellow, as a coated-stock press shows them.
_OVERPRINTS = (
    (255, 255, 255),  # paper
    (255, 241, 0),  # Y
    (237, 2, 140),  # M
    (238, 29, 35),  # MY
    (0, 174, 239),  # C
    (0, 165, 79),  # CY
    (46, 48, 146),  # CM
    (54, 53, 57),  # CMY
)
SOLID_BLACK = 33  # on that press, of 255
_WORTH_BLACK = 200  # in squared error


def from_hex(text: str) -> Rgb:
    return Rgb(*bytes.fromhex(text.removeprefix("#")))


def to_hex(colour: Rgb) -> str:
    return "#" + bytes(colour).hex()


def _linear(colour: Rgb) -> list[float]:
    parts = (part / 255 for part in colour)
    return [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]


def luminance(colour: Rgb) -> float:
    red, green, blue = _linear(colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@lru_cache(maxsize=4096)
def lab(colour: Rgb) -> tuple[int, int, int]:
    """CIE L*a*b*, rounded so that decisions on it are the same on every machine."""
    red, green, blue = _linear(colour)
    shares = (
        (0.4124 * red + 0.3576 * green + 0.1805 * blue) / 0.9505,
        luminance(colour),
        (0.0193 * red + 0.1192 * green + 0.9505 * blue) / 1.089,
    )
    x, y, z = (s ** (1 / 3) if s > 0.008856 else 7.787 * s + 16 / 116 for s in shares)
    return round(116 * y - 16), round(500 * (x - y)), round(200 * (y - z))


def distance(one: Rgb, other: Rgb) -> int:
    """About 2 can just be seen, and black is 100 from white."""
    return isqrt(sum((a - b) ** 2 for a, b in zip(lab(one), lab(other))))


def ink_on(colour: Rgb) -> float:
    """Black or white, whichever has the higher contrast. That is never under 4.5 to 1."""
    return BLACK if luminance(colour) > 0.179 else WHITE


@lru_cache(maxsize=256)
def to_cmyk(colour: Rgb) -> Cmyk:
    """The inks that come nearest, within MOST_INK. Greys take black ink alone."""
    black = min(100, (255 - max(colour)) * 100 // (255 - SOLID_BLACK))
    if max(colour) - min(colour) < 8:
        return 0, 0, 0, black / 100
    vivid_error, vivid = _inks_from(0, colour)
    if vivid_error <= _WORTH_BLACK:
        return vivid
    # Black ink dulls a colour, but a dark one can't do without it.
    dull_error, dull = _inks_from(black // 2, colour)
    return vivid if vivid_error <= dull_error + _WORTH_BLACK else dull


def _inks_from(black: int, colour: Rgb) -> tuple[float, Cmyk]:
    """The squared error and the inks, by steps downhill from so many percent of black."""

    @cache  # neighbouring steps try many of the same inks
    def error(inks: tuple[int, ...]) -> float:
        c, m, y, k = inks
        if min(inks) < 0 or max(inks) > 100 or c + m + y + k >= MOST_INK * 100:
            return inf
        red, green, blue = printed((c / 100, m / 100, y / 100, k / 100))
        return float((red - colour[0]) ** 2 + (green - colour[1]) ** 2 + (blue - colour[2]) ** 2)

    inks: tuple[int, ...] = (0, 0, 0, black)  # in percent
    for step in (32, 16, 8, 4, 2, 1):
        while True:
            c, m, y, k = inks
            trials = [
                *product(*((ink, ink + step, ink - step) for ink in (c, m, y)), (k,)),
                (c - step, m - step, y - step, k + step),
                (c, m, y, k + step),
            ]
            if (best := min(trials, key=error)) == inks:
                break
            inks = best
    return error(inks), (inks[0] / 100, inks[1] / 100, inks[2] / 100, inks[3] / 100)


def printed(inks: Sequence[Any]) -> list[Any]:
    """Neugebauer's model: the overprints, mixed by the share of the paper that each covers.

    Inks are from 0 to 1, as numbers or as arrays.
    """
    cyan, magenta, yellow, black = inks
    covers = product((1 - cyan, cyan), (1 - magenta, magenta), (1 - yellow, yellow))
    red = green = blue = 0.0
    for (c, m, y), (r, g, b) in zip(covers, _OVERPRINTS):
        share = c * m * y
        red, green, blue = red + share * r, green + share * g, blue + share * b
    darkened = 1 - black * (1 - SOLID_BLACK / 255)
    return [red * darkened, green * darkened, blue * darkened]
