"""Solving other people's puzzles."""

import csv
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import bookmaker
from benchmarks.measure import (
    BOOKMAKER,
    SHARED,
    Row,
    against,
    command,
    seconds_of,
    skipped,
    typical,
)


def _cases(name: str) -> list[dict[str, str]]:
    with (SHARED / name).open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


def _as_puzzlekit(source: str | Path) -> tuple[str, str]:
    puzzle = bookmaker.solve(source, grade=False)[0].puzzle
    record: dict[str, Any] = puzzle.to_record()
    if puzzle.kind == "nonogram":
        name, lines = "nonogram", [clue or [0] for clue in record["columns"] + record["rows"]]
    else:
        name, lines = (
            "hakyuu",
            [[d or "-" for d in row] for row in record["givens"]] + record["rooms"],
        )
    return "\n".join(" ".join(map(str, line)) for line in [puzzle.size[::-1], *lines]), name


def _against_puzzlekit(work: str, sources: list[str] | list[Path]) -> Row:
    if not find_spec("puzzlekit"):
        return skipped(work, "puzzlekit")
    import puzzlekit

    def their_solve(text: str, name: str) -> None:
        if not puzzlekit.solve(text, name).is_solved:
            raise RuntimeError(f"puzzlekit found no answer to {text[:60]!r}")

    theirs = sum(seconds_of(partial(their_solve, *_as_puzzlekit(source))) for source in sources)
    ours = sum(seconds_of(partial(bookmaker.solve, source, grade=False)) for source in sources)
    return Row(
        work,
        f"{theirs / ours:.0f} times as fast ({ours:.2g} s, {theirs:.2g} s)",
        "5 times",
        theirs >= 5 * ours,
    )


def solving() -> Iterator[Row]:
    if not SHARED.is_dir():
        yield skipped("Solving", "../shared/puzzles")
        return
    survey = sorted(SHARED.glob("nonogram/webpbn/*.non"))
    quick = typical(lambda: command([*BOOKMAKER, "solve", "--no-grade", *survey]), 5)
    yield against(f"`solve --no-grade`, {len(survey)} webpbn puzzles", quick.seconds, 1.15)

    ripples = _cases("ripple/cases.tsv")
    everything: list[str | Path] = [
        SHARED / "nonogram" / case["file"] for case in _cases("nonogram/verdicts.tsv")
    ]
    everything += [*(case["url"] for case in ripples), SHARED / "ripple/wide.pzprv3.txt"]
    # The colour puzzles among them are refused, hence the status.
    graded = typical(lambda: command([*BOOKMAKER, "solve", *everything], status=2), 3)
    yield against(f"`solve` with grading, all {len(everything)} puzzles", graded.seconds, 15)

    unique = [case["url"] for case in ripples if case["verdict"] == "unique"]
    yield _against_puzzlekit(f"{len(survey)} nonograms against puzzlekit", survey)
    yield _against_puzzlekit(f"{len(unique)} Ripples against puzzlekit", unique)
