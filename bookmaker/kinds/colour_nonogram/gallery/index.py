"""The artwork that reads in colour, and the attempts that are known to give each level."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from bookmaker.core.grid import Size
from bookmaker.core.levels import AS_IT_COMES
from bookmaker.kinds.gallery import PLAIN, SCENE
from bookmaker.pictures.catalogue import table_rows

FILE = Path(__file__).with_name("index.tsv")
ARTWORKS = FILE.with_name("artworks.tsv")

# The squares that are indexed, and the attempts that every subject gets there.
ATTEMPTS = {
    PLAIN: {8: 4, 10: 4, 12: 6, 15: 6, 20: 6, 25: 4, 30: 4},
    SCENE: {15: 8, 20: 11, 25: 9, 30: 9, 35: 4, 40: 4},
}
COLUMNS = [f"{style} {side}" for style, sides in ATTEMPTS.items() for side in sides]

_LEVEL_OF = {level[0]: level for level in AS_IT_COMES}


class Known(NamedTuple):
    """Written as `e4:2`, for attempt 2 giving an easy puzzle of 4 colours."""

    level: str
    colours: int
    attempt: int

    def __str__(self) -> str:
        return f"{self.level[0]}{self.colours}:{self.attempt}"

    @classmethod
    def of_text(cls, text: str) -> "Known":
        head, _, attempt = text.partition(":")
        return cls(_LEVEL_OF[head[0]], int(head[1:]), int(attempt))


@cache
def smallest_sides() -> dict[str, int]:
    """By glyph: the length in cells from which it can be named."""
    return {glyph: int(side) for _, glyph, side in table_rows(ARTWORKS)}


@cache
def subject_rows() -> dict[str, list[str]]:
    """The digest of what a subject is drawn from, and then its columns."""
    return {name: fields for name, *fields in table_rows(FILE)}


@cache
def known(style: str, side: int) -> dict[str, list[Known]]:
    place = 1 + COLUMNS.index(f"{style} {side}")
    return {
        name: [Known.of_text(text) for text in fields[place].split()]
        for name, fields in subject_rows().items()
    }


def is_indexed(style: str, size: Size) -> bool:
    return size.width == size.height and size.width in ATTEMPTS[style]


def side_within(style: str, size: Size) -> int | None:
    """The largest indexed square that fits. Its subjects have room in this size too."""
    return max((side for side in ATTEMPTS[style] if side <= min(size)), default=None)
