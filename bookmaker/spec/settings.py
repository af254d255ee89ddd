"""The model of a spec's top level."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator
from pydantic.json_schema import SkipJsonSchema

from bookmaker.errors import shorten, suggest
from bookmaker.inputs import values
from bookmaker.inputs.limits import PUZZLES_IN_BOOK
from bookmaker.printers import PRINTERS
from bookmaker.spec import fields
from bookmaker.spec.cover import Cover
from bookmaker.spec.design import DEFAULT_DESIGN, LOOKS, Design
from bookmaker.spec.fields import Line, Model, Switch, choices, one_of, parsed, schema
from bookmaker.spec.front import Front
from bookmaker.spec.handout import Handout
from bookmaker.spec.paths import Books
from bookmaker.spec.press import Print
from bookmaker.spec.prose import Back, ProseSection, TextPage
from bookmaker.spec.section import Section
from bookmaker.spec.series import Series, placeholder_fault
from bookmaker.spec.subjects import Names
from bookmaker.words import LANGUAGES, overridable, placeholders, table

BACK, SEPARATE, NEXT_ISSUE, NO_ANSWERS = ANSWERS = ("back", "separate", "next-issue", "none")
ADULTS, CHILDREN = AUDIENCES = ("adults", "children")

_LONGEST_ADDRESS = 300
_MOST_SUGGESTIONS, _MOST_FAULTS = 5, 10  # in `text`
_LANGUAGE_LABELS = dict(zip(LANGUAGES, ("English", "US English", "German", "French", "Spanish")))
_LANGUAGES = {code: code for code in LANGUAGES}
_LANGUAGES |= {label.lower(): code for code, label in _LANGUAGE_LABELS.items()}
_LANGUAGES |= {"en-GB": "en", "american english": "en-US"}
_ANSWER_LABELS = {
    BACK: "At the back",
    SEPARATE: "Only in the key",
    NEXT_ISSUE: "In the next issue",
    NO_ANSWERS: "Not in the book",
}
ONE_PAGE, SPREAD = "page", "spread"
_FIT_LABELS = {SPREAD: "May run over facing pages", ONE_PAGE: "Only those that fit one page"}


def _switchable(typed: Any) -> Any:
    """`true` stands for a mapping with every default, and `false` for none."""
    if isinstance(typed, Mapping | list | Model):
        return typed
    return {} if values.truth(typed) else None


def _or_switch(model: type[Model]) -> BeforeValidator:
    return BeforeValidator(_switchable, json_schema_input_type=model | bool)


def language_of(typed: Any) -> str:
    return str(values.choice(typed, _LANGUAGES, "a language"))


def _templated(typed: Any, info: ValidationInfo) -> str:
    text = fields.line(typed)
    for name in sorted(placeholders(text)):
        if name not in ("issue", "date", "volume"):
            raise ValueError(
                f"`{{{name}}}` isn't a placeholder; only {{issue}}, {{date}} and {{volume}} are"
            )
        _require(name, f"`{{{name}}}`", info)
    return text


def _require(placeholder: str, what: str, info: ValidationInfo) -> None:
    if "series" in info.data and (fault := placeholder_fault(placeholder, info.data["series"])):
        raise ValueError(f"{what} {fault}")


def _answers(typed: Any, info: ValidationInfo) -> str:
    answers: str = values.choice(typed, ANSWERS, "a place for answers")
    if answers == NEXT_ISSUE:
        _require("date", "`next-issue`", info)
    return answers


def _qr(typed: Any, info: ValidationInfo) -> str | bool:
    text = str(typed).strip()
    if not re.search(r"[./:]", text):
        with suppress(ValueError):
            return values.truth(typed)
    if not isinstance(typed, str) or not re.fullmatch(r"(?i)https?://\S+", text):
        raise ValueError(
            f"{shorten(typed)} isn't a web address; start it with https://, "
            "or write `true` to link each puzzle to puzz.link"
        )
    return _templated(fields.raw_text(text, _LONGEST_ADDRESS), info)


@cache
def _entries_by_key() -> dict[str, str]:
    return {values.key_of(entry): entry for entry in overridable()}


def _overrides(typed: Any) -> dict[str, str]:
    if not isinstance(typed, Mapping):
        raise ValueError("this takes `entry: your words` lines, as in `answers: Solutions`")
    overrides: dict[str, str] = {}
    faults: list[str] = []
    for key, text in typed.items():
        entry = _entries_by_key().get(values.key_of(key))
        if entry is None:
            remedy = "remove it"
            if len(faults) < _MOST_SUGGESTIONS:
                remedy = suggest(values.plain(key), table("en"))
            faults.append(f"there is no entry {shorten(key)}; {remedy}")
            continue
        overrides[entry] = fields.prose(text)
        allowed = overridable()[entry]
        if strays := sorted(placeholders(overrides[entry]) - allowed):
            known = ", ".join(f"{{{name}}}" for name in sorted(allowed)) or "none"
            faults.append(f"`{entry}` has no placeholder {{{strays[0]}}}; it has {known}")
    if faults:
        raise ValueError("; and ".join(faults[:_MOST_FAULTS]))
    return overrides


Templated = Annotated[str, parsed(_templated), fields.TEXT]
_Seed = Annotated[str, fields.AS_TYPED, schema("string", "number", "boolean")]


class Settings(Model):
    """A book of puzzles."""

    # A field that others depend on comes before them.
    series: Series | None = Field(
        None,
        title="Part of a series",
        description="Makes it a dated issue, or one of a set of volumes.",
    )
    title: Templated = Field(description="In a series, {issue}, {date} or {volume} is filled in.")
    subtitle: Templated | None = None
    author: Line | None = None
    seed: _Seed | None = Field(
        None, description="Any text. The same settings and seed give the same puzzles."
    )
    audience: Annotated[str, one_of(AUDIENCES, "an audience"), choices(AUDIENCES)] = Field(
        ADULTS, description="Children get subjects that they know, simpler rules and large squares."
    )
    changes: Any = Field(
        None,
        exclude=True,
        title="Changes for later issues",
        description="In a series, keys that hold `from` an issue, or in one `issue`.",
    )
    layout: Any = Field(
        None,
        exclude=True,
        title="Page size",
        description="A name, a path, or a mapping with `extends`.",
    )
    fit: Annotated[str, fields.one_of(tuple(_FIT_LABELS), "a fit"), choices(_FIT_LABELS)] = Field(
        SPREAD,
        title="Large grids",
        description="Whether a grid may run over several pages, to keep the layout's type size.",
    )
    design: Annotated[Design, schema("string", "object", examples=list(LOOKS))] = Field(
        default_factory=lambda: DEFAULT_DESIGN,
        description="A name, a path, or a mapping with `extends`, `colour`, `logo` and `footer`.",
    )
    answers: Annotated[str, parsed(_answers), choices(_ANSWER_LABELS)] = BACK
    qr: Annotated[str | bool, parsed(_qr), schema("string", "boolean")] = Field(
        False,
        title="QR code",
        description="A web address to print as a QR code; `true` links each puzzle.",
    )
    hints: Switch = Field(False, title="Print hints", description="Each puzzle's hardest step.")
    language: Annotated[str, parsed(language_of), choices(_LANGUAGE_LABELS)] = "en"
    text: Annotated[dict[str, str], parsed(_overrides), schema("object")] = Field(
        {},
        title="Your own wording",
        description="Your own words for entries of the language table.",
    )
    avoid: Books = Field(
        (), title="Repeat nothing from", description="Earlier books, by their folders or locks."
    )
    exclude: Names | None = Field(
        None, title="Leave out", description="Subjects or themes to leave out of the book."
    )
    handout: Annotated[Handout | None, _or_switch(Handout)] = None
    front: Annotated[Front | None, _or_switch(Front)] = Field(
        None, title="Opening pages", description="A title page, the contents and a lesson."
    )
    back: Back | None = Field(None, title="Closing pages")
    print: Print | None = Field(
        None,
        title="Send it to a printer",
        description="The pages then keep to that printer's rules.",
    )
    cover: Annotated[Cover | None, _or_switch(Cover)] = Field(None, title="Make a cover")
    sections: tuple[Section, ...]
    prose: SkipJsonSchema[tuple[ProseSection, ...]] = ()  # typed among the sections

    @property
    def is_for_children(self) -> bool:
        return self.audience == CHILDREN

    @property
    def text_pages(self) -> list[TextPage]:
        front, back = (matter.pages if matter else () for matter in (self.front, self.back))
        return [*front, *self.prose, *back]

    @property
    def barcode_isbn(self) -> str | None:
        """The ISBN, if the cover is to have its barcode."""
        if not (self.cover and self.front) or self.cover.barcode is False:
            return None
        is_added = self.print and PRINTERS[self.print.printer].adds_barcode
        return self.front.isbn if self.cover.barcode or not is_added else None

    @field_validator("front", "back", "print", "cover")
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

    @field_validator("cover")
    @classmethod
    def _has_an_isbn(cls, cover: Cover | None, info: ValidationInfo) -> Cover | None:
        if cover and cover.barcode and "front" in info.data:
            front = info.data["front"]
            if not (front and front.isbn):
                raise ValueError("`barcode` needs an ISBN; add `isbn:` under `front`")
        return cover

    @field_validator("sections")
    @classmethod
    def _not_empty(cls, sections: tuple[Section, ...]) -> tuple[Section, ...]:
        if not sections:
            raise ValueError(
                "there are none with puzzles; add one, as in `- {kind: ripple, count: 4}`"
            )
        total = sum(section.count or 1 for section in sections)
        if total > PUZZLES_IN_BOOK:
            raise ValueError(f"{total:,} puzzles; the limit for a book is {PUZZLES_IN_BOOK:,}")
        return sections
