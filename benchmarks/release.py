"""Books and nonograms beside release 0.1.0. BOOKMAKER_RELEASE names the Python that has it."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.measure import BOOKMAKER, Row, command, skipped

_ROUNDS = 10
_BATCH = """
import json, sys, time, bookmaker
keys = json.loads(sys.argv[1])
bookmaker.generate("nonogram", **keys | {"count": 1, "seed": "warm-up"})
start = time.process_time()
puzzles = bookmaker.generate("nonogram", **keys)
print(json.dumps([time.process_time() - start, [puzzle.solution for puzzle in puzzles]]))
"""


def _batch(python: list[str], keys: dict[str, Any]) -> tuple[float, object]:
    """CPU seconds and the pictures, from a new process."""
    seconds, pictures = json.loads(
        subprocess.check_output([*python, "-c", _BATCH, json.dumps(keys)])
    )
    return seconds, pictures


def _side_by_side(release: str, side: int, level: str, count: int, target: float = 0) -> Row:
    work, ours, theirs = f"Abstract {side}x{side} {level}, against 0.1.0", 0.0, 0.0
    keys = {"size": side, "difficulty": level, "pictures": "abstract", "count": count, "jobs": 1}
    for seed in map(str, range(_ROUNDS)):
        # -I keeps this folder off the release's path.
        old_seconds, old = _batch([release, "-I"], keys | {"seed": seed, "edition": 2})
        new_seconds, new = _batch([sys.executable], keys | {"seed": seed})
        if new != old:
            raise RuntimeError(f"{work}: the seed {seed} gives other puzzles")
        ours, theirs = ours + new_seconds, theirs + old_seconds
    ours_each, theirs_each = (1000 * seconds / (_ROUNDS * count) for seconds in (ours, theirs))
    measured = f"{ours / theirs:.2f} times ({ours_each:.1f} ms, {theirs_each:.1f} ms)"
    if not target:
        return Row(work, measured, "", None)
    return Row(work, measured, f"{target:g} times", ours <= target * theirs)


def _build(program: list[str], spec: str) -> float:
    with TemporaryDirectory() as out:
        return command([*program, "build", *spec.split(), "--out", out]).seconds


def _book(release: str, spec: str, target: float) -> Row:
    programs = (BOOKMAKER, [release, "-I", "-m", "bookmaker"])
    rounds = [[_build(program, spec) for program in programs] for _ in range(_ROUNDS)]
    ours, theirs = map(median, zip(*rounds))
    measured = f"{ours / theirs:.2f} times ({ours:.2f} s, {theirs:.2f} s)"
    return Row(f"`{spec}`, against 0.1.0", measured, f"{target:g} times", ours <= target * theirs)


def comparisons() -> Iterator[Row]:
    release = os.environ.get("BOOKMAKER_RELEASE")
    if not release:
        yield skipped("Against 0.1.0", "its Python in BOOKMAKER_RELEASE")
        return
    for spec, target in (("paperback", 0.7), ("christmas", 0.7), ("weekly --issue 42", 1)):
        yield _book(release, spec, target)
    yield _side_by_side(release, 20, "expert", 100, target=0.5)
    for side in (10, 15, 30):
        yield _side_by_side(release, side, "expert", 20)
    for level in ("easy", "medium", "hard"):
        yield _side_by_side(release, 20, level, 100)
