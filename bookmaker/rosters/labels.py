"""The rows of a list that aren't pupils: totals, captions, notes and staff."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from statistics import median

from bookmaker.rosters.arrangement import Arrangement
from bookmaker.rosters.columns import names_a_group
from bookmaker.rosters.contents import (
    SAMPLE,
    has_first_name,
    is_particle,
    key_of,
    looks_like_name,
    looks_like_whole_name,
    mostly,
    words_of,
)
from bookmaker.rosters.names import NameColumns
from bookmaker.rosters.rows import Row

# Matched against a name's bare words. Max and Min are names, and so is Sum Yi.
_NOT_A_PUPIL = re.compile(
    r"(grand |sub ?)?totals?\b.*|(count|sum|summe|gesamt|anzahl)( \d+| of .*)?|"
    r"((class|overall|group|course|section) )?(averages?|mean|median)( (score|mark|grade)s?)?|"
    r"(klassen)?durchschnitt|mittelwert|moy de .*|moyennes?( .*)?|promedio|"
    r"(max(imum)? |possible )?(points|score)( possible| available)?|max(imum)? marks|"
    r"marks available|maximum|minimum|out of|(due )?date|weight(ing)?|standard deviation|"
    r"(zz)?(test|demo|sample) (zz)?(student|pupil)|(zz)?(student|pupil) (zz)?(test|demo|sample)|"
    r".*previewuser|test ?schuler(in)?|(eleve|etudiant) test|estudiante de prueba|"
    r"page \d+( of)?( \d+)?|(report )?(printed|generated|exported|created)\b.*|"
    r"end of (report|list)|\d+ (pupils|students|children|records|rows)\b.*|number of .*"
)
_NOT_IN_CLASS = {
    r"(user|member|enroll?ment)?(roles?|type)|rolle|rol": r"(co|noneditingt?)?teacher|staff|ta|"
    r"aide|teachingassistant|instructor|admin(istrator)?|observer|parent|guardian|lehrer(in)?|"
    r"lehrkraft|enseignante?|profesora?|owner|organi[sz]er",
    r"(enroll?ment|student|pupil)?status": r"withdrawn|left|leaver|inactive|dropped|unenrolled|"
    r"transferred(out)?|tobedeleted|offroll",
}
# Sheets may be for "Group 1" to "Group 6", so labels are left out only where they are the few.
_LABEL = re.compile(
    r"(?i)\D+:.*|(class|klasse|classe|clase|year|grade|group|set|period) ?\d\w{0,2}|"
    r"\W*(boys|girls|males?|females?|männlich|weiblich|present|absent|late|key|notes?|"
    r"(high|low)est( \w+)?|range|std dev|adults|staff|empty|vacant|(white)?board|door|window)\W*"
)
_CAPTION_START = re.compile(r"(?i)^[\d%]|=|^(mrs?|ms|mme|frau)\b\.? ")
_CAPTION = re.compile(
    _CAPTION_START.pattern + r"|\b(class(room)?|klasse|classe|clase|school|schule|[eé]cole|academy|"
    r"year|term|of room|table|group|teacher|attendance|signature)\b"
)
_FIGURE = re.compile(r"[\d.,% ]+")
_WORDS_IN_A_NAME = 3  # at most, if it was typed in small letters


def pupils_rows(found: Arrangement, columns: NameColumns) -> list[Row]:
    heading = found.heading
    named = [
        (row, name)
        for row in found.rows
        if (name := columns.name(row))
        and not (name.startswith("#") or (heading and name == columns.name(heading)))
        and not _NOT_A_PUPIL.fullmatch(" ".join(words_of(name)))
    ]
    names = [name for _, name in named[:SAMPLE]]
    if not mostly(names, _LABEL.fullmatch):
        named = [(row, name) for row, name in named if not _LABEL.fullmatch(name)]
    captions = _captions(found, columns, named) if mostly(names, _is_plain_name) else set()
    if found.starts_with_a_pupil:
        captions -= {row.line for row in found.rows[:1]}
    return _in_class(heading, [row for row, _ in named if row.line not in captions])


def _is_plain_name(name: str) -> bool:
    return looks_like_name(name) and not _CAPTION.search(name)


def _captions(
    found: Arrangement, columns: NameColumns, named: Sequence[tuple[Row, str]]
) -> set[int]:
    """The lines of those that are unlike the names around them, in wording or in their cells."""
    rows = [row for row, _ in named]
    are_whole = mostly(named[:SAMPLE], lambda own: looks_like_whole_name(own[1]))
    usual_width = median(len(row.filled) for row in rows[:SAMPLE])
    of_marks = [column for column in range(found.width) if _has_marks(rows, column)]
    at_the_top = takewhile(lambda row: _is_a_title(row, columns), [] if found.heading else rows)
    titles = {row.line for row in at_the_top}
    titles |= _one_word_titles(rows) if are_whole else set()

    def is_caption(row: Row, name: str) -> bool:
        bare = re.sub(r"(?<=.)(\(.*\)| [-–] .*)", "", name).strip()  # less a remark on a pupil
        small = [word for word in bare.split() if word.islower() and not is_particle(word)]
        is_unlike = not (looks_like_whole_name if are_whole else looks_like_name)(bare)
        is_count = is_unlike and sum(bool(_FIGURE.fullmatch(row.cell(c))) for c in of_marks) > 1
        is_sentence = len(small) >= _WORDS_IN_A_NAME and len(bare.split()) > _WORDS_IN_A_NAME
        is_group = names_a_group(bare) and not looks_like_name(bare)  # House is a surname
        # Class is a surname too, in a row that is filled in as the pupils' are.
        is_filled_in = not is_unlike and len(row.filled) >= usual_width > 1
        wording = _CAPTION_START if is_filled_in else _CAPTION
        is_worded_so = is_sentence or is_group or wording.search(bare) or not words_of(bare)
        return bool(is_worded_so or is_count or row.line in titles) and not has_first_name(bare)

    return {row.line for row, name in named if is_caption(row, name)} | _later_titles(found)


def _has_marks(rows: Sequence[Row], column: int) -> bool:
    """As a register has, whose totals are figures."""
    return mostly(rows[:SAMPLE], lambda row: re.fullmatch(r"\D+", row.cell(column)))


def _is_a_title(row: Row, columns: NameColumns) -> bool:
    name = columns.name(row)
    is_in_one_cell = len(row.filled) == 1 < len(columns.parts) and " " in name
    return is_in_one_cell or bool(re.search(r"\d", name) or _CAPTION.search(name))


def _one_word_titles(rows: Sequence[Row]) -> set[int]:
    """Among whole names, a word at the top and others that stand apart, as Owls and Foxes do."""
    words = {row.line for row in rows if len(" ".join(row.filled).split()) == 1}
    after_gaps = {row.line for above, row in pairwise(rows) if row.line > above.line + 1}
    if mostly(rows[:SAMPLE], lambda row: len(row.filled) > 2):
        later = words - {rows[0].line}
    else:
        later = words & after_gaps if 2 * len(after_gaps) < len(rows) else set()
    return {rows[0].line, *later} if later and rows[0].line in words else set()


def _later_titles(found: Arrangement) -> set[int]:
    """Where classes follow each other, each has a title and a heading as the first has."""
    rows, heading = found.rows, found.heading
    if not (heading and found.titles):
        return set()
    are_wide = mostly(rows[:SAMPLE], lambda row: len(row.filled) > 1)
    return {
        row.line
        for above, row, below in zip(rows, rows[1:], rows[2:])
        if below.filled == heading.filled
        and len(row.filled) == 1
        and (are_wide or row.line > above.line + 1)
    }


def _in_class(heading: Row | None, rows: list[Row]) -> list[Row]:
    outsiders = [
        (column, values)
        for column, cell in enumerate(heading.cells if heading else ())
        for headings, values in _NOT_IN_CLASS.items()
        if re.fullmatch(headings, key_of(cell))
    ]
    own = [
        row
        for row in rows
        if not any(re.fullmatch(values, key_of(row.cell(column))) for column, values in outsiders)
    ]
    return own or rows  # the sheets are for a staff meeting
