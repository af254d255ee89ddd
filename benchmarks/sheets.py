"""Contact sheets of black and white grids, for judging pictures by eye."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw

_SHEET_SIDE = 1340
_GAP, _LABEL = 8, 14


def write_sheet(
    tiles: Sequence[tuple[str, ArrayLike]], path: Path, tile_side: int = 125
) -> list[Path]:
    """Draw (label, grid) pairs. What one sheet can't hold goes on to NAME-2.png, and so on."""
    grids = [np.array(grid, dtype=bool) for _, grid in tiles]
    rows, columns = (max(grid.shape[axis] for grid in grids) for axis in (0, 1))
    zoom = max(3, tile_side // max(rows, columns))
    width, height = columns * zoom + _GAP, rows * zoom + _GAP + _LABEL
    across = _SHEET_SIDE // width
    per_sheet = across * (_SHEET_SIDE // height)
    paths: list[Path] = []
    for first in range(0, len(tiles), per_sheet):
        shown = range(first, min(first + per_sheet, len(tiles)))
        sheet = Image.new("RGB", (across * width, -(-len(shown) // across) * height), "#dde3ea")
        pen = ImageDraw.Draw(sheet)
        for place, index in enumerate(shown):
            left, top = place % across * width + _GAP // 2, place // across * height
            pen.text((left, top + 2), tiles[index][0][: width // 5], fill="#b00000")
            pixels = ~grids[index].repeat(zoom, 0).repeat(zoom, 1)
            sheet.paste(Image.fromarray(pixels), (left, top + _LABEL))
        paths.append(path.with_stem(f"{path.stem}-{len(paths) + 1}") if paths else path)
        sheet.save(paths[-1])
    return paths
