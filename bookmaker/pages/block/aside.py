"""Filling the space beside or under a block's puzzle with its rules and a small solved grid."""

from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from bookmaker.graphics.drawing import Drawing, Lines, Mark
from bookmaker.pages.block.pieces import Inset, Pieces, trimmed
from bookmaker.pages.text import space, stack, text_block

NARROWEST_TEXT, EASY_TEXT = 8.5, 14  # ems
_NARROWEST_LABEL = 6  # ems
_RULING = 2  # ems between lines to write on


class Placing(IntEnum):
    """Of the inset, with regard to the words."""

    UNDER = 0
    BESIDE = 1
    OVER_TIPS = 2


class Filling(NamedTuple):
    area: float  # that it covers
    measure: float  # the width of its words, in ems
    inset: float  # its figure's longer side
    paint: Callable[[], list[Mark]]


class Contents(NamedTuple):
    has_rules: bool
    has_tips: bool
    inset: Inset


class _Sized(NamedTuple):
    inset: Inset
    cell: float
    label: Drawing

    @property
    def width(self) -> float:
        return self.inset.extent.width(self.cell)

    @property
    def height(self) -> float:
        return self.label.height + self.inset.extent.height(self.cell)

    def drawn(self) -> Drawing:
        return stack([self.label, self.inset.figure(self.cell)])


class Aside:
    def __init__(self, pieces: Pieces, width: float, height: float, largest_inset: float) -> None:
        self.pieces, self.width, self.height, self.gap = pieces, width, height, pieces.size
        self.largest = largest_inset

    def fillings(self, contents: Contents, placing: Placing) -> Iterator[Filling]:
        """The largest inset first."""
        if placing == Placing.UNDER and (contents.has_rules or not contents.has_tips):
            yield from self._inset_under(contents)
        elif placing == Placing.BESIDE and contents.has_rules:
            yield from self._inset_beside(contents)
        elif placing == Placing.OVER_TIPS and contents.has_rules and contents.has_tips:
            yield from self._tips_across(contents)

    def _words(self, contents: Contents, width: float, evened: bool = False) -> Drawing:
        if not contents.has_rules:
            return space(0)
        wording = self.pieces.wording
        texts = (wording.rules, wording.tips)[: 1 + contents.has_tips]
        return self.pieces.prose(texts, width, evened)

    def _inset_under(self, contents: Contents) -> Iterator[Filling]:
        words = self._words(contents, self.width)
        room = self.height - words.height - (self.gap if words.height else 0)
        sized = self._sized(contents.inset, self.width, room)
        if not sized:
            return

        def paint() -> list[Mark]:
            top, left = self.height - sized.height, self.width - sized.width
            evened = self._words(contents, self.width, True)
            if left < NARROWEST_TEXT * self.gap:
                return [
                    evened.at(0, 0),
                    sized.drawn().at(left / 2 if left > 3 * self.gap else 0, top),
                ]
            working = self._working(evened.height + self.gap if evened.height else 0, left, top)
            return [evened.at(0, 0), *working, sized.drawn().at(left, top)]

        yield self._filling(words, sized, paint)

    def _inset_beside(self, contents: Contents) -> Iterator[Filling]:
        def paint(width: float, sized: _Sized) -> list[Mark]:
            evened = self._words(contents, width, True)
            return [evened.at(0, 0), sized.drawn().at(self.width - sized.width, 0)]

        most = self.width - self.gap - NARROWEST_TEXT * self.pieces.size
        for _ in range(5):
            sized = self._sized(contents.inset, most, self.height)
            if not sized:
                return
            words = self._words(contents, self.width - sized.width - self.gap)
            if words.height <= self.height:
                yield self._filling(words, sized, partial(paint, words.width, sized))
            most = 0.88 * sized.width

    def _tips_across(self, contents: Contents) -> Iterator[Filling]:
        """The rules and the inset stand side by side, and the tips run under them both."""
        prose, wording = self.pieces.prose, self.pieces.wording
        rules, tips = (wording.rules,), (wording.tips,)
        under = prose(tips, self.width)
        room, most = self.height - under.height - self.gap, self.width - 11 * self.gap

        def paint(words: Drawing, sized: _Sized) -> list[Mark]:
            top = prose(rules, words.width, True)
            y = max(top.height, sized.height + 0.3 * self.gap) + 0.7 * self.gap
            return [
                top.at(0, 0),
                sized.drawn().at(self.width - sized.width, 0),
                prose(tips, self.width, True).at(0, y),
            ]

        for _ in range(5):
            sized = self._sized(contents.inset, most, room)
            if not sized:
                return
            words = prose(rules, self.width - sized.width - self.gap)
            if words.height <= room:
                area, measure, side, _ = self._filling(words, sized, list)
                area += (under.width + self.gap) * (under.height + self.gap)
                # A hole beside the inset is worse than space at the foot.
                area -= words.width * max(0, sized.height - words.height - 2 * self.gap)
                yield Filling(area, measure, side, partial(paint, words, sized))
            most = 0.88 * sized.width

    def _working(self, start: float, inset_left: float, inset_top: float) -> list[Mark]:
        """Lines to write on, from `start` down, around an inset in the bottom right corner."""
        style, short = self.pieces.style, inset_left - self.gap
        start = start if inset_top - start > 2 * _RULING * self.gap else inset_top
        label = text_block(
            style, style.words("notes"), short, style.small, self.pieces.look.label_font
        )
        label, thin = trimmed(label, style.small), style.layout.lines.thin
        room = self.height - start - label.height
        count = max(1, round(room / (_RULING * self.gap)))
        ys = [self.height - thin - room * line / count for line in range(count)]
        ends = [self.width - thin if y < inset_top - self.gap / 2 else short for y in ys]
        lines = Lines([(thin, y, end, y) for y, end in zip(ys, ends)], thin, style.tone(0.8))
        return [label.at(0, start), lines]

    def _sized(self, inset: Inset, width: float, height: float) -> _Sized | None:
        """As large as the room allows, or None if it can't be read."""
        extent, label = inset.extent, space(0)
        for _ in range(3):  # a narrower figure may need another line for its label
            cell = extent.cell_for(
                min(width, self.largest), min(height - label.height, self.largest)
            )
            across = extent.width(cell)
            if cell < inset.least_cell or across < _NARROWEST_LABEL * self.pieces.style.small:
                return None
            label = self.pieces.label(inset, across)
            if label.height + extent.height(cell) <= height + 1e-6:
                return _Sized(inset, cell, label)
        return None

    def _filling(self, words: Drawing, sized: _Sized, paint: Callable[[], list[Mark]]) -> Filling:
        parts: list[Drawing | _Sized] = [words, sized]
        area = sum((p.width + self.gap) * (p.height + self.gap) for p in parts if p.height)
        side = max(sized.width, sized.height - sized.label.height)
        return Filling(area, (words.width or self.width) / self.pieces.size, side, paint)
