"""What stands over a puzzle or an answer: number, kind, size, level and cross-reference."""

from functools import lru_cache
from typing import NamedTuple

from bookmaker.book.entry import Entry
from bookmaker.core.levels import AS_IT_COMES, LEVELS, MEDIUM
from bookmaker.graphics.drawing import (
    CENTRE,
    RIGHT,
    WHITE,
    Boxes,
    Drawing,
    Lines,
    Mark,
    Polygon,
    Texts,
    baseline_for,
    star,
)
from bookmaker.pages.style import LEADING, Style
from bookmaker.pages.text import beside, shrunk, space, stack, text_block


class Caption(NamedTuple):
    number: str
    name: str
    pointer: str  # where the answer, or the puzzle, is
    level: str | None = None
    credit: str = ""


def kind_and_size(style: Style, entry: Entry) -> str:
    width, height = entry.puzzle.size
    return f"{style.words(entry.puzzle.kind)} {width}×{height}"


def badge(style: Style, number: str, size: float) -> Drawing:
    height = size * 1.55
    width = max(height, style.fonts.width(number, size, "bold") + 0.7 * size)
    digits = Texts(
        [(width / 2, baseline_for(height / 2, size), number)], size, "bold", CENTRE, WHITE
    )
    return Drawing(width, height, [Boxes([(0, 0, width, height)]), digits])


@lru_cache(maxsize=32)
def level_mark(style: Style, level: str) -> Drawing:
    """Stars, drawn because the font has none, and the level's name."""
    size, earned = style.small, LEVELS.index(level) + 1
    radius, step, middle = 0.56 * size, 1.22 * size, size * LEADING / 2
    marks: list[Mark] = []
    for place in range(max(earned, len(AS_IT_COMES))):
        x, y = (place + 0.5) * step, middle + 0.05 * size
        marks.append(
            Polygon(star(x, y, radius), 0.75 if place >= earned and style.layout.grey else 0)
        )
        if place >= earned and not style.layout.grey:
            marks.append(Polygon(star(x, y, radius * 0.62), WHITE))
    x, name = (place + 1.25) * step, style.words(level)
    marks.append(Texts([(x, baseline_for(middle, size), name)], size, "bold"))
    return Drawing(x + style.fonts.width(name, size, "bold"), 2 * middle, marks)


def puzzle_caption(style: Style, caption: Caption, width: float) -> Drawing:
    """One line where there is room, and more where there isn't."""
    body, small, gap = style.body, style.small, 0.6 * style.body
    number = badge(style, caption.number, body)
    level = level_mark(style, caption.level) if caption.level else space(0)
    room = max(body, width - number.width - gap)
    name_width = style.fonts.width(caption.name, body, "bold")
    pointer_width = style.fonts.width(caption.pointer, small)

    def pointer(room: float, align: float = RIGHT) -> Drawing:
        return text_block(style, caption.pointer, room, small, align=align, colour=style.muted)

    # Judged by a long name of a level, so that neighbouring captions match.
    level_width = max(level.width, level_mark(style, MEDIUM).width) if caption.level else 0
    if name_width + level_width + pointer_width + 3 * gap <= room:
        name = text_block(style, caption.name, name_width + gap, body, "bold")
        lines = beside([name, level, pointer(room - name.width - level.width - 2 * gap)], gap, 0.5)
    else:
        name = text_block(
            style, caption.name, room, shrunk(style, caption.name, room, body, "bold"), "bold"
        )
        if level.width + pointer_width + gap <= room:
            lines = stack([name, beside([level, pointer(room - level.width)], 0)])
        else:
            lines = stack([name, level, pointer(room, 0)])
    thin = style.layout.lines.thin
    rule = Drawing(width, 2.5, [Lines([(thin, 2.5, width - thin, 2.5)], thin, style.tone(0.6))])
    by = text_block(style, caption.credit, width, small, colour=style.muted)
    return stack(
        [beside([number, lines], gap, 0.5), rule, space(2 if by.height else 0), by, space(gap)]
    )


def answer_caption(style: Style, caption: Caption, width: float) -> Drawing:
    size = style.small
    number = badge(style, caption.number, size)
    room = max(size, width - number.width - 0.5 * size)
    name_size = shrunk(style, caption.name, room, max(size, 0.92 * style.body), "bold")
    name = text_block(style, caption.name, room, name_size, "bold")
    small = style.layout.type.smallest
    pointer = text_block(style, caption.pointer, width, small, colour=style.muted)
    return stack([beside([number, name], 0.5 * size, 0.5), space(1), pointer, space(2)])
