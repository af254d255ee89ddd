"""One puzzle as a block: a page that fills a newspaper's slot to its edges.

A block has lines across its top and its foot, and between them the puzzle, with an aside to its
right or under it. Of the arrangements that fit, it takes the one with the largest puzzle and the
least empty space. They are judged by the grid's shape, and not by its clues, its credit or the
answer that it carries, so that a slot looks the same from week to week.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from itertools import product
from typing import NamedTuple

from bookmaker.book.entry import Entry
from bookmaker.book.model import Book
from bookmaker.graphics.drawing import Drawing, Mark, Rgb
from bookmaker.inputs.values import MM
from bookmaker.kinds.figure import View
from bookmaker.kinds.registry import KINDS
from bookmaker.pages.block.aside import EASY_TEXT, NARROWEST_TEXT, Aside, Contents, Filling
from bookmaker.pages.block.pieces import Inset, Pieces, answer_inset, example_inset, last_answer
from bookmaker.pages.style import Style
from bookmaker.pages.text import space, stack
from bookmaker.spec.settings import NEXT_ISSUE

_SMALLEST_CELL = 3 * MM  # that a pencil can fill
_CELL_OF_USUAL_WALLS = 13 * MM
_TYPE_STEPS = (0, -0.5, 0.5, -1, 1, 2, -2)  # points from the slot's usual size
_HEADING_SCALES = (1, 0.8, 1.25, 1.5)
_PUZZLE_SCALES = (
    1,
    0.98,
    0.95,
    0.92,
    0.88,
    0.84,
    0.8,
    0.72,
    0.64,
    0.55,
)  # of the room that it could have
_HEADING_MEASURE = 20  # ems: the least aside that can hold the heading

# Costs, in shares of the slot's area.
_PER_EMPTY_AREA = 3.2
_PER_POINT_SMALLER, _PER_POINT_LARGER = 0.05, 0.025
_PER_HEADING_SCALE = 0.04
_PER_EM_TOO_NARROW = 0.034
_FOR_TIPS = 0.12


class _Across(IntEnum):
    """The last piece that runs across the top. Those after it go in the aside."""

    NOTHING = 0
    HEADING = 1
    STRAP = 2
    RULES = 3


class _Format(NamedTuple):
    """What stays the same from week to week."""

    pieces: Pieces
    heading: float  # its type size
    across: _Across
    is_beside: bool
    has_tips: bool
    cost: float


class _Frame(NamedTuple):
    """All of an arrangement but how its aside is filled."""

    merit: float
    format: _Format
    scale: float  # of the puzzle
    top: Drawing
    aside_heading: Drawing
    puzzle: tuple[float, float]
    aside: tuple[float, float]  # under its heading
    spare: float  # height that nothing takes


class _Choice(NamedTuple):
    merit: float
    frame: _Frame
    filling: Filling


class Block:
    def __init__(self, style: Style, book: Book, entry: Entry, in_black: bool = False) -> None:
        """Newsprint breaks greys into dots, so a design with no colour is set in pure black."""
        has_colour = style.colour_ink and style.layout.grey and not in_black
        in_colour = has_colour and isinstance(style.palette.accent(0), Rgb)
        style = replace(style, layout=style.layout.model_copy(update={"grey": in_colour}))
        self.style, self.book, self.entry = style, book, entry
        self.figures = KINDS[entry.puzzle.kind].figures
        self.pen = replace(style.pen, colour=has_colour)
        self.tightest = self.figures.extent(entry.puzzle, replace(self.pen, tight=True), False)
        self.least_cell = max(self.tightest.tightest_cell, _SMALLEST_CELL * self.figures.cell_scale)
        light = replace(style.key_pen, colour=has_colour, faint=0, ticks=False)
        light = replace(light, bold=min(light.bold, 2 * light.thin), wall=3.4 * light.thin)
        walled = replace(light, wall=max(self.pen.wall, 4 * light.thin))
        example = example_inset(style, walled, entry.puzzle.kind)
        last = last_answer(book, entry)
        self.inset = answer_inset(style, light, book, last) if last else example
        # What the slot must hold in one issue or another, the usual one first.
        self.stand_ins = [example]
        if last or book.settings.answers == NEXT_ISSUE:
            label = style.words("answer_to_issue", issue=88)
            name = style.words(entry.puzzle.kind) if book.picture_title(entry) else ""
            answer = answer_inset(style, light, book, entry)._replace(label=label, name=name)
            self.stand_ins.insert(0, answer)

    def fits(self, width: float, height: float) -> bool:
        frames = self._frames(width, height, self._formats(width, height))
        return any(self._fillings(frame, self.inset) for frame in frames)

    def draw(self, width: float, height: float) -> Drawing | None:
        """None if the slot is too small."""
        formats, area = self._formats(width, height), width * height
        # Credits and answers change from week to week, and the type shouldn't change with them.
        usual = self._best(self._frames(width, height, formats, False), area, self.stand_ins)
        choice = None
        if usual:
            frames = list(self._frames(width, height, [usual.frame.format]))
            same = [frame for frame in frames if frame.scale == usual.frame.scale]
            choice = self._best(same, area, [self.inset]) or self._best(frames, area, [self.inset])
        choice = choice or self._best(self._frames(width, height, formats), area, [self.inset])
        return self._painted(choice.frame, choice.filling, width, height) if choice else None

    def _best(
        self, frames: Iterable[_Frame], area: float, insets: Sequence[Inset]
    ) -> _Choice | None:
        """For the first inset, among the frames that could hold any of the others instead."""
        best = None
        for frame in sorted(frames, key=lambda frame: -frame.merit):
            if best and frame.merit <= best.merit:
                break
            gap = frame.format.pieces.size
            room = (frame.aside[0] + gap) * (frame.aside[1] + gap)
            for filling in self._fillings(frame, insets[0]):
                cost = _PER_EMPTY_AREA * max(0, room - filling.area) / area
                cost += _PER_EM_TOO_NARROW * max(0, EASY_TEXT - filling.measure)
                is_better = not best or frame.merit - cost > best.merit
                if is_better and all(self._fillings(frame, other) for other in insets[1:]):
                    best = _Choice(frame.merit - cost, frame, filling)
        return best

    def _formats(self, width: float, height: float) -> list[_Format]:
        smallest, side = self.style.layout.type.smallest, (width * height) ** 0.5
        usual = max(smallest, min(11, round(2 * (5.5 + side / 135)) / 2))
        formats = []
        for size in sorted({smallest, *(max(smallest, usual + step) for step in _TYPE_STEPS)}):
            pieces = Pieces(self.style, self.book, self.entry, size)
            odd_type = max(_PER_POINT_SMALLER * (usual - size), _PER_POINT_LARGER * (size - usual))
            for scale, across, is_beside in product(_HEADING_SCALES, _Across, (True, False)):
                heading = scale * max(1.6 * usual, side / 19)
                cost = odd_type + _PER_HEADING_SCALE * abs(scale - 1)
                if is_beside or across >= _Across.STRAP:
                    formats.append(_Format(pieces, heading, across, is_beside, False, cost))
        # Tips are only there to fill space.
        formats += [
            own._replace(has_tips=True, cost=own.cost + _FOR_TIPS)
            for own in formats
            if own.across < _Across.RULES
        ]
        return formats

    def _frames(
        self, width: float, height: float, formats: Sequence[_Format], with_credit: bool = True
    ) -> Iterator[_Frame]:
        for own in formats:
            yield from self._scaled(own, width, height, own.pieces.foot(width, with_credit))

    def _scaled(self, own: _Format, width: float, height: float, foot: Drawing) -> Iterator[_Frame]:
        """With the puzzle as large as can be, and then smaller."""
        pieces, heading, across, is_beside, _, cost = own
        gap, size = pieces.size, self.entry.puzzle.size
        rules = pieces.prose((pieces.rules,), width, 1, True)
        lines = [pieces.heading(width, heading), pieces.strap(width), rules]
        top = stack(lines[:across], 0.5 * gap)
        body = height - sum(part.height + 0.7 * gap for part in (top, foot) if part.height)
        aspect = size.width / size.height
        for scale in _PUZZLE_SCALES:
            inner, spare = space(0), 0.0
            if is_beside:
                tall = scale * body
                wide = tall * aspect
                aside, spare = (width - wide - 1.3 * gap, tall), body - tall
                if aside[0] < (NARROWEST_TEXT if across else _HEADING_MEASURE) * gap:
                    continue
                if across < _Across.STRAP:
                    head = [pieces.heading(aside[0], heading), pieces.strap(aside[0])][across:]
                    inner = stack([stack(head, 0.4 * gap), space(0.8 * gap)])
                    aside = (aside[0], tall - inner.height)
            else:
                wide = scale * width
                tall = wide / aspect
                aside = (width, body - tall - gap)
                if across == _Across.RULES and -gap <= aside[1] < 0:
                    aside = (width, 0)
            if self.tightest.cell_for(wide, tall) < self.least_cell:
                return
            if aside[1] >= 0:
                empty = spare * width if is_beside else (width - wide) * tall
                merit = (wide * tall - _PER_EMPTY_AREA * empty) / (width * height)
                yield _Frame(merit - cost, own, scale, top, inner, (wide, tall), aside, spare)

    def _fillings(self, frame: _Frame, inset: Inset) -> list[Filling]:
        aside = Aside(frame.format.pieces, *frame.aside, max(frame.puzzle))
        has_rules = frame.format.across < _Across.RULES
        return list(aside.fillings(Contents(has_rules, frame.format.has_tips, inset)))

    def _painted(self, frame: _Frame, filling: Filling, width: float, height: float) -> Drawing:
        gap, foot = frame.format.pieces.size, frame.format.pieces.foot(width, True)
        wide, tall = frame.puzzle
        y = (frame.top.height + 0.7 * gap if frame.top.height else 0) + frame.spare / 2
        if frame.format.is_beside:
            corner = (width - frame.aside[0], y)
        else:
            wide, corner = width, (0, y + tall + gap)
        figure = self._puzzle(wide, tall)
        aside = Drawing(*frame.aside, filling.paint())
        marks: list[Mark] = [
            frame.top.at(0, 0),
            figure.at((wide - figure.width) / 2, y + (tall - figure.height) / 2),
            frame.aside_heading.at(*corner),
            aside.at(corner[0], corner[1] + frame.aside_heading.height),
            foot.at(0, height - foot.height),
        ]
        return Drawing(width, height, marks)

    def _puzzle(self, width: float, height: float) -> Drawing:
        puzzle, pen = self.entry.puzzle, self.pen
        # Walls must stand out, however large the squares.
        heavier = max(1, width / puzzle.size.width / _CELL_OF_USUAL_WALLS)
        pen = replace(pen, wall=heavier * pen.wall)
        extent = self.figures.extent(puzzle, pen, False)
        if extent.cell_for(width, height) < max(self.least_cell, extent.tightest_cell):
            pen, extent = replace(pen, tight=True), self.tightest
        cell = extent.cell_for(width, height)
        spare = (width - extent.width(cell), height - extent.height(cell))
        return self.figures.draw(puzzle, pen, cell, View(spare=spare))
