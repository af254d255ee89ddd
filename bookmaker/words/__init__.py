"""Every word that is printed in a book, from the tables of its language."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from datetime import date
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "en-US", "de", "fr", "es")

_FOLDER = Path(__file__).parent
_NOT_A_WORD = re.compile(r"\W+")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")

# A released spec may override these entries, and use these placeholders, which the tables dropped.
_RETIRED: dict[str, set[str]] = {
    "edition": {"edition"},
    "why_close_here": {"distance"},
    "why_close_there": {"distance"},
    "ending_too_close": {"cell", "digit", "distance", "other"},
    "ending_twice_in_room": {"digit", "room"},
    "routine_empty_line": set(),
    "hint_empty_line": set(),
    "hint_exact_fit_1": {"line"},
    "hint_exact_fit_2": {"line"},
    "hint_exact_fit_3": {"line"},
    "hint_overlap_1": {"line", "outcome"},
    "hint_overlap_2": {"cells", "line", "run"},
    "hint_overlap_3": {"cells", "line", "run"},
    "hint_line_1": {"line", "outcome"},
    "hint_line_2": {"line", "outcome"},
    "routine_room_of_one": set(),
    "hint_room_of_one_1": {"cell"},
    "hint_room_of_one_2": {"cell"},
    "hint_last_number_1": {"cell", "digit"},
    "hint_last_number_2": {"cell", "digit"},
    "hint_last_number_3": {"cell", "digit"},
    "hint_last_place_1": {"cell", "digit"},
    "hint_last_place_2": {"cell", "digit"},
}


def placeholders(text: str) -> set[str]:
    return set(_PLACEHOLDER.findall(text))


def fill_in(text: str, values: Mapping[str, object]) -> str:
    """Unlike `str.format`, this gives users' text no access to anything."""
    return _PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), text)


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this keeps the capitals after the first."""
    return text[:1].upper() + text[1:]


def picture_entry(title: str) -> str:
    return "picture_" + _NOT_A_WORD.sub("_", title.lower())


def table_files(language: str) -> list[Path]:
    """The shared table, and those that a kind or a package keeps in a `words` folder."""
    patterns = (f"{owner}words/{language}.toml" for owner in ("", "*/", "kinds/*/"))
    return [path for pattern in patterns for path in sorted(_FOLDER.parent.glob(pattern))]


def base_of(language: str) -> str:
    """`en` for `en-US`, whose table is an overlay on it."""
    return language.partition("-")[0]


@cache
def _overlay(language: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((_FOLDER / f"{language}.toml").read_text(encoding="utf-8"))


def _reworded(texts: Mapping[str, str], language: str) -> dict[str, str]:
    own = _overlay(language)["words"]
    own = own | {capitalised(old): capitalised(new) for old, new in own.items()}
    word = re.compile(rf"(?<![\w{{])({'|'.join(own)})(?=(s|ed|ing)?\b)")  # but no placeholder
    return {key: word.sub(lambda found: own[found[0]], text) for key, text in texts.items()}


@cache
def table(language: str) -> dict[str, str]:
    if (base := base_of(language)) != language:
        return _reworded(table(base), language) | _overlay(language)["entries"]
    entries: dict[str, str] = {}
    for path in table_files(language):
        entries |= tomllib.loads(path.read_text(encoding="utf-8"))
    return entries


@cache
def picture_titles(language: str) -> dict[str, str]:
    if (base := base_of(language)) != language:
        own = _overlay(language)["pictures"]
        titles = {entry: own.get(title, title) for entry, title in picture_titles(base).items()}
        return _reworded(titles, language)
    lines = (_FOLDER / "pictures.tsv").read_text(encoding="utf-8").splitlines()
    header, *rows = (line.split("\t") for line in lines)
    return {picture_entry(row[0]): row[header.index(language)] for row in rows}


@cache
def overridable() -> dict[str, set[str]]:
    """Each entry that a spec's `text:` may have, with the placeholders that it may use."""
    entries = dict.fromkeys(_RETIRED, "") | table("en") | picture_titles("en")
    return {name: placeholders(text) | _RETIRED.get(name, set()) for name, text in entries.items()}


class Words:
    def __init__(self, language: str = "en", overrides: Mapping[str, str] | None = None) -> None:
        self.language = language
        self.is_english = base_of(language) == "en"
        self.entries = {**table(language), **(overrides or {})}
        self.overrides = tuple((overrides or {}).items())

    def __call__(self, entry: str, **values: object) -> str:
        return fill_in(self.entries[entry], values)

    def sentence(self, entry: str, **values: object) -> str:
        """An entry that may start with a placeholder, and so needs its capital letter."""
        return capitalised(self(entry, **values))

    def in_sentence(self, entry: str) -> str:
        """A label, in running text. German keeps a noun's capital."""
        return self(entry) if self.language == "de" else self(entry).lower()

    def listing(self, items: Iterable[str], joiner: str = "and") -> str:
        *most, last = list(items) or [""]
        return f"{', '.join(most)} {self(joiner)} {last}" if most else last

    def date(self, day: date) -> str:
        number = self("day_1") if day.day == 1 else day.day
        return self("date", day=number, month=self(f"month_{day.month}"), year=day.year)

    def technique(self, name: str) -> str:
        return self("technique_" + re.sub(r"\W", "_", name))

    def picture(self, title: str) -> str:
        """A catalogue picture's title in this language."""
        entry = picture_entry(title)
        return self.entries.get(entry) or picture_titles(self.language).get(entry, title)
