"""A section of a spec. Each kind's own keys come from the registry."""

import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import Field, PlainSerializer, ValidationInfo, WithJsonSchema, create_model

from bookmaker.core.grid import Size
from bookmaker.core.levels import EXTREME, LEVELS, ON_REQUEST
from bookmaker.errors import shorten
from bookmaker.inputs import values
from bookmaker.inputs.limits import PUZZLES_IN_BOOK
from bookmaker.kinds.gallery import PLAIN, SCENE
from bookmaker.kinds.kind import ABSTRACT, Kind, Option
from bookmaker.kinds.reading import ORDERS, is_one_line_puzzle, order_named
from bookmaker.kinds.registry import KINDS, OPTIONS, kind_name
from bookmaker.pictures.catalogue import THEMES, catalogue
from bookmaker.pictures.own.adjustments import parse_adjustments
from bookmaker.spec.fields import (
    TEXT,
    Line,
    Model,
    as_list,
    choices,
    counting,
    line,
    parsed,
    raw_text,
    schema,
)
from bookmaker.spec.paths import matching, portable
from bookmaker.spec.subjects import is_only_a_subject, subject_named, theme_or_subject

ANY = "any"

_LONGEST_LINK = 100_000
_STYLES = {SCENE: SCENE, "scenes": SCENE, PLAIN: PLAIN}
_MOST_FAULTS = 5


def looks_like_path(picture: str) -> bool:
    return bool(re.search(r"[/\\*?]|\.\w{3,4}$", picture))


def existing(patterns: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
    """Paths are checked when a spec is built, but not in a lock, which needs none of them."""
    if info.context and info.context["folder"]:
        matching(patterns, info.context["folder"], info.field_name in ("avoid", "collect"))
    return patterns


def paths(typed: Any, info: ValidationInfo) -> tuple[str, ...]:
    names = tuple(raw_text(name, _LONGEST_LINK) for name in as_list(typed))
    if info.field_name == "collect" and info.data.get("files"):
        raise ValueError("`files` and `collect` can't be mixed; give each a section of its own")
    takes_links = info.field_name == "files"
    existing(tuple(name for name in names if not (takes_links and is_one_line_puzzle(name))), info)
    return names


def _order(typed: Any, info: ValidationInfo) -> str:
    if not info.data.get("files", True):  # absent if in error
        raise ValueError("it says how to read puzzle files; add `files:`, or remove this key")
    return order_named(typed)


def _one_path(typed: Any, info: ValidationInfo) -> str:
    return existing((raw_text(typed),), info)[0]


def _filtered(info: ValidationInfo) -> Kind[Any] | None:
    """The kind of a section that generates or collects, unless that is itself in error."""
    if info.data.get("files"):
        raise ValueError("a `files` section takes its puzzles as they are; remove this key")
    return KINDS.get(info.data.get("kind") or "")


def _generated(info: ValidationInfo) -> Kind[Any] | None:
    if info.data.get("collect"):
        raise ValueError("`collect` filters by `kind`, `size` and `difficulty`; remove this key")
    return _filtered(info)


def _pictured(info: ValidationInfo) -> Kind[Any] | None:
    """For a key that chooses or shapes pictures."""
    kind = _generated(info)
    if kind and not kind.gallery:
        raise ValueError(f"a {kind.name} has no picture; remove this key")
    if info.data.get("words"):
        raise ValueError("the pictures of this section are its `words`; remove this key")
    if info.data.get("pictures") == (ABSTRACT,):
        raise ValueError("abstract grids have no picture; remove this key, or `pictures`")
    return kind


def _kind(typed: Any, info: ValidationInfo) -> str | None:
    sources = [info.data.get(key, True) for key in ("files", "collect")]  # absent if in error
    if typed is None and not any(sources):
        raise ValueError(
            f"the section has none; add `kind:` ({' or '.join(KINDS)}), `files:` or `collect:`"
        )
    return None if typed is None else kind_name(typed)


def _size(typed: Any, info: ValidationInfo) -> Size:
    kind, size = _filtered(info), values.size(typed)
    if kind and not info.data.get("collect") and not all(side in kind.sides for side in size):
        raise ValueError(
            f"{size} is out of range; the limit for a {kind.name} is "
            f"{kind.sides[0]} to {kind.sides[-1]} cells a side"
        )
    return size


def _items(typed: Any) -> list[str]:
    """A YAML list, or one value with commas."""
    items = as_list(typed)
    if not items:
        raise ValueError("the list is empty; fill it in, or leave the key out")
    parts = [part.strip() for item in items for part in raw_text(item).split(",")]
    if len(parts) > PUZZLES_IN_BOOK:
        raise ValueError(f"the list is too long; the limit is {PUZZLES_IN_BOOK:,} items")
    return parts


def _levels(typed: Any, info: ValidationInfo) -> tuple[str, ...]:
    _filtered(info)
    known = LEVELS if info.data.get("collect") else ON_REQUEST
    if EXTREME not in known and EXTREME in map(values.key_of, _items(typed)):
        raise ValueError("`extreme` is only ever measured; ask for easy, medium, hard or expert")
    return tuple(values.choice(level, known, "a level") for level in _items(typed))


def _texts(typed: Any, info: ValidationInfo) -> tuple[str, ...]:
    kind = _generated(info)
    if kind and not kind.from_text:
        raise ValueError(f"a {kind.name} can't show words; remove this key")
    # In a list, a comma is part of the text.
    return tuple(map(line, typed if typed and isinstance(typed, list | tuple) else _items(typed)))


def _is_mixed(item: str, info: ValidationInfo) -> bool:
    """Whether `christmas,art/*.png` is a theme and a glob, and not a path with a comma in it."""
    if not info.context or not any(values.key_of(p) in (ANY, *THEMES) for p in item.split(",")):
        return False
    try:
        matching([item], info.context["folder"] or Path())
    except ValueError:
        return True
    return False


def _pictures(typed: Any, info: ValidationInfo) -> tuple[str, ...]:
    kind = _pictured(info)
    folder = info.context and info.context["folder"]
    parts: list[str] = []
    for item in map(raw_text, as_list(typed) or _items(typed)):
        parts += _items(item) if not looks_like_path(item) or _is_mixed(item, info) else [item]
    images = existing(tuple(filter(looks_like_path, parts)), info)
    typed_names = [part for part in parts if not looks_like_path(part)]
    for name in sorted(set(typed_names) - {ANY, ABSTRACT, *THEMES, ""}):
        if folder and os.path.isdir(folder / name):  # noqa: PTH112 (never raises)
            raise ValueError(f'{shorten(name)} is a folder; name its images, as in "{name}/*.png"')
        if is_only_a_subject(name):
            raise ValueError(f"{shorten(name)} isn't a theme; subjects go in `subjects`")
    names = {values.choice(name, (ANY, ABSTRACT, *THEMES), "a theme") for name in typed_names}
    if (len(names) > 1 and names & {ANY, ABSTRACT}) or (images and ABSTRACT in names):
        raise ValueError("`any` and `abstract` stand alone; list only themes")
    if kind and kind.generate is None and ABSTRACT in names:
        raise ValueError(f"a {kind.name} always has a picture; name a theme, or `any`")
    return (*sorted(names), *images)


def _names(typed: Any, info: ValidationInfo) -> tuple[str, ...]:
    """Under their English names. A lock has those already, perhaps from another catalogue."""
    if not info.context:
        return tuple(_items(typed))
    language, names, faults = info.context["language"], [], []
    for name in _items(typed):
        try:
            if info.field_name == "subjects":
                names.append(subject_named(name, language, catalogue()))
            else:
                names.append(theme_or_subject(name, language))
        except ValueError as error:
            faults.append(str(error))
            if len(faults) == _MOST_FAULTS:
                break
    if faults:
        raise ValueError("; and ".join(faults))
    return tuple(names)


def _catalogue_names(typed: Any, info: ValidationInfo) -> tuple[str, ...]:
    _pictured(info)
    return _names(typed, info)


def _style(typed: Any, info: ValidationInfo) -> str:
    _pictured(info)
    return str(values.choice(typed, _STYLES, "a style"))


def _image(typed: Any, info: ValidationInfo) -> dict[str, Any]:
    _pictured(info)
    if "pictures" in info.data and not any(map(looks_like_path, info.data["pictures"] or ())):
        raise ValueError('it adjusts your own images; name them, as in `pictures: "art/*.png"`')
    return dict(parse_adjustments(typed))


def _own_key(name: str, options: list[Option]) -> Any:
    """One field serves every kind that has an option of this name, each with its own parser."""

    def parse(typed: Any, info: ValidationInfo) -> Any:
        kind = _generated(info)
        option = kind.option(name) if kind else options[0]
        if option is None:
            raise ValueError(f"a {info.data['kind']} has no such key; remove it")
        value = option.parse(typed)
        pictured = [key for key in _PICTURE_KEYS if info.data.get(key) not in (None, (ABSTRACT,))]
        if pictured and option.applies_to == (ABSTRACT,):
            raise ValueError(
                f"it applies to abstract grids only; remove it, or remove `{pictured[0]}`"
            )
        if value in option.sets_level and info.data.get("difficulty"):
            raise ValueError(
                f"{shorten(value)} gets the level that it measures; remove `difficulty`"
            )
        return value

    description = " ".join(dict.fromkeys(option.help for option in options))
    offered = [choice for option in options for choice in option.choices]
    shape = choices(offered, "string", "number") if offered else schema("string", "number")
    kinds: dict[str, Any] = {"kinds": [kind.name for kind in KINDS.values() if kind.option(name)]}
    field = Field(None, title=options[0].label, description=description, json_schema_extra=kinds)
    return Annotated[Any, parsed(parse), shape], field


_PICTURE_KEYS = ("words", "pictures", "subjects", "exclude", "style", "image")
SECTION_KEYS = ("size", "count", "difficulty", *_PICTURE_KEYS, *OPTIONS)


def _list_of(what: str, **more: Any) -> WithJsonSchema:
    return schema("string", "array", items={"type": "string"}, format=what, **more)


def _only_for(has_key: Callable[[Kind[Any]], object]) -> dict[str, Any]:
    return {"kinds": [name for name, kind in KINDS.items() if has_key(kind)]}


_WITH_PICTURES = _only_for(lambda kind: kind.gallery)
_SIZE = schema("string", "integer", format="size")
_LEVELS = choices(ON_REQUEST, "string", "array", items={"type": "string"})
_PICTURES = _list_of("pictures", examples=[ANY, ABSTRACT, *THEMES])
_AS_LIST = PlainSerializer(lambda items: list(items))
_PORTABLE = PlainSerializer(lambda patterns: list(map(portable, patterns)))
_AS_TEXT = PlainSerializer(lambda size: str(size))
OnePath = Annotated[str, parsed(_one_path), PlainSerializer(portable), TEXT]
Paths = Annotated[tuple[str, ...], parsed(paths), _PORTABLE, _list_of("paths")]
Names = Annotated[tuple[str, ...], parsed(_names), _AS_LIST, _list_of("subjects")]
_SectionNames = Annotated[tuple[str, ...], parsed(_catalogue_names), _AS_LIST, _list_of("subjects")]


class SharedSection(Model):
    other_names: ClassVar[Mapping[str, str]] = {
        "level": "difficulty",
        "type": "kind",
        **{other: o.name for own in OPTIONS.values() for o in own for other in o.other_names},
    }

    # A field that others depend on comes before them.
    title: Line | None = Field(None, title="Heading", description="The section's heading.")
    files: Paths | None = Field(
        None, title="Puzzle files", description="Your own puzzles, as files, globs or links."
    )
    order: Annotated[str, parsed(_order), choices(ORDERS)] | None = Field(
        None, title="Order of the clues", description="For files whose clues have no headings."
    )
    collect: Paths | None = Field(
        None, title="From books", description="Built books, whose puzzles come again here."
    )
    kind: Annotated[str | None, parsed(_kind), choices(list(KINDS), format="kind")] = Field(
        None, validate_default=True, description="The kind of puzzle."
    )
    size: Annotated[Size, parsed(_size), _AS_TEXT, _SIZE] | None = Field(
        None, description="Squares across and down, as in 15x10."
    )
    count: Annotated[int, counting(1, PUZZLES_IN_BOOK)] | None = Field(
        None,
        title="How many",
        description="How many puzzles: by default one for each level, subject or file.",
    )
    difficulty: Annotated[tuple[str, ...], parsed(_levels), _AS_LIST, _LEVELS] | None = Field(
        None, title="Level", description="With several levels, the puzzles get harder as they go."
    )
    words: Annotated[tuple[str, ...], parsed(_texts), _AS_LIST, _list_of("lines")] | None = Field(
        None,
        title="Hidden words",
        description="A puzzle for each entry, whose picture is that text.",
        json_schema_extra=_only_for(lambda kind: kind.from_text),
    )
    pictures: Annotated[tuple[str, ...], parsed(_pictures), _PORTABLE, _PICTURES] | None = Field(
        None,
        description="Any picture, abstract patterns, themes, or your own images.",
        json_schema_extra=_WITH_PICTURES,
    )
    subjects: _SectionNames | None = Field(
        None,
        title="Chosen pictures",
        description="The subjects that you name come in your order.",
        json_schema_extra=_WITH_PICTURES,
    )
    exclude: _SectionNames | None = Field(
        None,
        title="Leave out",
        description="Subjects or themes to leave out.",
        json_schema_extra=_WITH_PICTURES,
    )
    style: (
        Annotated[str, parsed(_style), choices({SCENE: "In a scene", PLAIN: "On its own"})] | None
    ) = Field(
        None,
        title="Show each subject",
        description="A scene has a setting around the subject; plain has none.",
        json_schema_extra=_WITH_PICTURES,
    )
    image: Annotated[dict[str, Any], parsed(_image), schema("object", "string")] | None = Field(
        None,
        title="Your images",
        description="Invert them, set their threshold, or crop them.",
        json_schema_extra=_WITH_PICTURES | {"format": "adjustments"},
    )

    @property
    def is_generated(self) -> bool:
        return not (self.files or self.collect)

    @property
    def themes(self) -> tuple[str, ...]:
        return tuple(name for name in self.pictures or () if name in THEMES)

    @property
    def images(self) -> tuple[str, ...]:
        return tuple(filter(looks_like_path, self.pictures or ()))

    @property
    def names_catalogue(self) -> bool:
        """Whether it asks for catalogue pictures, rather than taking them as a default."""
        if self.subjects or self.themes or ANY in (self.pictures or ()):
            return True
        return bool(self.style and not self.images)

    @property
    def shaping_keys(self) -> list[str]:
        """The keys that were given, of those that shape generated puzzles."""
        return [key for key in SECTION_KEYS if getattr(self, key) is not None]

    def typed_options(self) -> dict[str, Any]:
        """What goes into a request, of the keys that were given."""
        return {key: getattr(self, key) for key in self.shaping_keys if key in _IN_REQUEST}


_IN_REQUEST = ("style", "image", *OPTIONS)

if TYPE_CHECKING:
    Section = SharedSection
else:
    _own_keys = {name: _own_key(name, options) for name, options in OPTIONS.items()}
    Section = create_model("Section", __base__=SharedSection, **_own_keys)
