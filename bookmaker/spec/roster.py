"""Class lists, as spreadsheets save them and as teachers type them."""

import csv
import re
import unicodedata
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from bookmaker.errors import InputError, shorten
from bookmaker.inputs.limits import PUZZLE_FILE_BYTES, PUZZLES_IN_BOOK
from bookmaker.inputs.textfile import code_page, decode, read_bytes

_HEADINGS = {
    "first": r"(first|given|fore|christian|preferred)(names?)?|vorname|prenom|voornaam|imie",
    "last": r"(last|family|sur)(names?)?|nachname|familienname|nomdefamille|apellidos?1?|"
    r"primerapellido|achternaam|cognome|nazwisko|фамилия|επωνυμο",
    "second last": r"apellido2|segundoapellido",
    "whole": r"(full|display)?names?|nom(complet)?|nombre(completo)?|nome|naam|имя|фио|ονομα",
    "person": r"pupils?|students?|child(ren)?|learners?|schuler(in)?|eleves?|alumn[oa]s?",
}
_WHOSE = re.compile(r"^(legal|preferred|(pupil|student|child|learner)(s(?!ur))?)(?=.*name)")
_NOT_A_NAME = re.compile(r"[^a-zA-Z\u00c0-\uffff]*|.*@.*")
_TITLE = re.compile(r"(?i).*(:|\b(class|klasse|classe|clase|year|grade|roster|list|register)\b).*")
_FOOTER = re.compile(r"(?i)(total|count|sum)\b.*|#.*")
_MOST_LINES = 2_000_000  # a sheet's worth of empty rows
_LONGEST_LINE = 20_000
_COLUMNS_READ = 60
_LONGEST_NAME = 200


class Pupil(NamedTuple):
    name: str
    line: int


class Roster(NamedTuple):
    pupils: list[Pupil]
    warnings: list[str]


Row = tuple[int, list[str]]


def read_roster(path: Path) -> Roster:
    data = read_bytes(path, PUZZLE_FILE_BYTES, "roster")
    rows, delimiter = _rows(decode(data, str(path)), path)
    warnings = []
    # Under a one-word title such as "Students", the real heading is the wider row.
    headed = [
        (place, found) for place, row in enumerate(rows[:20]) if (found := _name_columns(row[1]))
    ]
    if headed:
        place, columns = max(headed, key=lambda entry: sum(map(bool, rows[entry[0]][1])))
        heading = rows[place][1]
        rows = [row for row in rows[place + 1 :] if row[1] != heading]
        if len(heading) == 1 and any(len(cells) > 1 for _, cells in rows):
            headed, columns = [], _unheaded_columns(rows, path)
    else:
        while len(rows) > 1 and _is_title(rows):
            line, cells = rows.pop(0)
            warnings.append(f"{path}:{line}: took {shorten(cells[0])} for a title, not a pupil")
        columns = _unheaded_columns(rows, path)
    joiner = " " if headed or delimiter != "," or not _typed_surname_first(rows) else ", "
    pupils = []
    for line, cells in rows:
        name = joiner.join(filter(None, (cells[c].strip() for c in columns if c < len(cells))))
        if len(name) > _LONGEST_NAME:
            raise InputError(f"{path}:{line}: the limit for a name is {_LONGEST_NAME} characters")
        if name and not _FOOTER.fullmatch(name):
            pupils.append(Pupil(name, line))
        else:
            warnings.append(f"{path}:{line}: this row has no pupil's name, so it gets no sheet")
    if not pupils:
        raise InputError(f"{path}: there are no names; put one on each line, or in a `Name` column")
    accented = next((pupil for pupil in pupils if not pupil.name.isascii()), None)
    if accented and (page := code_page(data)):
        warnings.append(
            f"{path}:{accented.line}: read as {page}, which gives {shorten(accented.name)}; "
            "if that is wrong, save the list as CSV UTF-8"
        )
    return Roster(pupils, warnings)


def _rows(text: str, path: Path) -> tuple[list[Row], str]:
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
    try:
        reader = csv.reader(
            StringIO(text), delimiter=declared[1] if declared else delimiter, strict=False
        )
        for cells in reader:
            del cells[_COLUMNS_READ:]
            if "".join(cells).strip() and not (declared and reader.line_num == 1):
                if any(cell.count("\n") > 2 for cell in cells):
                    raise csv.Error("a quotation mark above is never closed")
                rows.append((reader.line_num, list(map(_clean, cells))))
            if len(rows) > PUZZLES_IN_BOOK + 20:
                raise InputError(f"{path}: past the limit of {PUZZLES_IN_BOOK:,} pupils")
    except (csv.Error, ValueError) as error:
        raise InputError(f"{path}: this isn't a readable list ({error}); save it as CSV") from None
    return [row for row in rows if not row[1][0].startswith("# ")], delimiter


def _clean(cell: str) -> str:
    """One leading space stays: it tells a typed `Lovelace, Ada` from two columns."""
    if not cell or len(cell) > 2 * _LONGEST_NAME:
        return cell
    text = re.sub(r"\s+", " ", unicodedata.normalize("NFC", cell).replace("\u200b", "")).rstrip()
    return re.sub(r'^ ?"(.*)"$', r"\1", text)


def _name_columns(cells: list[str]) -> list[int]:
    found: dict[str, int] = {}
    for column, cell in enumerate(cells):
        letters = re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", cell).lower())
        for role, pattern in _HEADINGS.items():
            is_placeholder = role == "person" and " " in cell.strip()  # a pupil called "Child S"
            if re.fullmatch(pattern, _WHOSE.sub("", letters)) and not is_placeholder:
                found.setdefault(role, column)
    # Beside "Vorname", "Name" is the family name; beside "Apellidos", "Nombre" is the first.
    for roles in (
        ("first", "last"),
        ("first", "whole"),
        ("whole", "last"),
        ("whole",),
        ("first",),
        ("person",),
        ("last",),
    ):
        if all(role in found for role in roles):
            return [found[role] for role in (*roles, "second last") if role in found]
    return []


def _is_title(rows: list[Row]) -> bool:
    first, last = ([cell for cell in row[1] if cell] for row in (rows[0], rows[-1]))
    return len(first) == 1 and bool(_TITLE.fullmatch(first[0])) and not _TITLE.fullmatch(last[0])


def _unheaded_columns(rows: list[Row], path: Path) -> list[int]:
    columns = sorted(
        {c for _, cells in rows for c, cell in enumerate(cells) if not _NOT_A_NAME.fullmatch(cell)}
    )
    coded = [
        c for c in columns if all(re.search(r"\d", cells[c]) for _, cells in rows if c < len(cells))
    ]
    columns = [column for column in columns if column not in coded] or columns[:1]
    if len(columns) > 2:
        raise InputError(
            f"{path}:{rows[0][0]}: it isn't clear which column holds the names; "
            "head it `Name`, or head two `First name` and `Last name`"
        )
    return columns


def _typed_surname_first(rows: list[Row]) -> bool:
    return all(cells[1].startswith(" ") for _, cells in rows if len(cells) > 1)
