"""Pouring blocks of text into pages and columns."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bookmaker.core.grid import to_rows
from bookmaker.errors import InputError
from bookmaker.graphics.drawing import Drawing, Font
from bookmaker.pages.style import Style
from bookmaker.pages.text import beside, collapsed, space, stack, text_block, wrap


class Block(NamedTuple):
    drawing: Drawing
    before: float = 0  # space above it, except at the top of a page
    keep_with_next: bool = False


def paragraph(
    style: Style, text: str, width: float, size: float, before: float, font: Font = "regular"
) -> list[Block]:
    lines = wrap(style, collapsed(text), width, size, font)
    return line_blocks([text_block(style, line, width, size, font) for line in lines], before)


def line_blocks(lines: Sequence[Drawing], before: float) -> list[Block]:
    """A paragraph's lines. Neither the first nor the last is left alone on a page."""
    last = len(lines) - 1
    return [
        Block(line, 0 if number else before, number < last and number in (0, last - 1))
        for number, line in enumerate(lines)
    ]


def pour(
    blocks: Iterable[Block], height: float, first_heights: Iterable[float] = ()
) -> list[Drawing]:
    """Columns of at most `height`, the first few of other heights."""
    heights = iter(first_heights)
    room = next(heights, height)
    columns: list[list[Drawing]] = [[]]
    for unit in _units(blocks, height):
        used = sum(part.height for part in columns[-1])
        if used + (unit.before if used else 0) + unit.drawing.height > room:
            columns.append([])
            room = next(heights, height)
        columns[-1] += [space(unit.before if columns[-1] else 0), unit.drawing]
    return [stack(column) for column in columns]


def in_columns(
    blocks: Sequence[Block], style: Style, columns: int, first: float, leftward: bool = False
) -> list[Drawing]:
    """Pages of columns, the first of them only so high. The last page's columns end level."""
    width = style.column_width(columns)
    poured = pour(blocks, style.height, [first] * columns)
    full = (len(poured) - 1) // columns * columns
    heights = [first if place < columns else style.height for place in range(full + 1)]
    level = sum(column.height for column in poured[full:]) / columns
    while columns > 1 and level < heights[-1]:
        levelled = pour(blocks, style.height, [*heights[:-1], *[level] * columns])
        if len(levelled) <= full + columns and levelled[full].height:
            poured = levelled
            break
        level += max(style.body, level / 25)
    poured += [space(0)] * (-len(poured) % columns)
    pages = to_rows([column._replace(width=width) for column in poured], columns)
    return [beside(own[::-1] if leftward else own, style.gap) for own in pages]


def with_fine_print(
    style: Style, pages: Sequence[Drawing], closing: Sequence[Block]
) -> list[Drawing]:
    """It goes at the foot of the last page, or of one more if that is full."""
    foot = stack(block.drawing for block in closing)
    if not foot.height:
        return list(pages)
    *before, last = pages
    if last.height + style.fine + foot.height > style.height:
        before, last = list(pages), space(0)
    return [*before, stack([last, space(style.height - last.height - foot.height), foot])]


def _units(blocks: Iterable[Block], height: float) -> Iterable[Block]:
    """Blocks that keep together, joined for as long as they fit a page."""
    held: Block | None = None
    for block in blocks:
        if block.drawing.height > height:
            raise InputError(
                "a title or a panel is taller than the page; shorten the text, "
                "or use a layout with a larger page or smaller type"
            )
        if held and held.drawing.height + block.before + block.drawing.height <= height:
            joined = stack([held.drawing, space(block.before), block.drawing])
            block = Block(joined, held.before, block.keep_with_next)
        elif held:
            yield held
        held = block if block.keep_with_next else None
        if not held:
            yield block
    if held:
        yield held
