"""Our own pictures for small grids, drawn cell by cell in text files."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from bookmaker.core.grid import Grid
from bookmaker.pictures.cells.grids import cropped, text_grids

FOLDER = Path(__file__).with_name("drawings")
SOURCE = "px"  # as in the glyph `px:cat-8`; being ours, it needs no credit


class Sprite(NamedTuple):
    glyph: str
    setting: str  # what surrounds it in a grid with room to spare
    cells: Grid
    keeps_tone: bool = False  # a panda in negative is no panda
    is_clear: bool = False  # a child could name it; model-labelled


@cache
def drawings() -> dict[str, list[Sprite]]:
    """Each subject's drawings. Two of one size differ in a few cells, to reach two levels."""
    found: dict[str, list[Sprite]] = {}
    for (name, subject, setting, *notes), cells in text_grids(*sorted(FOLDER.glob("*.txt"))):
        glyph = f"{SOURCE}:{name}"
        sprite = Sprite(glyph, setting, cropped(cells), "keeps tone" in notes, "clear" in notes)
        found.setdefault(subject, []).append(sprite)
    return found
