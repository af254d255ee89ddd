"""The files that a spec names, read into it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bookmaker.errors import InputError
from bookmaker.inputs.limits import ASSET_BYTES
from bookmaker.inputs.textfile import read_bytes
from bookmaker.spec.document import Problem, Trail, YamlFile
from bookmaker.spec.handout import Handout
from bookmaker.spec.layout import Assets, asset_name
from bookmaker.spec.paths import matching
from bookmaker.spec.roster import Pupil, read_roster
from bookmaker.spec.settings import Settings

if TYPE_CHECKING:
    from bookmaker.graphics.fonts import Fonts


class NamedFiles:
    """Reads the cover image and the roster into the spec."""

    def __init__(self, document: YamlFile, fonts: "Fonts", assets: Assets) -> None:
        self.document, self.fonts, self.assets = document, fonts, assets
        self.problems: list[Problem] = []
        self.warnings: list[str] = []

    def read(self, settings: Settings) -> tuple[Settings, tuple[Pupil, ...]]:
        changes: dict[str, Any] = {}
        pupils: tuple[Pupil, ...] = ()
        if settings.cover and settings.cover.image:
            with self._reporting(("cover", "image")):
                image = self._image(settings.cover.image)
                changes["cover"] = settings.cover.model_copy(update={"image": image})
        if settings.handout and settings.handout.roster:
            with self._reporting(("handout", "roster")):
                pupils = self._pupils(settings.handout)
        return settings.model_copy(update=changes), pupils

    @contextmanager
    def _reporting(self, trail: Trail) -> Iterator[None]:
        try:
            yield
        except (InputError, ValueError) as error:
            self.problems.append(self.document.problem(trail, str(error)))

    def _path(self, name: str) -> Path:
        return matching([name], self.document.folder)[0]

    def _image(self, name: str) -> str:
        from bookmaker.pictures.images import open_image

        path = self._path(name)
        data = read_bytes(path, ASSET_BYTES, "cover image")
        open_image(data, str(path))
        self.assets[asset_name(path, data)] = data
        return asset_name(path, data)

    def _pupils(self, handout: Handout) -> tuple[Pupil, ...]:
        path = self._path(handout.roster or "")
        pupils, notes = read_roster(path, handout.group_by)
        self.warnings += [*notes, *(f"{path}: {note}" for note in handout.group_notes(pupils))]
        return tuple(pupils)
