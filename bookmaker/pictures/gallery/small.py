"""Pictures for grids whose shorter side is 5 to 14: our own sprites, and the plainest icons.

They have so few layouts that all are graded, with no search.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import TYPE_CHECKING, Generic

from bookmaker.core.grid import Grid, Size
from bookmaker.core.levels import AS_IT_COMES
from bookmaker.core.rng import Rng
from bookmaker.pictures.catalogue import Artwork, Subject, catalogue
from bookmaker.pictures.cells.grids import cropped
from bookmaker.pictures.gallery.index import Index, Known, squares
from bookmaker.pictures.gallery.picture import (
    CLEAR,
    PLAIN,
    SCENE,
    SMALLEST_SCENE,
    G,
    Order,
    Picture,
    look_alike,
)
from bookmaker.pictures.small.layouts import Layout, clear_layouts, drawn_layouts, layouts
from bookmaker.pictures.small.sprites import Sprite, drawings
from bookmaker.pictures.small.vignettes import PROPS, setting_for

if TYPE_CHECKING:
    from bookmaker.pictures.cells.rasters import Raster

SIDES = range(5, SMALLEST_SCENE)  # of the shorter side

_SOLID_ICONS = ("fa:", "mdi:")  # other artwork is too fine for these grids
_OUR_DRAWINGS = 0  # their number in the index, where a subject's icons count from 1

# A grid as it stands, if it is a puzzle of one of the levels.
Grading = Callable[[Grid, Collection[str]], G | None]
# The grids that an icon's rasters make with at most so many changes, the most faithful first.
IconFitting = Callable[[Iterator["Raster"], int], Iterable[Grid]]


class SmallPictures(Generic[G]):
    index = Index("small", {SCENE: squares(SIDES), PLAIN: squares(SIDES)})
    has_clear_style = True

    def __init__(self, grade: Grading[G], fit_icon: IconFitting) -> None:
        self._grade, self._fit_icon = grade, fit_icon
        self._unindexed = lru_cache(maxsize=64)(self._find_subjects)
        self._icon_grids = lru_cache(maxsize=16)(self._find_icon_grids)

    def takes(self, order: Order) -> bool:
        return min(order.size) in SIDES

    def appeal(self, subject: Subject, size: Size) -> int:
        return max(1, subject.charm)

    def offers(self, order: Order, subject: Subject) -> bool:
        return subject.name in self.subjects(order)

    def subjects(self, order: Order) -> Collection[str]:
        return self.index.subjects(order) if self.index.has(order) else self._unindexed(order)

    def is_certain(self, order: Order) -> bool:
        return True

    def draw(
        self, order: Order, subject: Subject, seed: str, turn: int, unlike: Collection[Grid]
    ) -> tuple[G, Picture, str] | None:
        """The finest artwork that works; or if it was shown so many times before, a later one."""
        different = self._different(self._possible(order, subject), subject, seed)
        earlier = list(islice(different, turn))
        later = chain(different, earlier)
        if len(earlier) < turn:  # it has been round them all
            later = chain(earlier[turn % max(1, len(earlier)) :], earlier)
        for made, picture in later:
            if not any(look_alike(made.solution, grid) for grid in unlike):
                return made, picture, seed
        return None

    def _possible(self, order: Order, subject: Subject) -> Order:
        """A subject that is asked for by name may have no clear drawing."""
        has_none = order.style == CLEAR and not self.offers(order, subject)
        return order._replace(style=PLAIN) if has_none else order

    def _different(self, order: Order, subject: Subject, seed: str) -> Iterator[tuple[G, Picture]]:
        shown: list[Grid] = []
        for group in self._layouts_by_artwork(order, subject):
            graded = ((self._grade(layout.grid, order.levels), layout) for layout in group)
            working = Rng(seed).shuffled((made, layout) for made, layout in graded if made)
            working.sort(key=lambda pair: _empty_lines(pair[0].solution))
            for made, layout in working:
                if not any(look_alike(made.solution, grid) for grid in shown):
                    shown.append(made.solution)
                    yield made, _picture(subject, layout)

    def redraw(self, order: Order, subject: Subject, picture: Picture, seed: str) -> G | None:
        for group in self._layouts_by_artwork(
            self._possible(order, subject), subject, picture.glyph
        ):
            for layout in group:
                if _picture(subject, layout) == picture:
                    return self._grade(layout.grid, order.levels)
        return None

    def sources(self, subject: Subject) -> list[object]:
        """All the data and files that its row of the index depends on; none if it has no row."""
        sprites, icons = drawings().get(subject.name), _icons(subject)
        return [sprites, icons, subject.location, PROPS] if sprites or icons else []

    def entries(self, subject: Subject, style: str, size: Size) -> list[Known]:
        """For the index: the levels that our drawings reach, and those that each icon does."""
        groups = {_OUR_DRAWINGS: drawn_layouts(subject.name, size, style == SCENE)}
        for number, icon in enumerate(_icons(subject), 1):
            if icon.smallest <= size.width:
                groups[number] = self._icon_layouts(subject, icon, size, style)
        entries = []
        for number, own in groups.items():
            graded = (self._grade(layout.grid, AS_IT_COMES) for group in own for layout in group)
            levels = {made.level for made in graded if made}
            entries += [Known(level, number) for level in AS_IT_COMES if level in levels]
        return entries

    def _find_subjects(self, order: Order) -> tuple[str, ...]:
        return tuple(
            name
            for name in sorted(drawings())
            if name in catalogue()
            and any(
                self._grade(layout.grid, order.levels)
                for group in _our_layouts(name, order)
                for layout in group
            )
        )

    def _layouts_by_artwork(
        self, order: Order, subject: Subject, only: str | None = None
    ) -> Iterator[Iterator[Layout]]:
        """Our drawings, and then the icons that the index knows to work."""
        yield from _our_layouts(subject.name, order)
        known = self.index.known(order, subject.name) if self.index.has(order) else []
        for number, icon in enumerate(_icons(subject), 1):
            if only in (None, icon.glyph) and any(entry.number == number for entry in known):
                yield from self._icon_layouts(subject, icon, order.size, order.style)

    def _icon_layouts(
        self, subject: Subject, icon: Artwork, size: Size, style: str
    ) -> Iterator[Iterator[Layout]]:
        for rank, cells in enumerate(self._icon_grids(icon.glyph, size), 1):
            sprite = Sprite(icon.glyph, setting_for(subject.location), cells)
            yield layouts(subject.name, sprite, f"fit-{rank}", size, style == SCENE)

    def _find_icon_grids(self, glyph: str, size: Size) -> list[Grid]:
        from bookmaker.pictures.artwork.glyphs import glyph_ink
        from bookmaker.pictures.cells.rasters import rasters

        grids = self._fit_icon(rasters(glyph_ink(glyph), size), size.cells // 50)
        return list(dict.fromkeys(map(cropped, grids)))


def _our_layouts(subject: str, order: Order) -> Iterator[Iterator[Layout]]:
    if order.style == CLEAR:
        return clear_layouts(subject, order.size)
    return drawn_layouts(subject, order.size, order.style == SCENE)


def _icons(subject: Subject) -> list[Artwork]:
    return sorted(
        artwork
        for artwork in subject.artworks
        if artwork.smallest in SIDES and artwork.glyph.startswith(_SOLID_ICONS)
    )


def _picture(subject: Subject, layout: Layout) -> Picture:
    return Picture(subject.name, layout.glyph, layout.name, layout.setting)


def _empty_lines(grid: Grid) -> int:
    return sum(not any(line) for line in (*grid, *zip(*grid)))
