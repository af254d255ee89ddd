"""`ornate`: a gift book, with gilt rules, knitted stars and pictures in frames."""

from bookmaker.book.entry import Entry
from bookmaker.graphics.drawing import CENTRE, Boxes, Colour, Drawing, Lines, Mark, Rect, outline
from bookmaker.graphics.shapes import lozenge
from bookmaker.pages.cover import lettering
from bookmaker.pages.cover.exhibits import tile
from bookmaker.pages.cover.jacket import CoverDesign, Jacket
from bookmaker.pages.cover.scheme import CREAM
from bookmaker.pages.text import beside, centred, stack

# A quarter of the eight-petalled star of Nordic knitting, from its middle outwards.
_STAR = ("#.....", "..###.", ".#.###", ".##...", ".##...", "..#...")
_LEAST_INSET = 22  # points; a rule nearer the trim would show every stray of the knife


def _star(x: float, y: float, side: float, colour: Colour) -> Boxes:
    reach = range(1 - len(_STAR), len(_STAR))
    cell = side / len(reach)
    stitches = [
        (x + (across - 0.44) * cell, y + (down - 0.44) * cell, 0.88 * cell, 0.88 * cell)
        for down in reach
        for across in reach
        if _STAR[abs(down)][abs(across)] == "#"
    ]
    return Boxes(stitches, colour)


def _inset(jacket: Jacket) -> float:
    return max(_LEAST_INSET, 4.6 * jacket.unit, jacket.margin() - 4.5 * jacket.unit)


def _double_rule(jacket: Jacket, rect: Rect, gap: float) -> list[Mark]:
    (x, y, width, height), gilt = rect, jacket.colours.accent
    inner = outline(x + gap, y + gap, width - 2 * gap, height - 2 * gap)
    return [Lines(outline(*rect), max(1, gap / 3), gilt), Lines(inner, 0.75, gilt)]


def _border(jacket: Jacket, bottom: float) -> list[Mark]:
    unit, inset, colours = jacket.unit, _inset(jacket), jacket.colours
    right = jacket.width - inset
    marks = _double_rule(jacket, (inset, inset, right - inset, bottom - inset), 1.1 * unit)
    for x in (inset + 1.2 * unit, right - 1.2 * unit):
        for y in (inset + 1.2 * unit, bottom - 1.2 * unit):
            box = (x - 2 * unit, y - 2 * unit, 4 * unit, 4 * unit)
            marks += [Boxes([box], colours.ground), Lines(outline(*box), 1, colours.accent)]
            marks.append(lozenge(x, y, 1.3 * unit, colours.accent))
    return marks


def _band(jacket: Jacket, width: float) -> Drawing:
    """Stars and lozenges in turn."""
    side, colours = 5.6 * jacket.unit, jacket.colours
    count = int(width / (1.65 * side)) // 2 * 2 - 1
    step = width / count
    marks: list[Mark] = []
    for number in range(count):
        colour = colours.accent if number % 2 == count // 2 % 2 else colours.text
        marks.append(_star((number + 0.5) * step, side / 2, side, colour))
        if number:
            marks.append(lozenge(number * step, side / 2, side / 9, colours.accent))
    return Drawing(width, side, marks)


def _flourish(jacket: Jacket, width: float) -> Drawing:
    unit, gilt, middle = jacket.unit, jacket.colours.accent, width / 2
    rules = [(0, unit, middle - 4.5 * unit, unit), (middle + 4.5 * unit, unit, width, unit)]
    beads = [
        lozenge(middle + n * 2.4 * unit, unit, unit * (0.55 if n else 1), gilt) for n in (-1, 0, 1)
    ]
    return Drawing(width, 2 * unit, [Lines(rules, 0.75, gilt), *beads])


def _mount(jacket: Jacket, entry: Entry, side: float, number: int = 0) -> Drawing:
    gap = min(1.1 * jacket.unit, side / 36)
    face = tile(jacket, entry, side - 4 * gap, CREAM, jacket.colours.second if number % 2 else None)
    marks = [
        Boxes([(0, 0, side, side)], jacket.colours.ground),
        *_double_rule(jacket, (0, 0, side, side), gap),
    ]
    return Drawing(side, side, [*marks, face.at(2 * gap, 2 * gap)])


def _pictures(jacket: Jacket, width: float, height: float) -> Drawing:
    """One large, with small ones at its sides, or under it on a tall page."""
    if not jacket.exhibits:
        return Drawing(
            width,
            height,
            [_star(width / 2, height / 2, 0.8 * min(width, height), jacket.colours.accent)],
        )
    hero, *others = jacket.exhibits
    pictures = [entry for entry in others if entry.glyphs][:4]
    gap, side = 2.2 * jacket.unit, min(height, 0.8 * width)
    if len(pictures) < 4:
        return centred(_mount(jacket, hero, side), width)
    if height > 0.72 * width:
        side = min((height - gap / 3) * 0.75, 0.8 * width)
        row = [_mount(jacket, entry, (side - 2 * gap) / 3, 1) for entry in pictures[:3]]
        return centred(stack([_mount(jacket, hero, side), beside(row, gap)], gap), width)
    side = min(height, 0.56 * width)
    small = [
        _mount(jacket, entry, min(width - side - 2 * gap, side - gap) / 2, 1) for entry in pictures
    ]
    left, right = stack(small[::2], gap), stack(small[1::2], gap)
    return centred(beside([left, _mount(jacket, hero, side), right], gap, 0.5), width)


def _front(jacket: Jacket) -> list[Mark]:
    unit, colours, inset = jacket.unit, jacket.colours, _inset(jacket)
    measure, top = jacket.width - 2 * inset - 9 * unit, inset + 5 * unit
    room = jacket.height - 2 * top
    name = lettering.title(jacket, (measure - 2 * unit, 0.25 * room), colours.title, capitals=True)
    under = lettering.subtitle(jacket, measure, colours.highlight, font="italic")
    head = lettering.column([name, _flourish(jacket, 0.6 * measure), under], 1.8 * unit)
    by = lettering.byline(jacket, measure, colours.text, "display")
    facts = lettering.spaced(jacket, jacket.facts, measure, 2.4 * unit, colours.highlight)
    band, foot = _band(jacket, measure), lettering.column([facts, by], 1.8 * unit)
    spare = room - head.height - foot.height - 2 * band.height
    pictures = _pictures(jacket, measure, spare - 13 * unit)
    whole = lettering.column([band, head, pictures, foot, band], (spare - pictures.height) / 4)
    return [
        *_border(jacket, jacket.height - inset),
        whole.at((jacket.width - whole.width) / 2, top),
    ]


def _backdrop(jacket: Jacket) -> list[Mark]:
    return _border(jacket, jacket.barcode[1] - 2.4 * jacket.unit)


DESIGN = CoverDesign(
    _front, _backdrop, _mount, CENTRE, on_front=5, margin=12, only_pictures_on_front=True
)
