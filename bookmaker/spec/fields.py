"""The base of every model, and the types of value that the models share."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any, ClassVar

from pydantic import (
    BaseModel,
    ConfigDict,
    PlainSerializer,
    PlainValidator,
    ValidationError,
    WithJsonSchema,
    model_validator,
)

from bookmaker.errors import shorten, suggest
from bookmaker.inputs import values
from bookmaker.spec.document import Blank, Trail

_LONGEST_LINE = 1_000
_LONGEST_PROSE = 200_000
_UNKNOWN = "\0"  # parts a misspelt key from its remedy, on the way through pydantic


class Model(BaseModel):
    """Keys match without regard to case, spaces, `-` and `_`; a blank value is left out."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    other_names: ClassVar[Mapping[str, str]] = {}

    @classmethod
    def field_for(cls, key: str) -> str | None:
        names = {**cls.other_names, **{name: name for name in cls.model_fields}}
        return {values.key_of(name): field for name, field in names.items()}.get(values.key_of(key))

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        known: dict[str, Any] = {}
        for place, (key, value) in enumerate(data.items()):
            field = cls.field_for(key) if place < 200 else None
            if field is None and place < 200:
                known[f"{key}{_UNKNOWN}{suggest(values.plain(key), cls.model_fields)}"] = value
            elif field in known:
                known[f"{key}{_UNKNOWN}it means `{field}`, which is given already"] = value
            elif field and not is_blank(value, keeps_text=field == "seed"):
                known[field] = value
        return known


def is_blank(value: Any, keeps_text: bool = False) -> bool:
    return value is None or (isinstance(value, Blank) and not (keeps_text and value))


def explained(error: ValidationError) -> Iterator[tuple[Trail, str]]:
    """Each of pydantic's errors as a trail of keys and a sentence with a remedy."""
    for detail in error.errors(include_url=False):
        trail = detail["loc"]
        name = next((step for step in reversed(trail) if isinstance(step, str)), "")
        if detail["type"] == "extra_forbidden":
            key, _, remedy = name.rpartition(_UNKNOWN)
            yield (*trail[:-1], key), f"unknown key {shorten(key)}; {remedy}"
        elif detail["type"] == "missing":
            yield trail, f"`{name}` is missing; add a `{name}:` line"
        elif detail["type"] in ("model_type", "dict_type"):
            yield trail, f"`{name}` takes `key: value` lines here, not {shorten(detail['input'])}"
        elif detail["type"] == "tuple_type":
            yield trail, f"`{name}` takes a list; start each item with `- `"
        else:
            message = str(detail.get("ctx", {}).get("error", detail["msg"]))
            yield trail, f"`{name}`: {message}" if name else message


def parsed(parse: Callable[..., Any]) -> PlainValidator:
    return PlainValidator(parse)


def schema(*types: str, **more: Any) -> WithJsonSchema:
    return WithJsonSchema({"type": list(types), **more})


def choices(names: Iterable[str], *types: str, **more: Any) -> WithJsonSchema:
    """They are `examples`, as other spellings pass too. A mapping gives each its label."""
    labels = dict(names) if isinstance(names, Mapping) else {n: label_for(n) for n in names}
    examples = [int(name) if "integer" in types else name for name in labels]
    return schema(*types or ["string"], examples=examples, labels=list(labels.values()), **more)


def label_for(name: str) -> str:
    """A key or a value in plain words, for a form."""
    text = re.sub(r"[_-]", " ", name)
    text = re.sub(r"\b(a\d|isbn|kdp|qr)\b", lambda initials: initials[0].upper(), text)
    return text[:1].upper() + text[1:]


def one_of(names: Iterable[str], what: str) -> PlainValidator:
    choices = list(names)
    return PlainValidator(lambda typed: values.choice(typed, choices, what))


@dataclass(frozen=True)
class _Counting(PlainValidator):
    least: int = 0
    most: int = 0

    def __get_pydantic_json_schema__(self, *_: object) -> dict[str, Any]:
        return {"type": ["integer"], "minimum": self.least, "maximum": self.most}


def counting(least: int, most: int) -> PlainValidator:
    return _Counting(lambda typed: values.whole(typed, least, most), least=least, most=most)


def as_list(typed: Any) -> list[Any]:
    return list(typed) if isinstance(typed, list | tuple) else [typed]


def raw_text(typed: Any, longest: int = _LONGEST_LINE) -> str:
    if isinstance(typed, Mapping) and len(typed) == 1 and is_blank(next(iter(typed.values()))):
        raise ValueError(f'YAML reads the braces as a mapping; quote it: "{{{next(iter(typed))}}}"')
    if isinstance(typed, Mapping | list | tuple):
        raise ValueError("this takes text, not a list or a mapping; put it in quotes")
    if len(str(typed)) > longest:
        raise ValueError(f"too long; the limit is {longest:,} characters")
    if any("\ud800" <= character <= "\udfff" for character in set(str(typed))):
        raise ValueError("this isn't valid Unicode text; type it again")
    return str(typed)


def line(typed: Any) -> str:
    text = " ".join(unicodedata.normalize("NFC", raw_text(typed)).split())
    if not text:
        raise ValueError("this is empty; write some text")
    return text


def prose(typed: Any) -> str:
    return unicodedata.normalize("NFC", raw_text(typed, _LONGEST_PROSE)).strip()


def length(least: str, most: str) -> PlainValidator:
    def parse(typed: Any) -> float:
        points = values.length(typed)
        if not values.length(least) <= points <= values.length(most):
            raise ValueError(f"{shorten(typed)} is out of range; the limit is {least} to {most}")
        return points

    return PlainValidator(parse)


TEXT = schema("string", "number")
# A `format` tells the studio which control a key gets.
PARAGRAPHS = schema("string", "number", format="paragraphs")
IMAGE_FILE: dict[str, Any] = {"format": "image-file"}
IN_POINTS = PlainSerializer(lambda points: f"{points:.4f}".rstrip("0").rstrip(".") + "pt")
LENGTH = schema("string", "number", examples=["5mm", "0.5in", "12pt"])

Line = Annotated[str, parsed(line), TEXT]
Prose = Annotated[str, parsed(prose), PARAGRAPHS]
FileName = Annotated[str, parsed(lambda typed: raw_text(typed)), TEXT]
Switch = Annotated[bool, parsed(values.truth), schema("boolean")]
Day = Annotated[
    date, parsed(values.day), PlainSerializer(date.isoformat), schema("string", format="date")
]
