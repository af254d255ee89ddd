"""A cover's type: a title as large as its room allows, small lines, and the owner's logo."""

import re
from collections.abc import Sequence

from bookmaker.graphics.drawing import (
    CENTRE,
    WHITE,
    Bitmap,
    Colour,
    Drawing,
    Font,
    Texts,
    baseline_for,
)
from bookmaker.graphics.shapes import rounded
from bookmaker.inputs.values import INCH
from bookmaker.pages.cover.jacket import Jacket
from bookmaker.pages.images import flattened
from bookmaker.pages.style import LEADING, Style
from bookmaker.pages.text import (
    beside,
    collapsed,
    even_lines,
    leading_for,
    set_lines,
    space,
    stack,
    wrap,
)

_MOST_LINES = 8
_LONGEST_WORD = 16  # ems; a longer one is in a script without spaces, and may be broken
_LONGEST_IN_CAPITALS = 30
_TRACKING = 0.16  # ems
_LAST_LATIN = "\u024f"  # other scripts join or combine, so their letters can't be spaced
_LONGER_PHRASE = 0.7  # of the text, at most
_WORTH_A_LINE = 1.12  # type must grow this much to earn another line


def _balanced(style: Style, text: str, font: Font, count: int) -> list[str]:
    """The narrowest setting in so many lines. Two phrases of like length get a line each."""
    phrases = re.split(r"(?<=[,:;]) ", text)
    if len(phrases) == count == 2 and max(map(len, phrases)) <= _LONGER_PHRASE * len(text):
        return phrases
    longest = max(style.fonts.width(word, 1, font) for word in text.split(" "))
    narrow = longest if longest < _LONGEST_WORD else 1
    wide = style.fonts.width(text, 1, font) + 0.01
    while wide - narrow > 0.05:
        middle = (narrow + wide) / 2
        if len(wrap(style, text, middle, 1, font)) <= count:
            wide = middle
        else:
            narrow = middle
    return wrap(style, text, wide, 1, font)


def fitted(
    jacket: Jacket,
    text: str,
    room: tuple[float, float],
    largest: float,
    font: Font,
    colour: Colour,
    align: float = CENTRE,
    leading: float = 1.22,
) -> Drawing:
    """In even lines, as large as fits. Only the printer's smallest type may overrun the room."""
    style, (width, height), text = jacket.style, room, jacket.style.curled(collapsed(text))
    if not text:
        return space(0)
    leading = max(leading, style.fonts.least_leading(text, font))
    least, size, lines = jacket.printer.smallest_type, 0.0, [text]
    for count in range(1, _MOST_LINES + 1):
        trial = _balanced(style, text, font, count)
        widest = max(style.fonts.width(line, 1, font) for line in trial)
        if not widest:  # only invisible characters
            return space(0)
        fits = min(largest, width / widest, height / (len(trial) * leading))
        if fits > size * _WORTH_A_LINE:
            size, lines = fits, trial
        if fits * widest < width - 0.01:  # more lines would only be smaller
            break
    if size < least:
        size, lines = least, wrap(style, text, width, least, font)
    return set_lines(lines, width, size, size * leading, font, align, colour)


def paragraph(
    jacket: Jacket, text: str, width: float, size: float, colour: Colour, align: float
) -> Drawing:
    """No stub is left on the last line, and centred lines are all about as long."""
    style, measure, text = jacket.style, width, collapsed(text)
    if align == CENTRE:
        count = len(wrap(style, text, width, size))
        while measure > width / 2 and len(wrap(style, text, 0.96 * measure, size)) == count:
            measure *= 0.96
    lines = even_lines(style, text, measure, size)
    step = size * leading_for(style, lines, "regular", LEADING)
    return set_lines(lines, width, size, step, "regular", align, colour)


def title(
    jacket: Jacket,
    room: tuple[float, float],
    colour: Colour,
    align: float = CENTRE,
    capitals: bool = False,
) -> Drawing:
    text = jacket.book.title if jacket.cover.lettering else ""
    if capitals and len(text) <= _LONGEST_IN_CAPITALS:
        text = text.upper()
    leading = 1.0 if text.isascii() else 1.14  # accents need the room
    return fitted(jacket, text, room, 24 * jacket.unit, "display", colour, align, leading)


def subtitle(
    jacket: Jacket, width: float, colour: Colour, align: float = CENTRE, font: Font = "bold"
) -> Drawing:
    """Under the volume's number, if the title and subtitle lack that."""
    if not jacket.cover.lettering:
        return space(0)
    book, unit = jacket.book, jacket.unit
    number = book.volume_unless_in(book.settings.title, book.settings.subtitle)
    lines = [
        fitted(jacket, number, (width, 8 * unit), 6 * unit, "display", colour, align),
        fitted(jacket, book.subtitle, (width, 10 * unit), 4.3 * unit, font, colour, align),
    ]
    return stack(lines, unit)


def spaced(
    jacket: Jacket, text: str, width: float, size: float, colour: Colour, font: Font = "bold"
) -> Drawing:
    """Capitals with air between them, no wider than they need."""
    fonts, capitals = jacket.style.fonts, jacket.style.curled(collapsed(text)).upper()
    if not capitals:
        return space(0)
    steps = [fonts.width(letter, 1, font) + _TRACKING for letter in capitals]
    fits = min(max(size, jacket.printer.smallest_type), width / sum(steps))
    if max(capitals) > _LAST_LATIN or fits < max(0.7 * size, jacket.printer.smallest_type):
        width = min(width, fonts.width(text, size, font) + 1)
        return fitted(jacket, text, (width, 2.5 * size), size, font, colour)
    baseline = baseline_for(0.6 * fits, fits)
    items = [(sum(steps[:n]) * fits, baseline, letter) for n, letter in enumerate(capitals)]
    return Drawing(
        (sum(steps) - _TRACKING) * fits, 1.2 * fits, [Texts(items, fits, font, 0, colour)]
    )


def logo(jacket: Jacket, width: float, height: float) -> Drawing:
    """On a white plate, since a printer takes no transparency and a logo is drawn for paper."""
    name = jacket.style.design.logo
    if not name:
        return space(0)
    flat, pad = flattened(jacket.style.assets[name]), 0.14 * height
    across = min(width - 2 * pad, (height - 2 * pad) * flat.width / flat.height)
    across = min(across, flat.width * INCH / jacket.printer.least_dpi * 1.5)
    down = across * flat.height / flat.width
    plate = (across + 2 * pad, down + 2 * pad)
    return Drawing(
        *plate, [rounded((0, 0, *plate), pad, WHITE), Bitmap(flat.data, (pad, pad, across, down))]
    )


def byline(jacket: Jacket, width: float, colour: Colour, font: Font = "bold") -> Drawing:
    """The logo and the author, side by side."""
    if not jacket.cover.lettering:
        return space(0)
    unit = jacket.unit
    mark = logo(jacket, 20 * unit, 7 * unit)
    room = width - mark.width - 2.5 * unit
    author = spaced(jacket, jacket.book.settings.author or "", room, 3.3 * unit, colour, font)
    parts = [part for part in (mark, author) if part.height]
    return beside(parts, 2.5 * unit, 0.5) if parts else space(0)


def column(parts: Sequence[Drawing], gap: float, align: float = CENTRE) -> Drawing:
    width = max(part.width for part in parts)
    return stack(
        (Drawing(width, p.height, [p.at((width - p.width) * align, 0)]) for p in parts), gap
    )


def tally(jacket: Jacket, side: float, colour: Colour) -> Drawing:
    """The number of puzzles, large, over the rest of its phrase. It fits a circle this wide."""
    number, _, rest = jacket.count.partition(" ")
    if not number.isdigit():
        phrase = jacket.count or jacket.levels
        return fitted(jacket, phrase, (0.7 * side, 0.6 * side), side / 5, "display", colour)
    large = fitted(jacket, number, (0.7 * side, side), 0.42 * side, "display", colour, CENTRE, 0.92)
    return column([large, spaced(jacket, rest, 0.66 * side, 0.125 * side, colour)], 0.01 * side)
