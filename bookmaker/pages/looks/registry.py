"""The look that a design names."""

from bookmaker.pages.looks.classic import Classic
from bookmaker.pages.looks.elegant import Elegant
from bookmaker.pages.looks.look import Look
from bookmaker.pages.looks.modern import Modern
from bookmaker.pages.looks.playful import Playful
from bookmaker.pages.style import Style
from bookmaker.spec.design import CLASSIC, ELEGANT, MODERN, PLAYFUL

_LOOKS: dict[str, type[Look]] = {
    CLASSIC: Classic,
    MODERN: Modern,
    ELEGANT: Elegant,
    PLAYFUL: Playful,
}


def look_of(style: Style) -> Look:
    return _LOOKS[style.design.look](style)
