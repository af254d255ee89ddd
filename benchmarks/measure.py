"""Timing, and the scale that makes one machine's times comparable with the targets."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

SHARED = Path(__file__).parents[2] / "shared" / "puzzles"
BOOKMAKER = [sys.executable, "-m", "bookmaker"]

_REFERENCE_LOOP = 0.113  # seconds, on the machine that the targets are for


class Row(NamedTuple):
    work: str
    measured: str
    target: str
    met: bool | None  # None with no target, or where a peer or the shared puzzles are missing


class Run(NamedTuple):
    seconds: float
    megabytes: float  # the peak of its largest process


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _loop() -> None:
    x = 0
    for i in range(2_000_000):
        x = (x << 1 ^ i) & 0xFFFFFFFF


def loop_seconds() -> float:
    """Timed anew for each row, as a shared machine's speed drifts within one run."""
    return min(seconds_of(_loop) for _ in range(9))


def against(work: str, seconds: float, target: float) -> Row:
    scaled = seconds * _REFERENCE_LOOP / loop_seconds()
    return Row(work, f"{seconds:.3g} s (scaled {scaled:.3g} s)", f"{target:g} s", scaled <= target)


def skipped(work: str, needs: str) -> Row:
    return Row(work, f"not run: needs {needs}", "", None)


def command(arguments: Sequence[str | Path], status: int = 0) -> Run:
    start = time.perf_counter()
    process = subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, outcome, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(outcome)
    if process.returncode != status:
        raise RuntimeError(f"{arguments[:6]} ended with {process.returncode}, not {status}")
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return Run(time.perf_counter() - start, usage.ru_maxrss * bytes_per_unit / 1e6)


def typical(run: Callable[[], Run], times: int) -> Run:
    runs = [run() for _ in range(times)]
    return Run(median(run.seconds for run in runs), max(run.megabytes for run in runs))
