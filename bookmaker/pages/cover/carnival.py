"""`carnival`: for children, with rays, bunting, confetti and a hand of picture cards."""

import math

from bookmaker.book.entry import Entry
from bookmaker.graphics.drawing import CENTRE, Curve, Drawing, Mark, Point, Polygon, star
from bookmaker.graphics.shapes import disc, rounded, wave
from bookmaker.pages.cover import lettering
from bookmaker.pages.cover.exhibits import being_solved, centred_at, shows_picture, tile
from bookmaker.pages.cover.jacket import CoverDesign, Jacket
from bookmaker.pages.cover.scheme import LIGHT
from bookmaker.pages.text import beside, centred, stack
from bookmaker.printers import BLEED

_RAYS = 14
_ON_FRONT = 4
_SMALLEST_PAIR = 30  # units a side, for clues that can be read
_JUST_BEGUN = 0.95  # the diagonal up to which a grid is filled in
_ARROW = ((-3, -1.1), (0, -1.1), (0, -3), (3.4, 0), (0, 3), (0, 1.1), (-3, 1.1))  # in units
_HAND_REACH = 45  # units to each side
# Across and down, as shares of the stage.
_CONFETTI = ((0.07, 0.06), (0.15, 0.01), (0.05, 0.99), (0.3, 1.0), (0.7, 1.0), (0.95, 0.99))


def _polar(centre: Point, reach: float, turn: float) -> Point:
    angle = turn * math.tau
    return centre[0] + reach * math.sin(angle), centre[1] - reach * math.cos(angle)


def _rays(jacket: Jacket, centre: Point) -> list[Mark]:
    reach = jacket.width + jacket.height
    return [
        Polygon(
            [centre, *(_polar(centre, reach, (n + half) / _RAYS) for half in (-0.25, 0.25))],
            jacket.colours.shade,
        )
        for n in range(_RAYS)
    ]


def _bunting(jacket: Jacket) -> list[Mark]:
    width, unit, count = jacket.width, jacket.unit, round(jacket.width / jacket.unit / 9)

    top, sag = -BLEED, BLEED + 4.6 * unit  # its ends run off the top, wherever that is cut

    def on_string(share: float) -> Point:
        return share * width, top + sag * (1 - (2 * share - 1) ** 2)

    marks: list[Mark] = []
    for number in range(count):
        (x1, y1), (x2, y2) = (on_string((number + end) / count) for end in (0.07, 0.93))
        tip = ((x1 + x2) / 2 - 0.9 * (y2 - y1), (y1 + y2) / 2 + 0.9 * (x2 - x1))
        marks.append(Polygon([(x1, y1), (x2, y2), tip], jacket.colours.bright(number)))
    pull = top + 4 * sag / 3
    string = [on_string(0), (width / 3, pull), (2 * width / 3, pull), on_string(1)]
    return [*marks, Curve(string, jacket.colours.text, 0.4 * unit)]


def _sea(jacket: Jacket, top: float) -> list[Mark]:
    right, bottom = jacket.width + BLEED, jacket.height + BLEED
    marks: list[Mark] = []
    for shift, rise, colour in ((-7, 1.6, jacket.colours.bright(2)), (0, 0, jacket.colours.accent)):
        left = shift * jacket.unit
        points = [*wave(left, right, top - rise * jacket.unit, 2.2 * jacket.unit, 0).points]
        for corner in ((right, bottom), (left, bottom)):
            points += [points[-1], corner, corner]
        marks.append(Curve(points, colour))
    return marks


def _mount(jacket: Jacket, entry: Entry, side: float, number: int) -> Drawing:
    return _card(jacket, tile(jacket, entry, 0.9 * side, jacket.colours.tint(number)), side)


def _card(jacket: Jacket, face: Drawing, side: float) -> Drawing:
    border, drop = 0.05 * side, 0.9 * jacket.unit
    edge = drop / 3  # parts it from a card that it overlaps
    shadow = (-edge, -edge, side + edge + drop / 2, side + edge + drop)
    marks: list[Mark] = [
        rounded(shadow, 1.7 * border + edge, jacket.colours.shadow),
        rounded((0, 0, side, side), 1.7 * border, LIGHT),
        centred_at(face, side / 2, side / 2),
    ]
    return Drawing(side, side, marks)


def _before_and_after(jacket: Jacket, measure: float, room: float) -> Drawing | None:
    """A puzzle just begun and its picture, for a buyer who has never seen one; then some more."""
    unit, gap = jacket.unit, 3 * jacket.unit
    entries = jacket.exhibits[_ON_FRONT:]
    side, small = min(room, (measure - 11 * unit) / 2), (measure - 3 * gap) / 4
    if room - gap - small >= _SMALLEST_PAIR * unit:
        side = min(side, room - gap - small)
    if side < _SMALLEST_PAIR * unit or not entries or not shows_picture(entries[0]):
        return None
    begun = _card(jacket, being_solved(jacket, entries[0], 0.9 * side, _JUST_BEGUN), side)
    arrow = [(measure / 2 + x * unit, side / 2 + y * unit) for x, y in _ARROW]
    marks: list[Mark] = [
        begun.at(0, 0),
        Polygon(arrow, jacket.colours.accent),
        _mount(jacket, entries[0], side, 0).at(measure - side, 0),
    ]
    pair = Drawing(measure, side, marks)
    more = [_mount(jacket, entry, small, number) for number, entry in enumerate(entries[1:], 1)]
    if len(more) < 2 or side > room - gap - small:
        return pair
    return stack([pair, centred(beside(more[:4], gap), measure)], gap)


def _rosette(jacket: Jacket, centre: Point, side: float) -> list[Mark]:
    points = [_polar(centre, side * (0.44 if n % 2 else 0.52), n / 32) for n in range(32)]
    shadow = [(x + 0.4 * jacket.unit, y + 0.8 * jacket.unit) for x, y in points]
    words = lettering.tally(jacket, 0.82 * side, jacket.colours.on_accent)
    colours = jacket.colours
    return [
        Polygon(shadow, colours.shadow),
        Polygon(points, colours.accent),
        centred_at(words, *centre, 10),
    ]


def _hand(jacket: Jacket, middle: Point, depth: float) -> list[Mark]:
    """Three small cards, the large one and the rosette, in units from the stage's middle."""
    unit, (x, y) = min(jacket.unit, (jacket.width / 2 - jacket.margin()) / _HAND_REACH), middle
    cards: list[tuple[float, float, float]]
    if depth > 72 * unit:
        large = min(depth / unit - 22, 60)
        drop = large / 2 - 1
        cards = [(-30, drop - 3, -10), (30, drop - 3, 9), (0, drop + 1, 2)]
        hero, rosette = (0, -11, -3), (large / 2 + 3, -large / 2 - 2)
    else:
        large = min(0.84 * depth / unit, 43)
        out = large / 2 + 11
        cards = [(out, 0.3 * large, 6), (-out, 0.3 * large, -5), (-out, -0.27 * large, -7)]
        hero, rosette = (0, 0, -3), (out, -0.3 * large)
    small = min(0.54 * large, 25)
    placed = zip(jacket.exhibits, [hero, *cards], [large, small, small, small])
    marks: list[Mark] = []
    for number, (entry, (across, down, tilt), side) in enumerate(placed):
        card = _mount(jacket, entry, side * unit, number)
        under_the_last = centred_at(card, x + across * unit, y + down * unit, tilt)
        marks.insert(0, under_the_last)
    return marks + _rosette(jacket, (x + rosette[0] * unit, y + rosette[1] * unit), 24 * unit)


def _front(jacket: Jacket) -> list[Mark]:
    unit, width, height, colours = jacket.unit, jacket.width, jacket.height, jacket.colours
    measure, top = width - 2 * jacket.margin(7.5), jacket.margin(15)
    by = lettering.byline(jacket, measure, colours.on_accent)
    foot = height - 6.4 * unit - max(6.1 * unit, jacket.margin() + by.height / 2)
    under = lettering.subtitle(jacket, measure, colours.text)
    room = (measure, 0.29 * height - under.height)
    name = lettering.title(jacket, room, colours.title)
    if colours.title == LIGHT:
        shadow = lettering.title(jacket, room, colours.shadow).at(0.4 * unit, 0.8 * unit)
        name = name._replace(marks=[shadow, *name.marks])
    head = lettering.column([name, under], 2.5 * unit)
    stage = max(top + head.height + 4 * unit, 0.3 * height)
    depth = foot - 5 * unit - stage
    x, y = width / 2, stage + depth / 2
    marks = [*_rays(jacket, (x, y)), *_bunting(jacket), *_sea(jacket, foot)]
    for number, (across, down) in enumerate(_CONFETTI):
        at, colour = (across * width, stage + down * depth), colours.bright(number)
        marks.append(
            disc(*at, unit, colour) if number % 2 else Polygon(star(*at, 2.4 * unit), colour)
        )
    return [
        *marks,
        *_hand(jacket, (x, y), depth),
        head.at((width - head.width) / 2, (top + stage - 4 * unit - head.height) / 2),
        centred_at(by, width / 2, foot + 6.4 * unit),
    ]


DESIGN = CoverDesign(
    _front, _bunting, _mount, CENTRE, _ON_FRONT, margin=11, on_back=_before_and_after
)
