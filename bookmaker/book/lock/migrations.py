"""Older formats of the lock, brought up to date as they are read. The file is left as it is."""

from collections.abc import Callable
from typing import Any

from bookmaker.book.lock.models import FORMAT

Data = dict[str, Any]


def _from_format_1(data: Data) -> Data:
    """There was one edition, which is also what a record without `edition` has."""
    return data | {"edition": 1, "command": [], "rejected": {"fingerprints": [], "subjects": []}}


_MIGRATIONS: dict[int, Callable[[Data], Data]] = {1: _from_format_1}


def migrated(data: Data) -> Data:
    for version in range(data["format"], FORMAT):
        data = _MIGRATIONS[version](data) | {"format": version + 1}
    return data
