"""Telling namesakes from a pupil with several rows, as in a list of contacts or of courses."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from bookmaker.rosters.columns import names_a_contact, names_the_pupil, role_of
from bookmaker.rosters.contents import SAMPLE, cells_in, key_of, looks_like_name, mostly
from bookmaker.rosters.names import NameColumns
from bookmaker.rosters.rows import Row

_IDENTITY = re.compile(
    r"(student|pupil|child|learner|admission|adm|sis|schuler|leerling)s?(user)?"
    r"(id|no|number|nr|nummer|code|email)|upn|uln|dob|dateofbirth|birthdate|geburtsdatum"
)
_ANYONES_IDENTITY = re.compile(r"(user)?id|username|email(address)?")
_TRAIT = re.compile(
    r"(student|pupil|child)?s?((reg(istration)?|tutor|year)(group|form)?|class|form|grade(level)?|"
    r"homeroom|klasse?|classe|groep|age)|(student|pupil|child)s?(gender|sex|middlenames?)"
)
_RELATION = re.compile(r".*(relation|beziehung|parente|lien|priority|contacttype).*")
_EVENT = re.compile(r"useraction|jointime")  # a meeting's log has a row for each
_ONCE = re.compile(r"mother|mum|mom|father|dad|mutter|vater|[mp]ere|[mp]adre|moeder|vader")
_RARE = 8  # one name in so many
_MOST_CONTACTS = 20


class Repeats(NamedTuple):
    lines: set[int]  # of the rows whose pupil has an earlier one
    doubtful: list[Row]  # those of them that may as well be a namesake's


def repeated_rows(heading: Row | None, rows: Sequence[Row], columns: NameColumns) -> Repeats:
    by_name: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        by_name[columns.name(row)].append(row)
    repeats = Repeats(set(), [])
    if not heading or len(heading.filled) == len(columns.columns) or len(by_name) == len(rows):
        return repeats
    others = {c: cell for c, cell in enumerate(heading.cells) if c not in columns.columns}
    several = [own for own in by_name.values() if len(own) > 1]
    is_of_contacts = _is_of_contacts(heading, rows, columns, others)
    of_contacts = [cell for cell in others.values() if names_a_contact(cell)]
    has_many_rows = (
        is_of_contacts
        or any(_EVENT.fullmatch(key_of(cell)) for cell in others.values())
        or (len(several) > 1 and (4 if of_contacts else 2) * len(several) > len(by_name))
    )

    def headed(pattern: re.Pattern[str]) -> list[int]:
        return [column for column, cell in others.items() if pattern.fullmatch(key_of(cell))]

    identities = headed(_IDENTITY) + ([] if has_many_rows else headed(_ANYONES_IDENTITY))
    # In a list of courses, everyone's `Class` changes from row to row.
    traits = [
        column
        for column in ([] if identities else headed(_TRAIT))
        if (is_of_contacts and len(several) == 1)
        or 2 * sum(len(set(cells_in(own, column))) > 1 for own in several) <= len(several)
    ]
    has_contacts = has_many_rows and bool(is_of_contacts or of_contacts)
    families = _Families(rows, list(by_name.values()), others)
    for namesakes in several:
        telling = identities + [c for c in traits if len(set(cells_in(namesakes, c))) > 1]
        pupils: dict[tuple[str, ...], list[Row]] = defaultdict(list)
        for row in namesakes:
            pupils[tuple(row.cell(column) for column in telling)].append(row)
        for identity, own in pupils.items():
            if len(own) == 1 or not (has_many_rows or any(identity)):
                continue
            may_be_several = has_contacts and not (identities and any(identity))
            for family in families.among(own) if may_be_several else [own]:
                repeats.lines.update(row.line for row in family[1:])
                if may_be_several and families.is_doubtful(family):
                    repeats.doubtful.append(family[-1])
    return repeats


def _is_of_contacts(
    heading: Row, rows: Sequence[Row], columns: NameColumns, others: Mapping[int, str]
) -> bool:
    if any(_RELATION.fullmatch(key_of(cell)) for cell in others.values()):
        return True

    def is_anothers_name(column: int) -> bool:
        return not mostly(rows[:SAMPLE], lambda row: row.cell(column) in columns.name(row))

    has_first_names = any(role_of(c) == "first" and is_anothers_name(n) for n, c in others.items())
    are_of_contacts = 2 * sum(map(names_a_contact, others.values())) >= len(others)
    return names_the_pupil(heading.cell(columns.parts[0])) and (has_first_names or are_of_contacts)


class _Families:
    """What a list of contacts shows of whether rows with one name are one pupil's."""

    def __init__(
        self, rows: Sequence[Row], by_name: Sequence[Sequence[Row]], headings: Mapping[int, str]
    ) -> None:
        self._places = {row.line: place for place, row in enumerate(rows)}
        self._relations = [c for c, cell in headings.items() if _RELATION.fullmatch(key_of(cell))]
        # A contact may have a row for each telephone, so only their names tell them apart.
        self._contacts = [
            column
            for column, cell in headings.items()
            if (names_a_contact(cell) or role_of(cell))
            and column not in self._relations
            and mostly(cells_in(rows, column), looks_like_name)
        ] or list(headings)
        several = [own for own in by_name if len(own) > 1]
        self._is_by_pupil = (
            sum(len(self._runs(own)) > 1 for own in several) <= (len(several) + 1) / 2
        )
        self._is_rare = len(several) * _RARE <= len(by_name)

    def among(self, rows: list[Row]) -> list[list[Row]]:
        """Two signs make two families: a second mother with a second father, or further down."""
        runs, again = self._runs(rows), self._filled_again(rows)
        if again and len(runs) > 1 and self._is_by_pupil:
            return runs
        if len(set(again)) < 2:
            return [rows]
        families: list[list[Row]] = []
        for row in rows:
            own = next((f for f in families[-2:] if not self._filled_again([*f, row])), None)
            if own is None:
                families.append(own := [])
            own.append(row)
        return families

    def is_doubtful(self, rows: Sequence[Row]) -> bool:
        """With one sign, it may be either: a child may have two mothers."""
        is_apart = self._is_by_pupil and len(self._runs(rows)) > 1
        is_unexplained = self._is_rare and len(rows) > 1 and not self._relations
        return bool(is_apart or is_unexplained or self._filled_again(rows))

    def _runs(self, rows: Sequence[Row]) -> list[list[Row]]:
        runs = groupby(enumerate(rows), lambda own: self._places[own[1].line] - own[0])
        return [[row for _, row in run] for _, run in runs]

    def _filled_again(self, rows: Sequence[Row]) -> list[str]:
        """The places that a family has once, and that these rows give to different contacts."""
        contacts = {
            (key_of(row.cell(column)), *map(row.cell, self._contacts))
            for row in rows[:_MOST_CONTACTS]
            for column in self._relations
        }
        places = Counter(place for place, *_ in contacts)
        return [place for place, times in places.items() if times > 1 and _ONCE.fullmatch(place)]
