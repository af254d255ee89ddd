"""What a series has printed: the locks of its issues in the output folder."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from bookmaker.book.lock.model import Record
from bookmaker.book.lock.reading import LOCK_NAME, Lock, read_records
from bookmaker.book.lock.series import Identity, Kinship, identity_of, kinship
from bookmaker.core.grid import Grid
from bookmaker.errors import BookmakerError, InputError
from bookmaker.spec.series import Series

GridKey = tuple[str, int]  # a puzzle's kind, and a hash of its answer that holds in this process

_ISSUE_FOLDER = re.compile(r"(.+)-(\d{4,5})")


def grid_key(kind: str, solution: Sequence[Sequence[int]]) -> GridKey:
    return kind, hash(tuple(map(tuple, solution)))


class BackIssue(NamedTuple):
    """What other issues need to know of one. A pupil of "" stands for every reader."""

    path: Path
    number: int
    identity: Identity
    answers: str
    pictures: dict[tuple[str, str], list[Grid]]  # by pupil and subject
    grids: set[tuple[str, GridKey]]  # each with its pupil
    collected: set[GridKey]
    rejected: list[str]
    shows_seed: bool  # on its pages, as before there were codes
    on_cover: Sequence[str] = ()  # subjects


def issues_of(
    out: Path, identity: Callable[[int], Identity], building: int | None = None
) -> dict[int, BackIssue]:
    """By number. `identity` gives the series' own for an issue, as `changes` may retitle one."""
    found: dict[Kinship, list[BackIssue]] = defaultdict(list)
    for issue in all_issues(out):
        found[kinship(identity(issue.number), issue.identity)].append(issue)
    rivals: dict[int, list[BackIssue]] = defaultdict(list)
    for issue in found[Kinship.SAME]:
        rivals[issue.number].append(issue)
    own = {}
    for number, issues in rivals.items():
        issues = [one for one in issues if one.identity.name == identity(number).name] or issues
        if all(one.grids == issues[0].grids for one in issues):  # or nothing says which it is
            own[number] = issues[0]
    # A forerunner's issues come before or after these. A twin has the same numbers.
    for kin, coming in ((Kinship.RETITLED, set()), (Kinship.COPY, {building})):
        numbers = [*{*rivals, *own, *coming}, *(issue.number for issue in found[kin])]
        if len(set(numbers)) == len(numbers):
            own |= {issue.number: issue for issue in found[kin]}
    return dict(sorted(own.items()))


def other_issues(lock: Lock) -> dict[int, BackIssue]:
    """Those of a built issue's series, in the folders beside its own."""
    issue, folder = lock.book.issue, lock.path.parent
    if not (issue and lock.book.settings.series):
        return {}
    out = folder.parent if _ISSUE_FOLDER.fullmatch(folder.name) else folder.resolve().parent
    found = issues_of(out, lambda _: identity_of(lock.book), issue)
    return {number: other for number, other in found.items() if number != issue}


def all_issues(out: Path) -> Iterator[BackIssue]:
    """Of every series in the folder."""
    for _, _, issue in _read_all(out):
        if isinstance(issue, BackIssue):
            yield issue


def unreadable_issues(out: Path, name: str) -> dict[int, BookmakerError]:
    return {
        number: error
        for own, number, error in _read_all(out)
        if own == name and isinstance(error, BookmakerError)
    }


def _read_all(out: Path) -> Iterator[tuple[str, int, BackIssue | BookmakerError | None]]:
    names: list[str] = []
    with suppress(OSError, ValueError):
        names = sorted(os.listdir(out))  # noqa: PTH208 (only the names are wanted)
    for found in filter(None, map(_ISSUE_FOLDER.fullmatch, names)):
        path, number = out / found[0] / LOCK_NAME, int(found[2])
        with suppress(OSError):
            status = path.stat()
            version = (status.st_ino, status.st_ctime_ns, status.st_mtime_ns, status.st_size)
            yield found[1], number, _back_issue(path, number, version)


@lru_cache(maxsize=20_000)  # a range of issues looks at all the others for each of its own
def _back_issue(path: Path, number: int, version: object) -> BackIssue | BookmakerError | None:
    """None for a book that only has an issue's name."""
    try:
        stored, records = read_records(path)
        if stored.issue != number:
            return None
        spec, rejected = stored.spec, stored.rejected.subjects
        series = Series.model_validate(spec["series"])
        identity = Identity(stored.name, stored.source, stored.seed, str(spec["title"]), series)
        answers, shows_seed = str(spec["answers"]), stored.code is None
        issue = BackIssue(path, number, identity, answers, {}, set(), set(), rejected, shows_seed)
        if series.volumes:
            shown = (Record.model_validate(record).subject for record in stored.cover)
            issue = issue._replace(on_cover=list(filter(None, shown)))
        pupils = [sheet.pupil or "" for sheet in stored.sheets] or [""]
        for record in records:
            pupil, grid = pupils[record.sheet], grid_key(record.kind, record.solution)
            issue.grids.add((pupil, grid))
            if record.collected_from:
                issue.collected.add(grid)
            if record.subject:
                own = issue.pictures.setdefault((pupil, record.subject), [])
                own.append(tuple(map(tuple, record.solution)))
    except BookmakerError as error:
        return error
    except (LookupError, TypeError, ValueError):
        return InputError(f"{path}: the lock was edited or damaged")
    return issue
