"""Class lists: from a text file or a workbook to pupils."""

from collections.abc import Sequence
from typing import NamedTuple

HEADING, PUPIL = "heading", "pupil"  # what a list's first row may be
SURNAME, FIRST_NAME = "surname", "first-name"  # what a class may be sorted by


class Pupil(NamedTuple):
    name: str
    line: int
    group: str = ""  # as the list has it
    row: Sequence[str] = ()  # all its cells
