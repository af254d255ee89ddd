"""Probing on a picture that is known, with the passes of `picture_logic`.

The picture's own values can't be refuted, so a probe supposes that a cell is *wrong*. If a line
then has no placement, the cell is settled. If the probe survives, no cell that it made wrong can
be refuted either, for as long as its outcome fits what is settled. The order of the probes doesn't
change which cells stay open, so these are the cells that `engine.probing` leaves.
"""

from collections.abc import Callable, Iterable

from bookmaker.kinds.nonogram.picture_logic import Cells, PictureLogic
from bookmaker.kinds.nonogram.picture_pass import Pass
from bookmaker.kinds.runs.passes import COLUMNS, ROWS

_FRUITFUL_PASSES = 6  # of line logic after a refutation

_Outcome = tuple[int, int]  # the cells that are open and those that are wrong, in the rows' lanes


class Prober:
    """For one picture through its repairs, after which the same probes tend to do well."""

    def __init__(self, on_probe: Callable[[], object]) -> None:
        self._on_probe = on_probe
        self._fruitful = 0  # cells whose refutation settled many others
        self._survived = 0

    def probe(self, logic: PictureLogic, stalled: Iterable[int]) -> list[int]:
        """The cells that probing leaves open, of those at which line logic stalls."""
        lanes = logic.rows.lanes
        open_cells = logic.both_ways(lanes.bits_of(stalled))
        survivors: list[_Outcome] = []
        while untried := _unsafe(open_cells[ROWS], survivors):
            while untried:
                self._on_probe()
                if _can_all_be_wrong(logic, untried):
                    survivors.append((0, untried))
                    break
                cell = logic.both_ways(self._most_promising(logic.rows, untried, open_cells[ROWS]))
                others = open_cells[ROWS] ^ cell[ROWS], open_cells[COLUMNS] ^ cell[COLUMNS]
                if outcome := _follow(logic, others, cell):
                    survivors.append(outcome)
                    _, wrong = outcome
                    self._survived |= wrong
                    untried &= ~wrong
                else:
                    open_cells, passes = logic.propagate(others, cell)
                    if len(passes) >= _FRUITFUL_PASSES:
                        self._fruitful |= cell[ROWS]
                    untried &= open_cells[ROWS]
        return lanes.cells_of(open_cells[ROWS])

    def _most_promising(self, rows: Pass, untried: int, open_cells: int) -> int:
        """Emptying the middle of a run, at an edge of the grid or of the stall, soon fails."""
        lanes, picture, below = rows.lanes, rows.picture, rows.lanes.width
        in_a_run = picture & (picture << 1 & picture >> 1 | picture << below & picture >> below)
        frontier = lanes.outline(open_cells)
        untried &= lanes.lower_half
        for preferred in (self._fruitful, ~self._survived, in_a_run, lanes.edge, frontier):
            untried = untried & preferred or untried
        first = 1 << untried.bit_length() - 1
        return first | lanes.mirrored(first)


def _unsafe(open_cells: int, survivors: list[_Outcome]) -> int:
    """The open cells that aren't wrong in any outcome which still holds."""
    unsafe = open_cells
    for left_open, wrong in survivors:
        if not (left_open | wrong) & ~open_cells:
            unsafe &= ~wrong
    return unsafe


def _can_all_be_wrong(logic: PictureLogic, cells: int) -> bool:
    """Whether flipping just these gives a second solution, as it does in most small stalls."""
    keeps_the_total = 2 * (cells & logic.rows.picture).bit_count() == cells.bit_count()
    return keeps_the_total and _follow(logic, (0, 0), logic.both_ways(cells)) is not None


def _follow(logic: PictureLogic, open_cells: Cells, wrong: Cells) -> _Outcome | None:
    """`PictureLogic.propagate` with some cells wrong. None if that breaks a line."""
    this, other = logic.rows, logic.columns
    (open_here, open_there), (wrong_here, wrong_there) = open_cells, wrong
    changed, waiting = wrong
    while changed:
        settled = this.suppose(open_here, changed, wrong_here)
        if settled is None:
            return None
        right, forced = settled
        right_there = right and this.lanes.transposed(right)
        forced_there = forced and this.lanes.transposed(forced)
        crossing = right_there | forced_there
        changed, waiting = crossing | waiting, 0
        open_here, open_there = open_there ^ crossing, open_here ^ right ^ forced
        wrong_here, wrong_there = wrong_there | forced_there, wrong_here | forced
        this, other = other, this
    return (open_here, wrong_here) if this is logic.rows else (open_there, wrong_there)
