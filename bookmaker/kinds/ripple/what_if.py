"""The singles that lead from a refuted digit to a dead end, with no detour."""

from collections.abc import Sequence
from typing import NamedTuple

from bookmaker.core.grid import Size
from bookmaker.engine.network import State, single_bits
from bookmaker.kinds.ripple.rules import within_reach

Candidate = tuple[int, int]  # cell and digit


class Move(NamedTuple):
    """A forced digit. As a dead end, a cell with no digit left or a digit with no place."""

    cell: int
    digit: int
    by_place: bool  # it looks at the digit's places in the room, not at the cell's digits


def refutation(
    size: Size, room_of: Sequence[Sequence[int]], state: State, cell: int, digit: int
) -> list[Move]:
    """What follows from a digit that the engine refuted. The last move is the dead end."""
    trial, moves = list(state), [Move(cell, digit, False)]
    queued = {(cell, digit)}
    struck_by: dict[Candidate, int] = {}
    for index, move in enumerate(moves):
        rivals = sorted({*room_of[move.cell], *within_reach(size, move.digit)[move.cell]})
        lost = [(move.cell, own) for own in _digits(trial[move.cell]) if own != move.digit]
        lost += [(c, move.digit) for c in rivals if c != move.cell and trial[c] >> move.digit & 1]
        for other, gone in lost:
            trial[other] ^= 1 << gone
            struck_by[other, gone] = index
        for other, gone in lost:
            left = _digits(trial[other])
            places = [mate for mate in room_of[other] if trial[mate] >> gone & 1]
            if not left or not places:
                return _needed([*moves, Move(other, gone, bool(left))], room_of, struck_by)
            for only, single in (
                (left, Move(other, left[0], False)),
                (places, Move(places[0], gone, True)),
            ):
                if len(only) == 1 and single[:2] not in queued:
                    queued.add(single[:2])
                    moves.append(single)
    raise AssertionError("singles don't refute what the engine refuted")


def _digits(mask: int) -> list[int]:
    return [bit.bit_length() - 1 for bit in single_bits(mask)]


def _needed(
    moves: list[Move], room_of: Sequence[Sequence[int]], struck_by: dict[Candidate, int]
) -> list[Move]:
    """The moves after the first that the last one rests on."""
    wanted = {len(moves) - 1}
    for index in range(len(moves) - 1, 0, -1):
        if index in wanted:
            cell, digit, by_place = moves[index]
            room = room_of[cell]
            if by_place:
                rivals = [(mate, digit) for mate in room]
            else:
                rivals = [(cell, other) for other in range(1, len(room) + 1)]
            wanted |= {struck_by[r] for r in rivals if struck_by.get(r, index) < index}
    return [moves[index] for index in sorted(wanted - {0})]
