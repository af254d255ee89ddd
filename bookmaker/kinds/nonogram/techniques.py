"""Line logic as a teacher would name it, simplest technique first.

Each technique looks at one line that has a placement, and gives the first thing that it alone
settles there. Places count from 0 in the part of the line that isn't finished yet.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from bookmaker.kinds.nonogram.line import EMPTY, FILLED, OPEN
from bookmaker.kinds.nonogram.puzzle import Clue

_STRETCH = re.compile(b"%c+" % FILLED)
_GAP = re.compile(b"[^%c]+" % EMPTY)


class Deduction(NamedTuple):
    reason: str  # an entry of the language table
    fill: Iterable[int] = ()
    cross: Iterable[int] = ()
    run: int = 0  # the length of the run, or of the gap, that it is about
    about: Iterable[int] = ()  # the cells that it starts from


class _Line:
    """A line less the crossed cells and finished runs at its two ends."""

    def __init__(self, clue: Clue, cells: bytes) -> None:
        runs, rest = _trimmed(clue, cells)
        self.offset = len(cells) - len(rest)
        runs, rest = _trimmed(runs[::-1], rest[::-1])
        self.runs, self.cells = runs[::-1], rest[::-1]
        self.is_whole, self.is_blank = self.cells == cells, not clue
        self.starts = self.packed()

    def packed(self, pinned: int = -1, starts: range = range(0)) -> list[range]:
        """Where each run can start, going by the crosses alone. One run may be pinned."""
        total = len(self.cells)
        earliest = _earliest(self.runs, self.cells, pinned, starts.start)
        mirrored_pin = len(self.runs) - 1 - pinned
        mirrored_start = total - starts.stop + 1 - self.runs[pinned] if starts else 0
        latest = _earliest(self.runs[::-1], self.cells[::-1], mirrored_pin, mirrored_start)[::-1]
        return [
            range(first, total - last - run + 1)
            for first, last, run in zip(earliest, latest, self.runs)
        ]

    def stretches(self) -> Iterator[tuple[range, dict[int, list[range]]]]:
        """Each stretch of filled cells, with the ways in which each run could cover it."""
        for found in _STRETCH.finditer(self.cells):
            owners = {}
            for index, (run, starts) in enumerate(zip(self.runs, self.starts)):
                covering = range(
                    max(starts.start, found.end() - run), min(starts.stop, found.start() + 1)
                )
                if places := [range(s, s + run) for s in covering if self._can_lie(s, s + run)]:
                    owners[index] = places
            yield range(*found.span()), owners

    def _can_lie(self, start: int, stop: int) -> bool:
        ends = self.cells[max(0, start - 1) : start] + self.cells[stop : stop + 1]
        return EMPTY not in self.cells[start:stop] and FILLED not in ends


def _trimmed(runs: Clue, cells: bytes) -> tuple[Clue, bytes]:
    while True:
        cells = cells.lstrip(bytes([EMPTY]))
        if not runs or not (cells + bytes([EMPTY])).startswith(bytes([FILLED] * runs[0] + [EMPTY])):
            return runs, cells
        runs, cells = runs[1:], cells[runs[0] :]


def _earliest(runs: Clue, cells: bytes, pinned: int, pinned_start: int) -> list[int]:
    starts, start = [], 0
    for index, run in enumerate(runs):
        if index == pinned:
            start = max(start, pinned_start)
        while EMPTY in cells[start : start + run]:
            start += 1
        starts.append(start)
        start += run + 1
    return starts


def _finished_line(line: _Line) -> Iterator[Deduction]:
    if line.cells.count(FILLED) == sum(line.runs):
        yield Deduction(
            "empty_line" if line.is_blank else "finished_line", cross=range(len(line.cells))
        )


def _exact_fit(line: _Line) -> Iterator[Deduction]:
    if sum(line.runs) + len(line.runs) - 1 == len(line.cells):
        fill = {starts[0] + i for run, starts in zip(line.runs, line.starts) for i in range(run)}
        cross = set(range(len(line.cells))) - fill
        yield Deduction(
            "exact_fit" if line.is_whole else "exact_rest", fill, cross, len(line.cells)
        )


def _overlap(line: _Line) -> Iterator[Deduction]:
    shared = (range(starts[-1], starts[0] + run) for run, starts in zip(line.runs, line.starts))
    yield Deduction("overlap", [place for places in shared for place in places])


def _edge(line: _Line) -> Iterator[Deduction]:
    places = range(len(line.cells))
    for runs, inwards in ((line.runs, places), (line.runs[::-1], places[::-1])):
        if runs and line.cells[inwards[0]] == FILLED:
            beyond = inwards[runs[0] :]
            cross = beyond if len(runs) == 1 else beyond[:1]
            yield Deduction("edge", inwards[: runs[0]], cross, runs[0], inwards[:1])


def _finished_run(line: _Line) -> Iterator[Deduction]:
    for stretch, owners in line.stretches():
        if all(line.runs[owner] == len(stretch) for owner in owners):
            ends = (stretch.start - 1, stretch.stop)
            yield Deduction("finished_run", (), ends, len(stretch), stretch)


def _gap_too_small(line: _Line) -> Iterator[Deduction]:
    for gap in _GAP.finditer(line.cells):
        if not any(
            max(gap.start(), starts[0]) <= min(gap.end() - run, starts[-1])
            for run, starts in zip(line.runs, line.starts)
        ):
            yield Deduction("gap_too_small", cross=range(*gap.span()), run=len(gap[0]))


def _reach(line: _Line) -> Iterator[Deduction]:
    for stretch, owners in line.stretches():
        if len(owners) == 1:
            ((owner, places),) = owners.items()
            out_of_reach = set(range(len(line.cells)))
            packed = line.packed(owner, range(places[0].start, places[-1].start + 1))
            for run, starts in zip(line.runs, packed):
                out_of_reach -= set(range(starts[0], starts[-1] + run))
            fill = range(places[-1].start, places[0].stop)
            yield Deduction("reach", fill, out_of_reach, line.runs[owner], stretch)


def _ownership(line: _Line) -> Iterator[Deduction]:
    for stretch, owners in line.stretches():
        places = [place for options in owners.values() for place in options]
        if len(owners) > 1:
            fill = set.intersection(*map(set, places))
            cross = set.intersection(*({place.start - 1, place.stop} for place in places))
            yield Deduction("ownership", fill, cross, about=stretch)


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


def apply_technique(technique: str, clue: Clue, cells: bytes) -> Deduction | None:
    """What a technique newly settles, in places of the whole line."""
    line = _Line(clue, cells)

    def news(places: Iterable[int]) -> list[int]:
        inside = (place for place in sorted(places) if 0 <= place < len(line.cells))
        return [place + line.offset for place in inside if line.cells[place] == OPEN]

    for found in TECHNIQUES[technique](line):
        fill, cross = news(found.fill), news(found.cross)
        if fill or cross:
            about = [place + line.offset for place in found.about]
            return found._replace(fill=fill, cross=cross, about=about)
    return None
