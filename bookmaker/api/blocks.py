"""A book's puzzles as blocks for a newspaper's slot, and the least slot that would hold them."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from bookmaker.book.entry import Entry
from bookmaker.book.model import Book, folder_name
from bookmaker.errors import InputError, UnmetError, shorten
from bookmaker.graphics.drawing import Drawing
from bookmaker.inputs import values
from bookmaker.pages.block import Block, BlockSet, sets_of
from bookmaker.pages.press import style_of
from bookmaker.pages.sizing import name_of

_SHORTEST, _LONGEST = 10, 1270  # mm


class Slot(NamedTuple):
    width: float
    height: float

    def __str__(self) -> str:
        return f"{round(self.width / values.MM, 1):g}x{round(self.height / values.MM, 1):g}mm"


def slot_of(typed: str) -> Slot:
    try:
        slot = Slot(*values.dimensions(typed))
    except ValueError:
        raise InputError(
            f"--block: {shorten(typed)} isn't a size; give the width, the height and a unit, "
            "as in 150x130mm or 6x5in"
        ) from None
    if not all(_SHORTEST - 0.01 <= side / values.MM <= _LONGEST + 0.01 for side in slot):
        raise InputError(f"--block: {shorten(typed)} is out of range; the limit is 10mm to 50in")
    return slot


def blocks_of(book: Book, entries: Sequence[Entry], in_black: bool = False) -> list[Block]:
    if book.sheets:
        raise InputError(f"--block: {book.name} is a handout; give a book or an issue of a series")
    style = style_of(book)
    return [Block(style, book, entry, in_black) for entry in entries]


def draw_blocks(blocks: Sequence[Block], slot: Slot) -> list[Drawing]:
    """All of them, or a refusal that names a slot which holds them all."""
    sets = sets_of(blocks)
    drawings: dict[Block, Drawing] = {}
    for block_set in sets:
        template = block_set.template(*slot)
        if template:
            drawings |= {block: block.draw(template, *slot) for block in block_set.blocks}
            continue
        misfits = (
            own for own in blocks if own in block_set.blocks and not BlockSet([own]).fits(*slot)
        )
        least, first = _least_slot(sets, slot), next(misfits, block_set.blocks[0])
        where = folder_name(first.book.name, first.book.issue)
        remedy = f"the least that would do is {least}" if least else "no slot would do"
        raise UnmetError(
            f"a block of {slot} is too small for {name_of(first.entry)} of {where}, with squares "
            f"of {first.least_cell / values.MM:.1f} mm and type of "
            f"{first.style.layout.type.smallest:g} pt; {remedy}, or choose a smaller `size`"
        )
    return [drawings[block] for block in blocks]


def _least_slot(sets: Sequence[BlockSet], slot: Slot) -> Slot | None:
    """In whole millimetres, and no smaller either way than the slot that was asked for."""
    size = [ceil(side / values.MM - 0.01) for side in slot]
    while misfit := next((block_set for block_set in sets if not _holds(block_set, *size)), None):
        grown = _grown(misfit, *size)
        if grown is None:
            return None
        size = grown
    return Slot(*(side * values.MM for side in size))


def _holds(block_set: BlockSet, width: int, height: int) -> bool:
    return block_set.fits(width * values.MM, height * values.MM)


def _grown(block_set: BlockSet, width: int, height: int) -> list[int] | None:
    """Both sides grow until it fits, and then each gives back what it doesn't need."""

    def first(start: int, end: int, fits: Callable[[int], bool]) -> int:
        return start + bisect_left(range(start, end), True, key=fits)

    more = first(1, _LONGEST, lambda more: _holds(block_set, width + more, height + more))
    if more == _LONGEST:
        return None
    wide = first(width, width + more, lambda wide: _holds(block_set, wide, height + more))
    return [wide, first(height, height + more, lambda tall: _holds(block_set, wide, tall))]
