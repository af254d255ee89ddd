"""Moving a few walls, so that rooms with no filling have one.

Rooms are taken in reading order. Each round changes a room of the first clash, and keeps the
layouts that can then be filled furthest down the grid.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from bookmaker.core.grid import Grid, Size, flatten, neighbours, to_rows
from bookmaker.kinds.ripple.clashes import Filler, Room
from bookmaker.kinds.ripple.puzzle import cut_off, numbered

Wall = tuple[int, int]  # the cells on its two sides

_LAYOUTS_KEPT = 3
_CELLS_TRIED = 3_000  # a round ends when layouts of so many cells in all have got further
_LARGEST_NEW_ROOM = 6  # unless the setter has larger ones


class _Layout(NamedTuple):
    rooms: tuple[Room, ...]  # by their last cells
    clash: list[Room]
    filled_to: int  # the last cell of the first room that can't be filled


def room_grid(rooms: Sequence[Room], size: Size) -> Grid:
    labels = {cell: number for number, room in enumerate(rooms) for cell in room}
    return numbered(to_rows([labels[cell] for cell in range(size.cells)], size.width))


def walls_of(rooms: Sequence[Room], size: Size) -> set[Wall]:
    beside = neighbours(size)
    return {(a, b) for room in rooms for a in room for b in beside[a] if a < b and b not in room}


def with_walls_moved(filler: Filler, drawn: Sequence[Room]) -> list[Room]:
    """It ends only with rooms that have a filling, or with the filler's OutOfTime."""
    size = filler.size
    drawn_walls, largest = walls_of(drawn, size), max(_LARGEST_NEW_ROOM, *map(len, drawn))

    def tried(rooms: tuple[Room, ...], start: int) -> _Layout:
        """A row more at a time, since most layouts fail again soon after `start`."""
        for end in (*range(start, size.cells, size.width), size.cells):
            if clash := filler.clashing(room for room in rooms if room[-1] <= end):
                if end > start:  # worth knowing just how far it got
                    clash = filler.first_clash(rooms[: rooms.index(clash[-1]) + 1])
                return _Layout(rooms, clash, clash[-1][-1])
        return _Layout(rooms, [], size.cells)

    @cache
    def moved_around(room: Room) -> int:
        """The walls in and around a room that differ from the drawing, each counted twice."""
        moved = 0
        for cell in room:
            for other in neighbours(size)[cell]:
                was_wall = (min(cell, other), max(cell, other)) in drawn_walls
                if was_wall != (other not in room):
                    moved += 1
        return moved

    def cost(rooms: tuple[Room, ...]) -> tuple[int, int]:
        return sum(map(moved_around, rooms)), len(rooms)

    kept = [tried(_in_order(drawn), 0)]
    seen = {kept[0].rooms}
    wanted = max(_LAYOUTS_KEPT, _CELLS_TRIED // size.cells)
    while kept and kept[0].clash:
        moves = {
            rooms: layout.filled_to
            for layout in reversed(kept)
            for rooms in _moves(layout.rooms, filler.pared(layout.clash), size, largest)
            if rooms not in seen
        }
        options, advances = [], 0
        for rooms in sorted(moves, key=cost):
            seen.add(rooms)
            options.append(tried(rooms, moves[rooms]))
            if options[-1].filled_to > kept[0].filled_to:
                advances += 1
            if advances == wanted or not options[-1].clash:
                break
        options.sort(key=lambda layout: (-layout.filled_to, cost(layout.rooms)))
        kept = options[:_LAYOUTS_KEPT]
    return _without_spare_moves(filler, drawn, list(kept[0].rooms)) if kept else []


def _in_order(rooms: Sequence[Room]) -> tuple[Room, ...]:
    return tuple(sorted(rooms, key=lambda room: room[-1]))


def _moves(
    rooms: Sequence[Room], clash: list[Room], size: Size, largest: int
) -> Iterator[tuple[Room, ...]]:
    """A cell of a clashing room leaves, or one joins it; or the room splits, or merges."""
    beside = neighbours(size)
    room_of = {cell: room for room in rooms for cell in room}
    changes: list[tuple[tuple[Room, ...], list[set[int]]]] = []  # the old rooms, and the new
    for room in clash:
        own = set(room)
        parts = [{cell} for cell in room] + [{a, b} for a, b in combinations(room, 2)]
        changes += [((room,), [part, own - part]) for part in parts]
        for cell in room:
            for other in beside[cell]:
                if other not in own:
                    pair, theirs = (room, room_of[other]), set(room_of[other])
                    changes.append((pair, [own | theirs]))
                    changes.append((pair, [own - {cell}, theirs | {cell}]))
                    changes.append((pair, [own | {other}, theirs - {other}]))
    for old, new in changes:
        if all(len(cells) <= largest and not cut_off(cells, size) for cells in new):
            others = [room for room in rooms if room not in old]
            yield _in_order(others + [tuple(sorted(cells)) for cells in new if cells])


def _without_spare_moves(filler: Filler, drawn: Sequence[Room], rooms: list[Room]) -> list[Room]:
    """A later move may have made an earlier one needless."""
    for start in drawn:
        if start in rooms:
            continue
        # The least patch that is whole rooms both as drawn and as moved.
        patch, cells = set(start), set[int]()
        while cells != patch:
            cells = patch
            patch = set(flatten([r for r in (*drawn, *rooms) if not cells.isdisjoint(r)]))
        restored = [r for r in rooms if r[0] not in patch] + [r for r in drawn if r[0] in patch]
        if not filler.clashing(restored):
            rooms = restored
    return rooms
