"""Pouring blocks of text into pages and columns."""

from collections.abc import Iterable
from typing import NamedTuple

from bookmaker.errors import InputError
from bookmaker.graphics.drawing import Drawing, Font
from bookmaker.pages.style import Style
from bookmaker.pages.text import collapsed, space, stack, text_block, wrap


class Block(NamedTuple):
    drawing: Drawing
    before: float = 0  # space above it, except at the top of a page
    keep_with_next: bool = False


def paragraph(
    style: Style, text: str, width: float, size: float, before: float, font: Font = "regular"
) -> list[Block]:
    """A block for each line. Neither the first nor the last is left alone on a page."""
    lines = wrap(style, collapsed(text), width, size, font)
    return [
        Block(
            text_block(style, line, width, size, font),
            0 if number else before,
            number < len(lines) - 1 and number in (0, len(lines) - 2),
        )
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
