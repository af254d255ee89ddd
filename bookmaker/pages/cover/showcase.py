"""`showcase`: a puzzle being solved, with its pencil, on squared paper under a pixel frieze."""

from bookmaker.book.entry import Entry
from bookmaker.core.rng import Rng
from bookmaker.graphics.drawing import LEFT, Boxes, Drawing, Lines, Mark, Polygon, Rect, Rgb
from bookmaker.graphics.shapes import disc, rounded
from bookmaker.pages.cover import lettering
from bookmaker.pages.cover.exhibits import being_solved, centred_at, tile
from bookmaker.pages.cover.jacket import CoverDesign, Jacket
from bookmaker.pages.cover.scheme import DARK, LIGHT
from bookmaker.pages.palette import mixed
from bookmaker.printers import BLEED

_WOOD, _LEAD = Rgb(240, 205, 160), Rgb(50, 50, 54)
_STEEL, _ERASER = Rgb(190, 192, 196), Rgb(240, 130, 130)


def _front(jacket: Jacket) -> list[Mark]:
    unit, width, height, colours = jacket.unit, jacket.width, jacket.height, jacket.colours
    measure = width - 2 * jacket.margin(7)
    under = lettering.subtitle(jacket, measure, colours.highlight)
    name = lettering.title(
        jacket, (measure, 0.27 * height - under.height), colours.title, capitals=True
    )
    head = lettering.column([name, under], 1.5 * unit)
    by = lettering.byline(jacket, measure, colours.on_accent)
    top = jacket.margin(6.5)
    foot = height - 5.3 * unit - max(6.2 * unit, jacket.margin() + by.height / 2)
    stage = max(top + head.height + 4 * unit, 0.27 * height)
    return [
        *_squared(jacket, 0, width + BLEED),
        *_frieze(jacket, foot),
        head.at((width - head.width) / 2, (top + stage - 4 * unit - head.height) / 2),
        *_desk(jacket, stage, foot - 4 * unit),
        centred_at(by, width / 2, foot + 5.3 * unit),
    ]


def _cell(jacket: Jacket) -> float:
    return jacket.width / round(jacket.width / (3.2 * jacket.unit))


def _squared(jacket: Jacket, left: float, right: float) -> list[Mark]:
    cell, width, height = _cell(jacket), jacket.width, jacket.height
    segments = [(left, n * cell, right, n * cell) for n in range(1, int(height / cell) + 1)]
    segments += [
        (n * cell, -BLEED, n * cell, height + BLEED) for n in range(1, round(width / cell))
    ]
    return [Lines(segments, 0.75, jacket.colours.shade)]


def _frieze(jacket: Jacket, top: float) -> list[Mark]:
    """A band along the foot, whose upper edge breaks up into cells."""
    cell, rng = _cell(jacket) / 2, Rng("frieze")
    rects: list[Rect] = [(0, top, jacket.width + BLEED, jacket.height - top + BLEED)]
    for row, share in enumerate((60, 28, 9), 1):
        columns = range(int((jacket.width + BLEED) / cell) + 1)
        chosen = [n for n in columns if rng.below(100) < share]
        rects += [(n * cell, top - row * cell, cell, cell + 0.1) for n in chosen]
    return [Boxes(rects, jacket.colours.accent)]


def _desk(jacket: Jacket, top: float, bottom: float) -> list[Mark]:
    if not jacket.exhibits:
        return []
    hero, *others = jacket.exhibits
    unit, colours, middle = jacket.unit, jacket.colours, jacket.width / 2
    small, badge = 22 * unit, 21 * unit
    # The badge and the small card stand beside the sheet, and hide none of its puzzle.
    left, badge_left = jacket.margin(6), jacket.width - jacket.margin(3.5) - badge
    right = badge_left - 3 * unit
    side = min(0.94 * (bottom - top), right - left)
    spare = min(bottom - top - side, 24 * unit)  # a tall page has room to spread the pieces out
    x, y = min(middle - 8 * unit, right - side / 2), (top + bottom - 0.3 * spare) / 2
    sheet = being_solved(jacket, hero, 0.94 * side)
    marks: list[Mark] = [centred_at(_card(jacket, sheet, 0.03 * side), x, y, -4)]
    edge = min(x + 0.53 * side + 0.54 * small, jacket.width - 0.55 * small - jacket.margin(4))
    if others:
        card = _mount(jacket, others[0], small, 0)
        marks.append(centred_at(card, edge, y + 0.12 * side + 0.8 * spare, 7))
    at = (x + (side + badge) / 2 + unit, y - 0.5 * side + 0.36 * badge - 0.25 * spare)
    return [
        *marks,
        centred_at(
            _pencil(jacket, 36 * unit), x + 0.04 * side, y + 0.47 * side + 0.15 * spare, 164
        ),
        disc(at[0] + 0.6 * unit, at[1] + 0.8 * unit, badge / 2, colours.shadow),
        disc(*at, badge / 2, colours.accent),
        disc(*at, badge / 2 - unit, colours.on_accent, 0.22 * unit),
        centred_at(lettering.tally(jacket, 0.88 * badge, colours.on_accent), *at, 8),
    ]


def _card(jacket: Jacket, face: Drawing, border: float) -> Drawing:
    width, height, drop = face.width + 2 * border, face.height + 2 * border, 0.9 * jacket.unit
    edge = drop / 3  # parts it from a card that it overlaps
    shadow = Boxes(
        [(-edge, -edge, width + edge + drop, height + edge + drop)], jacket.colours.shadow
    )
    return Drawing(
        width, height, [shadow, Boxes([(0, 0, width, height)], LIGHT), face.at(border, border)]
    )


def _mount(jacket: Jacket, entry: Entry, side: float, number: int) -> Drawing:
    return _card(jacket, tile(jacket, entry, 0.92 * side, jacket.colours.tint(number)), 0.04 * side)


def _pencil(jacket: Jacket, length: float) -> Drawing:
    """Its point is on the left."""
    thick, paint = length / 13, Rgb(226, 68, 60)
    cone, end = 1.7 * thick, length - 1.6 * thick
    marks: list[Mark] = [
        Polygon([(0, thick / 2), (cone, 0), (cone, thick)], _WOOD),
        Polygon([(0, thick / 2), (cone * 0.38, thick * 0.31), (cone * 0.38, thick * 0.69)], _LEAD),
        rounded((end, 0, length - end, thick), thick / 3, _ERASER),
        Boxes([(cone, 0, end - cone, thick)], paint),
        Boxes([(cone, 0, end - cone, thick / 3)], mixed(paint, DARK, 0.22)),
        Boxes([(end, 0, 0.8 * thick, thick)], _STEEL),
    ]
    return Drawing(length, thick, marks)


def _backdrop(jacket: Jacket) -> list[Mark]:
    return _squared(jacket, -BLEED, jacket.width - 1)


DESIGN = CoverDesign(_front, _backdrop, _mount, LEFT, on_front=2)
