"""The fonts that the catalogue draws on."""

from typing import NamedTuple


class Source(NamedTuple):
    name: str
    owner: str
    licence: str
    package: str
    file: str
    line_art: bool = False
    weight: int | None = None  # for a variable font


SOURCES = {
    "fa": Source(
        "Font Awesome Free 6",
        "Fonticons, Inc.",
        "SIL Open Font License 1.1",
        "qtawesome",
        "fonts/fontawesome6-solid-webfont-6.7.2.ttf",
    ),
    "mdi": Source(
        "Material Design Icons 6",
        "Pictogrammers",
        "Apache License 2.0",
        "qtawesome",
        "fonts/materialdesignicons6-webfont-6.9.96.ttf",
    ),
    "ph": Source(
        "Phosphor Icons", "Phosphor Icons", "MIT License", "qtawesome", "fonts/phosphor-1.3.0.ttf"
    ),
    "noto": Source(
        "Noto Emoji",
        "Google LLC",
        "SIL Open Font License 1.1",
        "manimgx_fonts",
        "NotoEmoji[wght].ttf",
        line_art=True,
        weight=700,
    ),
}
