"""Loading a spec with all that it names. Every error is reported at once."""

import os
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from bookmaker.bundled import bundled_files
from bookmaker.errors import InputError, shorten
from bookmaker.inputs.values import key_of
from bookmaker.spec.changes import Change, overlaid, read_changes
from bookmaker.spec.design import CLASSIC, DEFAULT_DESIGN, Design, load_design
from bookmaker.spec.document import Problem, Trail, YamlFile, read_document, refusal
from bookmaker.spec.fields import explained, is_blank
from bookmaker.spec.handout import Handout, handout_with_flags
from bookmaker.spec.layout import (
    DEFAULT_LAYOUT,
    Assets,
    Layout,
    load_layout,
    named_layout,
)
from bookmaker.spec.named_files import NamedFiles
from bookmaker.spec.paths import matching
from bookmaker.spec.prose import is_prose, parted
from bookmaker.spec.prose_files import ProseFiles
from bookmaker.spec.roster import Pupil, read_roster
from bookmaker.spec.section import SECTION_KEYS, Section
from bookmaker.spec.settings import Settings, edition_number, language_of

if TYPE_CHECKING:
    from bookmaker.graphics.fonts import Fonts

KEPT_FONT = "cjk.subset"  # among a book's assets

_HANDOUT_LAYOUT = "handout-a4"
_PRINTED = ("title", "subtitle", "author", "publisher", "isbn", "blurb", "dedication", "text")


@dataclass(frozen=True)
class Spec:
    """A spec that has passed every check, with its layout and the files that it names."""

    name: str  # of the book's folder
    settings: Settings
    layout: Layout
    document: YamlFile = field(repr=False)
    assets: Assets = field(default_factory=dict, repr=False)
    pupils: tuple[Pupil, ...] = ()
    warnings: tuple[str, ...] = ()
    changes: tuple[Change, ...] = field(default=(), repr=False)
    flags: Mapping[str, Any] = field(default_factory=dict, repr=False)
    command: tuple[str, ...] = field(default=(), repr=False)  # that made a handout from flags

    def in_edition(self, edition: object) -> "Spec":
        settings = self.settings.model_copy(update={"edition": edition_from_flag(edition)})
        return replace(self, settings=settings, flags={**self.flags, "edition": edition})

    def changes_in(self, issue: int | None) -> list[Change]:
        return [change for change in self.changes if issue and change.applies_to(issue)]

    def of_issue(self, issue: int | None) -> "Spec":
        """With its changes made. The files that those name are first looked for now."""
        changes = self.changes_in(issue)
        if not changes:
            return self
        changed = resolve(self.name, overlaid(self.document, changes), self.flags)
        return replace(changed, command=self.command)

    def with_own_files(self, issue: int | None) -> "Spec":
        """With the prose whose paths have {issue} or {date}. Only printing needs it."""
        if not issue or not self.settings.text_pages:
            return self
        fonts = fonts_of(self.layout, self.assets, self.settings.design)
        files = ProseFiles(self.document, fonts, dict(self.assets), issue)
        settings = files.read(self.settings)
        if files.problems:
            raise refusal(files.problems)
        warnings = (*self.warnings, *files.warnings)
        return replace(self, settings=settings, assets=files.assets, warnings=warnings)

    def outline(self, issue: int) -> "Spec":
        """Enough of an issue to plan it, even if its files are gone or not yet written."""
        changes = self.changes_in(issue)
        if not changes:
            return self
        document = overlaid(self.document, changes)
        settings, problems = _settings(document, self.flags, None)
        if settings is None:
            raise refusal(problems)
        pupils: tuple[Pupil, ...] = ()
        with suppress(InputError, ValueError):
            if settings.handout and settings.handout.roster:
                path = matching([settings.handout.roster], document.folder)[0]
                pupils = tuple(read_roster(path, settings.handout.group_by).pupils)
        return replace(self, settings=settings, document=document, pupils=pupils)

    def place(self, section: int) -> str:
        """Where a section was typed, to start a message with."""
        section += sum(prose.before <= section for prose in self.settings.prose)
        return str(self.document.problem(("sections", section), "")) if self.document.lines else ""


def fonts_of(
    layout: Layout, assets: Assets, design: Design = DEFAULT_DESIGN, installed: bool = False
) -> "Fonts":
    """The design's typeface, but for the faces that the layout names.

    CJK comes from the assets, or with `installed` from this machine, as a new book's will.
    """
    from bookmaker.graphics.fonts import Fonts, load_face
    from bookmaker.graphics.typefaces import faces_of

    faces = faces_of(design.typeface, sans_only=layout.is_large_print)
    named: dict[Any, str | None] = dict(layout.fonts)
    named["display"] = named["display"] or named["bold"]
    for role, name in named.items():
        if name:
            faces[role] = load_face(assets[name], name.partition("-")[2])
    kept = [data for name, data in assets.items() if name.partition("-")[2] == KEPT_FONT]
    return Fonts(faces, None if installed else kept)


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
        context = {"folder": Path(), "language": "en"}
        return Section.model_validate({"kind": kind, **flags}, context=context)
    except ValidationError as error:
        raise refusal([_flag_problem(trail, text) for trail, text in explained(error)]) from None


def edition_from_flag(typed: object) -> int | None:
    try:
        return None if typed is None else edition_number(typed)
    except ValueError as error:
        raise InputError(f"--edition: {error}") from None


def _flag_problem(trail: Trail, message: str) -> Problem:
    name = str(trail[-1])
    flag = "KIND" if name == "kind" else f"--{name.replace('_', '-')}"
    return Problem(flag, 0, message.removeprefix(f"`{name}`: "))


def resolve(name: str, document: YamlFile, flags: Mapping[str, Any]) -> Spec:
    """`flags` override the seed, edition, layout, language, handout and section keys."""
    flags = {key: value for key, value in flags.items() if value is not None}
    data = _with_flags(document, flags)
    settings, problems = _settings(document, flags, document.folder)
    changes, change_problems = read_changes(document)
    problems += [*document.problems, *change_problems, *_problems_in(changes, document, flags)]
    default = _HANDOUT_LAYOUT if isinstance(data.get("handout"), dict) else DEFAULT_LAYOUT
    choice = document.part("layout", default if is_blank(data.get("layout")) else data["layout"])
    if "layout" in flags:
        choice = YamlFile("--layout", Path(), str(flags["layout"]))
    loaded, layout_problems = load_layout(choice)
    problems += layout_problems
    if loaded is None and any("font" in problem.message for problem in layout_problems):
        raise refusal(problems)
    layout, assets, _ = loaded or named_layout(DEFAULT_LAYOUT)
    styled, design_problems = load_design(_design_choice(document, data))
    problems += design_problems
    design = styled.design if styled else DEFAULT_DESIGN
    fonts = fonts_of(layout, assets, design, installed=True)
    if fault := fonts.problem(design.footer or ""):
        problems.append(document.problem(("design", "footer"), f"`footer`: {fault}"))
    for trail, text in _printed_texts({k: v for k, v in data.items() if k != "changes"}, ()):
        if fault := fonts.problem(text):
            problems.append(document.problem(trail, f"`{trail[-1]}`: {fault}"))
    if settings is None or loaded is None or styled is None:
        raise refusal(problems)
    if settings.print and (fault := settings.print.trim_problem(layout.page)):
        problems.append(document.problem(("print",), f"`print`: {fault}"))

    if settings.handout:
        problems += [
            document.problem(("handout", "groups", group), f"group {shorten(group)}: {fault}")
            for group, fault in settings.handout.group_faults(settings.sections)
        ]
    named = NamedFiles(document, fonts, loaded.assets | styled.assets)
    settings, pupils = named.read(settings.model_copy(update={"design": design}))
    prose = ProseFiles(document, fonts, named.assets)
    settings = prose.read(settings)
    if problems := problems + named.problems + prose.problems:
        raise refusal(problems)
    warnings = (*document.warnings, *loaded.warnings, *styled.warnings, *named.warnings)
    warnings += tuple(prose.warnings)
    return Spec(
        name, settings, loaded.layout, document, named.assets, pupils, warnings, changes, flags
    )


def _design_choice(document: YamlFile, keys: Mapping[str, Any]) -> YamlFile:
    return document.part("design", CLASSIC if is_blank(keys.get("design")) else keys["design"])


def _settings(
    document: YamlFile, flags: Mapping[str, Any], folder: Path | None
) -> tuple[Settings | None, list[Problem]]:
    """Less the design, which is loaded apart. With no folder, paths aren't checked."""
    data, language = _with_flags(document, flags), "en"
    data.pop("design", None)
    if data.pop("prose", None):
        return None, [document.problem(("prose",), "`prose`: put these under `sections`")]
    typed = parted(data)
    with suppress(ValueError):  # the model reports it
        language = language_of(data.get("language"))
    context = {"folder": folder, "language": language}
    try:
        return Settings.model_validate(typed.data, context=context), []
    except ValidationError as error:
        return None, [
            _flag_problem(trail, text)
            if trail and trail[-1] in flags and "groups" not in trail
            else document.problem(typed.trail(trail), text)
            for trail, text in explained(error)
        ]


def _problems_in(
    changes: Sequence[Change], document: YamlFile, flags: Mapping[str, Any]
) -> Iterator[Problem]:
    """A mistake in December's special is reported in January."""
    for change in changes:
        issue = overlaid(
            document, [c for c in changes if c.place <= change.place and c.applies_to(change.first)]
        )
        if "sections" not in change.keys:  # checked already, and they may be many
            issue.data["sections"] = [{"files": "checked"}]
        yield from _settings(issue, flags, None)[1]
        if not is_blank(layout := change.keys.get("layout")):
            yield from load_layout(issue.part("layout", layout))[1]
        if "design" in change.keys:
            yield from load_design(_design_choice(issue, change.keys), reads_logo=False)[1]


def _with_flags(document: YamlFile, flags: Mapping[str, Any]) -> dict[str, Any]:
    data = {Settings.field_for(key) or key: value for key, value in document.data.items()}
    data |= {key: flags[key] for key in ("seed", "edition", "language") if key in flags}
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
    handout = handout_with_flags(handout, flags)
    if "roster" in flags and document.folder != Path():
        handout["roster"] = str(Path(flags["roster"]).absolute())
    if isinstance(data.get("sections"), list):
        data["sections"] = [_overridden(section, shared) for section in data["sections"]]
    return data | {"handout": handout}


def _overridden(section: Any, shared: Mapping[str, Any]) -> Any:
    if not isinstance(section, dict) or {"files", "collect"} & set(map(key_of, section)):
        return section
    if is_prose(section):
        return section
    own = {key: value for key, value in section.items() if Section.field_for(key) not in shared}
    return own | dict(shared)


def _printed_texts(data: Any, trail: Trail) -> Iterator[tuple[Trail, str]]:
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _printed_texts(value, (*trail, key))
    elif isinstance(data, str) and (key_of(trail[-1]) in _PRINTED or trail[0] == "text"):
        yield trail, " ".join(unicodedata.normalize("NFC", data).split())
