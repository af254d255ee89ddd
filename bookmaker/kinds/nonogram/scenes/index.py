"""The level index: for each subject, size and style, an attempt that gives each level."""

from functools import cache
from pathlib import Path

from bookmaker.core.grid import Size
from bookmaker.core.levels import EASY, HARD, MEDIUM
from bookmaker.kinds.gallery import PLAIN, SCENE
from bookmaker.pictures.catalogue import table_rows

FILE = Path(__file__).with_name("index.tsv")

LEVELS = (EASY, MEDIUM, HARD)
SIDES = range(15, 51)
_SQUARES = tuple(Size(side, side) for side in (15, 20, 25, 30, 35, 40))
_OBLONGS = (Size(20, 15), Size(15, 20), Size(25, 20), Size(20, 25), Size(30, 20), Size(25, 30))
SIZES = {SCENE: (*_SQUARES, Size(50, 50), *_OBLONGS), PLAIN: _SQUARES}
COLUMNS = tuple((style, size) for style, sizes in SIZES.items() for size in sizes)
HEADINGS = (
    "subject",
    "digest",
    *(f"{style} {size.width}x{size.height}" for style, size in COLUMNS),
)

Attempts = dict[str, int]  # an attempt's number by level


def as_text(attempts: Attempts) -> str:
    """As in `e3 h0`."""
    return " ".join(f"{level[0]}{attempts[level]}" for level in LEVELS if level in attempts)


@cache
def rows() -> dict[str, list[str]]:
    return {fields[0]: fields for fields in table_rows(FILE)}


@cache
def column(style: str, size: Size) -> dict[str, Attempts]:
    """By subject."""
    place = 2 + COLUMNS.index((style, size))
    level_of = {level[0]: level for level in LEVELS}
    return {
        name: {level_of[entry[0]]: int(entry[1:]) for entry in fields[place].split()}
        for name, fields in rows().items()
    }


def nearest_size(style: str, size: Size) -> Size:
    """The indexed size whose subjects are most like this one's."""

    def distance(other: Size) -> int:
        apart = abs(other.width - size.width) + abs(other.height - size.height)
        return 4 * abs(min(other) - min(size)) + apart

    return min(SIZES[style], key=distance)
