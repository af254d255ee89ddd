"""A picture's line of the catalogue's index."""

from bookmaker.kinds.nonogram.pictured import glyph_puzzles
from bookmaker.levels import AS_IT_COMES
from bookmaker.pictures.catalogue import INDEXED_SIZES, Picture
from bookmaker.pictures.glyphs import glyph_ink


def index_entries(picture: Picture) -> list[str]:
    shape = glyph_ink(picture.glyph).size
    entries = [str(shape)]
    for size in INDEXED_SIZES:
        style_for: dict[str, str] = {}
        for style in picture.styles(shape, size):
            for made in glyph_puzzles(picture.glyph, style, size):
                style_for.setdefault(made.level, style)
        entries.append("".join(style_for.get(level, "-") for level in AS_IT_COMES))
    return entries
