"""Which locks are issues of one series, when its spec may have been renamed, moved or edited."""

import os
from datetime import timedelta
from enum import Enum
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from bookmaker.book.model import Book
from bookmaker.spec.series import Series

SLIP = timedelta(days=62)  # how far a series' dates may move, as when it skips some weeks


class Identity(NamedTuple):
    """What tells one series from another."""

    name: str  # the spec's stem
    source: str  # its folder's name and its own
    seed: str | None  # None for a spec that has none
    title: str  # before {issue} and {date} are filled in
    series: Series
    folder: Path | None = None  # of the spec, if that is at hand


class Kinship(Enum):
    NONE = 0
    COPY = 1  # from another spec like this one: a forerunner, or a twin that runs beside it
    RETITLED = 2  # from a spec that is gone: this one under another name and title, or a twin
    SAME = 3


def identity_of(book: Book) -> Identity:
    assert book.settings.series
    return Identity(book.name, book.source, book.seed, book.settings.title, book.settings.series)


def kinship(own: Identity, other: Identity) -> Kinship:
    """`other` is a stored issue's. Of its source, its seed and its title, one may have changed."""
    is_same_seed, is_same_title = own.seed in (None, other.seed), own.title == other.title
    is_same_source = own.source == other.source
    if own.series.calendar != other.series.calendar:
        start, other_start = own.series.first_issue, other.series.first_issue
        is_slip = start and other_start and abs(start - other_start) <= SLIP
        is_same = is_slip and is_same_source and is_same_seed and is_same_title
        return Kinship.SAME if is_same else Kinship.NONE
    if is_same_source:
        return Kinship.SAME if is_same_seed or is_same_title else Kinship.NONE
    if own.folder is None:  # of two locks, and only a spec's folder could show a renaming
        return Kinship.COPY if own.seed == other.seed else Kinship.NONE

    # Is the spec that made it still there, in this folder or one beside it?
    is_there = os.path.exists(own.folder.parent / other.source)  # noqa: PTH110
    is_beside = PurePosixPath(own.source).parent == PurePosixPath(other.source).parent
    was_renamed = is_beside and not is_there
    was_moved = own.name == other.name and not is_there
    if is_same_seed and is_same_title and (was_renamed or was_moved):
        return Kinship.SAME
    if own.seed != other.seed:
        return Kinship.NONE
    if was_renamed:
        return Kinship.RETITLED
    return Kinship.COPY if is_same_title else Kinship.NONE
