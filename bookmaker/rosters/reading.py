"""Class lists, as school systems export them and as teachers type them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from bookmaker.errors import InputError, counted, shorten, some_of
from bookmaker.inputs.limits import PUZZLES_IN_BOOK
from bookmaker.inputs.textfile import printable
from bookmaker.rosters import Pupil
from bookmaker.rosters.arrangement import Arrangement, arranged
from bookmaker.rosters.columns import role_of
from bookmaker.rosters.contents import key_of
from bookmaker.rosters.doubts import refuse_if_unclear, unclear_namesakes
from bookmaker.rosters.labels import pupils_rows
from bookmaker.rosters.names import NameColumns
from bookmaker.rosters.repeats import repeated_rows
from bookmaker.rosters.rows import Row, Table, too_many_pupils
from bookmaker.rosters.tables import read_tables

_LONGEST_NAME = 200
_MOST_LISTED = 12


class Roster(NamedTuple):
    pupils: list[Pupil]
    warnings: list[str]


class _Listed(NamedTuple):
    pupil: Pupil
    row: Row
    columns: NameColumns


def read_roster(
    path: Path,
    group_by: str | None = None,
    name_columns: Sequence[str] = (),
    first_row: str | None = None,
    sort: str | None = None,
) -> Roster:
    """The pupils, with notes on how they were found. The other arguments are a handout's keys."""
    tables = read_tables(path)
    found = arranged(tables, path, name_columns, first_row, group_by)
    if not name_columns:
        refuse_if_unclear(found, path, group_by, first_row)
    listed: list[_Listed] = []
    left_out = {row.line: row.filled[0] for row in found.titles}
    repeats = []
    used: set[int] = set()
    for columns in found.lists:
        group_column = _group_column(found, columns, group_by, path) if group_by else None
        rows = pupils_rows(found, columns)
        again, doubtful = repeated_rows(
            found.heading if len(found.lists) == 1 else None, rows, columns
        )
        if doubtful and not name_columns:
            raise unclear_namesakes(doubtful, columns, path)
        used |= {row.line for row in rows}
        repeats += [columns.name(row) for row in rows if row.line in again]
        listed += [
            _Listed(_pupil(row, columns, group_column, path), row, columns)
            for row in rows
            if row.line not in again
        ]
        if len(listed) > PUZZLES_IN_BOOK:
            raise too_many_pupils(path)
    if not listed:
        raise InputError(f"{path}: there are no names; put one on each line, or in a `Name` column")
    for row in found.rows:
        if row.line not in used:
            left_out[row.line] = found.lists[0].name(row) or row.filled[0]
    first = listed[0].pupil
    if sort:
        listed.sort(key=lambda own: own.columns.sort_key(own.row, sort))
    pupils = [own.pupil for own in listed]
    notes = [
        _code_page_note(found.table, pupils, path),
        _source_note(found, found.table.sheet if len(tables) > 1 else "", pupils, path),
        None if first_row else _first_row_note(found, first, path),
        _repeats_note(repeats, path),
        _left_out_note(left_out, path),
    ]
    return Roster(pupils, list(filter(None, notes)))


def _pupil(row: Row, columns: NameColumns, group_column: int | None, path: Path) -> Pupil:
    name = columns.name(row)
    if len(name) > _LONGEST_NAME:
        raise InputError(
            f"{path}:{row.line}: the limit for a name is {_LONGEST_NAME} characters; shorten it"
        )
    group = "" if group_column is None else row.cell(group_column)
    return Pupil(printable(name), row.line, group, row.cells)


def _group_column(found: Arrangement, names: NameColumns, group_by: str, path: Path) -> int:
    """Lists that stand side by side each have their own."""
    heading = found.heading
    cells = heading.cells if heading else []
    columns = [c for c, cell in enumerate(cells) if cell and key_of(cell) == key_of(group_by)]
    if columns:
        return columns[found.lists.index(names) if len(columns) == len(found.lists) else 0]
    remedy = f"give the list a heading row, as in `Name,{group_by}`"
    if heading:
        remedy = f"its columns are {_listed([shorten(cell) for cell in heading.filled])}"
    raise InputError(f"{path}: there is no column {shorten(group_by)} for `group_by`; {remedy}")


def _listed(items: Sequence[str]) -> str:
    return some_of(items, _MOST_LISTED)


def _code_page_note(table: Table, pupils: Sequence[Pupil], path: Path) -> str | None:
    accented = [pupil for pupil in pupils if not pupil.name.isascii()]
    if not (accented and table.code_page):
        return None
    names = _listed([shorten(pupil.name) for pupil in accented])
    return (
        f"{path}:{accented[0].line}: read as {table.code_page}, which gives {names}; "
        "if that is wrong, save the list as CSV UTF-8"
    )


def _source_note(found: Arrangement, sheet: str, pupils: Sequence[Pupil], path: Path) -> str:
    first, last = shorten(pupils[0].name), shorten(pupils[-1].name)
    note = f"{path}: {counted(len(pupils), 'pupil')}, "
    note += f"from {first} to {last}" if len(pupils) > 1 else first
    if not sheet and all(len(row.filled) == 1 for row in (found.heading, *found.rows) if row):
        return note  # there was no column to choose
    labels = [found.label(column) for own in found.lists for column in own.columns]
    note += f", with names from column{'s' if len(labels) > 1 else ''} {_listed(labels)}"
    return note + (f" of the sheet {shorten(sheet)}" if sheet else "")


def _first_row_note(found: Arrangement, first: Pupil, path: Path) -> str | None:
    if heading := found.heading:
        if not found.is_by_content or any(map(role_of, heading.filled)):
            return None
        return (
            f"{path}:{heading.line}: {shorten(', '.join(heading.filled))} was taken as a heading; "
            "if it is a pupil, add `--first-row pupil`, or `first_row: pupil` in a spec"
        )
    return (
        f"{path}:{first.line}: the first row, {shorten(first.name)}, was taken as a name; if it "
        "is a heading, skip it with `--first-row heading`, or `first_row: heading` in a spec"
    )


def _repeats_note(names: Sequence[str], path: Path) -> str | None:
    if not names:
        return None
    listed = _listed([shorten(name) for name in dict.fromkeys(names)])
    return (
        f"{path}: one sheet each, though they have several rows: {listed}; if two pupils share "
        "a name, add an initial to one"
    )


def _left_out_note(texts: dict[int, str], path: Path) -> str | None:
    if not texts:
        return None
    listed = _listed([f"row {line} ({shorten(text)})" for line, text in texts.items()])
    return f"{path}: left out, as not pupils of the class: {listed}"
