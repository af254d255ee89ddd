"""The gallery of scenes. It loads what draws them only when it is asked to draw."""

from collections.abc import Collection
from functools import cache

from bookmaker.core.grid import Size
from bookmaker.kinds.gallery import PLAIN, SCENE, Drawn, Picture
from bookmaker.kinds.nonogram.scenes import index
from bookmaker.kinds.puzzle import Made, Request
from bookmaker.pictures.catalogue import catalogue, table_rows
from bookmaker.pictures.sprites import is_sprite

_UNCLEAR_FILE = index.FILE.with_name("unclear.tsv")


class SceneGallery:
    def subjects(self, request: Request) -> Collection[str]:
        if not _has_scenes(request.size):
            return []
        style = _style(request)
        known = index.column(style, index.nearest_size(style, request.size))
        side, levels = min(request.size), set(request.levels)
        unclear = unclear_sides() if style == SCENE else {}
        found = [
            name
            for name, attempts in known.items()
            if not levels.isdisjoint(attempts)
            and name in catalogue()
            and side not in unclear.get(name, ())
        ]
        if self.is_certain(request):
            return found
        return [
            name
            for name in found
            if any(
                art.smallest <= side <= art.largest and not is_sprite(art.glyph)
                for art in catalogue()[name].artworks
            )
        ]

    def is_certain(self, request: Request) -> bool:
        return request.size in index.SIZES[_style(request)]

    def draw(
        self,
        request: Request,
        subject: str,
        seed: str,
        themes: Collection[str] = (),
        unlike: Collection[Picture] = (),
    ) -> Drawn | None:
        from bookmaker.kinds.nonogram.scenes.drawing import Order, draw

        if subject not in catalogue() or not _has_scenes(request.size):
            return None
        levels = tuple(level for level in index.LEVELS if level in request.levels)
        order = Order(catalogue()[subject], request.size, _style(request), levels, themes, unlike)
        return draw(order, seed)

    def redraw(self, request: Request, picture: Picture, seed: str) -> Made | None:
        from bookmaker.kinds.nonogram.scenes.drawing import redraw

        return redraw(request.size, picture, seed)


@cache
def unclear_sides() -> dict[str, set[int]]:
    """The sides at which each subject is hard to name in a setting."""
    sides: dict[str, set[int]] = {}
    for name, first, last in table_rows(_UNCLEAR_FILE):
        sides.setdefault(name, set()).update(range(int(first), int(last) + 1))
    return sides


def _has_scenes(size: Size) -> bool:
    return all(side in index.SIDES for side in size)


def _style(request: Request) -> str:
    return PLAIN if request.options.get("style") == PLAIN else SCENE
