"""`gallery`: a wall of pictures from edge to edge, with the title across it."""

from itertools import cycle
from math import ceil

from bookmaker.book.entry import Entry
from bookmaker.graphics.drawing import CENTRE, Drawing, Group, Lines, Mark, Rgb
from bookmaker.pages.cover import lettering
from bookmaker.pages.cover.exhibits import centred_at, on_square, shows_picture, tile
from bookmaker.pages.cover.jacket import CoverDesign, Jacket
from bookmaker.pages.cover.scheme import CREAM
from bookmaker.pages.text import space
from bookmaker.printers import BLEED

_WALL_SHARE, _SHARE_WITH_LONG_TITLE = 0.67, 0.6  # of the height, at most
_LONG_TITLE = 30  # characters
_FEWEST_COLUMNS = 3
_SMALLEST_SAMPLE, _LARGEST_SAMPLE = 30, 48  # units a side


def _hung(jacket: Jacket, entry: Entry, side: float, paper: Rgb) -> Drawing:
    """Digits must keep farther from the trim than a picture's cells."""
    if shows_picture(entry):
        return tile(jacket, entry, side, paper)
    return on_square(tile(jacket, entry, side - 3 * BLEED, CREAM), side, CREAM)


def _wall(jacket: Jacket, columns: int, side: float, upper: float, lower: float) -> list[Mark]:
    """A row along the top, and two rows along the foot with the first picture in their middle."""
    hero, *others = jacket.exhibits
    if columns > _FEWEST_COLUMNS:
        others = others[:-1]  # the back has the last
    middle = (columns - 2) // 2
    places = [
        (n * side, lower + row * side)
        for row in (0, 1)
        for n in range(columns)
        if n - middle not in (0, 1)
    ]
    places += [(n * side, upper - side) for n in range(columns)]
    colours, squares = jacket.colours, [*places]
    count = lettering.tally(jacket, 0.95 * side, colours.on_accent)
    marks: list[Mark] = [on_square(count, side, colours.accent).at(*places.pop(-2))]
    if len(others) < len(places):
        room = (0.7 * side, 0.6 * side)
        levels = lettering.fitted(jacket, jacket.levels, room, side / 5, "display", colours.deep)
        marks.append(on_square(levels, side, CREAM).at(*places.pop(-2)))
    for number, (place, entry) in enumerate(zip(places, cycle([*others, hero]))):
        paper = colours.tint(number + 1 + number // 4)  # each row starts on another tint
        marks.append(_hung(jacket, entry, side, paper).at(*place))
    large = _hung(jacket, hero, 2 * side, CREAM)
    marks.append(large.at(middle * side, lower))
    seams = [(x, y, x, y + side) for x, y in squares if x]
    seams += [(x + side, y, x + side, y + side) for x, y in squares if x < (columns - 1.5) * side]
    seams += [(x, y, x + side, y) for x, y in places if y > lower]
    return [*marks, Lines(seams, 0.7 * jacket.unit, jacket.colours.ground)]


def _columns(jacket: Jacket) -> int:
    share = _SHARE_WITH_LONG_TITLE if len(jacket.book.title) > _LONG_TITLE else _WALL_SHARE
    return max(_FEWEST_COLUMNS, ceil(3 * jacket.width / (share * jacket.height)))


def _front(jacket: Jacket) -> list[Mark]:
    unit, width, height, colours = jacket.unit, jacket.width, jacket.height, jacket.colours
    columns = _columns(jacket)
    # Tiles have words and digits, so the wall is framed where those must keep far from the trim.
    is_framed = jacket.printer.cover_text_inset > BLEED
    edge = jacket.printer.cover_text_inset if is_framed else -BLEED
    left = max(0, edge)
    side = (width - left - edge) / columns
    upper, lower = edge + side, height - edge - 2 * side
    measure = width - 2 * jacket.margin(7)
    under = lettering.subtitle(jacket, measure, colours.highlight)
    by = lettering.byline(jacket, measure, colours.text)
    room = lower - upper - under.height - by.height - 13 * unit
    head = lettering.column(
        [lettering.title(jacket, (measure, room), colours.title), under], 2 * unit
    )
    words = centred_at(lettering.column([head, by], 3.5 * unit), width / 2, (upper + lower) / 2)
    wall = _wall(jacket, columns, side, upper, lower) if jacket.exhibits else []
    return [Group(wall, left), words]


def _mount(jacket: Jacket, entry: Entry, side: float, number: int) -> Drawing:
    return tile(jacket, entry, side, jacket.colours.tint(number))


def _sample(jacket: Jacket, measure: float, room: float) -> Drawing | None:
    """A wide wall leaves one puzzle for the back, which shows it large."""
    if _columns(jacket) == _FEWEST_COLUMNS:
        return None
    side = min(measure, room, _LARGEST_SAMPLE * jacket.unit)
    if len(jacket.exhibits) < 2 or side < _SMALLEST_SAMPLE * jacket.unit:
        return space(0)
    return _mount(jacket, jacket.exhibits[-1], side, 0)


DESIGN = CoverDesign(_front, lambda _: [], _mount, CENTRE, on_front=5, on_back=_sample)
