"""What the headings of a class list mean."""

import re
from collections.abc import Sequence

from bookmaker.rosters.contents import (
    NOT_A_NAME,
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
    words_of,
)
from bookmaker.rosters.names import NameColumns
from bookmaker.rosters.rows import Row

_FIRST = r"(first|given|fore|preferred)(names?)?|christiannames?|vorname|prenom|voornaam|imie"
_LAST = (
    r"(last|family|sur)(names?)?|nachname|familienname|nomdefamille|apellidos?1?|"
    r"primerapellido|apellidopaterno|achternaam|cognome|nazwisko|фамилия|επωνυμο"
)
_WHOLE = r"(full|display)?names?|nom(complet)?|nombre(completo)?|nome|naam|имя|фио|ονομα"
# Seeds follow from names, so a column with one of these headings keeps its place before any other.
_PLAIN = {
    "first": _FIRST + "|christian",
    "last": _LAST,
    "second last": r"apellido2|segundoapellido|apellidomaterno",
    "whole": _WHOLE,
    "person": r"pupils?|students?|child(ren)?|learners?|schuler(in)?|eleves?|alumn[oa]s?",
}
_WHOSE = re.compile(r"^(legal|preferred|(pupil|student|child|learner)(s(?!ur))?)(?=.*name)")
# These are matched once the words that only say whose name it is have been taken out.
_WORDY = {
    "first": _FIRST + r"|fname|rufname|vornamen|prenoms|prenom1|nombres|"
    r"roepnaam|fornamn|fornavn|etunimi|namefirst|名",
    "last": _LAST + r"|lname|longname|langname|zuname|nomfamille|nomusage|efternamn|etternavn|"
    r"efternavn|sukunimi|sobrenome|namelast|姓",
    "whole": rf"({_WHOLE})?(({_FIRST}|{_LAST}|{_WHOLE}){{2}}(middle(name)?|mi?)?)?|sort(able)?name|"
    r"schulername|nomecompleto|namn|navn|姓名|学生姓名|氏名|名前|이름|الاسم",
    "nickname": r"chosenname|knownas",
    "person": r"schuler(innen|in)|alumn[oa]s?as?|estudiantes?|leerling|participants?|teilnehmer",
}
_FILLERS = re.compile(
    r"of|the|s|and|legal|official|preferred|required|std?u?|(pupil|student|child|learner)s?|"
    r"candidate|participant|de[lsr]?|du|l|d|et|y|e|i|und|eleves?|schuler(s|in)?|kind(es)?|"
    r"alumn[oa]s?|estudiante|leerling|txt|str|what|is|your|please|enter|original"
)
_ALSO_A_NAME = ("child", "last", "given", "first", "student")
_NEVER_A_NAME = re.compile(r"name|naam|nom(?!e)|pupil|student|learner|children|schuler|eleve|alumn")
_TITLE_WORD = re.compile(
    r"^(mrs?|ms|miss|dr|mme|frau|herr|prof|maestr[oa]) |"
    r"\b(school|primary|elementary|academy|\w*schule|ecole|scuola|classe?|list)\b"
)
_FEWEST_PUPILS = 3
HEADING_WITHIN = 30  # rows
# Beside "Vorname", "Name" is the family name; beside "Apellidos", "Nombre" is the first.
_CHOICES = (
    ("first", "last"),
    ("first", "whole"),
    ("whole", "last"),
    ("whole",),
    ("first",),
    ("person",),
    ("nickname", "last"),
    ("last",),
    ("nickname",),
)
# These are searched for among a heading's bare words.
_THE_PUPIL = re.compile(
    r"\b(pupil|student|child|learner|schuler|kind(es)?\b|eleve|enfant|alumn|estudiante|leerling)"
)
_CONTACT = re.compile(
    r"parent|guardian|mother|father|\b(mum|mom|dad|kin)\b|carer|contact|emergency|relation|"
    r"eltern|mutter|vater|erziehung|responsable|\b[mp]ere\b|[mp]adre|ouder"
)
_ANOTHER_PERSON = re.compile(
    rf"{_CONTACT.pattern}|"
    r"teacher|tutor|advis[eo]r|counsel|instructor|staff|mentor|doctor|sibling|\bby\b|"
    r"lehr|enseignant"
)
_ANOTHER_THING = re.compile(
    r"school|address|street|city|town|country|state|birth|nationality|ethnic|language|religion|"
    r"house|class|form|group|team|club|course|subject|level|status|role|gender|sex|comment|note|"
    r"remark|allerg|medical|diet|meal|lunch|book|topic|project|middle|user|login|password|mail|"
    r"room|colou?r|reading|band|set\b|table|bus\b|"
    r"kana|ふりかな|フリカナ|"  # bare, so with no voicing marks
    r"nick|klasse|gruppe|ort\b|adresse|ville|naissance|plaats"
)
_PREFERRED = {
    "first": r"(preferred|chosen|usual)(first|given|fore)?(name)?|knownas|goesby|nickname|"
    r"roepnaam|rufname|prenom(d?usage|usuel)",
    "last": r"(preferred|chosen|usual)(last|family|sur)(name)?|nomd?usage",
}
_PREFIX = re.compile(r"tussenv|voorv|infix|namenszusatz|vorsatzwort|(sur|last|family)nameprefix")
_GROUP = re.compile(
    r"(boy|girl|male|female|garcon|fille|nin[oa]|chic[oa]|jongen|meisje)s?( names?)?|"
    r"jungen|madchen|"
    r"((class|klasse|classe|clase|year|grade|groupe?|gruppe|grupo|set|period|table|team|room) ?"
    r"(\d\w{0,2}|[a-z]))|(seat|desk|row|column) \d+|"
    r"\d\d?[a-z]{1,2}|\w+ (group|team|table|house|class)"
)


def names_a_group(cell: str) -> bool:
    """Such as Boys, 4B or Red team."""
    return bool(_GROUP.fullmatch(_bare(cell)))


def names_a_contact(cell: str) -> bool:
    return bool(_CONTACT.search(_bare(cell)))


def names_another_person(cell: str) -> bool:
    """`Parent of` heads the pupils."""
    return bool(_ANOTHER_PERSON.search(_bare(cell))) and not _bare(cell).endswith((" of", " for"))


def names_something_else(cell: str) -> bool:
    """Whether a heading says that its cells aren't more pupils, however like names they look."""
    is_a_thing = _ANOTHER_THING.search(_bare(cell))
    return bool(is_a_thing or _preferred_role(cell) or names_another_person(cell))


def names_the_pupil(cell: str) -> bool:
    return bool(_THE_PUPIL.search(_bare(cell))) and not names_another_person(cell)


def role_of(cell: str) -> str | None:
    """The part of a name that a heading stands for."""
    alone = Row(0, [cell])
    return next(iter(_plain_roles(alone) or _wordy_roles(alone)), None)


def starts_with_surname(cell: str) -> bool:
    """As `Surname Forename` and `Nom Prénom` do."""
    return bool(re.search(rf"({_LAST})|^(nom|name)(?=prenom|vorname)|^фио", key_of(cell))) and (
        not re.search(rf"({_FIRST}|nombre).*({_LAST})", key_of(cell))
    )


def _bare(cell: str) -> str:
    return " ".join(words_of(re.sub(r"(?<=[a-z])(?=[A-Z])|^\[\d+\]", " ", cell[:100])))


def heading_place(rows: Sequence[Row]) -> int | None:
    """Under a one-word title such as "Students", the real heading is the wider row."""
    best = None
    for place, row in enumerate(rows[:HEADING_WITHIN]):
        if _heads(rows, place) and (best is None or len(row.filled) > len(rows[best].filled)):
            above = pupils_above(rows, place)
            is_a_pupil = len(above) > 1 and _may_be_a_name(row)
            if is_a_pupil or (best is not None and (above or _heads_next_class(rows, best, place))):
                break
            best = place
    return best


def _heads_next_class(rows: Sequence[Row], first: int, place: int) -> bool:
    """Even if it has its names in other columns than the first class has."""
    heading, between = rows[first], rows[first + 1 : place]
    is_alike = name_headings(heading) <= name_headings(rows[place])
    return is_alike and bool(_pupils_among(between, heading, between))


def name_headings(heading: Row) -> set[str]:
    return {cell.casefold() for cell in heading.filled if role_of(cell)}


def pupils_above(rows: Sequence[Row], place: int) -> list[Row]:
    """The rows over a supposed heading that are like those under it, and so unlike titles."""
    return _pupils_among(rows[:place], rows[place], rows[place + 1 :][:SAMPLE])


def _pupils_among(rows: Sequence[Row], heading: Row, below: Sequence[Row]) -> list[Row]:
    columns = set((_wordy_roles(heading) | _plain_roles(heading)).values())
    least_width = 2 if len(columns) > 1 else min(len(own.filled) for own in below or [heading])
    whole = [c for c in columns if mostly(cells_in(below, c), looks_like_whole_name)]

    def is_like(own: Row) -> bool:
        first = own.filled[0]
        if role_of(first) or first.endswith(":") or _TITLE_WORD.search(_bare(first)):
            return False
        tests = ((looks_like_whole_name if c in whole else looks_like_name, c) for c in columns)
        return len(own.filled) >= least_width and all(holds(own.cell(c)) for holds, c in tests)

    alike = list(filter(is_like, rows)) if columns else []
    people = sum(any(has_first_name(own.cell(c)) for c in columns) for own in alike)
    return alike if people > 1 or _may_be_a_name(heading) else []  # one may be the teacher


def _may_be_a_name(heading: Row) -> bool:
    """As `Nome` may. Two headings in one row, or `Student name`, are no accident."""
    known = [cell for cell in heading.filled if role_of(cell)]
    is_word = len(known) == 1 and len(_bare(known[0]).split()) == 1
    return is_word and known[0].istitle() and not _NEVER_A_NAME.search(key_of(known[0]))


def _heads(rows: Sequence[Row], place: int) -> bool:
    """Christian, and Sam Child, are pupils."""
    row = rows[place]
    roles = _wordy_roles(row) | _plain_roles(row)
    roles.pop("second last", None)
    if len(set(roles.values())) != 1:
        return bool(roles)
    word = row.cell(min(roles.values())).lower()
    is_like_the_last = place > 0 and 1 < len(row.filled) <= len(rows[place - 1].filled)
    return word != "christian" and not (word in _ALSO_A_NAME and is_like_the_last)


def _plain_roles(heading: Row) -> dict[str, int]:
    found: dict[str, int] = {}
    for column, cell in enumerate(heading.cells):
        letters = _WHOSE.sub("", key_of(cell))
        for role, pattern in _PLAIN.items():
            is_placeholder = role == "person" and " " in cell.strip()  # a pupil called "Child S"
            if re.fullmatch(pattern, letters) and not is_placeholder:
                found.setdefault(role, column)
    return found


def _wordy_roles(heading: Row) -> dict[str, int]:
    found: dict[str, int] = {}
    plain = _plain_roles(heading).values()
    for column, cell in enumerate(heading.cells):
        words = _bare(cell).split()
        letters = "".join(word for word in words if not _FILLERS.fullmatch(word))
        roles = [role for role, form in _WORDY.items() if letters and re.fullmatch(form, letters)]
        if letters in _ALSO_A_NAME and min(map(len, words)) == 1:  # a pupil called "E Last"
            roles = []
        if " " not in cell.strip() and re.fullmatch(_WORDY["person"], "".join(words)):
            roles = ["person"]
        if roles and column not in plain:
            found.setdefault(roles[0], column)
    return found


def headed_columns(heading: Row, rows: Sequence[Row]) -> NameColumns:
    rows = rows[:SAMPLE]
    parts = _official_columns(heading, rows)
    own = _official_columns(heading.only(names_the_pupil), rows)
    if _is_another_pupil(heading, rows, own, parts):
        parts, heading = own, heading.only(names_the_pupil)
    if not parts:
        return NameColumns(())
    others = [
        column
        for column, cell in enumerate(heading.cells)
        if cell and column not in parts and not names_another_person(cell)
    ]
    preferred = _preferred_columns(heading, rows, parts, others)
    if len(parts) == 1:
        return NameColumns(
            tuple(parts), preferred, " ", starts_with_surname(heading.cell(parts[0]))
        )
    prefixes = [c for c in others if _is_prefix(heading.cell(c), rows, c, parts[1])]
    return NameColumns((parts[0], *prefixes[:1], *parts[1:]), preferred)


def _is_another_pupil(
    heading: Row, rows: Sequence[Row], own: Sequence[int], usual: Sequence[int]
) -> bool:
    """Where `Student` is one person and `First name` another, the latter is a parent."""
    cells = cells_in(rows, own[0]) if own else []
    is_like = looks_like_name if len(own) > 1 else looks_like_whole_name
    is_label = is_category(cells) and len(set(cells)) < _FEWEST_PUPILS  # such as `Full Time`
    if is_label and not any(map(names_another_person, heading.filled)):
        return False
    return mostly(cells, is_like) and not are_same_people(rows, own, usual)


def _official_columns(heading: Row, rows: Sequence[Row]) -> list[int]:
    """A preferred name may be blank for most, so it is a part only where no other will do."""
    parts = _by_role(heading.only(lambda cell: not _preferred_role(cell)), rows)
    if len(parts) == 1:
        role = role_of(heading.cell(parts[0]))
        is_whole = role != "last" and mostly(cells_in(rows, parts[0]), looks_like_whole_name)
        is_enough = role == "first" and "last" not in map(_preferred_role, heading.filled)
        parts = parts if is_whole or is_enough else []
    return parts or _by_role(heading, rows)


def _preferred_role(cell: str) -> str | None:
    key = re.sub(r"^(student|pupil|child)s?|if(different|any)$|optional$", "", key_of(cell))
    return next((role for role, form in _PREFERRED.items() if re.fullmatch(form, key)), None)


def _preferred_columns(
    heading: Row, rows: Sequence[Row], parts: Sequence[int], others: Sequence[int]
) -> tuple[tuple[int, int], ...]:
    found: dict[int, int] = {}
    for column in others:
        cell = heading.cell(column)
        part = dict(zip(("first", "last"), parts)).get(_preferred_role(cell) or "")
        # A name in one column gives way only to one that is meant to stand for all of it.
        is_fit = len(parts) > 1 or (
            "preferred" in key_of(cell)
            and mostly(cells_in(rows, column), looks_like_whole_name)
            == mostly(cells_in(rows, parts[0]), looks_like_whole_name)
        )
        if part is not None and is_fit and cells_in(rows, column):
            found.setdefault(part, column)
    return tuple(found.items())


def _is_prefix(heading: str, rows: Sequence[Row], column: int, surname: int) -> bool:
    """`Prefix` may be Mr or Ms. A column of languages has `de` and `da`, but in every row."""
    if _PREFIX.search(key_of(heading)):
        return True
    cells = cells_in(rows, column)
    is_beside = abs(column - surname) == 1 and len(cells) < len(rows)
    may_be = "prefix" in key_of(heading) or (is_beside and not names_something_else(heading))
    return may_be and mostly(cells, lambda cell: is_particle(cell.lower()))


def _by_role(heading: Row, rows: Sequence[Row]) -> list[int]:
    """In the order in which a name's parts are joined."""
    plain = _plain_roles(heading)
    found = _wordy_roles(heading) | plain

    def has_names(column: int) -> bool:
        return mostly(cells_in(rows, column), lambda cell: not NOT_A_NAME.fullmatch(cell))

    def has_whole_names(column: int) -> bool:
        return has_names(column) and mostly(rows, lambda row: " " in row.cell(column))

    is_whole = "whole" in plain and has_whole_names(plain["whole"])
    if is_whole or ("person" in plain and has_names(plain["person"])):
        found = plain
    found = {role: column for role, column in found.items() if has_names(column)} or found
    chosen = next((roles for roles in _CHOICES if all(role in found for role in roles)), ())
    if len(chosen) == 2 and "whole" in chosen:
        whole, part = found["whole"], found["first" if "first" in chosen else "last"]
        if mostly(rows, lambda row: set(words_of(row.cell(part))) < set(words_of(row.cell(whole)))):
            return [whole]
        if has_whole_names(whole) and names_the_pupil(heading.cell(part)):
            return [whole]
    return [found[role] for role in (*chosen, "second last") if role in found]
