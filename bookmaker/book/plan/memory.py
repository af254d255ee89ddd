"""What a series has printed: the locks of its issues in the output folder."""

import os
import re
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from bookmaker.book.lock.reading import LOCK_NAME
from bookmaker.book.lock.summary import Summary, read_summary
from bookmaker.errors import BookmakerError


class BackIssues:
    """The issues of one series that are built, each read once."""

    def __init__(self, out: Path, name: str, note: Callable[[str], None]) -> None:
        self._note = note
        self._paths = dict(_issue_locks(out, name))
        self._read: dict[int, Summary | None] = {}

    def add(self, issue: int, path: Path) -> None:
        self._paths[issue] = path
        self._read.pop(issue, None)

    def summaries(self, but: Collection[int]) -> dict[int, Summary]:
        issues = [issue for issue in sorted(self._paths) if issue not in but]
        return {issue: summary for issue in issues if (summary := self._summary(issue))}

    def _summary(self, issue: int) -> Summary | None:
        if issue not in self._read:
            try:
                self._read[issue] = read_summary(self._paths[issue])
            except BookmakerError as error:
                self._read[issue] = None
                self._note(
                    f"{error}; until it is restored, issue {issue}'s subjects may come again"
                )
        return self._read[issue]


def series_of(folder: Path) -> tuple[Path, str] | None:
    """The output folder and the series' name, going by an issue's own folder."""
    folder = folder.resolve()
    found = re.fullmatch(r"(.+)-\d{4,5}", folder.name)
    return (folder.parent, found[1]) if found else None


def _issue_locks(out: Path, name: str) -> Iterator[tuple[int, Path]]:
    pattern = re.compile(re.escape(name) + r"-(\d{4,5})")
    try:
        names = os.listdir(out)  # noqa: PTH208 (only the names are wanted)
    except (OSError, ValueError):
        return
    for found in filter(None, map(pattern.fullmatch, names)):
        if int(found[1]) and os.path.isfile(path := out / found[0] / LOCK_NAME):  # noqa: PTH113
            yield int(found[1]), path
