"""Slow, plain solvers and graders on JSON records. They share no code with bookmaker."""

from functools import cache, lru_cache
from itertools import groupby, islice, product


def runs(line):
    return [len(list(group)) for filled, group in groupby(line) if filled]


@cache
def placements(clue, length):
    if not clue:
        return [(0,) * length]
    found = []
    for start in range(length - sum(clue) - len(clue) + 2):
        head = (0,) * start + (1,) * clue[0] + ((0,) if clue[1:] else ())
        found += [head + tail for tail in placements(clue[1:], length - len(head))]
    return found


def agreed(clue, line):
    """The cells on which all fitting placements agree, or None if none fits."""
    fitting = placements(tuple(clue), len(line))
    for place, known in enumerate(line):
        if known is not None:
            fitting = [placement for placement in fitting if placement[place] == known]
    return (
        [cells[0] if len(set(cells)) == 1 else None for cells in zip(*fitting)] if fitting else None
    )


def line_solve(record, grid=None, narrow=agreed):
    """The grid as far as line logic gets (None on a contradiction), and the passes to fill it."""
    grid = grid or [[None] * len(record["columns"]) for _ in record["rows"]]
    passes = idle = 0
    while idle < 2:
        turned = passes % 2 == 1
        lines = [list(line) for line in (zip(*grid) if turned else grid)]
        narrowed = list(map(narrow, record["columns" if turned else "rows"], lines))
        if None in narrowed:
            return None, 0
        idle = idle + 1 if narrowed == lines else 0
        grid = [list(line) for line in (zip(*narrowed) if turned else narrowed)]
        passes += 1
    return grid, passes - 2


def nonogram_solutions(record, grid=None):
    grid, _ = line_solve(record, grid)
    if grid is None:
        return
    unknown = [(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell is None]
    if not unknown:
        yield grid
        return
    for value in (0, 1):
        trial = [row[:] for row in grid]
        trial[unknown[0][0]][unknown[0][1]] = value
        yield from nonogram_solutions(record, trial)


def nonogram_level(record):
    grid, passes = line_solve(record)
    if not any(None in row for row in grid):
        return level_by_passes(record, passes)
    # With one colour, the colour solver's sets of values serve.
    clues = {
        key: [[[run, 1] for run in clue] for clue in record[key]] for key in ("rows", "columns")
    }
    return colour_level({"palette": ["black"], **clues})


def level_by_passes(record, passes):
    span = len(record["rows"]) + len(record["columns"])
    return (
        "easy" if passes <= 2 + span // 7 else "medium" if passes <= 3 + span * 3 // 10 else "hard"
    )


def colour_runs(line):
    return [[len(list(group)), colour] for colour, group in groupby(line) if colour]


@cache
def colour_placements(clue, length):
    if not clue:
        return [(0,) * length]
    (run, colour), rest = clue[0], clue[1:]
    body = (colour,) * run + ((0,) if rest and rest[0][1] == colour else ())
    return [
        (0,) * start + body + tail
        for start in range(length - len(body) - sum(n for n, _ in rest) + 1)
        for tail in colour_placements(rest, length - start - len(body))
    ]


def colour_agreed(clue, line):
    """The values that some fitting placement gives each cell, or None if none fits."""
    return _colour_agreed(tuple(map(tuple, clue)), tuple(map(frozenset, line)))


@lru_cache(maxsize=10_000)  # probing meets the same lines again and again
def _colour_agreed(clue, line):
    fitting = colour_placements(clue, len(line))
    for place, values in enumerate(line):
        fitting = [placement for placement in fitting if placement[place] in values]
    return [set(values) for values in zip(*fitting)] or None


def colour_line_solve(record, grid=None):
    """As `line_solve`, with a set of values in each cell."""
    values = set(range(len(record["palette"]) + 1))
    grid = grid or [[values] * len(record["columns"]) for _ in record["rows"]]
    return line_solve(record, grid, colour_agreed)


def colour_solutions(record, grid=None):
    grid, _ = colour_line_solve(record, grid)
    if grid is None:
        return
    unknown = [(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if len(cell) > 1]
    if not unknown:
        yield [list(map(min, row)) for row in grid]
        return
    r, c = unknown[0]
    for value in sorted(grid[r][c]):
        trial = [row[:] for row in grid]
        trial[r][c] = {value}
        yield from colour_solutions(record, trial)


def colour_level(record):
    grid, passes = colour_line_solve(record)
    if is_full(grid):
        return level_by_passes(record, passes)
    return "expert" if is_full(probed(record, grid)) else "extreme"


def is_full(grid):
    return all(len(cell) == 1 for row in grid for cell in row)


def probed(record, grid):
    """Rule out each value that line logic contradicts, until there is none."""

    def having(r, c, values):
        trial = [row[:] for row in grid]
        trial[r][c] = values
        return colour_line_solve(record, trial)[0]

    before = None
    while grid != before:
        before = grid
        for r, c in product(range(len(grid)), range(len(grid[0]))):
            for value in sorted(grid[r][c]):
                if grid[r][c] > {value} and having(r, c, {value}) is None:
                    grid = having(r, c, grid[r][c] - {value})
    return grid


class RippleBoard:
    def __init__(self, record):
        self.shape = len(record["rooms"]), len(record["rooms"][0])
        self.rooms = {}
        for r, row in enumerate(record["rooms"]):
            for c, room in enumerate(row):
                self.rooms.setdefault(room, []).append((r, c))
        self.room_of = {cell: room for room in self.rooms.values() for cell in room}
        self.clashes = cache(self._clashes)
        self.options = {
            (r, c): {given} if (given := record["givens"][r][c]) else set(range(1, len(room) + 1))
            for (r, c), room in self.room_of.items()
        }

    def _clashes(self, cell, digit):
        r, c = cell
        near = {
            (r + d * y, c + d * x) for d in range(-digit, digit + 1) for y, x in ((0, 1), (1, 0))
        }
        return (near & self.room_of.keys() | set(self.room_of[cell])) - {cell}

    def narrow(self, options, tier):
        """Apply the techniques up to a tier. False on a contradiction."""
        size = None
        while size != (size := sum(map(len, options.values()))):
            for cell, digits in options.items():
                if len(digits) == 1:
                    for other in self.clashes(cell, *digits):
                        options[other] = options[other] - digits
            for room in self.rooms.values() if tier else ():
                for digit in range(1, len(room) + 1):
                    places = [cell for cell in room if digit in options[cell]]
                    if len(places) == 1:
                        options[places[0]] = {digit}
                    if places and tier > 1:
                        for other in set.intersection(*(self.clashes(p, digit) for p in places)):
                            if other not in room:
                                options[other] = options[other] - {digit}
        return all(options.values())

    def singles(self, options):
        """The naked and hidden singles, as cell and digit. None on a contradiction."""
        found = {(cell, min(digits)) for cell, digits in options.items() if len(digits) == 1}
        for room in self.rooms.values():
            for digit in range(1, len(room) + 1):
                places = [cell for cell in room if digit in options[cell]]
                if not places:
                    return None
                if len(places) == 1:
                    found.add((places[0], digit))
        is_sound = all(options.values()) and len(found) == len(dict(found))
        return found if is_sound else None

    def is_refuted(self, cell, digit):
        """Whether this digit, and then two rounds of singles, reach a contradiction."""
        trial, singles = dict(self.options), {(cell, digit)}
        placed = {(c, min(digits)) for c, digits in trial.items() if len(digits) == 1}
        for _ in range(3):
            trial |= {place: {single} for place, single in singles - placed}
            for place, single in singles - placed:
                for other in self.clashes(place, single):
                    trial[other] = trial[other] - {single}
            placed |= singles
            if (singles := self.singles(trial)) is None:
                return True
        return False

    def probe(self):
        """Rule out each digit that a what-if refutes, until there is none."""
        before = None
        while before != (before := dict(self.options)):
            for cell, digits in before.items():
                for digit in sorted(digits):
                    if self.options[cell] > {digit} and self.is_refuted(cell, digit):
                        self.options[cell] = self.options[cell] - {digit}
                        self.narrow(self.options, 2)

    def is_full(self):
        return all(len(digits) == 1 for digits in self.options.values())

    def solutions(self, options):
        if not self.narrow(options, 2):
            return
        unknown = [cell for cell in options if len(options[cell]) > 1]
        if not unknown:
            yield [[min(options[r, c]) for c in range(self.shape[1])] for r in range(self.shape[0])]
            return
        cell = min(unknown, key=lambda cell: len(options[cell]))
        for digit in sorted(options[cell]):
            yield from self.solutions(options | {cell: {digit}})


def ripple_solutions(record):
    board = RippleBoard(record)
    return board.solutions(board.options)


def ripple_level(record):
    board = RippleBoard(record)
    for tier, level in enumerate(("easy", "medium", "hard")):
        board.narrow(board.options, tier)
        if board.is_full():
            return level
    board.probe()
    return "expert" if board.is_full() else "extreme"


SOLVERS = {
    "nonogram": (nonogram_solutions, nonogram_level),
    "colour-nonogram": (colour_solutions, colour_level),
    "ripple": (ripple_solutions, ripple_level),
}


def two_solutions(record):
    found = SOLVERS[record["kind"]][0](record)
    return list(islice(found, 2))


def level(record):
    return SOLVERS[record["kind"]][1](record)


def coarse(difficulty):
    """As in the tables of other people's puzzles, which don't part the two highest levels."""
    return "above-hard" if difficulty in ("expert", "extreme") else difficulty
