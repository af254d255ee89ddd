"""Whole commands."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import studio
from benchmarks.back_issues import write_back_issues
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
    yield against("`--help`", typical(lambda: command([*BOOKMAKER, "--help"]), 9).seconds, 0.1)
    weekly = typical(lambda: _build("weekly", "--issue", "42"), 5)
    yield against("The weekly issue", weekly.seconds, 0.8)
    yield from _paperback()
    for name in ("christmas", "colour"):
        yield against(f"`{name}`", typical(partial(_build, name), 3).seconds, 4)
    yield _late_issue()
    yield from _large_page()
    yield from studio.delays()


def _paperback() -> Iterator[Row]:
    first = typical(lambda: _build("paperback"), 5)
    yield against("The paperback, with cover and preflight", first.seconds, 3)
    peak = first.megabytes
    yield Row("The paperback's largest process", f"{peak:.0f} MB", "300 MB", peak <= 300)
    with TemporaryDirectory() as out:
        build = partial(command, [*BOOKMAKER, "build", "paperback", "--out", out])
        build()
        yield against("The paperback again, with its lock", typical(build, 5).seconds, 1.5)
        page = typical(lambda: _export_page(Path(out, "paperback")), 3)
        yield against("The paperback's playable page", page.seconds, 1.5)


def _export_page(book: Path) -> Run:
    return command([*BOOKMAKER, "export", book, "--format", "html"])


def _large_page() -> Iterator[Row]:
    with TemporaryDirectory() as out:
        spec, book = Path(out, "scale.yaml"), Path(out, "scale")
        spec.write_text(_SCALED.format(1000))
        command([*BOOKMAKER, "build", spec, "--out", out])
        yield against("A playable page of 3,000 puzzles", _export_page(book).seconds, 10)
        size = (book / "export" / "index.html").stat().st_size / 1e6
        yield Row("That page's size", f"{size:.1f} MB", "8 MB", size <= 8)


def _late_issue() -> Row:
    first = typical(lambda: _build("weekly", "--issue", "1"), 3).seconds
    with TemporaryDirectory() as out:
        write_back_issues(Path(out), 519)

        def build() -> Run:
            run = command([*BOOKMAKER, "build", "weekly", "--issue", "520", "--out", out])
            shutil.rmtree(Path(out, "weekly-0520"))
            return run

        late = typical(build, 3).seconds
    times = f"{late / first:.1f} times ({late:.2f} s, {first:.2f} s)"
    return Row("Issue 520 beside 519 locks, against issue 1", times, "2 times", late <= 2 * first)


def scaling() -> Iterator[Row]:
    small, large, alone = _scaled(120, 2), _scaled(1200, 2), _scaled(1200, 1)
    growth, gain = large.seconds / small.seconds, alone.seconds / large.seconds
    peak = max(large.megabytes, alone.megabytes)
    times = f"{growth:.1f} times ({large.seconds:.1f} s, {small.seconds:.1f} s)"
    yield Row("1,200 puzzles against 120", times, "11 times", growth <= 11)
    yield Row("The 1,200's largest process", f"{peak:.0f} MB", "400 MB", peak <= 400)
    times = f"{gain:.2f} times as fast ({large.seconds:.1f} s, {alone.seconds:.1f} s)"
    yield Row("Two workers against one", times, "1.7 times", gain >= 1.7)
