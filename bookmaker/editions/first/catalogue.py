"""The catalogue of pictures, and the index of the sizes and levels at which each is a puzzle."""

from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bookmaker.core.grid import Size
from bookmaker.core.levels import AS_IT_COMES
from bookmaker.pictures.sources import LINE_ART, OUTLINE, SOLID, SOURCES, Source

CATALOGUE_FILE = Path(__file__).with_name("catalogue.tsv")
INDEX_FILE = Path(__file__).with_name("index.tsv")

STYLES = (SOLID, OUTLINE, LINE_ART)
PICTURE_KIND = "nonogram"
SMALLEST_SIDE = 10
THEMES = (
    *("animals", "buildings", "clothes", "fantasy", "food", "holidays", "home", "music", "nature"),
    *("people", "school", "space", "sport", "technology", "tools", "toys", "travel", "weather"),
)
_OBLONGS = ((15, 10), (20, 15), (25, 20), (30, 20), (30, 15))
INDEXED_SIZES = (
    *(Size(side, side) for side in (10, 12, 15, 20, 25, 30, 40)),
    *(Size(long, short) for long, short in _OBLONGS),
    *(Size(short, long) for long, short in _OBLONGS),
)


class Icon(NamedTuple):
    glyph: str  # source and code point, as in `fa:f6be`
    title: str  # the subject: several glyphs may share it
    themes: tuple[str, ...]
    smallest: int  # the side from which it reads
    outline_from: int | None

    @property
    def source(self) -> Source:
        return SOURCES[self.glyph.partition(":")[0]]

    def is_of(self, themes: Collection[str]) -> bool:
        """With no theme named, any picture will do."""
        return not themes or any(theme in themes for theme in self.themes)

    def styles(self, shape: Size, grid: Size) -> list[str]:
        """The styles that read on a grid, for ink of this shape. Empty if it doesn't suit."""
        across, down = shape.width * grid.height, shape.height * grid.width
        filled = 100 * min(across, down) // max(across, down)  # of the grid's slack side
        # An oblong grid is chosen for its shape, so it takes only pictures that lie its way.
        squarish = 10 * min(grid) >= 9 * max(grid)
        lies_its_way = (shape.width - shape.height) * (grid.width - grid.height) > 0
        oblong = 100 * min(shape) <= 92 * max(shape)
        if filled < 60 if squarish else filled < 78 or not (lies_its_way and oblong):
            return []
        scale = (grid.width, shape.width) if across >= down else (grid.height, shape.height)
        side = (max(shape) * scale[0] + scale[1] // 2) // scale[1]
        plain = LINE_ART if self.source.line_art else SOLID
        needs = ((plain, self.smallest), (OUTLINE, self.outline_from))
        return [style for style, least in needs if least and side >= least]


class Offer(NamedTuple):
    """A picture in a style that gives a level, at an indexed size or probably near one."""

    picture: Icon
    style: str
    level: str


def _rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()[1:]]


@cache
def catalogue() -> dict[str, Icon]:
    return {
        glyph: Icon(
            glyph,
            title,
            tuple(themes.split(",")),
            int(least),
            None if outline == "-" else int(outline),
        )
        for glyph, title, themes, least, outline in _rows(CATALOGUE_FILE)
    }


@cache
def index() -> dict[str, list[str]]:
    """For each glyph its ink's shape, then for each indexed size a style or `-` per level."""
    return {glyph: entries for glyph, *entries in _rows(INDEX_FILE)}


@cache
def offers(grid: Size) -> list[Offer]:
    """Exact for an indexed size. For another, a forecast from the nearest that it suits."""
    return list(_offers(grid)) if min(grid) >= SMALLEST_SIDE else []


def _offers(grid: Size) -> Iterator[Offer]:
    def distance(size: Size) -> int:
        return abs(size.width - grid.width) + abs(size.height - grid.height)

    nearest = sorted(INDEXED_SIZES, key=distance)
    for glyph, picture in catalogue().items():
        shape_text, *entries = index()[glyph]
        shape = Size(*map(int, shape_text.split("x")))
        styles = picture.styles(shape, grid)
        like = next((size for size in nearest if styles and picture.styles(shape, size)), None)
        if like:
            for level, style in zip(AS_IT_COMES, entries[INDEXED_SIZES.index(like)]):
                if style in styles:
                    yield Offer(picture, style, level)
