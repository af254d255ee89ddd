"""Pictures for grids whose shorter side is 5 to 14: our own sprites, and the plainest icons."""

import re
from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from pathlib import Path

from bookmaker.core.grid import Grid, Size
from bookmaker.core.levels import AS_IT_COMES
from bookmaker.core.rng import Rng
from bookmaker.kinds.gallery import PLAIN, SCENE, Drawn, Picture
from bookmaker.kinds.nonogram.grading import graded
from bookmaker.kinds.puzzle import Made, Request
from bookmaker.pictures.catalogue import catalogue
from bookmaker.pictures.sources import SOLID
from bookmaker.pictures.sprites import SOURCE, Sprite, cropped, drawings, enlarged, size_of, widened
from bookmaker.pictures.vignettes import Arrangement, arranged, arrangements

SIDES = range(5, 15)  # of the shorter side
INDEX = Path(__file__).with_name("small-index.tsv")  # scripts/small_index.py writes it

_DOUBLED_FROM = 13  # below this there are enough drawings with finer cells

Option = tuple[Picture, Grid]


class SmallGallery:
    def subjects(self, request: Request) -> Collection[str]:
        return _subjects(request.size, _style(request), request.levels)

    def is_certain(self, request: Request) -> bool:
        return True

    def draw(
        self,
        request: Request,
        subject: str,
        seed: str,
        themes: Collection[str] = (),
        unlike: Collection[Picture] = (),
    ) -> Drawn | None:
        """The finest artwork that works. Its setting is its own, whatever the themes."""
        repeats: list[Drawn] = []
        for options in _options_by_artwork(subject, request):
            working = [
                Drawn(made, picture, seed)
                for picture, grid in options
                if (made := graded(grid, request.levels))
            ]
            working = sorted(Rng(seed).shuffled(working), key=_empty_lines)
            for drawn in working:
                if not any(_look_alike(drawn.picture, other) for other in unlike):
                    return drawn
            repeats += working
        return min(repeats, key=lambda drawn: drawn.picture in unlike, default=None)

    def redraw(self, request: Request, picture: Picture, seed: str) -> Made | None:
        for options in _options_by_artwork(picture.subject, request, picture.glyph):
            for candidate, grid in options:
                if candidate == picture:
                    return graded(grid, request.levels)
        return None


def _style(request: Request) -> str:
    return PLAIN if request.options.get("style") == PLAIN else SCENE


def _empty_lines(drawn: Drawn) -> int:
    grid = drawn.made.solution
    return sum(not any(line) for line in (*grid, *zip(*grid)))


def _look_alike(one: Picture, other: Picture) -> bool:
    """`px:owl-8b` is `px:owl-8` with a few cells changed."""
    glyphs = {re.sub(r"(-\d+)[a-z]$", r"\1", picture.glyph) for picture in (one, other)}
    return one.scene == other.scene and len(glyphs) == 1


@cache
def _index() -> dict[tuple[str, int], list[tuple[str, str, str, str]]]:
    """By style and side of a square grid: subject, artwork, setting and the levels' initials."""
    heading, *lines = INDEX.read_text(encoding="utf-8").splitlines()
    keys = [(style, int(side)) for style, side in map(str.split, heading.split("\t")[3:])]
    index: dict[tuple[str, int], list[tuple[str, str, str, str]]] = {key: [] for key in keys}
    for line in lines:
        subject, artwork, setting, *initials = line.split("\t")
        for key, levels in zip(keys, initials):
            index[key].append((subject, artwork, setting, levels))
    return index


def _indexed(size: Size, style: str, levels: Collection[str]) -> Iterator[tuple[str, str, str]]:
    """Subject, artwork and setting of what works at a square size, while the catalogue has it."""
    initials = {level[0] for level in levels if level in AS_IT_COMES}
    rows = _index().get((style, size.width), []) if size.width == size.height else []
    for subject, artwork, setting, reached in rows:
        if initials.isdisjoint(reached) or subject not in catalogue():
            continue
        icons = catalogue()[subject].artworks
        if artwork == SOURCE or any(i.glyph == artwork and i.smallest <= size.width for i in icons):
            yield subject, artwork, setting


@lru_cache(maxsize=64)
def _subjects(size: Size, style: str, levels: tuple[str, ...]) -> tuple[str, ...]:
    if size.width == size.height:
        return tuple(dict.fromkeys(subject for subject, _, _ in _indexed(size, style, levels)))
    return tuple(
        subject
        for subject in sorted(drawings())
        if subject in catalogue()
        and any(
            graded(grid, levels)
            for options in drawn_options(subject, size, style)
            for _, grid in options
        )
    )


def _options_by_artwork(
    subject: str, request: Request, only: str | None = None
) -> Iterator[Iterator[Option]]:
    size, style = request.size, _style(request)
    yield from drawn_options(subject, size, style)
    for name, glyph, setting in _indexed(size, style, request.levels):
        if name == subject and glyph != SOURCE and only in (None, glyph):
            yield from icon_options(subject, glyph, setting, size, style)


def drawn_options(subject: str, size: Size, style: str) -> Iterator[Iterator[Option]]:
    """For each of our drawings that is large enough and fits, the finest first, its grids."""
    shorter = min(size)
    if shorter not in SIDES:
        return
    sprites = sorted(drawings().get(subject, []), key=lambda sprite: -max(size_of(sprite.cells)))
    # With the least that a drawing's longer side may then be: five sevenths, or nearly all.
    scales = [(1, "drawn", (5 * shorter + 6) // 7)]
    if shorter >= _DOUBLED_FROM:
        scales.append((2, "doubled", shorter - 2))
    for zoom, label, least in scales:
        for sprite in sprites:
            width, height = (zoom * side for side in size_of(sprite.cells))
            if width <= size.width and height <= size.height and max(width, height) >= least:
                zoomed = sprite._replace(cells=enlarged(sprite.cells, zoom, zoom))
                yield _options(subject, zoomed, label, size, style)
    for sprite in sprites:
        width, height = size_of(sprite.cells)
        is_symmetric = width % 2 == 1 and all(row == row[::-1] for row in sprite.cells)
        if is_symmetric and height == size.height <= width < size.width <= width + 2:
            wider = sprite._replace(cells=widened(sprite.cells, size.width))
            yield _options(subject, wider, "widened", size, style)


def icon_options(
    subject: str, glyph: str, setting: str, size: Size, style: str
) -> Iterator[Iterator[Option]]:
    """For each fitting of an icon, the most faithful first, its grids."""
    for rank, cells in enumerate(_fitted_icon(glyph, size), 1):
        yield _options(subject, Sprite(glyph, setting, cells), f"fit-{rank}", size, style)


@lru_cache(maxsize=16)
def _fitted_icon(glyph: str, size: Size) -> list[Grid]:
    from bookmaker.kinds.nonogram.fitting import puzzles, sketches
    from bookmaker.pictures.glyphs import glyph_ink

    fittings = puzzles(sketches(glyph_ink(glyph), size, SOLID), size.cells // 50)
    return list(dict.fromkeys(cropped(fitted.grid) for fitted in fittings))


def _options(subject: str, sprite: Sprite, label: str, size: Size, style: str) -> Iterator[Option]:
    setting = sprite.setting if style == SCENE else None
    seen = set()
    for arrangement in arrangements(size_of(sprite.cells), setting, size):
        grid = arranged(sprite.cells, size, arrangement._replace(subject=subject))
        if grid in seen or (arrangement.is_dark and sprite.keeps_tone):
            continue
        seen.add(grid)
        # A setting for which there was no room is not named.
        alone = arranged(sprite.cells, size, Arrangement(is_dark=arrangement.is_dark))
        scene = arrangement.setting if sum(map(sum, grid)) != sum(map(sum, alone)) else None
        yield Picture(subject, sprite.glyph, _style_name(label, arrangement), scene), grid


def _style_name(label: str, arrangement: Arrangement) -> str:
    tone = "dark" if arrangement.is_dark else "light"
    return " ".join([label, tone, arrangement.side, "props" if arrangement.has_props else "bare"])
