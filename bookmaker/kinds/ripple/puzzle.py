"""A Ripple Effect puzzle, its validation, and an answer check that doesn't use the engine."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from bookmaker.core.grid import (
    Grid,
    PartialGrid,
    Size,
    flatten,
    neighbours,
    number_rows,
    to_rows,
    turns_and_mirrors,
)
from bookmaker.errors import ClueError, InputError

LARGEST_SIDE = 60
LARGEST_ROOM = 32
CUT_OUT = "cut-out cells aren't supported; every cell must be in a room"


def check_size(width: int, height: int) -> None:
    if not (1 <= width <= LARGEST_SIDE and 1 <= height <= LARGEST_SIDE):
        raise InputError(
            f"the Ripple Effect is {width}x{height}; the limit is 1 to {LARGEST_SIDE} cells a side"
        )


def numbered(labels: Sequence[Sequence[Hashable]]) -> Grid:
    """Rooms numbered from 0 in reading order."""
    numbers: dict[Hashable, int] = {}
    return tuple(tuple(numbers.setdefault(label, len(numbers)) for label in row) for row in labels)


def cut_off(cells: Iterable[int], size: Size) -> set[int]:
    """Those of a room's cells that aren't connected to its first."""
    apart = set(cells)
    reached = sorted(apart)[:1]
    apart.difference_update(reached)
    for cell in reached:
        joined = apart.intersection(neighbours(size)[cell])
        apart -= joined
        reached += joined
    return apart


@dataclass(frozen=True)
class Ripple:
    kind: ClassVar[str] = "ripple"

    rooms: Grid
    givens: Grid  # 0 for a blank

    @cached_property
    def size(self) -> Size:
        return Size(len(self.rooms[0]), len(self.rooms))

    @cached_property
    def room_cells(self) -> list[list[int]]:
        rooms: dict[int, list[int]] = {}
        for cell, room in enumerate(flatten(self.rooms)):
            rooms.setdefault(room, []).append(cell)
        return list(rooms.values())

    @property
    def start(self) -> PartialGrid:
        return [[given or None for given in row] for row in self.givens]

    def name(self, cell: int) -> str:
        return f"row {cell // self.size.width + 1}, column {cell % self.size.width + 1}"

    @classmethod
    def checked(
        cls, labels: Sequence[Sequence[Hashable]], givens: Sequence[Sequence[int]]
    ) -> "Ripple":
        """A puzzle from someone's rooms and givens, with typing mistakes named."""
        width, height = len(labels[0]) if labels else 0, len(labels)
        check_size(width, height)
        if len(givens) != height:
            raise InputError(
                f"the rooms have {height} rows but the givens have {len(givens)}; make them equal"
            )
        for part, rows in (("rooms", labels), ("givens", givens)):
            for number, row in enumerate(rows, 1):
                if len(row) != width:
                    raise InputError(
                        f"row {number} of the {part} has {len(row)} cells; "
                        f"it needs {width}, like the first row of the rooms"
                    )
        puzzle = cls(numbered(labels), tuple(map(tuple, givens)))
        flat_labels, flat_givens = flatten(labels), flatten(givens)
        for cells in puzzle.room_cells:
            puzzle._check_room(cells, f"room {str(flat_labels[cells[0]])[:20]}", flat_givens)
        return puzzle

    def _check_room(self, cells: list[int], label: str, givens: list[int]) -> None:
        if apart := cut_off(cells, self.size):
            raise ClueError(
                f"{label} is in two pieces or more: {self.name(min(apart))} isn't connected to "
                f"{self.name(cells[0])}; give each piece a label of its own"
            )
        if len(cells) > LARGEST_ROOM:
            raise ClueError(
                f"the room at {self.name(cells[0])} has {len(cells)} cells; "
                f"the limit is {LARGEST_ROOM}"
            )
        for cell in cells:
            if not 0 <= givens[cell] <= len(cells):
                raise ClueError(
                    f"the given {givens[cell]} at {self.name(cell)} is too "
                    f"{'large' if givens[cell] > 0 else 'small'} for its room, which holds "
                    f"1 to {len(cells)}; check the digit and the walls"
                )

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Ripple":
        rooms = number_rows(record, "rooms")
        if min(flatten(rooms), default=0) < 0:
            raise InputError(f"`rooms` has a number below 0, and {CUT_OUT}")
        return cls.checked(rooms, number_rows(record, "givens"))

    def to_record(self) -> dict[str, Any]:
        return {"rooms": list(map(list, self.rooms)), "givens": list(map(list, self.givens))}

    def with_givens(self, cells: Sequence[int]) -> "Ripple":
        return Ripple(self.rooms, to_rows(cells, self.size.width))

    def mistake(self, answer: Grid) -> str | None:
        """The first rule that a grid of the right size breaks."""
        return next(self._mistakes(flatten(answer)), None)

    def _mistakes(self, digits: list[int]) -> Iterator[str]:
        for cell, (given, digit) in enumerate(zip(flatten(self.givens), digits)):
            if given and given != digit:
                yield f"{self.name(cell)} is given as {given}, not {digit}"
        for cells in self.room_cells:
            if sorted(digits[cell] for cell in cells) != list(range(1, len(cells) + 1)):
                yield f"the room at {self.name(cells[0])} doesn't hold 1 to {len(cells)} once each"
        width = self.size.width
        for cell, digit in enumerate(digits):
            right = digits[cell + 1 : cell + 1 + min(digit, width - 1 - cell % width)]
            if digit in right or digit in digits[cell + width : cell + digit * width + 1 : width]:
                yield f"the {digit} at {self.name(cell)} is too close to another {digit}"

    def canonical(self, answer: Grid) -> tuple[Grid, Grid]:
        """The same for turned and mirrored copies, whichever of the digits are given."""
        return min(zip(turns_and_mirrors(answer), map(numbered, turns_and_mirrors(self.rooms))))
