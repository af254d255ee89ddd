"""How a class list is arranged: its titles, its heading, and the columns of its names."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from bookmaker.errors import InputError, shorten, some_of
from bookmaker.rosters import HEADING, PUPIL
from bookmaker.rosters.columns import (
    HEADING_WITHIN,
    headed_columns,
    heading_place,
    name_headings,
    names_a_group,
    names_another_person,
    role_of,
    starts_with_surname,
)
from bookmaker.rosters.contents import (
    NOT_A_NAME,
    SAMPLE,
    cells_in,
    has_first_name,
    is_category,
    is_particle,
    key_of,
    looks_like_whole_name,
    mostly,
)
from bookmaker.rosters.names import NameColumns
from bookmaker.rosters.rows import Row, Table

_TITLE = re.compile(r"(?i).*(:|\b(class|klasse|classe|clase|year|grade|roster|list|register)\b).*")
_POSITION = re.compile(r"[1-9][0-9]{0,2}|[A-Za-z]")  # a column's number, or its letter
_FIGURE_OR_NO_MARK = re.compile(r"(?i)[\d@]|^(abs(ent)?\.?|n/?a|none|new|tb[acd]|\W+|.)$")
_MOST_LISTED = 12


class Arrangement(NamedTuple):
    table: Table
    titles: list[Row]
    heading: Row | None
    rows: list[Row]
    lists: tuple[NameColumns, ...] = ()  # several, where they stand side by side
    is_by_content: bool = False  # no heading says that those columns hold names
    starts_with_a_pupil: bool = False  # as the teacher says

    @property
    def width(self) -> int:
        return max((len(row.cells) for row in (self.heading, *self.rows) if row), default=0)

    def heading_of(self, column: int) -> str:
        return self.heading.cell(column) if self.heading else ""

    def label(self, column: int) -> str:
        """For a message: its heading, if that is its alone, or else its number."""
        text = self.heading_of(column)
        is_alone = self.heading and self.heading.filled.count(text) == 1
        return shorten(text) if is_alone else str(column + 1)


def arranged(
    tables: Sequence[Table],
    path: Path,
    name_columns: Sequence[str] = (),
    first_row: str | None = None,
    group_by: str | None = None,
) -> Arrangement:
    asked = [part.split(",") for part in ",".join(name_columns).split(";") if part.strip(", ")]
    asked = [[name.strip() for name in names if name.strip()] for names in asked]
    named = [name for names in asked for name in names if not _POSITION.fullmatch(name)]
    table = next(
        (own for own in tables if _place_of(named, own.rows) is not None),
        next((own for own in tables if heading_place(own.rows) is not None), tables[0]),
    )
    found = _split(table, named, first_row, group_by)
    if asked:
        return found._replace(lists=tuple(own for n in asked for own in _asked(found, n, path)))
    heading = found.heading
    # Under a lone "Name", a comma is one that a teacher typed.
    is_typed = heading and len(heading.cells) == 1 and found.width > 1
    if heading and not is_typed and (lists := _headed_lists(found, heading)):
        return found._replace(lists=lists)
    return found._replace(lists=(_by_content(found, group_by),), is_by_content=True)


def _split(
    table: Table, named: Sequence[str], first_row: str | None, group_by: str | None
) -> Arrangement:
    rows = table.rows
    if first_row == PUPIL or not rows:
        return Arrangement(table, [], None, rows, starts_with_a_pupil=True)
    start = 0
    while start < len(rows) - 1 and _is_title(rows[start], rows[-1]):
        start += 1
    places = (
        _place_of(named, rows),
        heading_place(rows),
        _place_of([group_by] if group_by else [], rows),
        _unknown_heading_place(rows, start),
        _first_row_place(rows, start) if first_row == HEADING else None,
    )
    place = next((place for place in places if place is not None), None)
    if place is None:
        return Arrangement(table, rows[:start], None, rows[start:])
    heading = rows[place]
    return Arrangement(table, rows[:place], heading, list(_aligned(rows[place + 1 :], heading)))


def _aligned(rows: Sequence[Row], heading: Row) -> Iterator[Row]:
    """A later class may have the same headings in other columns. Its cells move to the first's."""
    names = name_headings(heading)
    headings = [cell.strip().casefold() for cell in heading.cells]
    sources: list[int] = []
    for row in rows:
        cells = [cell.strip().casefold() for cell in row.cells]
        if names and names.issubset(cells) and len(row.filled) > 1:
            uses = Counter(cells)
            places = {own: column for column, own in enumerate(cells) if own and uses[own] == 1}
            sources = [places.get(own, column) for column, own in enumerate(headings)]
            yield heading._replace(line=row.line)
        elif sources == list(range(len(sources))):
            yield row
        else:
            moved = row._replace(cells=list(map(row.cell, sources)))
            yield moved if moved.filled else row  # a title or a total keeps to no column


def _is_title(row: Row, last: Row) -> bool:
    cells = row.filled
    return len(cells) == 1 and bool(_TITLE.fullmatch(cells[0])) and not _TITLE.match(last.filled[0])


def _place_of(headings: Sequence[str], rows: Sequence[Row]) -> int | None:
    """Of the row that has them all."""
    wanted = set(map(key_of, headings))
    for place, row in enumerate(rows[:HEADING_WITHIN] if wanted else ()):
        if wanted <= set(map(key_of, row.filled)):
            return place
    return None


def _first_row_place(rows: Sequence[Row], start: int) -> int:
    """Under a title, a heading is unlike the rows below. Failing one, the title is meant."""

    def has_whole_name(row: Row) -> bool:
        return any(map(looks_like_whole_name, row.filled))

    is_unlike = not has_whole_name(rows[start]) and mostly(rows[start + 1 :], has_whole_name)
    return start if is_unlike or len(rows[start].filled) > 1 else max(0, start - 1)


def _unknown_heading_place(rows: Sequence[Row], start: int) -> int | None:
    """In any language, a heading has a word above a column of figures, or it names groups."""
    wide = (place for place, row in enumerate(rows[:HEADING_WITHIN]) if len(row.filled) > 1)
    place = next(wide, start)
    row, below = rows[place], rows[place + 1 :]
    if len(_lists_of_groups(row, below)) > 1 or (below and _is_numbered(row, below[0])):
        return place

    def is_over_figures(column: int) -> bool:
        cells, word = cells_in(below, column), row.cell(column)
        has_figures = len(cells) > 1 and all(re.search(r"[\d@]", cell) for cell in cells)
        return has_figures and bool(word) and not _FIGURE_OR_NO_MARK.search(word)

    # `Pia,ill` above the others' marks is a pupil.
    is_a_pupil = len({cell[0].islower() for cell in row.filled}) > 1 or any(
        " " in cell and cell.istitle() and not is_over_figures(column)
        for column, cell in enumerate(row.cells)
    )
    has_figures = place == start and any(map(is_over_figures, range(len(row.cells))))
    return place if has_figures and len(row.filled) > 1 and not is_a_pupil else None


def _is_numbered(row: Row, below: Row) -> bool:
    """As `Ryhmä A` and `Ryhmä B` are."""

    def has_one_stem(own: Row) -> bool:
        stems = {re.sub(r" ?\d+$| \w$|^\d+\W*", "", cell) for cell in own.filled}
        return len(stems) == 1 < len(set(own.filled)) and stems != {""}

    return has_one_stem(row) and not has_one_stem(below)


def _headed_lists(found: Arrangement, heading: Row) -> tuple[NameColumns, ...]:
    blocks = _repeated_blocks(heading)
    own = [block for block in blocks if not _is_under_another_person(found, block)] or blocks
    cells = [cell if column in own[0] else "" for column, cell in enumerate(heading.cells)]
    names = headed_columns(heading._replace(cells=cells), found.rows)
    if len(own) == 1 and names.parts and not any(map(names.name, found.rows)):
        # A form that was answered anonymously has an empty `Name`, and then asks for one.
        cells = ["" if column in names.columns else cell for column, cell in enumerate(cells)]
        other = headed_columns(heading._replace(cells=cells), found.rows)
        names = other if other.parts else names
    if names.parts:
        return tuple(names.moved(dict(zip(own[0], block))) for block in own)
    return _lists_of_groups(heading, found.rows)


def _lists_of_groups(heading: Row, rows: Sequence[Row]) -> tuple[NameColumns, ...]:
    """The columns under headings such as `Boys` and `Girls`."""

    def is_no_name(cell: str) -> bool:
        return len(cell) < 2 or bool(NOT_A_NAME.fullmatch(cell)) or names_a_group(cell)

    groups = (column for column, cell in enumerate(heading.cells) if names_a_group(cell))
    return tuple(NameColumns((c,)) for c in groups if not mostly(cells_in(rows, c), is_no_name))


def _repeated_blocks(heading: Row) -> list[list[int]]:
    """The columns of each list, where the same headings come twice or more. Otherwise, all."""
    columns = [column for column, cell in enumerate(heading.cells) if cell]
    keys = [key_of(heading.cells[column]) for column in columns]
    repeated = [place for place, key in enumerate(keys) if keys.count(key) > 1]
    if not repeated:
        return [columns]
    start, end = repeated[0], repeated[-1] + 1
    run, size = keys[start:end], len(set(keys[start:end]))
    # A lone heading may stand at either end, unless it hints that the second name is a parent's.
    extras = [heading.cell(column) for column in columns[:start] + columns[end:]]
    is_doubtful = extras and (size == 1 or any(map(names_another_person, extras)))
    if is_doubtful or any(map(role_of, extras)) or run != run[:size] * (len(run) // size):
        return [columns]
    return [columns[place : place + size] for place in range(start, end, size)]


def _is_under_another_person(found: Arrangement, block: Sequence[int]) -> bool:
    """As where `Student` and `Parent` each span a first name and a surname."""
    above = found.titles[-1] if found.titles else Row(0, [])
    is_spanning = len(above.filled) > 1 and not any(":" in cell for cell in above.filled)
    return is_spanning and any(names_another_person(above.cell(column)) for column in block)


def _by_content(found: Arrangement, group_by: str | None) -> NameColumns:
    """All the columns that may hold names."""
    heading = found.heading
    rows = [row for row in found.rows if not (heading and row.cells == heading.cells)]
    by_column = enumerate(zip_longest(*(row.cells for row in rows), fillvalue=""))
    columns = [c for c, cells in by_column if not all(map(NOT_A_NAME.fullmatch, set(cells)))]

    def is_coded(column: int) -> bool:
        return not mostly(cells_in(rows, column), lambda cell: not re.search(r"\d", cell))

    def is_detail(column: int) -> bool:
        is_group = group_by and key_of(found.heading_of(column)) == key_of(group_by)
        cells = cells_in(rows, column)
        is_mark = mostly(cells, _FIGURE_OR_NO_MARK.search) and is_category(cells)
        # A Chinese or Korean surname is one character too, but a class has more than two.
        return bool(is_group) or (is_mark and (len(set(cells)) < 3 or mostly(cells, str.isascii)))

    parts = [c for c in columns if not (is_coded(c) or is_detail(c))] or columns[:1]
    rest = [c for c in parts if not mostly(cells_in(rows, c), _is_remark)]
    if len(rest) > 1 or (rest and mostly(cells_in(rows, rest[0]), looks_like_whole_name)):
        parts = rest
    is_typed = found.table.delimiter == "," and all(
        cells[1].startswith(" ") for _, cells in rows[:SAMPLE] if len(cells) > 1
    )
    if len(parts) < 2:
        return NameColumns(tuple(parts))
    left, right = (sum(map(has_first_name, cells_in(rows, c))) for c in (parts[0], parts[-1]))
    is_surname_first = right > 2 * left + 1 or (is_typed and left <= 2 * right + 1)
    joiner = ", " if is_typed and is_surname_first else " "
    return NameColumns(tuple(parts), (), joiner, is_surname_first)


def _is_remark(cell: str) -> bool:
    return cell.islower() and not is_particle(cell)


def _asked(found: Arrangement, names: Sequence[str], path: Path) -> list[NameColumns]:
    """One list, or one for each time that its headings come."""
    if len(names) > 1 and not all(_columns_called(found, name) for name in names):
        whole = ", ".join(names)  # a heading may have a comma in it
        names = [whole] if _columns_called(found, whole) else names
    choices = [_columns_called(found, name) for name in names]
    for name, columns in zip(names, choices):
        if not columns:
            labels = some_of([found.label(column) for column in range(found.width)], _MOST_LISTED)
            raise InputError(
                f"{path}: there is no column {shorten(name)} for `name_columns`; its columns "
                f"are {labels or 'empty'}"
            )
    if all(names_a_group(found.heading_of(columns[0])) for columns in choices):
        return [NameColumns((column,)) for columns in choices for column in columns]
    return [
        NameColumns(parts, is_surname_first=starts_with_surname(found.heading_of(parts[0])))
        for parts in zip(*choices)
    ]


def _columns_called(found: Arrangement, name: str) -> list[int]:
    if _POSITION.fullmatch(name):
        column = int(name) - 1 if name.isdigit() else ord(name.upper()) - ord("A")
        return [column] if column < found.width else []
    cells = found.heading.cells if found.heading else []
    return [column for column, cell in enumerate(cells) if cell and key_of(cell) == key_of(name)]
