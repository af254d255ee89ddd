"""A section of a spec. Each kind's own keys come from the registry."""

import os
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import Field, PlainSerializer, ValidationInfo, create_model

from bookmaker.core.grid import Size
from bookmaker.core.levels import EXTREME, ON_REQUEST
from bookmaker.editions.first.catalogue import PICTURE_KIND, THEMES
from bookmaker.errors import shorten
from bookmaker.inputs import values
from bookmaker.inputs.limits import PUZZLES_IN_BOOK
from bookmaker.kinds.kind import Kind, Option
from bookmaker.kinds.reading import is_one_line_puzzle
from bookmaker.kinds.registry import KINDS, OPTIONS, kind_name
from bookmaker.spec.fields import Line, Model, as_list, parsed, raw_text, schema
from bookmaker.spec.paths import matching, portable

ANY, ABSTRACT = "any", "abstract"

_LONGEST_LINK = 100_000


def looks_like_path(picture: str) -> bool:
    return bool(re.search(r"[/\\*?]|\.\w{3,4}$", picture))


def existing(patterns: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
    """Paths are checked when a spec is read, but not in a lock, which needs none of them."""
    if info.context:
        matching(patterns, info.context["folder"], folders=info.field_name == "avoid")
    return patterns


def paths(typed: Any, info: ValidationInfo) -> tuple[str, ...]:
    names = tuple(raw_text(name, _LONGEST_LINK) for name in as_list(typed))
    takes_links = info.field_name == "files"
    existing(tuple(name for name in names if not (takes_links and is_one_line_puzzle(name))), info)
    return names


def _generated(info: ValidationInfo) -> Kind[Any] | None:
    """The section's kind, unless that is itself in error."""
    if info.data.get("files"):
        raise ValueError("a `files` section takes its puzzles as they are; remove this key")
    return KINDS.get(info.data.get("kind") or "")


def _kind(typed: Any, info: ValidationInfo) -> str | None:
    if typed is None and "files" in info.data and not info.data["files"]:
        raise ValueError(f"the section has none; add `kind:` ({' or '.join(KINDS)}) or `files:`")
    return None if typed is None else kind_name(typed)


def _size(typed: Any, info: ValidationInfo) -> Size:
    kind, size = _generated(info), values.size(typed)
    if kind and not all(side in kind.sides for side in size):
        raise ValueError(
            f"{size} is out of range; the limit for a {kind.name} is "
            f"{kind.sides[0]} to {kind.sides[-1]} cells a side"
        )
    return size


def _words(typed: Any) -> list[Any]:
    """A YAML list, or one value with commas."""
    items = as_list(typed)
    if not items:
        raise ValueError("the list is empty; fill it in, or leave the key out")
    return [part.strip() for item in items for part in raw_text(item).split(",")]


def _levels(typed: Any, info: ValidationInfo) -> tuple[str, ...]:
    _generated(info)
    if EXTREME in map(values.key_of, _words(typed)):
        raise ValueError("`extreme` is only ever measured; ask for easy, medium, hard or expert")
    return tuple(values.choice(level, ON_REQUEST, "a level") for level in _words(typed))


def _pictures(typed: Any, info: ValidationInfo) -> tuple[str, ...]:
    kind = _generated(info)
    if kind and kind.name != PICTURE_KIND:
        raise ValueError(f"a {kind.name} has no picture; remove this key")
    items = tuple(map(raw_text, as_list(typed)))
    if items and all(map(looks_like_path, items)):
        return existing(items, info)
    if any(map(looks_like_path, items)):
        raise ValueError("themes and image files can't be mixed; give each a section of its own")
    for name in sorted(set(items) - {ANY, ABSTRACT, *THEMES, ""}):
        if info.context and os.path.isdir(info.context["folder"] / name):  # noqa: PTH112
            raise ValueError(f'{shorten(name)} is a folder; name its images, as in "{name}/*.png"')
    names = {values.choice(name, (ANY, ABSTRACT, *THEMES), "a theme") for name in _words(typed)}
    if len(names) > 1 and names & {ANY, ABSTRACT}:
        raise ValueError("`any` and `abstract` stand alone; list only themes")
    return tuple(sorted(names))


def _option(option: Option) -> Any:
    def parse(typed: Any, info: ValidationInfo) -> Any:
        kind = _generated(info)
        if kind and option not in kind.options:
            raise ValueError(f"a {kind.name} has no such key; remove it")
        value = option.parse(typed)
        if info.data.get("pictures") not in (None, (ABSTRACT,)):
            raise ValueError("it applies to abstract grids only; remove it, or remove `pictures`")
        if value in option.sets_level and info.data.get("difficulty"):
            raise ValueError(
                f"{shorten(value)} gets the level that it measures; remove `difficulty`"
            )
        return value

    annotation = Annotated[Any, parsed(parse), schema("string", "number")]
    return annotation, Field(None, description=option.help)


_NAMES = schema("string", "array", items={"type": "string"})
_PORTABLE = PlainSerializer(lambda patterns: list(map(portable, patterns)))
Paths = Annotated[tuple[str, ...], parsed(paths), _PORTABLE, _NAMES]


class SharedSection(Model):
    other_names: ClassVar[Mapping[str, str]] = {"level": "difficulty", "type": "kind"}

    title: Line | None = Field(None, description="The section's heading.")
    files: Paths | None = Field(
        None, description="Puzzle files, globs or links, in place of `kind`."
    )
    kind: Annotated[str | None, parsed(_kind), schema("string", examples=list(KINDS))] = Field(
        None, validate_default=True, description="The kind of puzzle."
    )
    size: (
        Annotated[
            Size,
            parsed(_size),
            PlainSerializer(lambda size: str(size)),
            schema("string", "integer"),
        ]
        | None
    ) = Field(None, description="WIDTHxHEIGHT, or one number for a square.")
    count: (
        Annotated[
            int, parsed(lambda typed: values.whole(typed, 1, PUZZLES_IN_BOOK)), schema("integer")
        ]
        | None
    ) = Field(None, description="How many puzzles: by default one for each level, file or image.")
    difficulty: (
        Annotated[
            tuple[str, ...], parsed(_levels), PlainSerializer(lambda levels: list(levels)), _NAMES
        ]
        | None
    ) = Field(None, description="easy, medium, hard or expert; a list makes a ramp.")
    pictures: Annotated[tuple[str, ...], parsed(_pictures), _PORTABLE, _NAMES] | None = Field(
        None, description="any, abstract, themes, or image paths and globs."
    )

    @property
    def themes(self) -> tuple[str, ...]:
        return tuple(name for name in self.pictures or () if name in THEMES)

    def typed_options(self) -> dict[str, Any]:
        """The kind's own keys that were given."""
        return {name: getattr(self, name) for name in OPTIONS if getattr(self, name) is not None}


if TYPE_CHECKING:
    Section = SharedSection
else:
    _own_keys = {name: _option(option) for name, option in OPTIONS.items()}
    Section = create_model("Section", __base__=SharedSection, **_own_keys)

SECTION_KEYS = ("size", "count", "difficulty", "pictures", *OPTIONS)
