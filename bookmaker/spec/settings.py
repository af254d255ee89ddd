"""The model of a spec, apart from its sections and its layout."""

import re
from collections.abc import Mapping
from datetime import date, timedelta
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field, PlainSerializer, ValidationInfo, field_validator

from bookmaker.errors import InputError, shorten, suggest
from bookmaker.inputs import values
from bookmaker.inputs.limits import NEWEST_EDITION, PUZZLES_IN_BOOK
from bookmaker.spec import fields
from bookmaker.spec.fields import Day, Line, Model, Prose, Switch, counting, one_of, parsed, schema
from bookmaker.spec.paths import portable
from bookmaker.spec.printers import COLOUR, PAPERS, PRINTERS
from bookmaker.spec.section import Names, Paths, Section, existing
from bookmaker.words import LANGUAGES, picture_titles, placeholders, table

BACK, SEPARATE, NEXT_ISSUE = ANSWERS = ("back", "separate", "next-issue")
COVER_COLOURS = ("navy", "teal", "red", "green", "purple", "black")

_PERIODS = {
    "day": "day",
    "week": "week",
    "month": "month",
    "daily": "day",
    "weekly": "week",
    "monthly": "month",
}
_PRINTERS = {name: name for name in PRINTERS} | {"ingramspark": "ingram", "amazon": "kdp"}
_INKS = {"black": "black", "colour": "colour", "color": "colour"}
_LANGUAGES = dict(zip((*LANGUAGES, "english", "german", "french", "spanish"), LANGUAGES * 2))


def _switchable(typed: Any) -> Any:
    """`true` stands for a mapping with every default, and `false` for none."""
    if isinstance(typed, Mapping | list | Model):
        return typed
    return {} if values.truth(typed) else None


def _one_path(typed: Any, info: ValidationInfo) -> str:
    return existing((fields.raw_text(typed),), info)[0]


def _isbn(typed: Any) -> str:
    text = re.sub(r"(?i)^isbn[ :]*", "", fields.line(typed))
    digits = [10 if sign in "xX" else int(sign) for sign in re.findall(r"[0-9xX]", text)]
    is_13 = (
        len(digits) == 13 and sum(d * (3 if i % 2 else 1) for i, d in enumerate(digits)) % 10 == 0
    )
    is_10 = len(digits) == 10 and sum(d * (10 - i) for i, d in enumerate(digits)) % 11 == 0
    if not (is_13 or is_10):
        raise ValueError(f"{shorten(text)} fails an ISBN's check digit; copy all 13 digits again")
    return text


SWITCHABLE = BeforeValidator(_switchable, json_schema_input_type=bool | dict[str, Any])
OnePath = Annotated[str, parsed(_one_path), PlainSerializer(portable), fields.TEXT]
SpineWidth = Annotated[float, fields.length("0.02in", "4in"), fields.IN_POINTS, fields.LENGTH]


class Series(Model):
    first_issue: Day = Field(description="The date of issue 1.")
    every: Annotated[
        str,
        parsed(lambda typed: values.choice(typed, _PERIODS, "a period")),
        schema("string", examples=["day", "week", "month"]),
    ] = "week"

    def date_of(self, issue: int) -> date:
        first = self.first_issue
        try:
            if self.every != "month":
                return first + timedelta(days=(issue - 1) * (7 if self.every == "week" else 1))
            year, month = divmod(first.year * 12 + first.month - 1 + issue, 12)
            last_day = date(year, month + 1, 1) - timedelta(days=1)
            return last_day.replace(day=min(first.day, last_day.day))
        except (OverflowError, ValueError):
            raise InputError(
                f"issue {issue} falls after the year 9999; pick an earlier one"
            ) from None

    def issue_on(self, day: date) -> int:
        """The latest issue that is out on a day; before the first, the first."""
        first = self.first_issue
        if day <= first:
            return 1
        if self.every != "month":
            return 1 + (day - first).days // (7 if self.every == "week" else 1)
        issue = 1 + (day.year - first.year) * 12 + day.month - first.month
        return issue if self.date_of(issue) <= day else issue - 1


class Handout(Model):
    versions: Annotated[int, counting(1, PUZZLES_IN_BOOK), schema("integer")] | None = Field(
        None, description="How many different, equally hard sheets."
    )
    roster: OnePath | None = Field(None, description="A class list: one sheet for each pupil.")

    @field_validator("roster")
    @classmethod
    def _not_both(cls, roster: str, info: ValidationInfo) -> str:
        if info.data.get("versions"):
            raise ValueError("every pupil on a roster gets a sheet of their own; remove `versions`")
        return roster


class TextPage(Model):
    title: Line | None = None
    file: OnePath | None = Field(None, description="A text file, in place of `text`.")
    text: Prose = Field("", description="Paragraphs, with a blank line between them.")


class Front(Model):
    title_page: Switch = True
    copyright: Switch = True
    year: Annotated[int, counting(1000, 9999), schema("integer")] | None = None
    isbn: Annotated[str, parsed(_isbn), fields.TEXT] | None = None
    publisher: Line | None = None
    contents: Switch = True
    pages: tuple[TextPage, ...] = ()
    how_to_solve: Switch = True
    sections_on_right: Switch = Field(False, description="Open each section on a right-hand page.")


class Print(Model):
    printer: Annotated[
        str,
        parsed(lambda typed: values.choice(typed, _PRINTERS, "a printer")),
        schema("string", examples=list(PRINTERS)),
    ]
    paper: Annotated[str, one_of(PAPERS, "a paper"), schema("string", examples=list(PAPERS))] = (
        "white"
    )
    ink: Annotated[
        str,
        parsed(lambda typed: values.choice(typed, _INKS, "an ink")),
        schema("string", examples=["black", "colour"]),
    ] = Field("black", description="The interior's ink.")

    @field_validator("ink")
    @classmethod
    def _on_white(cls, ink: str, info: ValidationInfo) -> str:
        if ink == COLOUR and info.data.get("paper", "white") != "white":
            raise ValueError("colour is printed on white paper; use `paper: white`, or black ink")
        return ink


class Cover(Model):
    other_names: ClassVar[Mapping[str, str]] = {"color": "colour"}

    blurb: Prose = Field("", description="Text for the back.")
    image: OnePath | None = Field(None, description="Artwork for the front, or for the whole wrap.")
    colour: Annotated[
        str, one_of(COVER_COLOURS, "a cover colour"), schema("string", examples=list(COVER_COLOURS))
    ] = "navy"
    lettering: Switch = Field(True, description="False if your image has the title on it.")
    spine_width: SpineWidth | None = Field(None, description="In place of the printer's formula.")


def edition_number(typed: Any) -> int:
    number = values.whole(typed, 1, 999)
    if number > NEWEST_EDITION:
        raise ValueError(
            f"this bookmaker has editions 1 to {NEWEST_EDITION}; use one of those, or upgrade it"
        )
    return number


def language_of(typed: Any) -> str:
    return str(values.choice(typed, _LANGUAGES, "a language"))


def _templated(typed: Any, info: ValidationInfo) -> str:
    text = fields.line(typed)
    for name in sorted(placeholders(text)):
        if name not in ("issue", "date"):
            raise ValueError(f"`{{{name}}}` isn't a placeholder; only {{issue}} and {{date}} are")
        _needs_series(f"`{{{name}}}`", info)
    return text


def _needs_series(what: str, info: ValidationInfo) -> None:
    if "series" in info.data and info.data["series"] is None:
        raise ValueError(f"{what} needs a series; add `series: {{first_issue: 2026-01-05}}`")


def _answers(typed: Any, info: ValidationInfo) -> str:
    answers: str = values.choice(typed, ANSWERS, "a place for answers")
    if answers == NEXT_ISSUE:
        _needs_series("`next-issue`", info)
    return answers


def _overrides(typed: Any) -> dict[str, str]:
    if not isinstance(typed, Mapping):
        raise ValueError("this takes `entry: your words` lines, as in `answers: Solutions`")
    entries = {**table("en"), **picture_titles("en")} if typed else {}
    by_key = {values.key_of(entry): entry for entry in entries}
    overrides: dict[str, str] = {}
    faults: list[str] = []
    for key, text in typed.items():
        entry = by_key.get(values.key_of(key))
        if entry is None:
            remedy = suggest(values.plain(key), table("en")) if len(faults) < 5 else "remove it"
            faults.append(f"there is no entry {shorten(key)}; {remedy}")
            continue
        overrides[entry] = fields.prose(text)
        allowed = placeholders(entries[entry])
        if strays := sorted(placeholders(overrides[entry]) - allowed):
            known = ", ".join(f"{{{name}}}" for name in sorted(allowed)) or "none"
            faults.append(f"`{entry}` has no placeholder {{{strays[0]}}}; it has {known}")
    if faults:
        raise ValueError("; and ".join(faults[:10]))
    return overrides


Templated = Annotated[str, parsed(_templated), fields.TEXT]


class Settings(Model):
    """A book of puzzles."""

    # A field that others depend on comes before them.
    series: Series | None = Field(None, description="Makes the book an issue of a series.")
    title: Templated = Field(description="{issue} and {date} are filled in, in a series.")
    subtitle: Templated | None = None
    author: Line | None = None
    seed: (
        Annotated[
            str, parsed(lambda typed: fields.raw_text(typed)), schema("string", "number", "boolean")
        ]
        | None
    ) = Field(None, description="Any text. The same spec and seed give the same puzzles.")
    edition: Annotated[int, parsed(edition_number), schema("integer")] | None = Field(
        None, description="Which edition makes the puzzles. One that is released never changes."
    )
    changes: Any = Field(
        None,
        exclude=True,
        description="In a series, keys that hold `from` an issue, or in one `issue`.",
    )
    layout: Any = Field(
        None, exclude=True, description="A name, a path, or a mapping with `extends`."
    )
    answers: Annotated[str, parsed(_answers), schema("string", examples=list(ANSWERS))] = BACK
    hints: Switch = Field(False, description="Print the first steps of each puzzle.")
    language: Annotated[
        str,
        parsed(language_of),
        schema("string", examples=list(LANGUAGES)),
    ] = "en"
    text: Annotated[dict[str, str], parsed(_overrides), schema("object")] = Field(
        {}, description="Your own words for entries of the language table."
    )
    avoid: Paths = Field((), description="Earlier books' locks, whose puzzles aren't repeated.")
    exclude: Names | None = Field(None, description="Subjects or themes to leave out of the book.")
    handout: Annotated[Handout | None, SWITCHABLE] = None
    front: Annotated[Front | None, SWITCHABLE] = None
    print: Print | None = None
    cover: Annotated[Cover | None, SWITCHABLE] = None
    sections: tuple[Section, ...]

    @field_validator("front", "print", "cover")
    @classmethod
    def _not_in_a_handout(cls, value: Any, info: ValidationInfo) -> Any:
        if value and info.data.get("handout"):
            raise ValueError("a handout is loose sheets; remove this key, or `handout`")
        return value

    @field_validator("cover")
    @classmethod
    def _has_a_spine(cls, cover: Cover | None, info: ValidationInfo) -> Cover | None:
        if cover and not cover.spine_width and "print" in info.data:
            press = info.data["print"]
            if not press or PRINTERS[press.printer].spine(100, press.paper) is None:
                source = (
                    "from your printer's template" if press else "or name a printer in `print:`"
                )
                raise ValueError(f"the spine's width isn't known; add `spine_width:`, {source}")
        return cover

    @field_validator("sections")
    @classmethod
    def _not_empty(cls, sections: tuple[Section, ...]) -> tuple[Section, ...]:
        if not sections:
            raise ValueError("there are none; add one, as in `- {kind: ripple, count: 4}`")
        total = sum(section.count or 1 for section in sections)
        if total > PUZZLES_IN_BOOK:
            raise ValueError(f"{total:,} puzzles; the limit for a book is {PUZZLES_IN_BOOK:,}")
        return sections
