"""A cover's colours, all worked out from one so that text stays legible on any."""

from colorsys import rgb_to_hsv
from typing import NamedTuple

from bookmaker.graphics.colours import distance, from_hex, ink_on, luminance
from bookmaker.graphics.drawing import BLACK, Rgb
from bookmaker.pages.palette import mixed
from bookmaker.spec.design import NAMED_COLOURS, Design

LIGHT, DARK = Rgb(255, 255, 255), Rgb(0, 0, 0)
CREAM = Rgb(255, 249, 235)

_LEGIBLE, _LEGIBLE_IF_LARGE = 4.5, 3.3  # contrast, as the web's guidelines measure it
_WARM_HUES = (0.015, 0.2)  # orange to yellow, as shares of the colour wheel
_CHARCOAL = Rgb(24, 26, 40)
_YELLOW, _RED = Rgb(255, 200, 50), Rgb(204, 42, 48)
_TINTS = (Rgb(255, 214, 102), Rgb(168, 222, 232), Rgb(255, 184, 170), Rgb(184, 226, 176))


class Scheme(NamedTuple):
    ground: Rgb
    shade: Rgb  # for patterns that barely show on the ground
    shadow: Rgb
    title: Rgb
    text: Rgb
    highlight: Rgb  # for lesser text; as near to the accent as is legible
    accent: Rgb
    on_accent: Rgb
    deep: Rgb  # the ink of pictures and puzzles
    second: Rgb  # another such ink: the design's colour, where the cover has one of its own
    brights: tuple[Rgb, ...]  # for ornament

    def tint(self, number: int) -> Rgb:
        """Papers for pictures, on all of which `deep` stands out."""
        return _TINTS[number % len(_TINTS)]

    def bright(self, number: int) -> Rgb:
        return self.brights[number % len(self.brights)]


def contrast(one: Rgb, other: Rgb) -> float:
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _legible(colour: Rgb, ground: Rgb, least: float = _LEGIBLE) -> Rgb:
    """The colour, lightened or darkened no more than it takes."""
    pole = max(LIGHT, DARK, key=lambda pole: contrast(pole, ground))
    steps = [mixed(colour, pole, step / 20) for step in range(20)]
    if pole == LIGHT and max(colour):  # brighter before paler, so that gold doesn't turn beige
        vivid = Rgb(*(part * 255 // max(colour) for part in colour))
        steps = [mixed(colour, vivid, step / 10) for step in range(10)]
        steps += [mixed(vivid, pole, step / 20) for step in range(20)]
    return next((step for step in steps if contrast(step, ground) >= least), pole)


def scheme_of(colour: str | None, design: Design) -> Scheme:
    """A design in black has no colour to lend, so its cover is navy."""
    lent = NAMED_COLOURS["navy"] if design.colour == NAMED_COLOURS["black"] else design.colour
    ground = from_hex(colour or lent)
    is_dark = contrast(LIGHT, ground) >= contrast(DARK, ground)
    deep = _legible(ground, LIGHT, 11)
    hue, _, _ = rgb_to_hsv(*ground)
    if _WARM_HUES[0] < hue < _WARM_HUES[1] and deep != ground:
        deep = mixed(deep, _CHARCOAL, 0.8)  # darkened, an orange or a yellow is mud
    own = [*map(from_hex, design.accents)]
    accent = next((c for c in (*own, _YELLOW, _RED) if _stands_out(c, ground)), deep)
    if luminance(accent) > luminance(ground):
        accent = _legible(accent, deep, 6.5)
    highlight = _legible(accent, ground)
    brights = [c for c in (accent, *(own[1:] or _TINTS[1:])) if distance(c, ground) > 20]
    if luminance(ground) < 0.07:
        shade = mixed(ground, LIGHT, 0.1)
    else:
        shade = mixed(ground, deep if is_dark else LIGHT, 0.22)
    return Scheme(
        ground=ground,
        shade=shade,
        shadow=mixed(ground, DARK, 0.4 if is_dark else 0.22),
        text=LIGHT if is_dark else _legible(deep, ground, 7),
        title=LIGHT if contrast(LIGHT, ground) >= _LEGIBLE_IF_LARGE else _legible(deep, ground, 7),
        highlight=highlight if is_dark else _legible(deep, ground),
        accent=accent,
        on_accent=_legible(deep if ink_on(accent) == BLACK else LIGHT, accent),
        deep=deep,
        second=_legible(from_hex(lent), LIGHT, 7) if lent == design.colour else deep,
        brights=tuple(brights or [accent]),
    )


def _stands_out(colour: Rgb, ground: Rgb) -> bool:
    return distance(colour, ground) > 35 and contrast(colour, ground) > 1.5
