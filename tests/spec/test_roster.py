import zipfile
from pathlib import Path

import pytest

from bookmaker import InputError
from bookmaker.rosters.reading import read_roster

ROSTERS = Path(__file__).parents[1] / "fixtures/rosters"
NAMES = ["Zoë Adams", "Sam Lee", "Sam Lee"]


def read(folder, text, encoding="utf-8"):
    (folder / "class.csv").write_bytes(text.encode(encoding))
    return [pupil.name for pupil in read_roster(folder / "class.csv").pupils]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Zoë Adams\nSam Lee\n\nSam  Lee",
        "Class 4B\n\nZoë Adams\nSam Lee\nSam Lee\n",
        "Name\r\nZoë Adams\r\nSam Lee\r\nSam Lee\r\n",
        (
            "Students,,\n,,\nID,Student name,Mark\n1,Zoë Adams,A\n"
            ",,\n2,Sam Lee,B\n3,Sam Lee,\n,Total: 3,\n"
        ),
        'Last Name;First Name;Mark\n"Adams";Zoë;1,5\nLee;Sam;2\nLee;Sam;2\n',
        "sep=;\nName;Vorname\nAdams;Zoë\nLee;Sam\nLee;Sam\n",
        "first_name\tsurname\temail\nZoë\tAdams\tz@example.org\nSam\tLee\t\nSam\tLee\t\n",
        "1,Zoë,Adams\n2,Sam,Lee\n3,Sam,Lee\n",
    ],
)
def test_lists_as_they_are_saved(folder, text, encoding):
    assert read(folder, text, encoding) == NAMES


def test_a_comma_inside_a_name_stays(folder):
    assert read(folder, 'Name\n"Adams, Zoë"\n') == read(folder, "Adams, Zoë\n") == ["Adams, Zoë"]
    assert read(folder, "Name\nAdams, Zoë\n") == ["Adams, Zoë"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("Name\n", "no names"), ("Ann,Red,Oak\nBob,Blue,Elm\n", "class.csv:1: .*which column")],
)
def test_unclear_lists_are_refused(folder, text, complaint):
    with pytest.raises(InputError, match=complaint):
        read(folder, text)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Иван Петров", "cp1251"), ("Łukasz Wałęsa", "cp1250"), ("José Zoë", "mac-roman")],
)
def test_old_code_pages_are_guessed_and_the_guess_is_shown(folder, name, encoding):
    assert read(folder, f"Name\r{name}\r", encoding) == [name]
    assert f"read as {encoding}" in read_roster(folder / "class.csv").warnings[0]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Mathias Strøm", "cp1252"),
        ("Colm Ó Briain", "cp1252"),
        ("Ciara O’Neil", "cp1252"),
        ("Anaïs Pruvost", "cp1252"),
        ("Timothée Benard", "mac-roman"),
        ("João Pinto", "mac-roman"),
    ],
)
def test_one_accent_in_an_english_class_is_read_as_western(folder, name, encoding):
    names = ["Oliver Smith", "Charlotte Wilson", name, "Harry Thompson", "Katherine Brown"]
    assert read(folder, "\r\n".join(["Name", *names]), encoding) == names


def test_the_note_on_a_code_page_shows_more_than_the_first_accent(folder):
    read(folder, "René\nSam\nZoë\n", "cp1252")
    assert "`René`, `Zoë`" in read_roster(folder / "class.csv").warnings[0]


@pytest.mark.parametrize("sign", ";\t")
@pytest.mark.parametrize("top", ["", "Name, Vorname;Klasse\n", "Klasse 4b\nName;Klasse\n"])
def test_a_comma_in_every_name_is_not_the_separator(folder, top, sign):
    text = f"{top}Alder, Pia;4b\nBirch, Tom;4b\n".replace(";", sign)
    assert read(folder, text) == ["Alder, Pia", "Birch, Tom"]


@pytest.mark.parametrize(
    "heading", ["Имя;Фамилия;x", "Preferred Forename;Legal Surname;Reg", "Nombre;Apellido 1;Curso"]
)
def test_other_headings(folder, heading):
    assert read(folder, f"{heading}\nAna;Ruiz;4B\n") == ["Ana Ruiz"]


def names_in(path):
    return [pupil.name for pupil in read_roster(path).pupils]


@pytest.mark.parametrize(
    ("file", "names"),
    [
        ("gradebook.csv", ["Alder, Pia", "Birch, Tom"]),
        ("long-headings.csv", ["Pia Alder", "Tom Birch"]),
        ("surname-forename.csv", ["ALDER Pia", "BIRCH Tom"]),
        (
            "shift-jis.csv",
            ["山田 はなこ", "佐藤 たろう", "鈴木 さくら", "高橋 けんた", "田中 みさき"],
        ),
        (
            "turkish-code-page.csv",
            [
                "Ayşe Yıldız",
                "Çağrı Doğan",
                "İpek Şahin",
                "Oğuz Kılıç",
                "Gülşen Aydın",
                "Barış Öztürk",
            ],
        ),
        ("one-chinese-name.csv", ["Pia Alder", "林小雨", "Tom Birch"]),
    ],
)
def test_exports_of_school_systems(file, names):
    assert names_in(ROSTERS / file) == names


def test_the_notes_say_which_columns_were_used_and_which_rows_were_not():
    used, left_out = read_roster(ROSTERS / "gradebook.csv").warnings
    assert used.endswith(
        "2 pupils, from `Alder, Pia` to `Birch, Tom`, with names from column `Student`"
    )
    assert "row 3 (`Points Possible`), row 6 (`Student, Test`)" in left_out


@pytest.mark.parametrize(
    "text",
    [
        "Parent first name,Teacher name,Student's first name,Student's surname\nBo,Mr X,Pia,Alder",
        "sourcedId,role,givenName,familyName\n1,teacher,Ann,Oak\n2,student,Pia,Alder",
        "Name,Status\nAnn Oak,Withdrawn\nPia Alder,Active",
        "Last Name,First Name,Email\nDate,,\nPoints,,\nClass average,,\nAlder,Pia,p@example.org",
        "Last Name,First Name,Username\nOak_PreviewUser,Ann,x\nAlder,Pia,y",
        "name;longName;foreName;klasse\nAldPia;Alder;Pia;4b",
        "Nom de l'élève;Prénom de l'élève;Classe\nAlder;Pia;CE1\nMoyenne de la classe;;",
        "Nr;Schüler/in;Klasse\n1;Pia Alder;4b",
        "Name;Rufname;Klasse\nAlder;Pia;4b",
        "Name,Preferred name,Form\nPia Alder,Pia,4B",
        "Name,Known as,Form\nPia Alder,Pip,4B",
        "Student,Student Name (First Last),Form\n1041,Pia Alder,4B",
        "StudentFirstName,StudentLastName,Form\nPia,Alder,4B",
        'Name,Address\nPia Alder,"1 High St\nOld Town\nShire\nAB1"\nPage 1 of 1,',
        "Oak School\nTeacher:,Mr X\nName,Form,Age\nPia Alder,4B,8\nPrinted on 3 May,,",
    ],
)
def test_one_pupil_among_what_else_is_exported(folder, text):
    assert read(folder, text) == ["Pia Alder"]


@pytest.mark.parametrize(
    "names",
    [
        ["Anna", "Christian", "Max", "Min", "Sum Yi", "Mark", "Anna List"],
        ["Christian", "Nimi", "Christian D", "Given S", "Marks"],
        ["Ann Oak", "Sam Child", "Bo Last", "Cy Elm"],
        ["Group 1", "Group 2"],
        ["Child S", "Student A", "Pupil D"],
    ],
)
@pytest.mark.parametrize("sign", " ,")
def test_names_that_look_like_headings_and_totals_are_pupils(folder, names, sign):
    rows = [name if name[-2] == " " else name.replace(" ", sign) for name in names]
    assert read(folder, "\n".join(rows)) == names


@pytest.mark.parametrize("heading", ["Name", "Pupil", "First name"])
def test_a_nickname_column_moves_no_name_and_so_no_seed(folder, heading):
    assert read(folder, f"{heading},Known as\nAnn,Annie\nChristian Last,Chris") == [
        "Ann",
        "Christian Last",
    ]


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_workbooks(folder, suffix):
    (folder / "misnamed.csv").write_bytes((ROSTERS / f"class.{suffix}").read_bytes())
    pupils, notes = read_roster(folder / "misnamed.csv", group_by=" group")
    assert [pupil[:3] for pupil in pupils] == list(zip(NAMES, (4, 5, 7), "121"))
    assert ("of the sheet `4B`" in notes[0]) == (suffix == "xlsx")
    assert "row 1 (`Class 4B, autumn term`), row 8 (`Average`)" in notes[1]


def rewritten(source, target, member, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return target


FAR_CELL = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
EMPTY_CELLS = b'<table:table-cell table:number-columns-repeated="1024"'
FULL_CELLS = EMPTY_CELLS + b' office:value-type="float" office:value="1"'


@pytest.mark.parametrize(
    ("suffix", "member", "change"),
    [
        ("xlsx", "xl/worksheets/sheet3.xml", lambda xml: xml + b" " * 51_000_000),
        ("xlsx", "xl/worksheets/sheet3.xml", lambda xml: xml.replace(b"</sheetData>", FAR_CELL)),
        ("ods", "content.xml", lambda xml: xml.replace(EMPTY_CELLS, FULL_CELLS)),
    ],
)
def test_a_small_workbook_that_unfolds_into_a_vast_one_is_refused(folder, suffix, member, change):
    path = rewritten(ROSTERS / f"class.{suffix}", folder / f"class.{suffix}", member, change)
    with pytest.raises(InputError, match=r"limit .* save (it|the list) as"):
        read_roster(path)


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_a_damaged_workbook_is_refused(folder, suffix):
    data = (ROSTERS / f"class.{suffix}").read_bytes()
    (folder / "half").write_bytes(data[: len(data) // 4])
    with pytest.raises(InputError, match="isn't a readable workbook"):
        read_roster(folder / "half")


def test_a_missing_group_column_is_named_with_those_there_are():
    with pytest.raises(InputError, match=r"no column `Set` .* `UPN`, `Surname Forename`, `Reg`"):
        read_roster(ROSTERS / "surname-forename.csv", group_by="Set")


@pytest.mark.parametrize(
    ("limit", "value"),
    [("rosters.workbooks._WORKBOOK_CELLS", 0), ("system.limited._GRACE_SECONDS", -3)],
)
def test_a_workbook_past_a_limit_of_its_reader_is_refused(monkeypatch, limit, value):
    monkeypatch.setattr(f"bookmaker.{limit}", value)
    with pytest.raises(InputError, match=r"past the limit of .* cells"):
        read_roster(ROSTERS / "class.xlsx")


def test_one_pupil_too_many_is_refused_with_the_lists_name(folder):
    with pytest.raises(InputError, match=r"class\.csv: past the limit of 10,000 pupils; split"):
        read(folder, "Name\n" + "Sam Lee\n" * 10_001)


def test_a_line_past_the_limit_is_named(folder):
    with pytest.raises(InputError, match=r"class\.csv:2: .* 20,000 characters"):
        read(folder, "Name\n" + "a" * 20_001)
