"""`poster`: big type on flat colour, and one huge picture that runs off the corner."""

from itertools import groupby

from bookmaker.book.entry import Entry
from bookmaker.graphics.drawing import CENTRE, LEFT, Boxes, Drawing, Mark, Texts, baseline_for
from bookmaker.pages.cover import lettering
from bookmaker.pages.cover.exhibits import around, shows_picture, tile
from bookmaker.pages.cover.jacket import CoverDesign, Jacket
from bookmaker.pages.cover.scheme import CREAM
from bookmaker.spec.printers import BLEED

_CLEAR_OF_TRIM = 20  # points


def _front(jacket: Jacket) -> list[Mark]:
    unit, width, height, colours = jacket.unit, jacket.width, jacket.height, jacket.colours
    margin, side = 7 * unit, min(0.53 * height, 78 * unit)
    measure, left, top = width - 2 * margin, width + BLEED - side, height + BLEED - side
    marks: list[Mark] = []
    bottom = top
    if jacket.exhibits:
        hero = jacket.exhibits[0]
        marks.append(
            tile(jacket, hero, side, CREAM).at(left, top)
            if shows_picture(hero)
            else _inset(jacket, hero, side).at(left, top)
        )
        if shows_picture(hero):
            clues, depth = _clues(jacket, hero, left, top, side)
            marks.append(clues)
            bottom -= depth
    by = lettering.byline(jacket, measure, colours.text)
    under = lettering.subtitle(jacket, measure, colours.highlight, LEFT)
    start = margin + max(by.height, 4 * unit) + 2 * unit
    room = bottom - start - under.height - 5 * unit
    name = lettering.title(jacket, (measure, room), colours.title, LEFT)
    head = lettering.column([name, under], 2 * unit, LEFT)
    count = lettering.spaced(jacket, jacket.count, 0.3 * measure, 3.3 * unit, colours.highlight)
    if by.width < 0.65 * measure:
        marks.append(
            around(
                count,
                width - margin - count.width / 2,
                margin - unit + max(by.height, count.height) / 2,
            )
        )
    return [*marks, by.at(margin, margin - unit), head.at(margin, start)]


def _inset(jacket: Jacket, entry: Entry, side: float) -> Drawing:
    face = tile(jacket, entry, side - BLEED, CREAM)
    return Drawing(side, side, [Boxes([(0, 0, side, side)], CREAM), face.at(0, 0)])


def _clues(
    jacket: Jacket, entry: Entry, left: float, top: float, side: float
) -> tuple[Texts, float]:
    """The numbers are ornament here, so those that come near an edge are left out."""
    cell = side / max(entry.puzzle.size)
    size = max(jacket.printer.smallest_type, min(0.56 * cell, 2 * jacket.unit))
    step, items = 1.45 * size, []
    for is_row, lines in ((True, entry.solution), (False, tuple(zip(*entry.solution)))):
        for number, line in enumerate(lines):
            runs = [len(list(run)) for value, run in groupby(line) if value] or [0]
            for place, run in enumerate(runs[::-1][: None if is_row else 4]):
                along, out = (number + 0.5) * cell, -(place + 0.8) * step
                x, y = (left + out, top + along) if is_row else (left + along, top + out)
                if (
                    _CLEAR_OF_TRIM < x < jacket.width - _CLEAR_OF_TRIM
                    and y < jacket.height - _CLEAR_OF_TRIM
                ):
                    items.append((x, baseline_for(y, size), str(run)))
    return Texts(items, size, "bold", CENTRE, jacket.colours.highlight), 4.3 * step


def _backdrop(jacket: Jacket) -> list[Mark]:
    unit = jacket.unit
    return [Boxes([(9 * unit, -BLEED, 22 * unit, BLEED + 6 * unit)], jacket.colours.accent)]


def _mount(jacket: Jacket, entry: Entry, side: float, number: int) -> Drawing:
    return tile(jacket, entry, side, CREAM)


DESIGN = CoverDesign(_front, _backdrop, _mount, LEFT, on_front=1)
