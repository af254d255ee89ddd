import pytest

from bookmaker import InputError
from bookmaker.spec.roster import read_roster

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
    "heading", ["Имя;Фамилия;x", "Preferred Forename;Legal Surname;Reg", "Nombre;Apellido 1;Curso"]
)
def test_other_headings(folder, heading):
    assert read(folder, f"{heading}\nAna;Ruiz;4B\n") == ["Ana Ruiz"]
