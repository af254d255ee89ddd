"""Whole commands, each into an empty folder."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import BOOKMAKER, Row, Run, against, command, typical

_SCALED = """title: Scale
seed: scale
sections:
  - {{kind: nonogram, size: 15, count: {0}, difficulty: [easy, medium, hard], pictures: abstract}}
  - {{kind: nonogram, size: 20, count: {0}, difficulty: [easy, medium, hard], pictures: abstract}}
  - {{kind: ripple, size: 10, count: {0}, difficulty: [easy, medium, hard]}}
"""


def _build(*arguments: str | Path) -> Run:
    with TemporaryDirectory() as out:
        return command([*BOOKMAKER, "build", *arguments, "--out", out])


def _scaled(puzzles: int, jobs: int) -> Run:
    with TemporaryDirectory() as folder:
        spec = Path(folder, "scale.yaml")
        spec.write_text(_SCALED.format(puzzles // 3))
        return typical(lambda: _build(spec, "--jobs", str(jobs)), 3)


def bundled() -> Iterator[Row]:
    yield against("`--help`", typical(lambda: command([*BOOKMAKER, "--help"]), 9).seconds, 0.15)
    yield against(
        "The weekly issue", typical(lambda: _build("weekly", "--issue", "42"), 5).seconds, 1.5
    )
    paperback = typical(lambda: _build("paperback"), 3)
    yield against("The paperback, with cover and preflight", paperback.seconds, 6)
    yield Row(
        "The paperback's largest process",
        f"{paperback.megabytes:.0f} MB",
        "300 MB",
        paperback.megabytes <= 300,
    )


def scaling() -> Iterator[Row]:
    small, large, alone = _scaled(120, 2), _scaled(1200, 2), _scaled(1200, 1)
    growth, gain = large.seconds / small.seconds, alone.seconds / large.seconds
    peak = max(large.megabytes, alone.megabytes)
    times = f"{growth:.1f} times ({large.seconds:.1f} s, {small.seconds:.1f} s)"
    yield Row("1,200 puzzles against 120", times, "11 times", growth <= 11)
    yield Row("The 1,200's largest process", f"{peak:.0f} MB", "400 MB", peak <= 400)
    times = f"{gain:.2f} times as fast ({large.seconds:.1f} s, {alone.seconds:.1f} s)"
    yield Row("Two workers against one", times, "1.7 times", gain >= 1.7)
