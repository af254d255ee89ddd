"""What stands over a puzzle or an answer: number, kind, size, level and cross-reference."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from bookmaker.book.entry import Entry
from bookmaker.core.levels import AS_IT_COMES, LEVELS, MEDIUM
from bookmaker.graphics.drawing import (
    BLACK,
    LEFT,
    RIGHT,
    WHITE,
    Drawing,
    Lines,
    Mark,
    Polygon,
    Texts,
    baseline_for,
    star,
)
from bookmaker.graphics.fonts.characters import words
from bookmaker.pages.looks.registry import look_of
from bookmaker.pages.qr import qr_code
from bookmaker.pages.style import LEADING, Style
from bookmaker.pages.text import (
    beside,
    collapsed,
    fitting_size,
    leading_for,
    set_lines,
    space,
    stack,
    text_block,
    wrap,
)

ANY_PAGE = 888  # stands in for a page number while captions are measured
_NAME_LEADING = 1.1


class Caption(NamedTuple):
    number: str
    name: str
    pointer: str  # where the answer, or the puzzle, is
    level: str | None = None
    credit: str = ""
    link: str = ""  # to print as a QR code
    question: str = ""  # under the puzzle, with a line to write on


def widest_forms(captions: Sequence[Caption]) -> frozenset[Caption]:
    """To measure in their place: with 8 for every digit and the longest link, most are equal."""
    link = max((caption.link for caption in captions), key=len)
    return frozenset(
        caption._replace(
            number="8" * len(caption.number), pointer=re.sub(r"\d", "8", caption.pointer), link=link
        )
        for caption in captions
    )


@lru_cache(maxsize=64)  # a key has the captions of the book's answers, and sheets share theirs
def tallest(
    style: Style,
    draw: Callable[[Style, Caption, float], Drawing],
    captions: frozenset[Caption],
    width: float,
) -> float:
    return max(
        draw(style, caption, width).height + question_line(style, caption.question, width).height
        for caption in captions
    )


def kind_and_size(style: Style, entry: Entry) -> str:
    width, height = entry.puzzle.size
    return f"{style.words(entry.puzzle.kind)} {width}×{height}"


def badge(style: Style, number: str, size: float) -> Drawing:
    return look_of(style).badge(number, size)


def number_badge(style: Style, number: str, size: float) -> Drawing:
    """A puzzle's, which has one shape and size throughout a book."""
    return look_of(style).badge(number, size, style.number_digits)


@lru_cache(maxsize=32)
def level_mark(style: Style, level: str) -> Drawing:
    """Stars, or the look's own signs, and the level's name."""
    look, size, earned = look_of(style), style.small, LEVELS.index(level) + 1
    radius, step, middle = 0.56 * size, 1.15 * size, size * LEADING / 2
    first = look.level_sign_reach * radius  # so that it stands flush with the words over it
    count = max(earned, len(AS_IT_COMES))
    marks: list[Mark] = []
    for place in range(count):
        marks += look.level_sign(first + place * step, middle + 0.03 * size, radius, place < earned)
    x, name = first + (count - 0.25) * step, style.words(level)
    marks.append(Texts([(x, baseline_for(middle, size), name)], size, look.label_font))
    return Drawing(x + style.fonts.width(name, size, look.label_font), 2 * middle, marks)


def puzzle_caption(style: Style, caption: Caption, width: float) -> Drawing:
    gap = 0.6 * style.body
    if not caption.link:
        return stack([_worded(style, caption, width), space(gap)])
    code = qr_code(caption.link)
    if width - code.width < 9 * style.body:
        return stack([code, _worded(style, caption, width), space(gap)], gap / 2)
    beside_code = _worded(style, caption, width - code.width - gap)
    return stack([beside([beside_code._replace(width=width - code.width), code], 0, 1), space(gap)])


def _worded(style: Style, caption: Caption, width: float) -> Drawing:
    """One line where there is room, and more where there isn't."""
    look, body, small, gap = look_of(style), style.body, style.small, 0.6 * style.body
    font, aside = look.label_font, style.font(look.aside_font)
    number = number_badge(style, caption.number, body)
    level = level_mark(style, caption.level) if caption.level else space(0)
    room = max(body, width - number.width - gap)
    name_width = style.fonts.width(caption.name, body, font)
    pointer_width = style.fonts.width(caption.pointer, small, aside)

    def pointer(room: float, align: float = RIGHT) -> Drawing:
        return text_block(style, caption.pointer, room, small, aside, align, style.muted)

    # Judged by a long name of a level, so that neighbouring captions match.
    level_width = max(level.width, level_mark(style, MEDIUM).width) if caption.level else 0
    spare = room - level_width - pointer_width
    size = min(body, body * (spare - 2.5 * gap) / name_width) if caption.name else 0
    if size >= max(0.87 * body, style.layout.type.smallest):
        name = text_block(style, caption.name, name_width * size / body + gap / 2, size, font)
        lines = beside([name, level, pointer(room - name.width - level.width - 2 * gap)], gap, 0.5)
    else:
        size = fitting_size(style, caption.name, room, body, font)
        name = text_block(style, caption.name, room, size, font)
        if level.width + pointer_width + gap <= room:
            lines = stack([name, beside([level, pointer(room - level.width)], 0)])
        else:
            lines = stack([name, level, pointer(room, 0)])
    by = text_block(style, caption.credit, width, small, aside, colour=style.muted)
    top = beside([number, lines], gap, 0.5)
    return stack([top, look.caption_rule(width), space(2 if by.height else 0), by])


def question_line(style: Style, question: str, width: float) -> Drawing:
    """With a star to colour in when the puzzle is done."""
    if not question:
        return space(0)
    size, thin = style.body, style.layout.lines.thin
    label = text_block(style, question, width, size, "bold")
    start, radius = style.fonts.width(question, size, "bold") + size / 2, 1.1 * size
    x, y = width - radius, 0.9 * size + radius
    floor, end = y + 0.8 * radius, width - 2 * radius - size
    marks: list[Mark] = [
        label.at(0, floor - label.height + 0.25 * size),
        Polygon(star(x, y, radius), style.palette.ink),
        Polygon(star(x, y, radius - 3.5 * thin), WHITE),
    ]
    if start < end:
        marks.append(Lines([(start, floor, end, floor)], thin, style.muted))
    return Drawing(width, y + radius, marks)


@lru_cache(maxsize=256)  # the key has the same again
def answer_caption(style: Style, caption: Caption, width: float, height: float = 0) -> Drawing:
    """The name is centred on its number. Given a wrapped neighbour's `height`, they stand level."""
    look, size = look_of(style), style.small
    number, font = number_badge(style, caption.number, size), look.label_font
    is_beside = answer_caption_width(style, caption) <= width
    x = number.width + 0.5 * size if is_beside else 0
    room = max(size, width - x)
    size = fitting_size(style, caption.name, room, size, font, lines=2)
    lines = wrap(style, collapsed(caption.name), room, size, font)
    step = size * leading_for(style, lines, font, _NAME_LEADING)
    name = set_lines(lines, room, size, step, font, LEFT, BLACK)
    small, aside = style.layout.type.smallest, style.font(look.aside_font)
    pointer = text_block(style, caption.pointer, width, small, aside, colour=style.muted)
    under = stack([space(1), pointer, space(max(2, 0.25 * small))])
    if not is_beside:
        return stack([number, name, under])
    deep = max(number.height, name.height, height - under.height)
    marks = [number.at(0, (deep - number.height) / 2), name.at(x, (deep - name.height) / 2)]
    return stack([Drawing(width, deep, marks), under])


def answer_caption_width(style: Style, caption: Caption) -> float:
    """The least in which the name stands beside the number, with no word broken."""
    look, size = look_of(style), style.layout.type.smallest
    widths = (
        style.fonts.width(word.strip(), size, look.label_font)
        for word in words(style.curled(caption.name))
    )
    return (
        number_badge(style, caption.number, style.small).width
        + 0.5 * style.small
        + max(widths, default=0)
    )
