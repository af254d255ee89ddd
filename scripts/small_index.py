"""Rewrite the levels that small pictures reach on square grids: `python scripts/small_index.py`.

Run it after a change to the small drawings, their settings, or the catalogue's smallest icons.
"""

from collections.abc import Iterable

from bookmaker.core.grid import Size
from bookmaker.core.levels import AS_IT_COMES
from bookmaker.kinds.gallery import PLAIN, SCENE
from bookmaker.kinds.nonogram.grading import graded
from bookmaker.kinds.nonogram.small import INDEX, SIDES, Option, drawn_options, icon_options
from bookmaker.pictures.catalogue import Artwork, catalogue
from bookmaker.pictures.sprites import SOURCE, drawings
from bookmaker.pictures.vignettes import setting_for

COLUMNS = [(style, Size(side, side)) for side in SIDES for style in (SCENE, PLAIN)]
SOLID_ICONS = ("fa:", "mdi:")  # other artwork is too fine for these grids


def initials(groups: Iterable[Iterable[Option]]) -> str:
    levels = {made.level for options in groups for _, grid in options if (made := graded(grid))}
    return "".join(level[0] for level in AS_IT_COMES if level in levels) or "-"


def drawn_row(subject: str) -> list[str]:
    levels = [initials(drawn_options(subject, size, style)) for style, size in COLUMNS]
    return [subject, SOURCE, "-", *levels]


def icon_row(subject: str, icon: Artwork) -> list[str]:
    setting = setting_for(catalogue()[subject].places)
    levels = [
        initials(icon_options(subject, icon.glyph, setting, size, style))
        if icon.smallest <= size.width
        else "-"
        for style, size in COLUMNS
    ]
    return [subject, icon.glyph, setting, *levels]


def icons() -> list[tuple[str, Artwork]]:
    return [
        (name, icon)
        for name, subject in catalogue().items()
        for icon in subject.artworks
        if icon.smallest <= SIDES[-1] and icon.glyph.startswith(SOLID_ICONS)
    ]


def rows() -> list[list[str]]:
    sizes = [f"{style} {size.width}" for style, size in COLUMNS]
    body = [*map(drawn_row, drawings()), *(icon_row(name, icon) for name, icon in icons())]
    return [["subject", "artwork", "setting", *sizes], *sorted(body)]


if __name__ == "__main__":
    INDEX.write_text("".join("\t".join(row) + "\n" for row in rows()), encoding="utf-8")
