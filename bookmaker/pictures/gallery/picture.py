"""What is asked of a gallery, and how a picture that it gives is recorded."""

from typing import NamedTuple, Protocol, TypeVar

from bookmaker.core.grid import Grid, Size

SCENE, PLAIN = "scene", "plain"  # the values of a request's `style`
CLEAR = "clear"  # the style of children's small grids, which no spec names
SMALLEST_SCENE = 15  # the shorter side from which a picture is a whole drawing


class Order(NamedTuple):
    size: Size
    style: str
    levels: tuple[str, ...]  # the easiest first
    colours: int  # the most; black counts as one

    def accepts(self, level: str, colours: int) -> bool:
        return level in self.levels and colours <= self.colours


class Picture(NamedTuple):
    """Which picture a puzzle shows. With its request and its seed, this makes it again."""

    subject: str  # its name in the catalogue
    glyph: str  # the artwork, as in `tw:1f989`
    style: str  # how the gallery drew the artwork
    scene: str | None = None  # the setting of a small picture
    companions: tuple[str, ...] = ()  # further artwork in an older release's, which is credited too


def look_alike(one: Grid, other: Grid) -> bool:
    """Under a tenth of the cells differ, mirrored or not. Colours count only as filled."""
    if (len(one), len(one[0])) != (len(other), len(other[0])):
        return False
    cells = len(one) * len(one[0])

    def differing(step: int) -> int:
        return sum(
            bool(a) != bool(b) for row, own in zip(one, other) for a, b in zip(row, own[::step])
        )

    return any(10 * differing(step) < cells for step in (1, -1))


class Graded(Protocol):
    """All that a search needs to know of a kind's puzzle."""

    @property
    def solution(self) -> Grid: ...

    @property
    def level(self) -> str: ...


G = TypeVar("G", bound=Graded)
