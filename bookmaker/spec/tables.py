"""Rows of cells, from a text file or from the sheets of a workbook."""

import csv
import json
import re
import subprocess
import sys
import unicodedata
import zipfile
from io import BytesIO, StringIO
from pathlib import Path
from typing import NamedTuple

from bookmaker.errors import InputError
from bookmaker.inputs.limits import MB, PUZZLE_FILE_BYTES, PUZZLES_IN_BOOK
from bookmaker.inputs.textfile import code_page, decode, read_bytes

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_LINES = 2_000_000  # a sheet's worth of empty rows
_MOST_ROWS = PUZZLES_IN_BOOK + 20
_LONGEST_LINE = 20_000
_LONGEST_CELL = 400
_COLUMNS_READ = 256
_SHEETS_READ = 20
_WORKBOOK_BYTES = 10 * MB
_UNPACKED_BYTES = 50 * MB
_WORKBOOK_MEMORY = 500 * MB
_WORKBOOK_SECONDS = 20
_SMALLER = "copy the class into a new workbook, or save it as CSV"


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell]


class Table(NamedTuple):
    rows: list[Row]  # none of them empty
    sheet: str = ""  # its name in a workbook
    delimiter: str = ""  # in a text file
    code_page: str | None = None  # if the encoding was guessed


def read_tables(path: Path) -> list[Table]:
    """One for a text file, and one for each visible sheet of a workbook that has anything in it."""
    data = read_bytes(path, PUZZLE_FILE_BYTES, "roster")
    if data.startswith((_ZIP, _OLE)):
        return _workbook(data, path)
    text = decode(data, str(path))
    if re.match(r"\s*<(\?xml|!doctype|html|table|meta|head)", text, re.IGNORECASE):
        raise InputError(
            f"{path}: this is a web page or XML, whatever its name says; open it in a spreadsheet, "
            "and save it as .xlsx or CSV"
        )
    return [_delimited(text, path)._replace(code_page=code_page(data))]


def _delimited(text: str, path: Path) -> Table:
    if text.count("\n") > _MOST_LINES:
        raise InputError(f"{path}: past the limit of {_MOST_LINES:,} lines; keep only the class")
    declared = re.match(r'"?sep=(.)"?\n', text)
    sample = re.sub(r'"[^"]*"', "", text[:20_000]).split("\n")
    delimiter = max("\t;,|", key=lambda sign: sum(sign in line for line in sample))
    if not any(delimiter in line for line in sample):
        delimiter = ","
    if max(map(len, text.split("\n"))) > _LONGEST_LINE:
        raise InputError(f"{path}: a line is past the limit of {_LONGEST_LINE:,} characters")
    rows: list[Row] = []
    quotes_pair_up = text.count('"') % 2 == 0
    try:
        reader = csv.reader(
            StringIO(text), delimiter=declared[1] if declared else delimiter, strict=False
        )
        for cells in reader:
            del cells[_COLUMNS_READ:]
            if "".join(cells).strip() and not (declared and reader.line_num == 1):
                # An address may take many lines, but it isn't a row's first cell.
                if any(cell.count("\n") > 2 for cell in cells[: 1 if quotes_pair_up else None]):
                    raise csv.Error("a quotation mark above is never closed")
                rows.append(Row(reader.line_num, list(map(_clean, cells))))
                _refuse_too_many(rows, path)
    except (csv.Error, ValueError) as error:
        raise InputError(f"{path}: this isn't a readable list ({error}); save it as CSV") from None
    kept = [row for row in rows if row.filled and not row.cells[0].startswith("# ")]
    return Table(kept, delimiter=delimiter)


def _refuse_too_many(rows: list[Row], path: Path) -> None:
    if len(rows) > _MOST_ROWS:
        raise InputError(f"{path}: past the limit of {PUZZLES_IN_BOOK:,} pupils")


def _clean(cell: str) -> str:
    """One leading space stays: it tells a typed `Lovelace, Ada` from two columns."""
    if not cell or len(cell) > _LONGEST_CELL:
        return cell
    text = re.sub(r"\s+", " ", unicodedata.normalize("NFC", cell).replace("\u200b", "")).rstrip()
    return re.sub(r'^ ?=?"(.*)"$', r"\1", text)


def _workbook(data: bytes, path: Path) -> list[Table]:
    unreadable = InputError(
        f"{path}: this isn't a readable workbook: it is damaged, has a password, is past the limit "
        "of cells, or is another kind of document; save the list as .xlsx, .xls, .ods or CSV"
    )
    try:
        unpacked = _unpacked_size(data)
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise unreadable from None
    if len(data) > _WORKBOOK_BYTES or unpacked > _UNPACKED_BYTES:
        raise InputError(
            f"{path}: too large; the limit for a workbook is {_WORKBOOK_BYTES // MB} MB, and "
            f"{_UNPACKED_BYTES // MB} MB unpacked; {_SMALLER}"
        )
    sheets = _sheets(data, path)
    if sheets is None:
        raise unreadable
    tables = []
    for name, lines in sheets.items():
        rows = [Row(line, list(map(_clean, cells))) for line, cells in lines]
        _refuse_too_many(rows, path)
        tables.append(Table([row for row in rows if row.filled], name))
    return [table for table in tables if table.rows] or [Table([])]


def _unpacked_size(data: bytes) -> int:
    if len(data) > _WORKBOOK_BYTES or not data.startswith(_ZIP):
        return len(data)
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return sum(member.file_size for member in archive.infolist())


def _sheets(data: bytes, path: Path) -> dict[str, list[tuple[int, list[str]]]] | None:
    script = Path(__file__).with_name("workbook_cells.py")
    limits = (_WORKBOOK_MEMORY, _SHEETS_READ, _MOST_ROWS + 1, _COLUMNS_READ, _LONGEST_CELL)
    too_much = InputError(
        f"{path}: its cells are past the limit of {_WORKBOOK_MEMORY // MB} MB or "
        f"{_WORKBOOK_SECONDS} seconds to read, perhaps for a stray one far off; {_SMALLER}"
    )
    try:
        done = subprocess.run(
            [sys.executable, "-P", script, *map(str, limits)],
            input=data,
            capture_output=True,
            timeout=_WORKBOOK_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise too_much from None
    if b"ModuleNotFoundError" in done.stderr:
        raise InputError(f"{path}: workbooks need `pip install python-calamine`; or save it as CSV")
    if re.search(rb"(?i)memory|capacity overflow|exceed", done.stderr):
        raise too_much
    if len(done.stdout) > _UNPACKED_BYTES:
        raise too_much
    return None if done.returncode else dict(json.loads(done.stdout))
