"""A cover's puzzles, drawn to be looked at: finished pictures, and grids being solved."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bookmaker.book.entry import Entry
from bookmaker.graphics.colours import from_hex
from bookmaker.graphics.drawing import BLACK, Bitmap, Boxes, Colour, Drawing, Group, Mark, Rect, Rgb
from bookmaker.kinds.figure import Pen, View
from bookmaker.kinds.registry import KINDS
from bookmaker.pages.cover.jacket import Jacket
from bookmaker.pages.cover.scheme import CREAM, LIGHT
from bookmaker.pages.palette import mixed

_SEAM = 0.055  # of a cell, between two cells of a picture
_SOLVED_UP_TO = 1.5  # a grid is filled in up to this diagonal, where the far corner is 2


def centred_at(part: Drawing, x: float, y: float, angle: float = 0) -> Group:
    """With its middle at this point."""
    return Group([part.at(-part.width / 2, -part.height / 2)], x, y, angle)


def on_square(part: Drawing, side: float, colour: Colour) -> Drawing:
    ground = Boxes([(0, 0, side, side)], colour)
    return Drawing(side, side, [ground, centred_at(part, side / 2, side / 2)])


def shows_picture(entry: Entry) -> bool:
    """An abstract grid is shown with its clues, since its answer alone is only blots."""
    return bool(entry.glyphs)


def tile(jacket: Jacket, entry: Entry, side: float, paper: Rgb, ink: Rgb | None = None) -> Drawing:
    """A square: a finished picture to its edges, or any other puzzle with a margin."""
    ink = ink or jacket.colours.deep
    if shows_picture(entry):
        return _mosaic(entry, side, paper, ink)
    return on_square(being_solved(jacket, entry, 0.84 * side), side, CREAM)


def _mosaic(entry: Entry, side: float, paper: Rgb, ink: Rgb, solved_up_to: float = 2) -> Drawing:
    """A picture with colours of its own lies on white, as it will in the book."""
    palette = [*map(from_hex, entry.puzzle.to_record().get("palette", ()))]
    paints = [LIGHT, *palette] if palette else [paper, ink]
    width, height = entry.puzzle.size
    cell = side / max(width, height)
    left, top = (side - width * cell) / 2, (side - height * cell) / 2
    cells: dict[int, list[Rect]] = defaultdict(list)
    for y, row in enumerate(entry.solution):
        for x, value in enumerate(row):
            shown = value if x / width + y / height < solved_up_to else 0
            cells[shown].append((left + x * cell, top + y * cell, cell, cell))
    inset = cell * _SEAM / 2
    marks: list[Mark] = [Boxes([(0, 0, side, side)], paints[0])]
    for value, rects in sorted(cells.items()):
        # Seams in a tone of the cell's own colour show the grid without a mesh over the picture.
        seam = mixed(paints[value], LIGHT, 0.2) if value else mixed(paints[0], ink, 0.14)
        marks.append(Boxes(rects, seam))
        inner = [(x + inset, y + inset, w - 2 * inset, h - 2 * inset) for x, y, w, h in rects]
        marks.append(Boxes(inner, paints[value]))
    return Drawing(side, side, marks)


def being_solved(
    jacket: Jacket, entry: Entry, side: float, up_to: float = _SOLVED_UP_TO
) -> Drawing:
    """With its clues if they fit, and its last corner still to do."""
    kind, (width, height), ink = KINDS[entry.puzzle.kind], entry.puzzle.size, jacket.colours.deep
    pen = _pen(jacket, side)
    extent = kind.figures.extent(entry.puzzle, pen, False)
    cell = extent.cell_for(side, side)
    if cell < extent.tightest_cell and kind.gallery:
        return _mosaic(entry, side, LIGHT, ink, up_to)
    start = entry.puzzle.start
    reach = up_to if shows_picture(entry) else 1.1
    values = [
        [
            value if x / width + y / height < reach else start[y][x] or 0
            for x, value in enumerate(row)
        ]
        for y, row in enumerate(entry.solution)
    ]
    cell = max(cell, extent.tightest_cell)
    figure = kind.figures.draw(entry.puzzle, pen, cell, View(values))
    rooms = _rooms(jacket, entry.puzzle.to_record().get("rooms", ()), cell)
    return figure._replace(
        marks=[Group(rooms, pen.wall / 2, pen.wall / 2), *_inked(figure.marks, ink)]
    )


def _pen(jacket: Jacket, side: float) -> Pen:
    least = jacket.printer.smallest_type
    wall = max(1.6, side / 70)
    return replace(jacket.style.pen, thin=0.5, bold=1.4, wall=wall, min_type=least, colour=True)


def _inked(marks: Iterable[Mark], ink: Colour) -> list[Mark]:
    inked: list[Mark] = []
    for mark in marks:
        if isinstance(mark, Group):
            mark = mark._replace(marks=_inked(mark.marks, ink))
        elif not isinstance(mark, Bitmap) and mark.colour == BLACK:
            mark = mark._replace(colour=ink)
        inked.append(mark)
    return inked


def _rooms(jacket: Jacket, rooms: Sequence[Sequence[int]], cell: float) -> list[Mark]:
    """Tinted like the countries of a map."""
    places = {(x, y): room for y, row in enumerate(rooms) for x, room in enumerate(row)}
    neighbours: dict[int, list[int]] = defaultdict(list)
    for (x, y), room in places.items():
        beside = ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
        neighbours[room] += [places[place] for place in beside if place in places]
    papers = [*map(jacket.colours.tint, range(4)), LIGHT]
    paper_of: dict[int, Rgb] = {}
    for turn, (room, others) in enumerate(neighbours.items()):
        taken = [paper_of.get(other) for other in others]
        free = [paper for paper in papers if paper not in taken] or [LIGHT]
        paper_of[room] = free[turn % len(free)]
    cells: dict[Rgb, list[Rect]] = {paper: [] for paper in papers}
    for (x, y), room in places.items():
        cells[paper_of[room]].append((x * cell, y * cell, cell, cell))
    return [Boxes(rects, paper) for paper, rects in cells.items()]
