"""Lists whose names aren't one to a row, or that can be read in several ways."""

import re
from pathlib import Path

import pytest

from bookmaker import InputError
from bookmaker.rosters.outline import roster_columns
from bookmaker.rosters.reading import read_roster

pytestmark = pytest.mark.usefixtures("folder")

ROSTERS = Path(__file__).parents[1] / "fixtures/rosters"
TWO = ["Pia Alder", "Tom Birch"]
FOUR = [*TWO, "Uma Cedar", "Ben Dale"]


def saved(text):
    """A slash ends a row."""
    Path("class.csv").write_text(text.replace(" / ", "\n"), encoding="utf-8")
    return Path("class.csv")


def names(text, **keys):
    return [pupil.name for pupil in read_roster(saved(text), **keys).pupils]


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("side-by-side", FOUR),
        ("boys-and-girls", ["Tom Birch", "Ben Dale", "Pia Alder", "Uma Cedar"]),
        ("contacts", TWO),
        ("name-prefix", ["Pia van der Els", "Tom Berk", "Uma de Ceder"]),
        ("preferred-name", TWO),
        ("direction-marks", [*TWO, "Pia Alder"]),
    ],
)
def test_lists_that_teachers_bring(file, expected):
    assert [pupil.name for pupil in read_roster(ROSTERS / f"{file}.csv").pupils] == expected


@pytest.mark.parametrize(
    "text",
    [
        "Name,Name / Pia Alder,Uma Cedar / Tom Birch,Ben Dale",
        "First,Last,,First,Last / Pia,Alder,,Uma,Cedar / Tom,Birch,,Ben,Dale",
        "Name;Vorname;Name;Vorname / Alder;Pia;Cedar;Uma / Birch;Tom;Dale;Ben",
        "4A,,4B, / No,Name,No,Name / 1,Pia Alder,1,Ben Dale / 2,Tom Birch,, / 3,Uma Cedar,,",
        "Pupil,Pupil,Pupil / Pia Alder,Uma Cedar,Ben Dale / Tom Birch,,",
        "Class list / Girls,Boys / Pia Alder,Ben Dale / Tom Birch, / Uma Cedar,",
        "Nr;Jungen;Nr;Mädchen / 1;Pia Alder;1;Uma Cedar / 2;Tom Birch;2;Ben Dale",
        "Table 1,Table 2,Table 3 / Pia Alder,Uma Cedar,Ben Dale / Tom Birch,,",
        "No,Name,No,Name,Notes / 1,Pia Alder,3,Uma Cedar,ok / 2,Tom Birch,4,Ben Dale,",
        "Girls,Boys,Notes / Pia Alder,Uma Cedar,ok / Tom Birch,Ben Dale,",
        "4A,4B / Pia Alder,Uma Cedar / Tom Birch,Ben Dale",
        "Red team,Blue team / Pia Alder,Uma Cedar / Tom Birch,Ben Dale",
        "Pia Alder,F / Tom Birch,M / Uma Cedar,F / Ben Dale,M",
        ",Seat 1,Seat 2 / Row 1,Pia Alder,Uma Cedar / Row 2,Tom Birch,Ben Dale / ,Door,",
        "Table 1,Table 2 / Pia Alder,Uma Cedar / Table 3,Table 4 / Tom Birch,Ben Dale",
        "4A / Pia Alder / Tom Birch / 4B / Uma Cedar / Ben Dale",
        "Owls / Pia Alder / Tom Birch /  / Foxes / Uma Cedar / Ben Dale",
        "Owls / Name,Age / Pia Alder,8 / Tom Birch,8 / Red Foxes / Name,Age / Uma Cedar,9 / "
        "Ben Dale,9",
        "First,Last / Pia,Alder / Tom,Birch / Last,First,Notes / Cedar,Uma,x / Dale,Ben,y",
        "Name,Age / Pia Alder,8 / Tom Birch,8 / No,Name,Age / 1,Uma Cedar,9 / 2,Ben Dale,9 / Total",
        "Name,1,2 / Pia Alder,P,P / Tom Birch,P,A / Uma Cedar,P,P / Ben Dale,A,P / On roll,4,4",
        "Name / Pia Alder / Tom Birch / Uma Cedar / Ben Dale / - / (empty) / L = late",
        "Name / Pia Alder / Tom Birch / Uma Cedar / Ben Dale / Please return this form",
        "Maths 4B,,Quiz / Mrs Oak,,3 May / Pia,Alder,1 / Tom,Birch,2 / Uma,Cedar,2 / Ben,Dale,5",
        "Autumn report / Pia,Alder,checked / Tom,Birch,checked / Uma,Cedar,late / Ben,Dale,late",
        "Pia, Alder / Tom, Birch / Uma, Cedar / Ben, Dale",
        "1. Pia Alder / 2. Tom Birch / 3) Uma Cedar / • Ben Dale",
    ],
)
def test_four_pupils_however_they_are_arranged(text):
    assert names(text) == FOUR


@pytest.mark.parametrize(
    "text",
    [
        "First name,Last name,Child / Rosa,Alder,Pia Alder / Nell,Oak,Tom Birch",
        "Name,Student name,Phone / Rosa Alder,Pia Alder,1 / Nell Birch,Tom Birch,2",
        "First,Last,Student first name,Student last name / Rosa,Alder,Pia,Alder / N,Oak,Tom,Birch",
        "Student,,Parent, / First,Last,First,Last / Pia,Alder,Rosa,Alder / Tom,Birch,Nell,Birch",
        "Parent,,Student, / First,Last,First,Last / Rosa,Alder,Pia,Alder / Nell,Birch,Tom,Birch",
        "Name,Parent / Pia Alder,Rosa Alder / Tom Birch,Nell Birch",
        "Name,Contact,Relation / Pia Alder,Rosa,Mum / Pia Alder,Ivan,Dad / Tom Birch,Nell,Mum",
        "Student ID,Name,Course / 7,Pia Alder,Art / 7,Pia Alder,Maths / 8,Tom Birch,Art",
        "Student,Partner / Pia Alder,Ann Oak / Tom Birch,Cy Elm",
        "Name,First name,Last name / Pia Alder,Pia,Alder / Tom Birch,Tom,Birch",
        "First name,Last name,Student / Pia,Alder,Yes / Tom,Birch,Yes",
        "Preferred Name,First Name,Last Name / Pia,Philippa,Alder / ,Tom,Birch",
        "Preferred Name,First Name,Last Name / ,Pia,Alder / ,Tom,Birch",
        "First Name,Last Name,Preferred Name / Philippa,Alder,Pia Alder / Tom,Birch,N/A",
        "Forename,Surname,Known as / Philippa,Alder,Pia / Tom,Birch,-",
        "Legal Forename,Legal Surname,Preferred Forename,Preferred Surname / P,Oak,Pia,Alder / "
        "Tom,Birch,,",
        "Vorname;Rufname;Nachname / Philippa Marie;Pia;Alder / Tom;;Birch",
        "Vorname;Nachname;Sprache / Pia;Alder;de / Tom;Birch;de",
        "Prefix,First name,Last name / Miss,Pia,Alder / Mr,Tom,Birch",
        "T/r,O'quvchi,Ball / 1,Pia Alder,5 / 2,Tom Birch,4",
        "Pia Alder,4B,Year 4 / Tom Birch,4B,Year 4",
        "Student,Guardian / Pia Alder,Rosa Alder / Pia Alder,Ivan Alder / Tom Birch,Nell Birch",
        "Preferred Name,Name / Pia Alder,Philippa Alder / ,Tom Birch",
        "First,Last,Preferred name (if different) / Philippa,Alder,Pia / Tom,Birch,",
        "First name,Last name,Homeroom / Pia,Alder,Ann Oak / Tom,Birch,Cy Elm",
        "Öğrenci No,Adı,Soyadı / 1,Pia,Alder / 2,Tom,Birch",
        "Pia Alder,Ill / Tom Birch,4",
        "Name,Preferred name / Pia Alder,Pip / Tom Birch,Tommy",
        "[1]Last_Name,[1]First_Name / Alder,Pia / Birch,Tom",
        "txtForename,txtSurname / Pia,Alder / Tom,Birch",
        "ID,Name,Your full name / 1,,Pia Alder / 2,,Tom Birch",
        "Name,Role / Ann Oak,Owner / Pia Alder,Member / Tom Birch,Member",
        "Full Name,User Action / Pia Alder,Joined / Tom Birch,Joined / Pia Alder,Left",
        "Pia Alder <p@example.org> / Tom Birch <t@example.org>",
        "Coccinelle / Nome / Pia Alder / Tom Birch",
        "Jane Smith / Name / Pia Alder / Tom Birch",
        "Student,Class,Mark / Pia Alder,Art,1 / Pia Alder,PE,2 / Tom Birch,Art,3 / Tom Birch,PE,4",
        "Ism,Familiya,Yosh / Pia,Alder,8 / Tom,Birch,9",
        "\u200fName\u200e / \u2068Pia Al\xadder\u2069 / \ufeffTom\u200d \u2060Birch",
    ],
)
def test_two_pupils_among_other_names(text):
    assert names(text) == TWO


@pytest.mark.parametrize(
    "text",
    [
        "Achternaam;Voorvoegsel;Voornaam / Els;van der;Pia / Berk;;Tom",
        "Voornaam;Tv;Achternaam / Pia;van der;Els / Tom;;Berk",
        "Voornaam;Roepnaam;Tussenvoegsel;Achternaam / Philippa;Pia;van der;Els / Tom;;;Berk",
        "Pia;van der;Els / Tom;;Berk",
    ],
)
def test_a_surnames_prefix_is_kept(text):
    assert names(text) == ["Pia van der Els", "Tom Berk"]


def test_namesakes_stay_two_where_nothing_says_they_are_one():
    assert len(names("Name,Parent / Sam Lee,Al Lee / Sam Lee,Jo Lee / Pia Alder,Rosa Alder")) == 3
    assert len(names("UPN,Name,Relation / 1,Sam Lee,Mum / 1,Sam Lee,Dad / 2,Sam Lee,Mum")) == 2


@pytest.mark.parametrize(
    ("rows", "sams"),
    [
        ("Sam,Jo,Mother / Sam,Al,Father / Pia,Ro,Mother / Sam,Mei,Mother", 2),
        ("Sam,Jo,Mother / Sam,Al,Father / Sam,Mei,Mother / Sam,Wu,Father", 2),
        ("Sam,Jo,Mother,4A / Sam,Al,Father,4B / Pia,Ro,Mother,4A / Pia,Ed,Father,4A", 2),
        ("Sam,Jo,Mother,4A,1 / Sam,Jo,Mother,4A,2 / Sam,Al,Father,4A,1 / Sam,Al,Father,4A,3", 1),
        ("Sam,Jo,Mother / Pia,Ro,Mother / Sam,Al,Father / Pia,Ed,Father", 1),
    ],
)
def test_namesakes_in_a_list_of_contacts(rows, sams):
    assert names(f"Student,Contact,Relationship,Class,Phone / {rows}").count("Sam") == sams


@pytest.mark.parametrize(
    "text",
    [
        "Student,Contact,Relationship / Sam,Jo,Mother / Pia,Ro,Mother / Sam,Al,Father",
        "Student,Contact,Relationship / Sam,Jo,Mother / Sam,Mei,Mother / Pia,Ro,Mother",
    ],
)
def test_rows_that_may_be_one_pupils_or_namesakes_are_refused(text):
    with pytest.raises(InputError, match=r'rows of `Sam` .* an initial .*--name-columns "1"'):
        names(text)
    assert names(text, name_columns=["1"]) == ["Sam", "Pia"]


@pytest.mark.parametrize(
    "text",
    [
        "Pia / Tom / Nome / Uma",
        "Pia Alder / Tom Birch / Nome",
        "Pia,Alder / Tom,Birch / Uma,Nome / Ben,Dale",
        "Ann,Adams / Bo,Birch / Cy,Cedar / Di,Dale / Ed,Elm",
        "Oliver,James / Amelia,Thomas / Isla,Rose",
        "Aziz,Karimov / Dilnoza,Yusupova",
        "김,민준 / 이,서연 / 김,도윤 / 박,지우 / 김,하준 / 이,서윤",
        "Pia Alder / Tom Birch / Uma Cedar / Ben Dale / Oyin House / Xolani (new) / qing li / Bo 2",
    ],
)
def test_every_row_is_a_pupil(text):
    assert names(text) == text.replace(",", " ").split(" / ")


def test_a_joiner_inside_a_persian_name_stays():
    assert names("Name / علی\u200cرضا") == ["علی\u200cرضا"]


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("Pia Alder,Uma Cedar / Tom Birch,Ben Dale", FOUR),
        ("Pia Alder, Tom Birch, Uma Cedar, Ben Dale", FOUR),
        ("Pia,Alder,,Uma,Cedar / Tom,Birch,,Ben,Dale", FOUR),
        ("Name,, / Pia Alder,,Uma Cedar / Tom Birch,,Ben Dale", FOUR),
        ("Name,Mark,Name / Pia Alder,1,Uma Cedar / Tom Birch,2,Ben Dale", FOUR),
        ("Name,Name 2 / Pia Alder,Uma Cedar / Tom Birch,Ben Dale", FOUR),
        ("Pia,Ben / Tom,Cy / Uma,", ["Pia", "Tom", "Uma", "Ben", "Cy"]),
        ("Pia,Uma / Tom,Ben", ["Pia", "Tom", "Uma", "Ben"]),
        ("Pia, Uma / Tom, Ben", ["Pia", "Tom", "Uma", "Ben"]),
        ("Guruh A,Guruh B / Aziz,Nodir / Bobur,Jasur", ["Aziz", "Bobur", "Nodir", "Jasur"]),
        ("Aziz,Nodir,7 / Nodir,Jasur,9", ["Aziz", "Nodir", "Nodir", "Jasur"]),
        ("AldP,Alder,Pia / BirT,Birch,Tom", TWO),
        ("Pia Alder,Red / Tom Birch,Blue", TWO),
        ("Name,Bola / Rosa Alder,Pia Alder / Nell Birch,Tom Birch", TWO),
        ("Name,First name,Last name / Pia Alder,Rosa,Alder / Tom Birch,Nell,Birch", TWO),
        ("First name,Last name,Child / Rosa,Alder,Pia / Nell,Birch,Tom", ["Pia", "Tom"]),
        ("First,Last,Parent of / Rosa,Alder,Pia Alder / Nell,Birch,Tom Birch", TWO),
        ("Girls,,Boys, / Pia,Alder,Tom,Birch", TWO),
        ("Name,Soyad / Pia,Alder / Tom,Birch", TWO),
    ],
)
def test_an_unclear_list_is_refused_with_readings_of_which_one_is_right(text, right):
    with pytest.raises(InputError, match=r"class\.csv:1: it isn't clear") as refusal:
        names(text)
    offered = re.findall(r'--name-columns "(.*)" gives `', str(refusal.value))
    assert right in [names(text, name_columns=[typed]) for typed in offered]


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("x,Ism,Familiya / a,Pia,Alder / b,Tom,Birch", {"name_columns": ["ism", "Familiya"]}),
        ("Alder,Red,Pia / Birch,Blue,Tom", {"name_columns": ["C", "1"]}),
        ("Owls,Foxes / Pia Alder,Tom Birch", {"name_columns": ["Owls; Foxes"]}),
        ("Girls,Boys / Pia Alder,Tom Birch", {"name_columns": ["Girls", "Boys"]}),
        ("Name, Vorname;x / Pia Alder;a / Tom Birch;b", {"name_columns": ["Name", "Vorname"]}),
        ("O'quvchi / Pia Alder / Tom Birch", {"first_row": "heading"}),
        ("Class 4B / O'quvchi / Pia Alder / Tom Birch", {"first_row": "heading"}),
        ("Class list / Pia Alder / Tom Birch", {"first_row": "heading"}),
        ("Bola,Guruh / Pia Alder,Bir / Tom Birch,Ikki", {"group_by": "Guruh"}),
    ],
)
def test_the_teacher_can_settle_any_list(text, keys):
    assert names(text, **keys) == TWO


def test_a_list_of_parents_alone_is_refused():
    with pytest.raises(InputError, match="the names are parents'"):
        names("First name,Last name,Relationship / Rosa,Alder,Mother")


def test_a_pupil_may_have_a_headings_name():
    assert names("Nome / Pia", first_row="pupil") == ["Nome", "Pia"]
    assert names("Jorja Class / Pia / Tom", first_row="pupil")[0] == "Jorja Class"


@pytest.mark.parametrize("text", ["Pia / Nome / Uma", "Pia Alder / Tom Birch / Name / Uma Cedar"])
def test_pupils_above_a_heading_are_never_dropped_unasked(text):
    with pytest.raises(InputError, match=r"above it like a pupil; add `--first-row pupil`"):
        names(text)
    assert names(text, name_columns=["1"]) == text.split(" / ")[-1:]


def test_a_missing_name_column_is_named_with_those_there_are():
    with pytest.raises(InputError, match=r"no column `Pupil` .* are `Name`, `Form`"):
        names("Name,Form / Pia,4B", name_columns=["Pupil"])


def test_the_notes_give_the_count_the_ends_and_a_first_row_taken_as_a_name():
    count, first_row = read_roster(ROSTERS / "unknown-heading.csv").warnings
    assert count.endswith("3 pupils, from `O'quvchi` to `Tom Birch`")
    assert "`O'quvchi`, was taken as a name" in first_row
    assert "--first-row heading" in first_row


def test_lists_side_by_side_have_their_own_groups():
    pupils, _ = read_roster(saved("Set,Name,Set,Name / 1,Pia,2,Tom"), "Set")
    assert [(pupil.name, pupil.group) for pupil in pupils] == [("Pia", "1"), ("Tom", "2")]


@pytest.mark.parametrize(
    "text",
    [
        "Name / Ann Zeal Jr. / Émile van der Els / zoë Łuk / Cy Abbot",
        "Name;x / Zeal, Ann;1 / van der Els, Émile;1 / Łuk, zoë;1 / Abbot, Cy;1",
        "Zeal, Ann / Els, Émile / Łuk, zoë / Abbot, Cy",
        "Name / ZEAL Ann / ELS Émile / ŁUK zoë / ABBOT Cy",
        "Zeal,Ann / Els,Émile / Łuk,zoë / Abbot,Cy",
        "Surname Forename / Zeal Ann / Els Émile / Łuk zoë / Abbot Cy",
        "Last,First / Zeal Abel,Ann / van der Els,Émile / Łuk,zoë / Abbot,Cy Zed",
    ],
)
def test_sorting(text):
    ann, emile, zoe, cy = names(text)
    assert names(text, sort="surname") == [cy, emile, zoe, ann]
    assert names(text, sort="first-name") == [ann, cy, emile, zoe]


def test_a_picker_gets_the_columns_and_groups_even_of_an_unclear_list():
    path = saved("Name,,Bola,Set / Rosa Oak,,Pia Alder,Top / Nell Elm,,Tom Birch,top")
    assert roster_columns(path) == [
        (1, "Name", ["Rosa Oak", "Nell Elm"], True),
        (3, "Bola", TWO, False),
        (4, "Set", ["Top"], False),
    ]


def test_a_long_name_in_small_letters_is_no_caption(tmp_path):
    path = tmp_path / "class.csv"
    path.write_text("Name\nAnn Lee\nBo Kim\nCy Park\nxavi quim roca\n")
    assert read_roster(path).pupils[-1].name == "xavi quim roca"


@pytest.mark.parametrize("heading", ["First name,Surname", "Name,Age"])
def test_a_surname_that_a_caption_might_have_is_a_pupils_in_a_full_row(tmp_path, heading):
    names = ["Ann Lee", "Bo Kim", "Jorja Class", "Cy Park", "Pia Alder"]
    rows = [f"{name},7" if "Age" in heading else name.replace(" ", ",") for name in names]
    (path := tmp_path / "class.csv").write_text("\n".join([heading, *rows]))
    assert [pupil.name for pupil in read_roster(path).pupils] == names
