"""Turning ink into grids that line logic finishes, with as few changed cells as it takes."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from bookmaker.core.grid import Grid, Size, neighbours, to_rows
from bookmaker.kinds.nonogram.draft import Draft
from bookmaker.kinds.runs.passes import level_of
from bookmaker.pictures.coverage import Fit, Ink, Pixels, perimeter
from bookmaker.pictures.sources import LINE_ART, OUTLINE, SOLID

_THRESHOLDS = {SOLID: (128, 112, 144), OUTLINE: (128, 112, 144), LINE_ART: (112, 96, 128, 80, 64)}
_FITS = 8
_GOOD_SKETCHES = 6  # past these, a sketch is tried only while none has made a puzzle
_FLIPS_TRIED = 32
_FLIPS_PROVED = 3
_SPECK = 999  # the extra cost of a flip that leaves a cell unlike all those beside it


class Sketch(NamedTuple):
    """A picture in cells that may not be a puzzle yet."""

    size: Size
    cells: bytes
    certainty: Sequence[int]  # how far each cell is from the threshold
    mirror_width: int = 0
    mirror_height: int = 0


class Fitted(NamedTuple):
    grid: Grid
    level: str
    changed: tuple[int, ...]


def sketches(ink: Ink, size: Size, style: str, keep_features: bool = True) -> Iterator[Sketch]:
    """Distinct renderings of the ink, the most faithful first."""
    fits = ink.fits(size, _FITS)
    thresholds = _THRESHOLDS[style]
    trials = [(rank, choice) for rank in range(len(fits)) for choice in range(len(thresholds))]
    seen = set()
    for rank, choice in sorted(trials, key=lambda trial: trial[0] + 2 * trial[1]):
        fit = fits[rank]
        filled = fit.coverage >= thresholds[choice]
        # A grid with far less outline than its source has lost eyes, spokes or windows.
        needed = (80 if style == LINE_ART else 90) if keep_features else 0
        if not filled.any() or perimeter(filled) * 100 < fit.perimeter * needed:
            continue
        if style == OUTLINE:
            core = _eroded(_eroded(filled))
            core = _grown(_eroded(core, corners=True))  # a thin hollow looks like a mistake
            if np.count_nonzero(core) * 8 < np.count_nonzero(filled):
                continue
            filled = filled & ~core
        sketch = _sketch(size, filled, fit, thresholds[choice])
        if sketch.cells not in seen:
            seen.add(sketch.cells)
            yield sketch


def _sketch(size: Size, filled: Pixels, fit: Fit, threshold: int) -> Sketch:
    certainty = np.abs(fit.coverage - threshold).ravel().tolist()
    cells = filled.astype(np.uint8).tobytes()
    return Sketch(size, cells, certainty, fit.mirror_width, fit.mirror_height)


def _eroded(pixels: Pixels, corners: bool = False) -> Pixels:
    padded = np.pad(pixels, 1)
    across = padded[:, :-2] & padded[:, 1:-1] & padded[:, 2:]
    down = across if corners else padded[:, 1:-1]
    result: Pixels = across[1:-1] & down[:-2] & down[2:]
    return result


def _grown(pixels: Pixels) -> Pixels:
    return ~_eroded(np.pad(~pixels, 1, constant_values=True), corners=True)[1:-1, 1:-1]


def puzzles(candidates: Iterator[Sketch], most_changes: int) -> Iterator[Fitted]:
    """The sketches that are puzzles as they stand; if there are none, the best ones repaired."""
    stalled = []
    found = False
    for tried, sketch in enumerate(candidates):
        if found and tried >= _GOOD_SKETCHES:
            return
        fitted = repaired(sketch, 0)
        if fitted:
            found = True
            yield fitted
        else:
            stalled.append(sketch)
    if not found:
        repairs = filter(None, (repaired(sketch, most_changes) for sketch in islice(stalled, 2)))
        yield from sorted(repairs, key=lambda fitted: len(fitted.changed))


def repaired(sketch: Sketch, most_changes: int) -> Fitted | None:
    """Flip undecided cells, each time those that decide the most for the least visible cost."""
    draft = Draft(sketch.size, sketch.cells)
    changed: list[int] = []
    while True:
        undecided, passes = draft.solve()
        if not undecided:
            grid = to_rows(draft.cells, sketch.size.width)
            return Fitted(grid, level_of(sketch.size, len(passes)), tuple(sorted(changed)))
        flips = _best_flip(draft, sketch, undecided, changed, most_changes - len(changed))
        if not flips:
            return None
        draft.flip(flips)
        changed += flips


def _best_flip(
    draft: Draft, sketch: Sketch, undecided: list[int], changed: list[int], allowed: int
) -> list[int]:
    if allowed <= 0:
        return []
    state = draft.state(undecided)
    beside = neighbours(sketch.size)

    def visibility(cell: int) -> int:
        lonely = all(draft.cells[other] == draft.cells[cell] for other in beside[cell])
        cost = 64 + sketch.certainty[cell] + 16 * (8 - draft.unlike_neighbours(cell))
        return cost + _SPECK if lonely else cost

    options: list[list[int]] = []
    for cell in sorted(set(undecided) - set(changed), key=lambda cell: (visibility(cell), cell)):
        mirrored = _with_mirrors(sketch, cell)
        flips = (
            mirrored if len(mirrored) <= allowed and not set(mirrored) & set(changed) else [cell]
        )
        if flips not in options:
            options.append(flips)
        if len(options) == _FLIPS_TRIED:
            break

    def merit(flips: list[int], from_blank: bool) -> tuple[bool, int]:
        cost = sum(map(visibility, flips))
        if from_blank:
            trial = Draft(draft.size, draft.cells)
            trial.flip(flips)
            gain = len(undecided) - len(trial.solve()[0])
        else:
            gain = draft.gain(state, flips)
        return gain == len(undecided) and cost < _SPECK, gain * 10_000 // cost

    # Going on from the stall is quick but hopeful: a flip can undo earlier deductions.
    options.sort(key=lambda flips: merit(flips, from_blank=False), reverse=True)
    return max(options[:_FLIPS_PROVED], key=lambda flips: merit(flips, True), default=[])


def _with_mirrors(sketch: Sketch, cell: int) -> list[int]:
    row, column = divmod(cell, sketch.size.width)
    rows = {row, sketch.mirror_height - 1 - row} if row < sketch.mirror_height else {row}
    columns = {column}
    if column < sketch.mirror_width:
        columns.add(sketch.mirror_width - 1 - column)
    return sorted(y * sketch.size.width + x for y in rows for x in columns)
