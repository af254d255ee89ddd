"""Every way to show a drawing or an icon in a small grid."""

from collections.abc import Iterator
from typing import NamedTuple

from bookmaker.core.grid import Grid, Size
from bookmaker.pictures.cells.grids import enlarged, size_of, widened
from bookmaker.pictures.small.sprites import Sprite, drawings
from bookmaker.pictures.small.vignettes import Arrangement, arranged, arrangements

_DOUBLED_FROM = 13  # below this there are enough drawings with finer cells
_MARGIN_FROM = 11  # a clear drawing fills any smaller grid
_UNDRAWN_SIDES = (11, 13)  # too few drawings are of an odd width to centre one in these


class Layout(NamedTuple):
    grid: Grid
    glyph: str
    name: str  # as in `doubled dark left props`
    setting: str | None


def drawn_layouts(subject: str, size: Size, in_setting: bool) -> Iterator[Iterator[Layout]]:
    """For each of our drawings that is large enough and fits, the finest first, its layouts."""
    shorter = min(size)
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
                yield layouts(subject, zoomed, label, size, in_setting)
    for sprite in sprites:
        width, height = size_of(sprite.cells)
        is_symmetric = width % 2 == 1 and all(row == row[::-1] for row in sprite.cells)
        if is_symmetric and height == size.height <= width < size.width <= width + 2:
            wider = sprite._replace(cells=widened(sprite.cells, size.width))
            yield layouts(subject, wider, "widened", size, in_setting)


def clear_layouts(subject: str, size: Size) -> Iterator[Iterator[Layout]]:
    """Those that a child could name: black on white, alone, and in the middle of the grid."""
    sprites = (sprite for sprite in drawings().get(subject, []) if sprite.is_clear)
    for sprite in sorted(sprites, key=lambda sprite: -max(size_of(sprite.cells))):
        if _sits_well(size_of(sprite.cells), size):
            grid = arranged(sprite.cells, size, Arrangement())
            yield iter([Layout(grid, sprite.glyph, _name("drawn", Arrangement()), None)])


def _sits_well(sprite: Size, size: Size) -> bool:
    across, down = size.width - sprite.width, size.height - sprite.height
    is_centred = across % 2 == 0 or size.width != size.height or size.width in _UNDRAWN_SIDES
    margin = 2 if min(size) >= _MARGIN_FROM else int(size.width != size.height)
    return 0 <= min(across, down) <= margin and is_centred


def layouts(
    subject: str, sprite: Sprite, label: str, size: Size, in_setting: bool
) -> Iterator[Layout]:
    setting = sprite.setting if in_setting else None
    seen = set()
    for arrangement in arrangements(size_of(sprite.cells), setting, size):
        grid = arranged(sprite.cells, size, arrangement._replace(subject=subject))
        if grid in seen or (arrangement.is_dark and sprite.keeps_tone):
            continue
        seen.add(grid)
        # A setting for which there was no room is not named.
        alone = arranged(sprite.cells, size, Arrangement(is_dark=arrangement.is_dark))
        scene = arrangement.setting if sum(map(sum, grid)) != sum(map(sum, alone)) else None
        yield Layout(grid, sprite.glyph, _name(label, arrangement), scene)


def _name(label: str, arrangement: Arrangement) -> str:
    tone = "dark" if arrangement.is_dark else "light"
    return " ".join([label, tone, arrangement.side, "props" if arrangement.has_props else "bare"])
