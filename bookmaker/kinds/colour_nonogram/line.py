"""Line logic in colour: the values that some placement of a clue gives each cell.

A line is one integer, with each cell's mask in a lane of 16 bits. Shifted down by a colour, the
lowest bit of each lane says whether that cell may have it. The same bits stand for boundaries:
lane p is the boundary before cell p. Black and white has a shorter walk of its own, for speed.
"""

from collections.abc import Callable, Sequence
from functools import cache
from struct import Struct

from bookmaker.engine.network import Change, Narrow, State
from bookmaker.kinds.runs.clues import Runs, gaps_after
from bookmaker.kinds.runs.passes import REMEMBERED_PER_LINE, doubling_shifts

_LANE = 16
_FULL_LANE = (1 << _LANE) - 1

_Walk = Sequence[tuple[int, int, int, tuple[int, ...]]]  # colour, bits, gap after, shifts


@cache
def _shifts(length: int) -> tuple[int, ...]:
    return tuple(shift * _LANE for shift in doubling_shifts(length))


@cache
def _lanes(cells: int) -> tuple[Struct, int]:
    """The packing of a line, and the lowest bit of each boundary's lane."""
    return Struct(f"<{cells}H"), ((1 << (cells + 1) * _LANE) - 1) // _FULL_LANE


def _back_over_blanks(targets: int, stops: int) -> int:
    """All bits of the boundaries from which blanks lead on to a target."""
    reached = 0
    while targets:
        top = 1 << targets.bit_length()
        floor = 1 << (stops & (top >> 1) - 1).bit_length()
        reached |= top - floor
        targets &= floor - 1
    return reached


def _narrow(walk: _Walk, line: int, lowest: int) -> int | None:
    blank = line & lowest
    carrying = blank * _FULL_LANE  # adding a bit to this carries it to the end of its stretch

    # Forward: the boundaries where each run can end, given the runs before it.
    forward = []
    free = (carrying + (blank & 1) ^ carrying | 1) & lowest
    for colour, bits, gap, shifts in walk:
        room = line >> colour & lowest
        for shift in shifts:
            room &= room >> shift
        ends = (free & room) << bits
        after = (ends & blank) << _LANE if gap else ends
        forward.append((free, ends))
        free = (carrying + (after & blank) ^ carrying | after) & lowest

    starts = free & 1 << lowest.bit_length() - 1  # the end of the line
    if not starts:
        return None

    # Backward: keep the ends from which the rest of the line can follow.
    stops, possible = lowest ^ blank, 0
    for (colour, bits, gap, shifts), (free_before, ends) in zip(walk[::-1], forward[::-1]):
        onward = _back_over_blanks(starts, stops)
        passable = blank & onward >> _LANE
        ends &= passable if gap else onward
        possible |= (free | ends) & passable
        covered = starts = ends >> bits
        for shift in shifts:
            covered |= covered << shift
        possible |= covered << colour
        free = free_before
    return possible | free & blank & _back_over_blanks(starts, stops) >> _LANE


def line_narrower(runs: Runs, cells: int) -> Callable[[Sequence[int]], Sequence[int] | None]:
    """From a line's masks to the narrowest ones, or to None if the clue has no placement."""
    walk = [
        (colour, length * _LANE, gap, _shifts(length))
        for (length, colour), gap in zip(runs, gaps_after(runs))
    ]
    packing, lowest = _lanes(cells)

    def narrowed(masks: Sequence[int]) -> Sequence[int] | None:
        line = _narrow(walk, int.from_bytes(packing.pack(*masks), "little"), lowest)
        return None if line is None else packing.unpack(line.to_bytes(packing.size, "little"))

    return narrowed


def line_rule(runs: Runs, cells: range) -> Narrow:
    """One line as a rule of the engine, remembering its recent answers."""
    narrowed = line_narrower(runs, len(cells))
    where = slice(cells.start, cells.stop, cells.step)
    remembered: dict[tuple[int, ...], list[Change]] = {}

    def narrow(state: State) -> list[Change] | None:
        masks = tuple(state[where])
        if (changes := remembered.get(masks)) is None:
            if (narrower := narrowed(masks)) is None:
                return None
            if len(remembered) > REMEMBERED_PER_LINE:
                remembered.clear()
            changes = [(cell, new) for cell, old, new in zip(cells, masks, narrower) if new != old]
            remembered[masks] = changes
        return changes

    return narrow
