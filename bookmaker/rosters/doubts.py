"""Refusing a class list that can be read in several ways, and showing each."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from bookmaker.errors import InputError, shorten, some_of
from bookmaker.rosters.arrangement import Arrangement
from bookmaker.rosters.columns import (
    names_another_person,
    names_something_else,
    names_the_pupil,
    pupils_above,
    role_of,
)
from bookmaker.rosters.contents import (
    SAMPLE,
    are_same_people,
    cells_in,
    has_first_name,
    is_category,
    is_particle,
    key_of,
    looks_like_name,
    looks_like_whole_name,
    mostly,
)
from bookmaker.rosters.labels import pupils_rows
from bookmaker.rosters.names import NameColumns
from bookmaker.rosters.rows import Row
from bookmaker.rosters.two_columns import are_of_one_kind, are_of_two_kinds

_Reading = Sequence[Sequence[int]]  # the columns of each list
_MOST_COLUMNS_SHOWN = 4
_NAMES_SHOWN = 3
_MOST_COUNTED = 1_000


def refuse_if_unclear(
    found: Arrangement, path: Path, group_by: str | None, first_row: str | None
) -> None:
    chosen = [own.parts for own in found.lists]
    heading = None if first_row else found.heading
    if heading and (above := pupils_above(found.table.rows, len(found.titles))):
        raise InputError(
            f"{path}:{heading.line}: {shorten(', '.join(heading.filled))} looks like a heading, "
            f"but {shorten(', '.join(above[0].filled))} above it like a pupil; add `--first-row "
            "pupil`, or `first_row: pupil` in a spec, if both are pupils; to start under the "
            f'heading, use `--name-columns "{_typed(chosen)}"`, or `name_columns` in a spec'
        )
    if found.is_by_content:
        if not _is_one_name(found, chosen[0]):
            raise _unclear(found, path, _readings_of(found, chosen[0]))
    elif unused := _unused_names(found, group_by):
        whole = [c for c in unused if mostly(cells_in(found.rows, c), looks_like_whole_name)]
        others = [[column] for column in whole[:_MOST_COLUMNS_SHOWN]] or [unused[:2]]
        readings: list[_Reading] = [chosen, *([other] for other in others), [*chosen, *others]]
        if not whole and len(chosen[0]) == 1:
            readings[1:2] = [[(*chosen[0], unused[0])], [(unused[0], *chosen[0])]]
        if len(chosen) == len(unused) > 1:
            readings.append([(*parts, column) for parts, column in zip(chosen, unused)])
        raise _unclear(found, path, readings)
    elif _is_of_contacts_alone(found):
        raise InputError(
            f"{path}: its `Relationship` column suggests that the names are parents'; export the "
            f"pupils instead, or say that these are they with `--name-columns {_typed(chosen)}`"
        )


def unclear_namesakes(rows: Sequence[Row], columns: NameColumns, path: Path) -> InputError:
    names = some_of(list({shorten(columns.name(row)): None for row in rows}), _NAMES_SHOWN)
    return InputError(
        f"{path}:{rows[0].line}: it isn't clear whether the rows of {names} are one pupil's or "
        "namesakes'; for two, add an initial to one's rows, or a `Student ID` column; for one, "
        f'use `--name-columns "{_typed([columns.parts])}"`, or `name_columns` in a spec'
    )


def _is_of_contacts_alone(found: Arrangement) -> bool:
    headings = found.heading.filled if found.heading else []
    people = [cell for cell in headings if names_another_person(cell) or names_the_pupil(cell)]
    return [key_of(cell) for cell in people] == ["relationship"]


def _typed(reading: _Reading) -> str:
    return ";".join(",".join(str(column + 1) for column in parts) for parts in reading)


def _is_one_name(found: Arrangement, columns: Sequence[int]) -> bool:
    """Whether columns that have no known headings can only be a first name and a surname."""
    rows = found.rows[:SAMPLE]
    if len(columns) == 3 and all(map(is_particle, cells_in(rows, columns[1]))):
        return True
    if len(columns) != 2:
        return len(columns) < 2
    left, right = columns
    pairs = [(row.cell(left), row.cell(right)) for row in rows if row.cell(right)]
    if len(pairs) > 1 and are_of_one_kind(pairs):
        return False
    if "," in found.lists[0].joiner and not mostly(cells_in(rows, right), looks_like_whole_name):
        return True  # Alder, Pia
    has_right = [bool(row.cell(right)) for row in rows]
    ends_early = sum(has_right) > 1 and not has_right[-1] and all(has_right[: sum(has_right)])
    if (
        right - left > 1
        or ends_early
        or any(row.cell(right) and not row.cell(left) for row in rows)
        or mostly(cells_in(rows, left), looks_like_whole_name)
        or (is_category(cells_in(rows, right)) and len(cells_in(rows, right)) > 3)
    ):
        return False
    return len(pairs) < 2 or are_of_two_kinds(pairs) or _has_details(found, columns)


def _has_details(found: Arrangement, names: Sequence[int]) -> bool:
    """An age or an address is one pupil's. A row's number may be two's."""
    others = [cells_in(found.rows, column) for column in range(found.width) if column not in names]
    filled = [cells for cells in others if 2 * len(cells) > len(found.rows[:SAMPLE])]

    def is_numbering(cells: Sequence[str]) -> bool:
        numbers = [key_of(cell) for cell in cells if key_of(cell).isdecimal()]
        return bool(numbers) and numbers == [str(n) for n in range(1, len(numbers) + 1)]

    return not all(map(is_numbering, filled))


def _readings_of(found: Arrangement, columns: Sequence[int]) -> list[_Reading]:
    def first_names_in(column: int) -> int:
        return sum(map(has_first_name, cells_in(found.rows, column)))

    shown = columns[:_MOST_COLUMNS_SHOWN]
    readings: list[_Reading] = [[[column]] for column in shown]
    readings += [[shown[:2]], [[column] for column in columns]]
    first = max(shown, key=first_names_in)
    if first != shown[0] and not mostly(cells_in(found.rows, first), looks_like_whole_name):
        readings += [[[first, column]] for column in shown if column != first]
    if len(shown) == 4:
        readings.append([shown[:2], shown[2:]])
    return readings


def _unused_names(found: Arrangement, group_by: str | None) -> list[int]:
    """Columns of other people's names, with no heading to say that they aren't pupils."""
    used = [column for own in found.lists for column in own.columns]
    parts = found.lists[0].parts
    rows = [row for row in found.rows[:SAMPLE] if found.heading and row != found.heading]
    used_headings = {key_of(found.heading_of(column)) for column in used}
    is_the_pupil = any(names_the_pupil(found.heading_of(column)) for column in parts)
    is_half = len(parts) == 1 and not mostly(cells_in(rows, parts[0]), lambda cell: " " in cell)
    above = found.titles[-1].filled if found.titles else []

    def is_unused(column: int) -> bool:
        heading, cells = found.heading_of(column), cells_in(rows, column)
        role, is_repeated = role_of(heading), key_of(heading) in used_headings
        if is_repeated:
            is_explained = len(above) > 1 and any(map(names_something_else, above))
            return not is_explained and mostly(cells, looks_like_name)
        is_group = group_by and key_of(heading) == key_of(group_by)
        if is_group or names_something_else(heading) or is_category(cells):
            return False
        if set(map(key_of, cells)) <= {"yes", "no", "true", "false"}:
            return False
        if heading and is_the_pupil and not (names_the_pupil(heading) and role):
            return False
        may_be_one_word = (is_half and not role) or (
            role and names_the_pupil(heading) and len(set(cells)) == len(cells) > 1
        )
        is_like = looks_like_name if may_be_one_word else looks_like_whole_name
        if not mostly(cells, is_like) or (heading and not role and len(cells) < 2):
            return False
        return not any(are_same_people(rows, [column], own.columns) for own in found.lists)

    return [column for column in range(found.width) if column not in used and is_unused(column)]


def _unclear(found: Arrangement, path: Path, readings: Sequence[_Reading]) -> InputError:
    lines = [
        f"{path}:{(found.heading or found.rows[0]).line}: it isn't clear which columns hold the "
        "pupils' names; choose with `--name-columns`, or `name_columns` in a spec:"
    ]
    sample = found._replace(rows=found.rows[: _MOST_COUNTED + SAMPLE])
    for reading in readings:
        lists = [NameColumns(tuple(parts)) for parts in reading]
        names = (own.name(row) for own in lists for row in pupils_rows(sample, own))
        first = [shorten(name) for name in islice(names, _MOST_COUNTED + 1)]
        listed = some_of(first, _NAMES_SHOWN)
        if len(first) > _MOST_COUNTED:
            listed = f"{', '.join(first[:_NAMES_SHOWN])} and many more"
        lines.append(f'  --name-columns "{_typed(reading)}" gives {listed}')
    if not found.heading:
        lines.append("  If the first row is a heading, add `--first-row heading` too.")
    return InputError("\n".join(lines))
