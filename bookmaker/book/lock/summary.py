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

GridKey = tuple[str, int]  # a puzzle's kind, and a hash of its answer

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


class Label(NamedTuple):
    """What `collect` filters a puzzle by."""

    kind: str
    size: tuple[int, int]
    difficulty: str


def grid_key(entry: Entry) -> GridKey:
    return entry.puzzle.kind, _grid_hash(json.dumps(entry.solution))


def _grid_hash(text: str) -> int:
    """It holds only within this process."""
    return hash(text.replace(" ", "").replace("\t", "").replace("\n", ""))


def _answer_hash(record: dict[str, Any]) -> int:
    """Skimming misses a grid that an editor has spaced differently from its key."""
    answer = record["solution"]
    return answer if isinstance(answer, int) else _grid_hash(json.dumps(list(answer)))


@contextmanager
def _skimmed(path: Path) -> Iterator[dict[str, Any]]:
    """A lock's JSON with a hash for each grid of clues or answers, as those are slow to parse."""
    text = read_text(path, LOCK_BYTES, "lock")
    try:
        data = lock_data(_GRID.sub(lambda grid: f'":{_grid_hash(grid[1])}', text), path)
    except InputError:
        data = lock_data(text, path)  # for a message with the true place
    try:
        yield migrated(data)
    except (AttributeError, LookupError, TypeError, ValueError):
        raise InputError(f"{path}: the lock was edited or damaged") from None


def read_labels(path: Path) -> dict[Label, set[int]]:
    """For each label, the hashes of the answers that have it."""
    answers: dict[Label, set[int]] = {}
    with _skimmed(path) as data:
        for record in data["puzzles"]:
            label = Label(record["kind"], (record["width"], record["height"]), record["difficulty"])
            answers.setdefault(label, set()).add(_answer_hash(record))
    return answers


def read_summary(path: Path) -> Summary:
    with _skimmed(path) as data:
        spec, rejected = data["spec"], list(map(str, data["rejected"]["subjects"]))
        seed, answers = str(spec["seed"]), spec.get("answers", "")
        summary = Summary(seed, data["edition"], answers, set(), set(), set(), set(), rejected)
        pupils = [sheet["pupil"] or "" for sheet in data["sheets"]] or [""]
        for record in data["puzzles"]:
            pupil = pupils[record.get("sheet", 0)]
            grid = record["kind"], _answer_hash(record)
            summary.grids.add((pupil, grid))
            if "collected_from" in record:
                summary.collected.add(grid)
            if record.get("glyph"):
                was_dealt = record["parameters"] and "collected_from" not in record
                (summary.dealt if was_dealt else summary.brought).add((pupil, record["title"]))
        return summary
