"""Abstract nonograms: threshold smoothed noise, then repair it until it has the level."""

from itertools import count

from bookmaker.core.grid import Size
from bookmaker.core.levels import EASY, EXPERT, HARD, LEVELS, MEDIUM
from bookmaker.core.rng import Rng
from bookmaker.kinds.nonogram.draft import Draft
from bookmaker.kinds.nonogram.noise import low_ground
from bookmaker.kinds.nonogram.picture_probing import Prober
from bookmaker.kinds.nonogram.puzzle import Nonogram
from bookmaker.kinds.puzzle import Budget, Made, Request
from bookmaker.kinds.runs.passes import level_of, most_passes

_STEPS = 150_000_000  # a step is one cell in one pass
_PASS_OVERHEAD = 150
_SMOOTHEST = 24  # rounds of smoothing
_DEFAULT_DENSITY = 500  # thousandths, like the tolerance
_SPARSE = 400
_TOLERANCE = 30
_PLAIN_TRIES = 3
_PROBING_ROUNDS = 12


def generate(request: Request, rng: Rng) -> Made:
    size = request.size
    density = round(request.options.get("density", _DEFAULT_DENSITY / 1000) * 1000)
    aim = rng.choice(request.levels)
    smoothing = _first_smoothing(size, aim, density)
    generator = _Generator(size, density, rng)
    patience = 6 if aim == EXPERT else 1  # misses that are only bad luck
    for attempt in count(1):
        generator.start(smoothing)
        if aim == EXPERT:
            level = generator.repair_for_probing()
        else:
            level = generator.repair(request.levels[-1])
        if level in request.levels:
            break
        too_easy = level is not None and LEVELS.index(level) < LEVELS.index(aim)
        if too_easy and attempt > _PLAIN_TRIES * patience and smoothing == 0:
            level = generator.harden(aim)
            if level in request.levels:
                break
        if attempt > 1 and attempt % patience == 0:
            smoothing = smoothing * 3 // 4 if too_easy else min(_SMOOTHEST, smoothing * 3 // 2 + 1)
    grid = generator.draft.grid
    assert level is not None
    return Made(Nonogram.of_picture(grid), grid, level)


def _first_smoothing(size: Size, level: str, density: int) -> int:
    """Smooth shapes have long runs, which fall in few passes. Sparse grids need more of it."""
    rounds = size.cells // {EASY: 40, MEDIUM: 140, HARD: 340, EXPERT: 290}[level]
    if rounds == 1 and level == HARD:
        rounds = 0
    if density < _SPARSE:
        rounds += 1
    return min(_SMOOTHEST, rounds * _DEFAULT_DENSITY**2 // density**2)


class _Generator:
    draft: Draft
    prober: Prober

    def __init__(self, size: Size, density: int, rng: Rng) -> None:
        self.size, self.rng = size, rng
        self.budget = Budget(_STEPS)
        self.target = (size.cells * density + 500) // 1000
        self.slack = max(0, size.cells * _TOLERANCE // 1000 - 1)

    def start(self, smoothing: int) -> None:
        self.draft = Draft(self.size, low_ground(self.size, smoothing, self.target, self.rng))
        self.prober = Prober(self.budget.meter(_PASS_OVERHEAD + self.size.cells // 4))

    def _solve(self, level: str) -> tuple[list[int], list[int]]:
        undecided, passes = self.draft.solve(level)
        self.budget.spend(len(passes) * (self.size.cells + _PASS_OVERHEAD))
        return undecided, passes

    def repair(self, hardest: str) -> str | None:
        """Flip what line logic leaves open in a level's passes, until it leaves nothing."""
        for _ in range(6 + self.size.cells // 50):
            undecided, passes = self._solve(hardest)
            if not undecided:
                return level_of(self.size, len(passes))
            if len(passes) == most_passes(self.size, hardest):
                self._nudge(undecided, 1 + len(undecided) // 8)
            else:
                self._unstall(undecided, 0)
        return None

    def repair_for_probing(self) -> str | None:
        """Flip only what probing can't decide either, so that the stall of line logic stays."""
        for _ in range(_PROBING_ROUNDS):
            stalled, passes = self._solve(HARD)
            if not stalled:
                return level_of(self.size, len(passes))
            undecided = self.prober.probe(self.draft.logic, stalled)
            if not undecided:
                return EXPERT
            probing_helped = 2 * len(undecided) <= len(stalled)
            self._unstall(undecided, 0 if probing_helped else len(undecided) * 3 // 4)
        return None

    def _unstall(self, undecided: list[int], leave: int) -> None:
        """Going on from a stall is cheap. The next round proves it all again from blank."""
        while len(undecided) > leave:
            self._nudge(undecided, 1 + len(undecided) // 24)
            self.budget.spend(len(undecided) + _PASS_OVERHEAD)
            undecided = self.draft.logic.resume(undecided)

    def _nudge(self, undecided: list[int], flips: int) -> None:
        """Flip cells that stand out from their neighbours, keeping to the density."""
        draft, choice = self.draft, self.rng.choice
        surplus = draft.cells.count(1) - self.target
        by_colour = [[cell for cell in undecided if draft.cells[cell] == c] for c in (0, 1)]
        chosen: list[int] = []
        while len(chosen) < flips or abs(surplus) > self.slack:
            colour = self.rng.below(2) if 2 * abs(surplus) < self.slack else int(surplus > 0)
            pool = by_colour[colour] or [
                cell for cell, own in enumerate(draft.cells) if own == colour and cell not in chosen
            ]
            cell = max([choice(pool), choice(pool), choice(pool)], key=draft.unlike_neighbours)
            pool.remove(cell)
            chosen.append(cell)
            surplus += 1 - 2 * colour
        draft.flip(chosen)

    def harden(self, aim: str) -> str:
        """Swap a filled and an empty cell whenever that makes line logic no quicker."""
        draft, cells = self.draft, self.size.cells

        def slowness(passes: list[int]) -> int:
            return sum(min(cells - settled, cells // 8) + 1 for settled in passes)

        _, passes = self._solve(HARD)
        for _ in range(200 + 2 * cells):
            first, second = self.rng.below(cells), self.rng.below(cells)
            while draft.cells[first] == draft.cells[second]:
                second = self.rng.below(cells)
            draft.flip((first, second))
            undecided, trial = self._solve(HARD)
            if not undecided and slowness(trial) >= slowness(passes):
                passes = trial
                if LEVELS.index(level_of(self.size, len(passes))) >= LEVELS.index(aim):
                    break
            elif undecided and aim == EXPERT and not self.prober.probe(draft.logic, undecided):
                return EXPERT
            else:
                draft.flip((first, second))
        return level_of(self.size, len(passes))
