"""Two or four sheets on a page. Each is laid out for its own part, so type is never scaled down."""

from collections.abc import Sequence
from dataclasses import replace

from bookmaker.graphics.drawing import Group, Lines, Mark, Segment
from bookmaker.inputs.values import MM
from bookmaker.pages.page import FinishedPage, Placement
from bookmaker.pages.style import Style

_MARGIN = 8 * MM  # office printers leave up to 6 mm bare
_UNPRINTED = 5 * MM
_DASH, _DASH_STEP = 1.5 * MM, 4 * MM


def _grid(page: tuple[float, float], per_page: int) -> tuple[int, int]:
    """Columns and rows."""
    if per_page == 4:
        return 2, 2
    return (2, 1) if page[0] > page[1] else (1, 2)


def part_style(style: Style, per_page: int) -> Style:
    layout = style.layout
    columns, rows = _grid(layout.page, per_page)
    margins = {side: min(own, _MARGIN) for side, own in layout.margins}
    body = max(layout.type.smallest, layout.type.body - per_page * 0.75)
    changes = {
        "page": (layout.page[0] / columns, layout.page[1] / rows),
        "margins": layout.margins.model_copy(update=margins),
        "type": layout.type.model_copy(update={"body": body}),
        "mirror": False,
    }
    return replace(style, layout=layout.model_copy(update=changes))


def imposed(
    style: Style, sheets: Sequence[Sequence[FinishedPage]], per_page: int, sides: int
) -> list[FinishedPage]:
    """A sheet keeps its place from page to page, and on a back it lies behind its own front."""
    width, height = style.layout.page
    columns, rows = _grid(style.layout.page, per_page)
    pages = []
    for first in range(0, len(sheets), per_page):
        together = sheets[first : first + per_page]
        for number in range(max(map(len, together))):
            parts = []
            for place, own in enumerate(together):
                row, column = divmod(place, columns)
                if sides == 2 and number % 2:
                    column = columns - 1 - column
                if number < len(own):
                    parts.append((own[number], column * width / columns, row * height / rows))
            pages.append(_page(parts, _cut_marks(style, columns, rows)))
    return pages


def _page(parts: Sequence[tuple[FinishedPage, float, float]], cut_marks: Lines) -> FinishedPage:
    """Each part comes with its top left corner."""

    def paint() -> list[Mark]:
        return [cut_marks, *(Group(part.paint(), x, y) for part, x, y in parts)]

    def placements() -> list[Placement]:
        return [
            own._replace(rect=(own.rect[0] + x, own.rect[1] + y, *own.rect[2:]))
            for part, x, y in parts
            for own in part.placements()
        ]

    bookmarks = tuple(bookmark for part, _, _ in parts for bookmark in part.bookmarks)
    return FinishedPage(paint, bookmarks, role=parts[0][0].role, placements=placements)


def _cut_marks(style: Style, columns: int, rows: int) -> Lines:
    """Dashed right across, for scissors as well as a guillotine."""
    width, height = style.layout.page
    segments: list[Segment] = []
    if columns == 2:
        segments += [(width / 2, y, width / 2, y + _DASH) for y in _dashes(height)]
    if rows == 2:
        segments += [(x, height / 2, x + _DASH, height / 2) for x in _dashes(width)]
    return Lines(segments, style.layout.lines.thin)


def _dashes(length: float) -> list[float]:
    count = int((length - 2 * _UNPRINTED - _DASH) / _DASH_STEP) + 1
    start = (length - (count - 1) * _DASH_STEP - _DASH) / 2
    return [start + number * _DASH_STEP for number in range(count)]
