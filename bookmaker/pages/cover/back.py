"""The back's words, pictures and logo, and the spine's label."""

from bookmaker.core.grid import to_rows
from bookmaker.errors import InputError
from bookmaker.graphics.drawing import Colour, Drawing, Group, Mark, Texts
from bookmaker.pages.cover.jacket import CoverDesign, Jacket
from bookmaker.pages.cover.lettering import column, fitted, logo, paragraph, spaced
from bookmaker.pages.text import beside, paragraphs, space, stack

_LARGEST_ON_SPINE = 20
_DESCENT = 0.28
_DEPTH, _DEPTH_WITH_ACCENTS = 1.1, 1.35  # of a line of type, in ems


def back_matter(jacket: Jacket, design: CoverDesign, text: Colour, highlight: Colour) -> list[Mark]:
    unit, margin = jacket.unit, jacket.margin(design.margin)
    measure, top = jacket.width - 2 * margin, margin + 4 * unit
    room, gap = jacket.barcode[1] - 7 * unit - top, 4.5 * unit
    words = back_words(jacket, design.align, (measure, room), text, highlight)
    under = (measure, room - words.height - gap)
    tiles = (design.on_back and design.on_back(jacket, *under)) or _tiles(jacket, design, *under)
    spare = room - words.height - tiles.height
    if tiles.height:
        gap = max(gap, min(spare / 2, 9 * unit))
    whole = column([words, tiles], gap)
    return [whole.at(margin, top + (room - whole.height) / 2.5), back_logo(jacket, margin)]


def back_logo(jacket: Jacket, margin: float) -> Mark:
    """Level with the barcode."""
    left, top, _, height = jacket.barcode
    mark = logo(jacket, left - margin - 3 * jacket.unit, min(0.6 * height, 10 * jacket.unit))
    return mark.at(margin, top + (height - mark.height) / 2)


def back_words(
    jacket: Jacket, align: float, room: tuple[float, float], text: Colour, highlight: Colour
) -> Drawing:
    unit, (measure, height) = jacket.unit, room
    name = fitted(
        jacket,
        jacket.book.title_with_volume,
        (measure, 14 * unit),
        7 * unit,
        "display",
        text,
        align,
        1.12,
    )
    head = column(
        [name, spaced(jacket, jacket.facts, measure, 2.5 * unit, highlight)], 1.6 * unit, align
    )
    style, least = jacket.style, jacket.style.layout.type.smallest
    size = max(2.6 * unit, style.small)
    parts = paragraphs(jacket.book.filled(jacket.cover.blurb) or jacket.book.subtitle)
    while True:
        blocks = (paragraph(jacket, part, measure, size, text, align) for part in parts)
        words = stack([head, stack(blocks, size * 0.75)], 4 * unit)
        if words.height <= height or not parts:
            return words
        if size == least:
            raise InputError(
                f"the cover's `blurb` doesn't fit the back at {least:g} pt; shorten it"
            )
        size = max(least, size * 0.94)


def _tiles(jacket: Jacket, design: CoverDesign, measure: float, room: float) -> Drawing:
    """Of those that the front doesn't show: two rows of three, or one row, or none."""
    eligible = [own for own in jacket.exhibits if own.glyphs or not design.only_pictures_on_front]
    on_front = [*jacket.exhibits[:1], *eligible[: design.on_front]]
    entries = [own for own in jacket.exhibits if own not in on_front]
    gap = 3 * jacket.unit
    for rows, columns, least in ((2, 3, 0.86), (1, 3, 0.8), (1, 4, 0.8)):
        widest = (measure - (columns - 1) * gap) / columns
        side = min(widest, (room - (rows - 1) * gap) / rows)
        if side >= max(least * widest, 14 * jacket.unit) and len(entries) >= rows * columns:
            tiles = [
                design.mount(jacket, entries[n], side, n + n // 3) for n in range(rows * columns)
            ]
            across = (measure - columns * side) / (columns - 1)
            return stack((beside(row, across) for row in to_rows(tiles, columns)), gap)
    return space(0)


def spine_label(jacket: Jacket, text: Colour, highlight: Colour) -> list[Mark]:
    fonts, printer, book = jacket.style.fonts, jacket.printer, jacket.book
    title, author = map(jacket.style.curled, (book.title_with_volume, book.settings.author or ""))
    length = min(0.86 * jacket.height, jacket.height - 2 * jacket.margin())
    depth = (
        _DEPTH
        if (book.title_with_volume + (book.settings.author or "")).isascii()
        else _DEPTH_WITH_ACCENTS
    )
    thickest = (jacket.spine - 2 * printer.fold_clearance(jacket.spine)) / depth
    if jacket.pages < printer.spine_text_from or thickest < printer.smallest_type:
        jacket.note(
            f"at {jacket.pages} pages the spine is too narrow for the title, so it is plain"
        )
        return []
    title_ems = fonts.width(title, 1, "bold")
    for name in (author, ""):
        ems = title_ems + (2 + fonts.width(name, 1) if name else 0)
        if not ems:  # only invisible characters
            return []
        size = min(_LARGEST_ON_SPINE, thickest, length / ems)
        if size >= printer.smallest_type:
            start, baseline = -ems * size / 2, size * (depth / 2 - _DESCENT)
            label = [
                Texts([(start, baseline, title)], size, "bold", colour=text),
                Texts([(start + (title_ems + 2) * size, baseline, name)], size, colour=highlight),
            ]
            return [Group(label, jacket.width + jacket.spine / 2, jacket.height / 2, 90)]
    jacket.note("the title is too long for the spine, so that is plain")
    return []
