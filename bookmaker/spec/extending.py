"""Layouts and designs are YAML files that extend one another. This finds a file's ancestors."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from bookmaker.bundled import bundled_files
from bookmaker.errors import InputError, shorten, suggest
from bookmaker.inputs import values
from bookmaker.inputs.limits import SPEC_DEPTH
from bookmaker.spec.document import Problem, Trail, YamlFile, normal, read_document
from bookmaker.spec.fields import explained


class Family(NamedTuple):
    noun: str
    folder: str  # of the bundled files, and where a user's are looked for beside the spec
    base: str  # what a file extends if it names nothing

    def ancestry(self, choice: YamlFile) -> list[YamlFile]:
        """The choice (a name, a path or a mapping), what it extends, and so on."""
        base = bundled_files(self.folder)[self.base]
        chain = [choice if isinstance(choice.data, dict) else self._find(choice.data, choice)]
        while chain[-1].name != str(base):
            last = chain[-1]
            if len(chain) > SPEC_DEPTH:
                raise InputError(f"{last.name} extends itself in a circle; change its `extends`")
            parents = [v for key, v in last.data.items() if values.key_of(key) == "extends"]
            chain.append(
                self._find(parents[0], last) if parents else read_document(base, self.noun)
            )
        return chain

    def _find(self, name: Any, child: YamlFile) -> YamlFile:
        if not isinstance(name, str):
            raise InputError(
                f"give a {self.noun}'s name, a file's path, or a mapping with `extends:`"
            )
        bundled = bundled_files(self.folder)
        for path in (
            child.folder / name,
            child.folder / self.folder / f"{name}.yaml",
            child.folder / f"{name}.yaml",
        ):
            is_guess = path != child.folder / name
            if is_guess and (path == Path(child.name) or name in bundled):
                continue
            if os.path.isfile(path):  # noqa: PTH113 (never raises)
                return read_document(path, self.noun)
        for known, path in bundled.items():
            if values.key_of(known) == values.key_of(name):
                return read_document(path, self.noun)
        remedy = suggest(name.lower(), bundled)
        raise InputError(f"there is no {self.noun} or file {shorten(name, 80)}; {remedy}")


def model_problems(chain: list[YamlFile], error: ValidationError) -> list[Problem]:
    return [origin(chain, trail).problem(trail, text) for trail, text in explained(error)]


def origin(chain: list[YamlFile], trail: Trail) -> YamlFile:
    """The file in which a value was typed."""
    return next((document for document in chain if normal(trail) in document.lines), chain[0])
