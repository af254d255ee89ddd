"""Puzzles as blocks: pages that fill a newspaper's slot to its edges, all from one template."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, product

from bookmaker.book.entry import Entry
from bookmaker.book.model import Book
from bookmaker.graphics.drawing import Drawing, Mark, Rgb
from bookmaker.inputs.values import MM
from bookmaker.kinds.figure import View
from bookmaker.kinds.registry import KINDS
from bookmaker.pages.block.aside import Aside, Contents, Filling, Placing
from bookmaker.pages.block.pieces import (
    Inset,
    Pieces,
    answer_inset,
    example_inset,
    last_answer,
    specimen_inset,
    specimen_wording,
    wording_of,
)
from bookmaker.pages.block.template import MARGIN, Frame, Template, Templates, frame_of
from bookmaker.pages.style import Style
from bookmaker.spec.settings import NEXT_ISSUE

_SMALLEST_CELL = 3 * MM  # that a pencil can fill
_CELL_OF_USUAL_WALLS = 13 * MM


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
        last = last_answer(book, entry)
        if last:
            self.inset = answer_inset(style, light, book, last)
        else:
            self.inset = example_inset(style, walled, entry.puzzle.kind)
        # Room is kept for its own answer, which comes in the next issue.
        self.insets = [self.inset]
        if book.settings.answers == NEXT_ISSUE:
            self.insets.append(answer_inset(style, light, book, entry))
        own, usual = wording_of(style, book, entry), specimen_wording(style, book)
        self.pieces: Callable[[float], Pieces] = cache(lambda size: Pieces(style, book, own, size))
        self.specimen: Callable[[float], Pieces] = cache(
            lambda size: Pieces(style, book, usual, size)
        )

    def fits(
        self, template: Template, width: float, height: float, insets: Sequence[Inset]
    ) -> bool:
        frame = frame_of(template, self.pieces(template.size), width, height)
        if self.tightest.cell_for(*frame.puzzle) < self.least_cell:
            return False
        return all(next(self._fillings(template, frame, inset), None) for inset in insets)

    def _fillings(self, template: Template, frame: Frame, inset: Inset) -> Iterator[Filling]:
        """As the template has it; failing that, with a larger inset, and then with no tips."""
        ways = [(template.has_tips, template.placing)]
        if template.has_tips:
            ways.append((False, min(template.placing, Placing.BESIDE)))
        for (has_tips, placing), side in product(ways, (template.inset, frame.largest_inset)):
            if side:
                aside = Aside(self.pieces(template.size), *frame.aside, side)
                contents = Contents(template.has_rules_aside, has_tips, inset)
                yield from aside.fillings(contents, placing)

    def draw(self, template: Template, width: float, height: float) -> Drawing:
        """With a template that it fits."""
        frame, gap = frame_of(template, self.pieces(template.size), width, height), template.size
        wide, tall = frame.puzzle
        y = (frame.top.height + MARGIN * gap if frame.top.height else 0) + frame.spare / 2
        if template.is_beside:
            corner = (width - frame.aside[0], y)
        else:
            wide, corner = width, (0, y + tall + gap)
        figure = self._puzzle(wide, tall)
        aside = Drawing(*frame.aside, next(self._fillings(template, frame, self.inset)).paint())
        marks: list[Mark] = [
            frame.top.at(0, 0),
            figure.at((wide - figure.width) / 2, y + (tall - figure.height) / 2),
            frame.aside_heading.at(*corner),
            aside.at(corner[0], corner[1] + frame.aside_heading.height),
            frame.foot.at(0, height - frame.foot.height),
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


def _shape(entry: Entry) -> float:
    return entry.puzzle.size.width / entry.puzzle.size.height


class BlockSet:
    """Blocks of one design, which share a template."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self.lead = blocks[0]
        # The bulkiest is the likeliest not to fit.
        self.blocks = sorted(blocks, key=lambda block: -block.tightest.width(block.least_cell))
        # A puzzle's room is square, unless all in these issues have one other shape.
        shapes = {_shape(entry) for block in blocks for entry in block.book.entries}
        usual = shapes.pop() if len(shapes) == 1 else 1.0
        own = sorted(_shape(block.entry) for block in blocks)
        self.shapes = list(dict.fromkeys([usual, own[0], own[-1]]))

    def _templates(self, width: float, height: float) -> Templates:
        return Templates(self.lead.specimen, self.lead.style.layout.type.smallest, width, height)

    def fits(self, width: float, height: float) -> bool:
        templates = self._templates(width, height)
        outlines = (own for shape in self.shapes for _, own in templates.outlines(shape))
        return any(
            all(
                block.fits(outline._replace(placing=placing), width, height, [block.inset])
                for block in self.blocks
            )
            for outline in outlines
            for placing in (Placing.UNDER, Placing.BESIDE)
        )

    def template(self, width: float, height: float) -> Template | None:
        """The slot's best that they all fit, or None if it is too small."""
        if not self.fits(width, height):
            return None
        templates, inset = self._templates(width, height), specimen_inset(self.lead.style)
        for_now = None
        for template in chain(*(templates.best_first(shape, inset) for shape in self.shapes)):
            if all(block.fits(template, width, height, block.insets) for block in self.blocks):
                return template
            if not for_now and all(b.fits(template, width, height, [b.inset]) for b in self.blocks):
                for_now = template
        return for_now


def sets_of(blocks: Sequence[Block]) -> list[BlockSet]:
    looks = [(own.style.design, own.style.layout, own.style.words.language) for own in blocks]
    sets: dict[int, list[Block]] = {}
    for block, look in zip(blocks, looks):
        sets.setdefault(looks.index(look), []).append(block)
    return list(map(BlockSet, sets.values()))
