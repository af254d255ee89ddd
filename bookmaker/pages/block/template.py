"""A slot's template: the one size of type and the one arrangement that all its blocks share.

A block has lines across its top and its foot, and between them the puzzle, with an aside to its
right or under it. The best template has the largest puzzle and the least empty space. Templates
are judged with a specimen, and not with any real puzzle, so that a slot looks the same from
puzzle to puzzle and from week to week.
"""

from collections.abc import Callable, Iterator
from enum import IntEnum
from heapq import heapify, heappop, heappush
from itertools import count, product
from typing import NamedTuple

from bookmaker.graphics.drawing import Drawing
from bookmaker.pages.block.aside import EASY_TEXT, NARROWEST_TEXT, Aside, Contents, Placing
from bookmaker.pages.block.pieces import Inset, Pieces
from bookmaker.pages.text import space, stack

_TYPE_STEPS = (0, -0.5, 0.5, -1, 1, 1.5, 2, 3, -2)  # points from the slot's usual size
_PUZZLE_SCALES = (1, 0.98, 0.95, 0.92, 0.88, 0.84, 0.8, 0.72, 0.64, 0.55)  # of its room
_HEADING_MEASURE = 20  # ems: the least aside that can hold the heading
_SMALL_HEADING = 0.75
_LARGEST_INSET = 0.55  # of the puzzle's, so as not to rival it
_GUTTER, MARGIN = 1.3, 0.7  # ems: beside the puzzle, and from it to the top and the foot

# Costs, in shares of the slot's area.
_PER_EMPTY_AREA = 3.2
_PER_POINT_SMALLER, _PER_POINT_LARGER = 0.05, 0.02
_PER_EM_TOO_NARROW = 0.034
_FOR_TIPS = 0.06  # they are only there to fill space
_AS_A_LAST_RESORT = 5


class Across(IntEnum):
    """The last piece that runs across the top. Those after it go in the aside."""

    NOTHING = 0
    HEADING = 1
    STRAP = 2
    RULES = 3


class Template(NamedTuple):
    size: float  # of the type
    heading: float  # its type size
    across: Across
    is_beside: bool
    aside: float = 0  # its width beside the puzzle, or its height under it
    shape: float = 1  # of the puzzle's room: its width over its height
    placing: Placing = Placing.UNDER
    has_tips: bool = False
    inset: float | None = None  # its longer side

    @property
    def has_rules_aside(self) -> bool:
        return self.across < Across.RULES


class Frame(NamedTuple):
    """A template's parts, measured with one block's words."""

    top: Drawing
    aside_heading: Drawing
    foot: Drawing
    puzzle: tuple[float, float]
    aside: tuple[float, float]  # under its heading
    spare: float  # height that nothing takes

    @property
    def largest_inset(self) -> float:
        return _LARGEST_INSET * max(self.puzzle)


def _ends(
    template: Template, pieces: Pieces, width: float, height: float
) -> tuple[Drawing, Drawing, float]:
    """The top, the foot, and the height between them."""
    top, foot = pieces.top(width, template.heading, template.across), pieces.foot(width)
    taken = sum(part.height + MARGIN * template.size for part in (top, foot) if part.height)
    return top, foot, height - taken


def frame_of(template: Template, pieces: Pieces, width: float, height: float) -> Frame:
    """A credit takes its lines from the puzzle's height, and leaves the columns as they are."""
    (top, foot, body), gap = _ends(template, pieces, width, height), template.size
    if not template.is_beside:
        tall = body - gap - template.aside
        puzzle = (min(width, tall * template.shape), tall)
        return Frame(top, space(0), foot, puzzle, (width, template.aside), 0)
    wide, inner = width - template.aside - _GUTTER * gap, space(0)
    tall = min(body, wide / template.shape)
    if template.across < Across.STRAP:
        head = [pieces.heading(template.aside, template.heading), pieces.strap(template.aside)]
        inner = stack([stack(head[template.across :], 0.4 * gap), space(0.8 * gap)])
    return Frame(top, inner, foot, (wide, tall), (template.aside, tall - inner.height), body - tall)


class Templates:
    """All that a slot could have. `specimen` gives the words at a size of type."""

    def __init__(
        self, specimen: Callable[[float], Pieces], smallest: float, width: float, height: float
    ) -> None:
        self.specimen, self.width, self.height = specimen, width, height
        side = (width * height) ** 0.5
        self.usual = max(smallest, min(11, round(2 * (5.5 + side / 135)) / 2))
        self.sizes = sorted({smallest, *(max(smallest, self.usual + n) for n in _TYPE_STEPS)})
        self.heading = max(1.6 * self.usual, side / 17)

    def outlines(self, shape: float) -> Iterator[tuple[float, Template]]:
        """Each with its cost, before its aside is filled."""
        headings = ((self.heading, 0), (_SMALL_HEADING * self.heading, _AS_A_LAST_RESORT))
        for size, (heading, cost), across, is_beside in product(
            self.sizes, headings, Across, (True, False)
        ):
            smaller = self.usual - size
            odd_type = max(_PER_POINT_SMALLER * smaller, -_PER_POINT_LARGER * smaller)
            if is_beside or across >= Across.STRAP:
                bare = Template(size, heading, across, is_beside, shape=shape)
                yield from ((own + cost + odd_type, each) for own, each in self._scaled(bare))

    def _scaled(self, bare: Template) -> Iterator[tuple[float, Template]]:
        """With the puzzle as large as can be, and then smaller."""
        width, height, gap = self.width, self.height, bare.size
        *_, body = _ends(bare, self.specimen(bare.size), width, height)
        for scale in _PUZZLE_SCALES if body > 0 else ():
            if bare.is_beside:
                wide, tall = scale * body * bare.shape, scale * body
                aside, empty = width - wide - _GUTTER * gap, (body - tall) * width
                least = (NARROWEST_TEXT if bare.across else _HEADING_MEASURE) * gap
            else:
                wide, tall = scale * width, scale * width / bare.shape
                aside, empty, least = body - tall - gap, (width - wide) * tall, gap
            if aside >= least:
                cost = (_PER_EMPTY_AREA * empty - wide * tall) / (width * height)
                yield cost, bare._replace(aside=aside)

    def best_first(self, shape: float, inset: Inset) -> Iterator[Template]:
        """Filling an aside only adds to a cost, so it waits until its outline is the cheapest."""
        turn = count()
        waiting = [(cost, next(turn), False, own) for cost, own in self.outlines(shape)]
        heapify(waiting)
        while waiting:
            cost, _, is_filled, template = heappop(waiting)
            if is_filled:
                yield template
            else:
                for more, filled in self._filled(template, inset):
                    heappush(waiting, (cost + more, next(turn), True, filled))

    def _filled(self, outline: Template, inset: Inset) -> Iterator[tuple[float, Template]]:
        pieces, gap = self.specimen(outline.size), outline.size
        frame = frame_of(outline, pieces, self.width, self.height)
        aside = Aside(pieces, *frame.aside, frame.largest_inset)
        room = (frame.aside[0] + gap) * (frame.aside[1] + gap)
        for placing, has_tips in product(Placing, (False, True)):
            template = outline._replace(placing=placing, has_tips=has_tips)
            contents = Contents(outline.has_rules_aside, has_tips, inset)
            for filling in aside.fillings(contents, placing):
                cost = _PER_EMPTY_AREA * max(0, room - filling.area) / (self.width * self.height)
                cost += _PER_EM_TOO_NARROW * max(0, EASY_TEXT - filling.measure)
                yield cost + _FOR_TIPS * has_tips, template._replace(inset=filling.inset)
            if not has_tips:  # real puzzles may fit where the specimen doesn't
                yield 2 * _AS_A_LAST_RESORT, template
