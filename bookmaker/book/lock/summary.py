"""What an issue's lock tells its series. Hundreds are read for one build, so nothing is proved."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from bookmaker.book.lock.migrations import migrated
from bookmaker.book.lock.reading import lock_data
from bookmaker.errors import InputError
from bookmaker.inputs.limits import LOCK_BYTES
from bookmaker.inputs.textfile import read_text

GridKey = tuple[str, bytes]


class Summary(NamedTuple):
    """Subjects and grids go with the pupil who had them, or with "" for every reader."""

    seed: str
    edition: int
    answers: str
    dealt: set[tuple[str, str]]
    brought: set[tuple[str, str]]  # the subjects of collected and imported puzzles
    grids: set[tuple[str, GridKey]]
    collected: set[GridKey]
    rejected: list[str]


def grid_key(kind: str, solution: Sequence[Sequence[int]]) -> GridKey:
    return kind, bytes(chain([len(solution)], *solution))


def read_summary(path: Path) -> Summary:
    data = migrated(lock_data(read_text(path, LOCK_BYTES, "lock"), path))
    try:
        return _summary(data)
    except (AttributeError, LookupError, TypeError, ValueError):
        raise InputError(f"{path}: the lock was edited or damaged") from None


def _summary(data: dict[str, Any]) -> Summary:
    spec, rejected = data["spec"], list(map(str, data["rejected"]["subjects"]))
    seed, answers = str(spec["seed"]), spec.get("answers", "")
    summary = Summary(seed, data["edition"], answers, set(), set(), set(), set(), rejected)
    pupils = [sheet["pupil"] or "" for sheet in data["sheets"]] or [""]
    for record in data["puzzles"]:
        pupil = pupils[record.get("sheet", 0)]
        grid = grid_key(record["kind"], record["solution"])
        summary.grids.add((pupil, grid))
        if "collected_from" in record:
            summary.collected.add(grid)
        if record.get("glyph"):
            was_dealt = record["parameters"] and "collected_from" not in record
            (summary.dealt if was_dealt else summary.brought).add((pupil, record["title"]))
    return summary
