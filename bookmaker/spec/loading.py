"""Loading a spec with all that it names. Every error is reported at once."""

import os
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from bookmaker.bundled import bundled_files
from bookmaker.errors import InputError
from bookmaker.inputs.limits import ASSET_BYTES, SPEC_BYTES
from bookmaker.inputs.textfile import read_bytes, read_text
from bookmaker.inputs.values import key_of
from bookmaker.spec.document import Problem, Trail, YamlFile, read_document, refusal
from bookmaker.spec.fields import explained, is_blank, prose
from bookmaker.spec.layout import (
    DEFAULT_LAYOUT,
    Assets,
    Layout,
    asset_name,
    load_layout,
    named_layout,
)
from bookmaker.spec.paths import matching
from bookmaker.spec.roster import read_roster
from bookmaker.spec.section import SECTION_KEYS, Section
from bookmaker.spec.settings import Handout, Settings

if TYPE_CHECKING:
    from bookmaker.graphics.fonts import Fonts

_HANDOUT_LAYOUT = "handout-a4"
_PRINTED = ("title", "subtitle", "author", "publisher", "isbn", "blurb", "text")


@dataclass(frozen=True)
class Spec:
    """A spec that has passed every check, with its layout and the files that it names."""

    name: str  # of the book's folder
    settings: Settings
    layout: Layout
    document: YamlFile = field(repr=False)
    assets: Assets = field(default_factory=dict, repr=False)
    pupils: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    def place(self, section: int) -> str:
        """Where a section was typed, to start a message with."""
        return str(self.document.problem(("sections", section), "")) if self.document.lines else ""


def fonts_of(layout: Layout, assets: Assets) -> "Fonts":
    from bookmaker.graphics.fonts import Fonts, load_face

    faces: dict[Any, str | None] = dict(layout.fonts)
    return Fonts(
        {
            role: load_face(assets[name], name.partition("-")[2])
            for role, name in faces.items()
            if name
        }
    )


class NoSuchSpec(InputError):
    pass


def find_spec(name: str | Path) -> Path:
    """A file, or else a bundled spec."""
    for path in (Path(name), Path(f"{name}.yaml")):
        if os.path.isfile(path):  # noqa: PTH113 (never raises)
            return path
    bundled = bundled_files("configs")
    if str(name) not in bundled and not os.path.exists(name):  # noqa: PTH110 (never raises)
        raise NoSuchSpec(
            f"{name}: there is no such spec; give a YAML file, or one of {', '.join(bundled)}"
        )
    return bundled.get(str(name), Path(name))


def read_spec(source: str | Path, flags: Mapping[str, Any]) -> Spec:
    path = find_spec(source)
    return resolve(path.stem, read_document(path, "spec"), flags)


def section_from_flags(kind: str, flags: Mapping[str, Any]) -> Section:
    try:
        return Section.model_validate({"kind": kind, **flags}, context={"folder": Path()})
    except ValidationError as error:
        raise refusal([_flag_problem(trail, text) for trail, text in explained(error)]) from None


def _flag_problem(trail: Trail, message: str) -> Problem:
    name = str(trail[-1])
    return Problem(
        "KIND" if name == "kind" else f"--{name}", 0, message.removeprefix(f"`{name}`: ")
    )


def resolve(name: str, document: YamlFile, flags: Mapping[str, Any]) -> Spec:
    """`flags` override the document's seed, layout, language, handout and section keys."""
    flags = {key: value for key, value in flags.items() if value is not None}
    data = _with_flags(document, flags)
    problems = list(document.problems)
    settings = None
    try:
        settings = Settings.model_validate(data, context={"folder": document.folder})
    except ValidationError as error:
        problems += [
            _flag_problem(trail, text)
            if trail and trail[-1] in flags
            else document.problem(trail, text)
            for trail, text in explained(error)
        ]
    default = _HANDOUT_LAYOUT if isinstance(data.get("handout"), dict) else DEFAULT_LAYOUT
    choice = document.part("layout", default if is_blank(data.get("layout")) else data["layout"])
    if "layout" in flags:
        choice = YamlFile("--layout", Path(), str(flags["layout"]))
    loaded, layout_problems = load_layout(choice)
    problems += layout_problems
    if loaded is None and any("font" in problem.message for problem in layout_problems):
        raise refusal(problems)
    layout, assets, _ = loaded or named_layout(DEFAULT_LAYOUT)
    fonts = fonts_of(layout, assets)
    for trail, text in _printed_texts(data, ()):
        if fault := fonts.problem(text):
            problems.append(document.problem(trail, f"`{trail[-1]}`: {fault}"))
    if settings is None or loaded is None:
        raise refusal(problems)

    named = _NamedFiles(document, fonts, dict(loaded.assets))
    settings, pupils = named.read(settings)
    if problems or named.problems:
        raise refusal(problems + named.problems)
    warnings = (*document.warnings, *loaded.warnings, *named.warnings)
    return Spec(name, settings, loaded.layout, document, named.assets, pupils, warnings)


def _with_flags(document: YamlFile, flags: Mapping[str, Any]) -> dict[str, Any]:
    data = {Settings.field_for(key) or key: value for key, value in document.data.items()}
    data |= {key: flags[key] for key in ("seed", "language") if key in flags}
    handout = data.get("handout")
    if not isinstance(handout, dict):
        asked = isinstance(handout, str) and key_of(handout) in ("true", "yes", "on")
        if not (asked or flags.get("handout")):
            return data
        handout = {}
    # Section keys, as flags or under `handout:`, apply to every generated section.
    handout = {Handout.field_for(k) or Section.field_for(k) or k: v for k, v in handout.items()}
    shared = {key: handout.pop(key) for key in SECTION_KEYS if key in handout}
    shared |= {key: flags[key] for key in SECTION_KEYS if key in flags}
    if sheets := {key: flags[key] for key in ("versions", "roster") if key in flags}:
        handout = {k: v for k, v in handout.items() if k not in Handout.model_fields} | sheets
    if "roster" in flags and document.folder != Path():
        handout["roster"] = str(Path(flags["roster"]).absolute())
    if isinstance(data.get("sections"), list):
        data["sections"] = [_overridden(section, shared) for section in data["sections"]]
    return data | {"handout": handout}


def _overridden(section: Any, shared: Mapping[str, Any]) -> Any:
    if not isinstance(section, dict) or "files" in map(key_of, section):
        return section
    return {k: v for k, v in section.items() if Section.field_for(k) not in shared} | dict(shared)


def _printed_texts(data: Any, trail: Trail) -> Iterator[tuple[Trail, str]]:
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _printed_texts(value, (*trail, key))
    elif isinstance(data, str) and (key_of(trail[-1]) in _PRINTED or trail[0] == "text"):
        yield trail, " ".join(unicodedata.normalize("NFC", data).split())


class _NamedFiles:
    """Reads the text pages, the cover image and the roster into the spec."""

    def __init__(self, document: YamlFile, fonts: "Fonts", assets: Assets) -> None:
        self.document, self.fonts, self.assets = document, fonts, assets
        self.problems: list[Problem] = []
        self.warnings: list[str] = []

    def read(self, settings: Settings) -> tuple[Settings, tuple[str, ...]]:
        changes: dict[str, Any] = {}
        pupils: tuple[str, ...] = ()
        if settings.front:
            pages = list(settings.front.pages)
            for number, page in enumerate(pages):
                with self._reporting(("front", "pages", number)):
                    if page.file:
                        text = self._text(page.file)
                        pages[number] = page.model_copy(update={"text": text, "file": None})
            changes["front"] = settings.front.model_copy(update={"pages": tuple(pages)})
        if settings.cover and settings.cover.image:
            with self._reporting(("cover", "image")):
                image = self._image(settings.cover.image)
                changes["cover"] = settings.cover.model_copy(update={"image": image})
        if settings.handout and settings.handout.roster:
            with self._reporting(("handout", "roster")):
                pupils = self._pupils(settings.handout.roster)
        return settings.model_copy(update=changes), pupils

    @contextmanager
    def _reporting(self, trail: Trail) -> Iterator[None]:
        try:
            yield
        except (InputError, ValueError) as error:
            self.problems.append(self.document.problem(trail, str(error)))

    def _path(self, name: str) -> Path:
        return matching([name], self.document.folder)[0]

    def _text(self, name: str) -> str:
        text = prose(read_text(self._path(name), SPEC_BYTES, "text page"))
        self._check(self._path(name), enumerate(text.split("\n"), 1))
        return text

    def _image(self, name: str) -> str:
        from bookmaker.pictures.images import open_image

        path = self._path(name)
        data = read_bytes(path, ASSET_BYTES, "cover image")
        open_image(data, str(path))
        self.assets[asset_name(path, data)] = data
        return asset_name(path, data)

    def _pupils(self, name: str) -> tuple[str, ...]:
        roster = read_roster(self._path(name))
        self.warnings += roster.warnings
        self._check(self._path(name), ((pupil.line, pupil.name) for pupil in roster.pupils))
        return tuple(pupil.name for pupil in roster.pupils)

    def _check(self, path: Path, lines: Iterator[tuple[int, str]]) -> None:
        for number, text in lines:
            if fault := self.fonts.problem(" ".join(text.split())):
                self.problems.append(Problem(str(path), number, fault))
