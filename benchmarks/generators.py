"""Generating on one core."""

import os
import shutil
from collections.abc import Iterator
from functools import partial
from statistics import mean
from typing import Any

import bookmaker
from benchmarks.measure import Row, against, command, seconds_of, skipped
from bookmaker.core.levels import ON_REQUEST


def _each(kind: str, count: int, **keys: Any) -> list[float]:
    make = partial(bookmaker.generate, kind, count=1, jobs=1, **keys)
    make(seed="warm-up")
    return [seconds_of(partial(make, seed=str(seed))) for seed in range(count)]


def nonograms() -> Iterator[Row]:
    pattern = shutil.which("sgt-pattern", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
    for side, count, allowed in ((20, 200, 5), (30, 100, 2), (40, 40, 0.2)):
        size = f"{side}x{side}"
        if not pattern:
            yield skipped(f"Abstract {size} against Pattern", "sgt-pattern")
            continue
        arguments = [pattern, "--generate", str(count), f"{size}#1"]
        theirs = min(command(arguments).seconds for _ in range(3)) / count
        for level in ON_REQUEST:
            make = partial(
                bookmaker.generate,
                "nonogram",
                size=size,
                difficulty=level,
                pictures="abstract",
                seed="1",
            )
            make(count=1)
            ours = min(seconds_of(partial(make, count=count)) for _ in range(3)) / count
            measured = f"{ours / theirs:.2g} times ({1000 * ours:.1f} ms, {1000 * theirs:.1f} ms)"
            yield Row(
                f"Abstract {size} {level}, against Pattern",
                measured,
                f"{allowed:g} times",
                ours <= allowed * theirs,
            )


def ripples() -> Iterator[Row]:
    for side, count, target in ((8, 200, 0.05), (10, 100, 0.15), (17, 30, 0.8)):
        times = _each("ripple", count, size=str(side), difficulty="hard", rooms="mixed")
        yield against(f"Hard Ripple {side}x{side}, mean of {count}", mean(times), target)
        if side == 8:
            yield against(f"Hard Ripple 8x8, slowest of {count}", max(times), 1)
