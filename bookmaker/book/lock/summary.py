"""What a lock tells at a glance. Hundreds are read for one build, so nothing is proved."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from bookmaker.book.entry import Entry
from bookmaker.book.lock.migrations import migrated
from bookmaker.book.lock.reading import lock_data
from bookmaker.errors import InputError
from bookmaker.inputs.limits import LOCK_BYTES
from bookmaker.inputs.textfile import read_text

GridKey = tuple[str, str]  # a puzzle's kind, and its answer as JSON

# A key and its lists of numbers. Inside a string, a backslash would come before the quote.
_GRID = re.compile(r'":(?<=\w":) ?(\[\s*\[[0-9,\[\] \t\n]*\]\s*\])')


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


def grid_key(entry: Entry) -> GridKey:
    return entry.puzzle.kind, json.dumps(entry.solution, separators=(",", ":"))


def _quoted(grid: re.Match[str]) -> str:
    numbers = grid[1].replace(" ", "").replace("\t", "").replace("\n", "")
    return f'":"{numbers}"'


@contextmanager
def _skimmed(path: Path) -> Iterator[dict[str, Any]]:
    """A lock's JSON with its clues and answers left as text: parsing those takes the time."""
    text = read_text(path, LOCK_BYTES, "lock")
    try:
        data = lock_data(_GRID.sub(_quoted, text), path)
    except InputError:
        data = lock_data(text, path)  # for a message with the true place
    try:
        yield migrated(data)
    except (AttributeError, LookupError, TypeError, ValueError):
        raise InputError(f"{path}: the lock was edited or damaged") from None


def read_summary(path: Path) -> Summary:
    with _skimmed(path) as data:
        spec, rejected = data["spec"], list(map(str, data["rejected"]["subjects"]))
        seed, answers = str(spec["seed"]), spec.get("answers", "")
        summary = Summary(seed, data["edition"], answers, set(), set(), set(), set(), rejected)
        pupils = [sheet["pupil"] or "" for sheet in data["sheets"]] or [""]
        for record in data["puzzles"]:
            pupil = pupils[record.get("sheet", 0)]
            grid = record["kind"], record["solution"]
            summary.grids.add((pupil, grid))
            if "collected_from" in record:
                summary.collected.add(grid)
            if record.get("glyph"):
                was_dealt = record["parameters"] and "collected_from" not in record
                (summary.dealt if was_dealt else summary.brought).add((pupil, record["title"]))
        return summary
