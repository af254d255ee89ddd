"""Line logic as a teacher would name it, simplest technique first.

Each technique looks at one line that has a placement, and gives the first thing that it alone
settles there. A line is what is written on paper: a value or UNKNOWN for each cell. Places count
from 0 in the part of the line that isn't finished yet.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from bookmaker.kinds.runs.clues import BLANK, Runs, gaps_after, shortest_line

UNKNOWN = 255

_CROSS, _OPEN = bytes([BLANK]), bytes([UNKNOWN])
_STRETCH = re.compile(b"([^\0\xff])\\1*")
_GAP = re.compile(b"[^\0]+")


class Deduction(NamedTuple):
    reason: str  # an entry of the language table
    fill: Mapping[int, int] = {}  # the colour of each cell, by its index
    cross: Iterable[int] = ()
    run: int = 0  # the length of the run, or of the gap, that it is about
    about: Iterable[int] = ()  # the cells that it starts from
    colour: int = 0  # of that run
    lengths: tuple[int, ...] = ()  # of the runs that it could be about


class _Line:
    """A line less the crossed cells and finished runs at its two ends."""

    def __init__(self, clue: Runs, cells: bytes) -> None:
        runs, rest = _trimmed(clue, cells)
        self.offset = len(cells) - len(rest)
        runs, rest = _trimmed(runs[::-1], rest[::-1])
        self.runs, self.cells = runs[::-1], rest[::-1]
        self.is_whole, self.is_blank = self.cells == cells, not clue
        self.lengths = [length for length, _ in self.runs]
        self.unknown = {index for index, cell in enumerate(self.cells) if cell == UNKNOWN}

    @cached_property
    def gaps(self) -> list[int]:
        return gaps_after(self.runs)

    @cached_property
    def starts(self) -> list[range]:
        return self.packed()

    def packed(self, pinned: int = -1, starts: range = range(0)) -> list[range]:
        """Where each run can start, going by crosses and other colours. One run may be pinned."""
        total = len(self.cells)
        earliest = _earliest(self.runs, self.cells, pinned, starts.start)
        mirrored_pin = len(self.runs) - 1 - pinned
        mirrored_start = total - starts.stop + 1 - self.lengths[pinned] if starts else 0
        latest = _earliest(self.runs[::-1], self.cells[::-1], mirrored_pin, mirrored_start)[::-1]
        return [
            range(first, total - last - length + 1)
            for first, last, length in zip(earliest, latest, self.lengths)
        ]

    @cached_property
    def stretches(self) -> list[tuple[range, dict[int, list[range]]]]:
        """Each stretch of one colour, with the ways in which each run could cover it."""
        stretches = []
        for found in _STRETCH.finditer(self.cells):
            stretch = range(*found.span())
            stretches.append((stretch, self._owners(stretch)))
        return stretches

    def _owners(self, stretch: range) -> dict[int, list[range]]:
        cells, start, stop = self.cells, stretch.start, stretch.stop
        colour = cells[start]
        allowed = bytes([colour, UNKNOWN])
        room_start = len(cells[:start].rstrip(allowed))
        room_stop = len(cells) - len(cells[stop:].lstrip(allowed))
        edged = _CROSS + cells + _CROSS
        owners: dict[int, list[range]] = {}
        for index, starts in enumerate(self.starts):
            if starts.start > start:
                break
            length, own_colour = self.runs[index]
            if starts.stop + length <= stop or length < stop - start or own_colour != colour:
                continue
            earliest = max(starts.start, stop - length, room_start)
            for at in range(earliest, min(starts.stop, start + 1, room_stop - length + 1)):
                if edged[at] != colour and edged[at + length + 1] != colour:
                    owners.setdefault(index, []).append(range(at, at + length))
        return owners

    def unknown_among(self, indexes: Iterable[int]) -> list[int]:
        """In order, and as indexes of the whole line."""
        return [index + self.offset for index in sorted(self.unknown.intersection(indexes))]

    def blank_ends(self, index: int, span: range) -> set[int]:
        """The cells beside a run that are blank, as no other colour comes next to it there."""
        ends = set()
        if index == 0 or self.gaps[index - 1]:
            ends.add(span.start - 1)
        if index == len(self.runs) - 1 or self.gaps[index]:
            ends.add(span.stop)
        return ends


# Each technique in turn looks at the same line.
_line = lru_cache(maxsize=512)(_Line)


def _trimmed(runs: Runs, cells: bytes) -> tuple[Runs, bytes]:
    while True:
        cells = cells.lstrip(_CROSS)
        if not runs or cells.startswith(_OPEN):
            return runs, cells
        length, colour = runs[0]
        may_touch = len(runs) > 1 and runs[1][1] != colour
        is_closed = may_touch or UNKNOWN not in cells[length : length + 1]
        if not (is_closed and cells.startswith(bytes([colour]) * length)):
            return runs, cells
        runs, cells = runs[1:], cells[length:]


def _earliest(runs: Runs, cells: bytes, pinned: int, pinned_start: int) -> list[int]:
    starts, start, previous = [], 0, BLANK
    for index, (length, colour) in enumerate(runs):
        if colour == previous:
            start += 1
        if index == pinned:
            start = max(start, pinned_start)
        allowed = bytes([colour, UNKNOWN])
        while cells[start : start + length].strip(allowed):
            start += 1
        starts.append(start)
        start, previous = start + length, colour
    return starts


def _finished_line(line: _Line) -> Iterator[Deduction]:
    coloured = len(line.cells) - line.cells.count(BLANK) - line.cells.count(UNKNOWN)
    if coloured == sum(line.lengths):
        yield Deduction(
            "empty_line" if line.is_blank else "finished_line", cross=range(len(line.cells))
        )


def _certain(line: _Line) -> dict[int, int]:
    """The indexes that a run covers wherever it starts."""
    return {
        index: colour
        for (length, colour), starts in zip(line.runs, line.starts)
        for index in range(starts[-1], starts[0] + length)
    }


def _exact_fit(line: _Line) -> Iterator[Deduction]:
    if shortest_line(line.runs) == len(line.cells):
        fill = _certain(line)
        cross = set(range(len(line.cells))) - set(fill)
        yield Deduction(
            "exact_fit" if line.is_whole else "exact_rest", fill, cross, len(line.cells)
        )


def _overlap(line: _Line) -> Iterator[Deduction]:
    yield Deduction("overlap", _certain(line))


def _edge(line: _Line) -> Iterator[Deduction]:
    indexes = range(len(line.cells))
    for runs, inwards in ((line.runs, indexes), (line.runs[::-1], indexes[::-1])):
        if runs and line.cells[inwards[0]] != UNKNOWN:
            length, colour = runs[0]
            beyond = inwards[length:]
            cross = beyond if len(runs) == 1 else beyond[: gaps_after(runs)[0]]
            fill = dict.fromkeys(inwards[:length], colour)
            yield Deduction("edge", fill, cross, length, inwards[:1], colour)


def _finished_run(line: _Line) -> Iterator[Deduction]:
    for stretch, owners in line.stretches:
        if all(line.lengths[owner] == len(stretch) for owner in owners):
            ends = set.intersection(*(line.blank_ends(owner, stretch) for owner in owners))
            colour = line.cells[stretch.start]
            yield Deduction("finished_run", {}, ends, len(stretch), stretch, colour)


def _gap_too_small(line: _Line) -> Iterator[Deduction]:
    for gap in _GAP.finditer(line.cells):
        if not any(
            max(gap.start(), starts[0]) <= min(gap.end() - length, starts[-1])
            for length, starts in zip(line.lengths, line.starts)
        ):
            yield Deduction("gap_too_small", cross=range(*gap.span()), run=len(gap[0]))


def _reach(line: _Line) -> Iterator[Deduction]:
    for stretch, owners in line.stretches:
        if len(owners) == 1:
            ((owner, spans),) = owners.items()
            pinned = range(spans[0].start, spans[-1].start + 1)
            packed = line.starts if pinned == line.starts[owner] else line.packed(owner, pinned)
            out_of_reach: list[int] = []
            reached = 0
            for length, starts in zip(line.lengths, packed):
                out_of_reach += range(reached, starts[0])
                reached = starts[-1] + length
            out_of_reach += range(reached, len(line.cells))
            length, colour = line.runs[owner]
            fill = dict.fromkeys(range(spans[-1].start, spans[0].stop), colour)
            yield Deduction("reach", fill, out_of_reach, length, stretch, colour)


def _ownership(line: _Line) -> Iterator[Deduction]:
    for stretch, owners in line.stretches:
        if len(owners) > 1:
            options = [(owner, span) for owner, spans in owners.items() for span in spans]
            covered = set.intersection(*(set(span) for _, span in options))
            cross = set.intersection(*(line.blank_ends(*option) for option in options))
            fill = dict.fromkeys(covered, line.cells[stretch.start])
            lengths = tuple(sorted({line.lengths[owner] for owner in owners}))
            yield Deduction("ownership", fill, cross, about=stretch, lengths=lengths)


TECHNIQUES: dict[str, Callable[[_Line], Iterator[Deduction]]] = {
    "finished line": _finished_line,
    "exact fit": _exact_fit,
    "overlap": _overlap,
    "edge": _edge,
    "finished run": _finished_run,
    "gap too small": _gap_too_small,
    "reach": _reach,
    "ownership": _ownership,
}


@lru_cache(maxsize=2048)  # most lines are the same from one stall to the next
def apply_technique(technique: str, clue: Runs, cells: bytes) -> Deduction | None:
    return next(deductions(technique, clue, cells), None)


def deductions(technique: str, clue: Runs, cells: bytes) -> Iterator[Deduction]:
    """What a technique newly settles, in indexes of the whole line."""
    line = _line(clue, cells)
    for found in TECHNIQUES[technique](line):
        if line.unknown.isdisjoint(found.fill) and line.unknown.isdisjoint(found.cross):
            continue
        fill = {index: found.fill[index - line.offset] for index in line.unknown_among(found.fill)}
        about = [index + line.offset for index in found.about]
        yield found._replace(fill=fill, cross=line.unknown_among(found.cross), about=about)
