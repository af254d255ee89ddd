"""The base of every model, and the types of value that the models share."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import islice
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
from bookmaker.inputs.limits import PUZZLES_IN_BOOK
from bookmaker.spec.document import Blank, Trail

_LONGEST_LINE = 1_000
_LONGEST_PROSE = 200_000
_MOST_KEYS = 200  # that are looked at in one mapping, which is more than any model has
_UNKNOWN = "\0"  # joins a misspelt key to its remedy, as pydantic reports only the key
_SURROGATE = re.compile("[\ud800-\udfff]")


class Model(BaseModel):
    """Keys match without regard to case, spaces, `-` and `_`; a blank value is left out."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    other_names: ClassVar[Mapping[str, str]] = {}

    @classmethod
    def field_for(cls, key: str) -> str | None:
        return _fields_by_key(cls).get(values.key_of(key))

    @classmethod
    def with_field_names(cls, data: Mapping[str, Any]) -> dict[str, Any]:
        """Keys as the model spells them. Unknown ones stay as they were typed."""
        return {cls.field_for(key) or key: value for key, value in data.items()}

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        known: dict[str, Any] = {}
        for key, value in islice(data.items(), _MOST_KEYS):
            field = cls.field_for(key)
            if field is None:
                known[f"{key}{_UNKNOWN}{suggest(values.plain(key), cls.model_fields)}"] = value
            elif field in known:
                known[f"{key}{_UNKNOWN}it means `{field}`, which is given already"] = value
            elif not is_blank(value) or (field == "seed" and value):  # `seed: null` is that text
                known[field] = value
        return known


@cache
def _fields_by_key(model: type[Model]) -> dict[str, str]:
    names = {**model.other_names, **{name: name for name in model.model_fields}}
    return {values.key_of(name): field for name, field in names.items()}


def is_blank(value: Any) -> bool:
    return value is None or isinstance(value, Blank)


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


def list_of(what: str, **more: Any) -> WithJsonSchema:
    return schema("string", "array", items={"type": "string"}, format=what, **more)


def label_for(name: str) -> str:
    """A key or a value in plain words, for a form."""
    text = re.sub(r"[_-]", " ", name)
    text = re.sub(r"\b(a\d|isbn|kdp|qr)\b", lambda initials: initials[0].upper(), text)
    return text[:1].upper() + text[1:]


def one_of(names: Collection[str], what: str) -> PlainValidator:
    """From a mapping, it gives what the name stands for."""
    return PlainValidator(lambda typed: values.choice(typed, names, what))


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


def items(typed: Any) -> list[str]:
    """A YAML list, or one value with commas."""
    listed = as_list(typed)
    if not listed:
        raise ValueError("the list is empty; fill it in, or leave the key out")
    parts = [part.strip() for item in listed for part in raw_text(item).split(",")]
    if len(parts) > PUZZLES_IN_BOOK:
        raise ValueError(
            f"the list is too long; the limit is {PUZZLES_IN_BOOK:,} items; shorten it"
        )
    return parts


def raw_text(typed: Any, longest: int = _LONGEST_LINE) -> str:
    if isinstance(typed, Mapping) and len(typed) == 1 and is_blank(next(iter(typed.values()))):
        raise ValueError(f'YAML reads the braces as a mapping; quote it: "{{{next(iter(typed))}}}"')
    if isinstance(typed, Mapping | list | tuple):
        raise ValueError("this takes text, not a list or a mapping; put it in quotes")
    if len(str(typed)) > longest:
        raise ValueError(f"too long; the limit is {longest:,} characters; shorten it")
    if _SURROGATE.search(str(typed)):
        raise ValueError("this isn't valid Unicode text; type it again")
    return str(typed)


def line(typed: Any) -> str:
    text = " ".join(unicodedata.normalize("NFC", raw_text(typed)).split())
    if not text:
        raise ValueError("this is empty; write some text")
    return text


def prose(typed: Any, longest: int = _LONGEST_PROSE) -> str:
    return unicodedata.normalize("NFC", raw_text(typed, longest)).strip()


def length(least: str, most: str) -> PlainValidator:
    def parse(typed: Any) -> float:
        points = values.length(typed)
        if not values.length(least) <= points <= values.length(most):
            raise ValueError(f"{shorten(typed)} is out of range; the limit is {least} to {most}")
        return points

    return PlainValidator(parse)


AS_TYPED = parsed(lambda typed: raw_text(typed))
TEXT = schema("string", "number")
# A `format` tells the studio which control a key gets.
PARAGRAPHS = schema("string", "number", format="paragraphs")
IMAGE_FILE: dict[str, Any] = {"format": "image-file"}
AS_LIST = PlainSerializer(lambda listed: list(listed))
IN_POINTS = PlainSerializer(lambda points: f"{points:.4f}".rstrip("0").rstrip(".") + "pt")
LENGTH = schema("string", "number", examples=["5mm", "0.5in", "12pt"])

Line = Annotated[str, parsed(line), TEXT]
Prose = Annotated[str, parsed(lambda typed: prose(typed)), PARAGRAPHS]
FileName = Annotated[str, AS_TYPED, TEXT]
Switch = Annotated[bool, parsed(values.truth), schema("boolean")]
Day = Annotated[
    date, parsed(values.day), PlainSerializer(date.isoformat), schema("string", format="date")
]
