"""One puzzle as an SVG image."""

from bookmaker.api.loose_pages import plain_style
from bookmaker.kinds.figure import View
from bookmaker.kinds.puzzle import Puzzle
from bookmaker.kinds.registry import KINDS
from bookmaker.render.svg import to_svg

_CELL = 16  # points


def figure(puzzle: Puzzle, view: View) -> bytes:
    kind, style = KINDS[puzzle.kind], plain_style()
    pen = style.key_pen if view.key else style.pen
    cell = max(_CELL * kind.cell_scale, kind.extent(puzzle, pen, view.key).tightest_cell)
    return to_svg(kind.draw(puzzle, pen, cell, view), style.fonts, kind.name)
