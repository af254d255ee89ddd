"""Rooms that look the same after a half turn.

Each room has a twin, and a wall moves only if its twin can move too. Twins have digits of their
own, or half of the answer could be copied from the other. The grid grows from its middle.
"""

from bookmaker.core.grid import Size
from bookmaker.core.rng import Rng
from bookmaker.kinds.ripple.filling import NO_ROOM, ROOM_MIX, Board, acceptance_table, stages_from

_FIRST_SIDE = 6  # or one more, to match an odd side
_HOT = acceptance_table(932)  # T = 0.44


class SymmetricBoard(Board):
    patience = 300  # some middle rooms allow no filling, and only a new start changes them

    def __init__(self, size: Size, largest: int, rng: Rng, rooms: list[list[int]]) -> None:
        super().__init__(size, largest, rng, rooms)
        # Symmetry leaves the walls half their freedom, so the mix of rooms has to give a little.
        self.weight //= 10 if largest == min(ROOM_MIX) else 4
        self.acceptance = _HOT

    def stages(self) -> list[Size]:
        first = Size(*(min(side, _FIRST_SIDE + side % 2) for side in self.size))
        return stages_from(first, self.size, 2)

    def edge_patch(self) -> set[int]:
        patch = super().edge_patch()
        return patch | set(map(self._twin, patch))

    def _twin(self, cell: int) -> int:
        return len(self.digit) - 1 - cell

    def _cells_of(self, stage: Size) -> list[int]:
        left, top = ((whole - part) // 2 for whole, part in zip(self.size, stage))
        return [cell + top * self.size.width + left for cell in super()._cells_of(stage)]

    def _cover(self, free: set[int]) -> None:
        middle = self._cells_of(Size(*(2 - side % 2 for side in self.size)))
        if free.issuperset(middle) and (len(middle) == 1 or self.rng.below(2)):
            self._plant_middle_room(middle, free)
        super()._cover(free)

    def _plant_middle_room(self, cells: list[int], free: set[int]) -> None:
        """It is its own twin, and its walls stay."""
        free.difference_update(cells)
        while len(cells) + 2 <= self.largest and self.rng.below(2):
            edge = [other for cell in cells for other in self.beside[cell] if other in free]
            if not edge:
                break
            cell = self.rng.choice(edge)
            cells += [cell, self._twin(cell)]
            self._take(cell, free)
        super()._number(cells)

    def _take(self, cell: int, free: set[int]) -> None:
        free -= {cell, self._twin(cell)}

    def _number(self, cells: list[int]) -> None:
        super()._number(cells)
        # In reverse, so that ties fall the other way and the twin's digits differ.
        super()._number([self._twin(cell) for cell in reversed(cells)])

    def _are_apart(self, source: list[int], target: list[int]) -> bool:
        """Whether neither room is its own twin or the other's."""
        cells = source + target
        return not any(self._twin(room[0]) in cells for room in (source, target) if room)

    def _make_trade(self, cell: int, other: int) -> None:
        twins = self._twin(cell), self._twin(other)
        is_possible = self._are_apart(self.room[cell], self.room[other])
        if is_possible and self._accepts(self._clashes_of_exchange(*twins)):
            super()._make_trade(cell, other)
            super()._make_trade(*twins)

    def _make_move(self, cell: int, target: list[int], new: int) -> None:
        """The twin cell takes the digit that clashes least."""
        if not self._are_apart(self.room[cell], target):
            return
        twin = self._twin(cell)
        twin_target = self.room[self._twin(target[0])] if target else NO_ROOM
        clashes, twin_new = min(
            (self._clashes_of_move(twin, twin_target, digit), digit)
            for digit in range(1, len(target) + 2)
        )
        if self._accepts(clashes):
            super()._make_move(cell, target, new)
            super()._make_move(twin, twin_target, twin_new)
