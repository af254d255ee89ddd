"""Rooms and their digits, made together by local search.

Random rooms almost never have a filling. So every room is kept legal (connected, holding 1 to
n), and moves repair the spacing clashes while steering room sizes to published puzzles' mix.
The grid is settled at 8x8 first and then grows by a row or a column at a time.
"""

from collections.abc import Iterator
from functools import lru_cache

from bookmaker.core.grid import Grid, Size, neighbours, to_rows
from bookmaker.core.rng import Rng
from bookmaker.kinds.puzzle import Budget
from bookmaker.kinds.ripple.puzzle import numbered
from bookmaker.kinds.ripple.rules import within_reach

# Of 100 rooms, how many have 1, 2, 3, ... cells, by the largest room allowed.
ROOM_MIX = {
    4: (26, 14, 24, 36),
    5: (27, 13, 22, 19, 19),
    6: (26, 15, 17, 14, 14, 14),
    7: (25, 14, 15, 13, 12, 11, 10),
    8: (23, 14, 14, 12, 11, 10, 9, 7),
}

_CLASH = 1024  # the cost of one clashing pair; all costs are integers
_FIRST_SIDE = 8
_PATCH_SIDE = 5
NO_ROOM: list[int] = []
_NOW_AND_THEN = 77  # of 256, which is three times in ten
_COST_STEP = 32  # between the entries of an acceptance table


def acceptance_table(ratio: int) -> list[int]:
    """exp(-cost / T) in 2**32nds, for each step of cost; `ratio` is its first step in 1000."""
    table = [1 << 32]
    while table[-1]:
        table.append(table[-1] * ratio // 1000)
    return table


_COOL, _WARM = acceptance_table(921), acceptance_table(925)  # T = 0.38 and T = 0.4


def fillings(
    new_board: "type[Board]", size: Size, largest: int, rng: Rng, budget: Budget
) -> Iterator[tuple[Grid, Grid]]:
    """Rooms of at most `largest` cells with digits that obey every rule, again and again.

    A large grid is slow to fill, so after the first only a patch at its edge is made anew.
    """
    board = new_board(size, largest, rng, [])
    stages = board.stages()
    settled: list[list[list[int]]] = [[]]
    while True:
        if board.grow(stages[len(settled) - 1], budget):
            settled.append(board.rooms())
        else:
            del settled[max(1, len(settled) - 1) :]
            board = new_board(size, largest, rng, settled[-1])
        if len(settled) > len(stages):
            rooms = to_rows([room[0] for room in board.room], size.width)
            yield numbered(rooms), to_rows(board.digit, size.width)
            finished = settled.pop()
            if len(stages) > 1:
                patch = board.edge_patch()
                settled[-1] = [room for room in finished if patch.isdisjoint(room)]
            board = new_board(size, largest, rng, settled[-1])


def stages_from(first: Size, size: Size, step: int) -> list[Size]:
    """Each has `step` more rows or columns than the one before."""
    stages = [first]
    while stages[-1] != size:
        width, height = stages[-1]
        wider = height == size.height or (width < size.width and width <= height)
        stages.append(Size(width + step, height) if wider else Size(width, height + step))
    return stages


@lru_cache(maxsize=8)
def _distances(size: Size, largest: int) -> list[dict[int, int]]:
    """For each cell, those that any digit of it could clash with, and how far away they are."""
    width = size.width
    return [
        {other: abs(other - cell) // width or abs(other - cell) for other in others}
        for cell, others in enumerate(within_reach(size, largest))
    ]


class Board:
    """A room is a list of its cells in digit order. Cells not yet covered have the digit 0."""

    patience = 1500  # steps for each new cell, before a stage is given up

    def __init__(self, size: Size, largest: int, rng: Rng, rooms: list[list[int]]) -> None:
        self.size, self.largest, self.rng = size, largest, rng
        self.random = rng.next32
        self.beside = neighbours(size)
        self.reach = [within_reach(size, digit) for digit in range(largest + 1)]
        self.distances = _distances(size, largest)
        self.digit = [0] * size.cells
        self.room = [NO_ROOM] * size.cells
        # near[d][cell]: how many d's are too close to the cell for it to hold one.
        self.near = [[0] * size.cells for _ in range(largest + 1)]
        self.suspects: list[int] = []  # every clash has a cell here; some are stale
        self.counts = [0] * (largest + 1)
        self.targets = [0] * (largest + 1)  # in 16ths of a room
        # The cost of one room more, and of one fewer, of each size.
        self.one_more, self.one_fewer = [0] * (largest + 1), [0] * (largest + 1)
        self.weight = _CLASH * 3 // 2 if largest == 4 else _CLASH * 5
        self.acceptance = _COOL if largest == 4 else _WARM
        for room in rooms:
            self.add_room(room[:])

    def stages(self) -> list[Size]:
        first = Size(*(min(side, _FIRST_SIDE) for side in self.size))
        return stages_from(first, self.size, 1)

    def edge_patch(self) -> set[int]:
        """Fewer rules reach the cells at an edge, so that is where the hard spots are."""
        size, rng = self.size, self.rng
        width, height = min(size.width, _PATCH_SIDE), min(size.height, _PATCH_SIDE)
        left, top = rng.below(size.width - width + 1), rng.below(size.height - height + 1)
        if rng.below(2):
            left = rng.choice((0, size.width - width))
        else:
            top = rng.choice((0, size.height - height))
        return {(top + y) * size.width + left + x for y in range(height) for x in range(width)}

    def rooms(self) -> list[list[int]]:
        return [room[:] for cell, room in enumerate(self.room) if room and room[0] == cell]

    def add_room(self, room: list[int]) -> None:
        self.counts[len(room)] += 1
        for digit, cell in enumerate(room, 1):
            self.room[cell] = room
            self._write(cell, digit)

    def _write(self, cell: int, digit: int) -> None:
        digits, suspects = self.digit, self.suspects
        old, digits[cell] = digits[cell], digit
        near = self.near[old]
        for other in self.reach[old][cell]:
            near[other] -= 1
        near, reach = self.near[digit], self.reach[digit][cell]
        for other in reach:
            near[other] += 1
        if near[cell]:
            for other in (cell, *reach):
                if digits[other] == digit and other not in suspects:
                    suspects.append(other)

    def grow(self, stage: Size, budget: Budget) -> bool:
        """Cover the stage's new cells with rooms, and repair. False if that takes too long."""
        mix = ROOM_MIX[self.largest]
        cells_in_mix = sum(share * cells for cells, share in enumerate(mix, 1))
        self.targets = [0, *(16 * share * stage.cells // cells_in_mix for share in mix)]
        free = {cell for cell in self._cells_of(stage) if not self.digit[cell]}
        allowed = self.patience * len(free)
        self._cover(free)
        for cells in range(1, self.largest + 1):
            self._recount(cells, 0)
        steps = self._repair(allowed)
        budget.spend(steps + self.size.cells)
        return steps < allowed

    def _cells_of(self, stage: Size) -> list[int]:
        return [y * self.size.width + x for y in range(stage.height) for x in range(stage.width)]

    def _cover(self, free: set[int]) -> None:
        for cell in sorted(free):
            if cell in free:
                self._plant_room(cell, free)

    def _plant_room(self, first: int, free: set[int]) -> None:
        sizes = range(1, self.largest + 1)
        behind = [cells for cells in sizes if 16 * self.counts[cells] < self.targets[cells]]
        wanted = self.rng.choice(behind or sizes)
        cells = [first]
        self._take(first, free)
        while len(cells) < wanted:
            edge = [other for cell in cells for other in self.beside[cell] if other in free]
            if not edge:
                break
            cells.append(self.rng.choice(edge))
            self._take(cells[-1], free)
        self._number(cells)

    def _take(self, cell: int, free: set[int]) -> None:
        free.remove(cell)

    def _number(self, cells: list[int]) -> None:
        """Make a room of new cells, with each digit where it clashes least."""
        room, cells = [], cells[:]
        for digit in range(1, len(cells) + 1):
            room.append(min(cells, key=self.near[digit].__getitem__))
            cells.remove(room[-1])
        self.add_room(room)

    def _repair(self, allowed: int) -> int:
        random, suspects = self.random, self.suspects
        digits, near, rooms = self.digit, self.near, self.room
        steps = 0
        while suspects and steps < allowed:
            index = random() * len(suspects) >> 32
            cell = suspects[index]
            if not near[digits[cell]][cell]:
                del suspects[index]
                continue
            steps += 1
            dice, room = random(), rooms[cell]  # one draw, a byte for each choice
            if dice & 255 < _NOW_AND_THEN:
                cell = room[random() * len(room) >> 32]
            if dice >> 8 & 255 < _NOW_AND_THEN:
                mate = room[random() * len(room) >> 32]
                if cell != mate and self._accepts(self._clashes_of_exchange(cell, mate)):
                    self._swap(cell, mate)
                continue
            beside = self.beside[cell]
            other = beside[(dice >> 24) * len(beside) >> 8]
            if rooms[other] is room:
                self._move(cell, NO_ROOM)
            elif digits[other]:
                if dice >> 16 & 1:
                    cell, other = other, cell
                room = rooms[other]
                if dice >> 17 & 3:
                    self._move(cell, room)
                else:
                    self._trade(cell, room[random() * len(room) >> 32])
        return steps

    def _accepts(self, clashes: int, cost: int = 0) -> bool:
        """Whether to take so many more clashes and so much other cost, by the Metropolis rule."""
        step = (cost + clashes * _CLASH) // _COST_STEP
        return step <= 0 or (step < len(self.acceptance) and self.random() < self.acceptance[step])

    def _clashes_of_exchange(self, cell: int, other: int) -> int:
        """How many more there are once two cells have each other's digit."""
        digit, other_digit = self.digit[cell], self.digit[other]
        if digit == other_digit:
            return 0
        near, other_near = self.near[digit], self.near[other_digit]
        clashes = other_near[cell] - near[cell] + near[other] - other_near[other]
        # `near` still counts each of the two by its old digit.
        if apart := self.distances[cell].get(other):
            clashes -= (apart <= digit) + (apart <= other_digit)
        return clashes

    def _clashes_of_move(self, cell: int, target: list[int], new: int) -> int:
        """How many more there are after `_writes_of_move`.

        `near` still counts those cells by their old digits, so each pair in line is put right.
        """
        near, source, old = self.near, self.room[cell], self.digit[cell]
        had, gets, in_line = len(source), len(target) + 1, self.distances[cell]
        clashes = near[new][cell] - near[old][cell]
        if old != had:
            last = source[-1]
            clashes += near[old][last] - near[had][last]
            if apart := in_line.get(last):
                if apart <= old and old != new:
                    clashes -= 1
                if apart <= had == new:
                    clashes -= 1
        if new != gets:
            ousted = target[new - 1]
            clashes += near[gets][ousted] - near[new][ousted]
            if apart := in_line.get(ousted):
                if apart <= new and old != new:
                    clashes -= 1
                if apart <= gets == old:
                    clashes -= 1
            if old != had and (apart := self.distances[last].get(ousted)):
                if apart <= old:
                    clashes += (old == gets) - (old == new)
                if apart <= had:
                    clashes += (had == new) - (had == gets)
        return clashes

    def _commit(self, writes: list[tuple[int, int]], *rooms: list[int]) -> None:
        for cell, digit in writes:
            self._write(cell, digit)
        for room in rooms:
            for cell in room:
                self.room[cell] = room

    def _swap(self, cell: int, mate: int) -> None:
        digit, mate_digit = self.digit[cell], self.digit[mate]
        room = self.room[cell]
        room[digit - 1], room[mate_digit - 1] = mate, cell
        self._write(cell, mate_digit)
        self._write(mate, digit)

    def _trade(self, cell: int, other: int) -> None:
        """Two cells of different rooms take each other's room and digit."""
        is_accepted = self._accepts(self._clashes_of_exchange(cell, other))
        if is_accepted and all(map(self._connected, self._traded(cell, other))):
            self._make_trade(cell, other)

    def _traded(self, cell: int, other: int) -> tuple[list[int], list[int]]:
        first, second = self.room[cell][:], self.room[other][:]
        first[self.digit[cell] - 1], second[self.digit[other] - 1] = other, cell
        return first, second

    def _make_trade(self, cell: int, other: int) -> None:
        writes = [(cell, self.digit[other]), (other, self.digit[cell])]
        self._commit(writes, *self._traded(cell, other))

    def _move(self, cell: int, target: list[int]) -> None:
        """A cell leaves for a neighbouring room, or for an empty one to be alone."""
        source = self.room[cell]
        had, gets = len(source), len(target) + 1
        if gets > self.largest:
            return
        new = 1 + (self.random() * gets >> 32)
        clashes = self._clashes_of_move(cell, target, new)
        if not self._accepts(clashes, self._resizing_cost(had, gets)):
            return
        if self._connected([mate for mate in source if mate != cell]):
            self._make_move(cell, target, new)

    def _writes_of_move(self, cell: int, target: list[int], new: int) -> list[tuple[int, int]]:
        """The cell takes the digit `new`, and both rooms still hold 1 to n."""
        source, digit = self.room[cell], self.digit[cell]
        writes = [(cell, new)]
        if digit != len(source):
            writes.append((source[-1], digit))
        if new <= len(target):
            writes.append((target[new - 1], len(target) + 1))
        return writes

    def _make_move(self, cell: int, target: list[int], new: int) -> None:
        left, joined = self.room[cell][:], [*target, cell]
        had, gets = len(left), len(joined)
        left[self.digit[cell] - 1] = left[-1]
        left.pop()
        joined[new - 1], joined[-1] = cell, joined[new - 1]
        if had != gets:
            for cells, change in ((had, -1), (had - 1, 1), (gets - 1, -1), (gets, 1)):
                self._recount(cells, change)
        self._commit(self._writes_of_move(cell, target, new), left, joined)

    def _resizing_cost(self, had: int, gets: int) -> int:
        """Of a room of `had` cells losing one to a room that then has `gets`."""
        more, fewer = self.one_more, self.one_fewer
        if had == gets:
            return 0
        if had == gets - 1:
            return self._count_cost(had, -2) + more[had - 1] + more[gets]
        if had - 1 == gets:
            return fewer[had] + fewer[gets - 1] + self._count_cost(gets, 2)
        return fewer[had] + more[had - 1] + fewer[gets - 1] + more[gets]

    def _count_cost(self, cells: int, change: int) -> int:
        """The change in (count - target)**2 / target, for the rooms of one size."""
        target = self.targets[cells]
        excess = 32 * self.counts[cells] - 2 * target + 16 * change
        return self.weight * change * excess // target

    def _recount(self, cells: int, change: int) -> None:
        if cells:
            self.counts[cells] += change
            self.one_more[cells] = self._count_cost(cells, 1)
            self.one_fewer[cells] = self._count_cost(cells, -1)

    def _connected(self, room: list[int]) -> bool:
        reached = room[:1]
        for cell in reached:
            for other in self.beside[cell]:
                if other in room and other not in reached:
                    reached.append(other)
        return len(reached) == len(room)
