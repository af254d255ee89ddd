"""Rows of clean cells, whatever file they came from."""

import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from bookmaker.errors import InputError
from bookmaker.inputs.limits import PUZZLES_IN_BOOK

MOST_ROWS = PUZZLES_IN_BOOK + 20
LONGEST_CELL = 400
COLUMNS_READ = 256
# Direction marks, soft hyphens and the like. Joiners shape Persian and Indic words, so stay there.
_INVISIBLE = re.compile(
    "[\xad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]|"
    "(?<![^\0-\u05ff])[\u200c\u200d]|[\u200c\u200d]$"
)

Lines = list[tuple[int, list[str]]]  # each row's number and cells, as the file has them


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell]

    def only(self, holds: Callable[[str], bool]) -> "Row":
        """With its other cells blank."""
        return self._replace(cells=[cell if holds(cell) else "" for cell in self.cells])


class Table(NamedTuple):
    rows: list[Row]  # none of them empty
    sheet: str = ""  # its name in a workbook
    delimiter: str = ""  # in a text file
    code_page: str | None = None  # if the encoding was guessed


def refuse_too_many(lines: Lines, path: Path) -> None:
    if len(lines) > MOST_ROWS:
        raise too_many_pupils(path)


def too_many_pupils(path: Path) -> InputError:
    return InputError(f"{path}: past the limit of {PUZZLES_IN_BOOK:,} pupils; split the list")


def clean_rows(lines: Lines) -> list[Row]:
    rows = (Row(line, list(map(_clean, cells))) for line, cells in lines)
    return [row for row in rows if any(row.cells)]


def _clean(cell: str) -> str:
    """One leading space stays: it tells a typed `Lovelace, Ada` from two columns."""
    if not cell or len(cell) > LONGEST_CELL:
        return cell
    text = unicodedata.normalize("NFC", cell)
    if "  " in text or not text.isprintable():  # seldom, and a sheet may have a million cells
        text = re.sub(r"\s+", " ", _INVISIBLE.sub("", text))
    text = text.rstrip()
    if text.endswith(">"):  # as a mail program lists people
        text = re.sub(r"(?<=\S) ?<[^<>@]*@[^<>]*>$", "", text)
    return re.sub(r'^ ?=?"(.*)"$', r"\1", text) if text.endswith('"') else text
