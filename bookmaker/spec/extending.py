"""Layouts and designs are YAML files that extend one another. This finds a file's ancestors."""

import os
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from bookmaker.bundled import bundled_files
from bookmaker.errors import InputError, shorten, suggest
from bookmaker.inputs import values
from bookmaker.inputs.limits import EXTENDED_FILES, EXTENDED_VALUES, SPEC_BYTES
from bookmaker.inputs.textfile import read_text
from bookmaker.spec.document import Problem, Trail, YamlFile, parse_document, read_document
from bookmaker.spec.fields import explained

# Each of a series' `changes` may read the same bundled files.
_parsed = lru_cache(maxsize=32)(parse_document)


class Family(NamedTuple):
    noun: str
    folder: str  # of the bundled files, and where a user's are looked for beside the spec
    base: str  # what a file extends if it names nothing

    def ancestry(self, choice: YamlFile) -> list[YamlFile]:
        """The choice (a name, a path or a mapping), what it extends, and so on."""
        base = bundled_files(self.folder)[self.base]
        last, files = choice, []
        if not isinstance(choice.data, dict):
            last = self._find(choice.data, choice)
            files.append(last)
        while last.name != str(base):
            parents = [v for key, v in last.data.items() if values.key_of(key) == "extends"]
            last = self._find(parents[0], last) if parents else self._bundled(base)
            files.append(last)
            if last.name != str(base):
                self._check_limits(files)
        return [choice, *files] if isinstance(choice.data, dict) else files

    def _check_limits(self, files: list[YamlFile]) -> None:
        *children, last = files
        if any(os.path.realpath(own.name) == os.path.realpath(last.name) for own in children):
            raise InputError(f"{last.name} extends itself in a circle; change its `extends`")
        if len(files) > EXTENDED_FILES:
            raise InputError(
                f"{last.name}: too many {self.noun}s extend one another; "
                f"the limit is {EXTENDED_FILES}; merge some"
            )
        if sum(len(file.lines) for file in files) > EXTENDED_VALUES:
            raise InputError(
                f"{last.name}: too many values; the limit is {EXTENDED_VALUES:,} "
                f"in {self.noun}s that extend one another; take some out"
            )

    def _bundled(self, path: Path) -> YamlFile:
        return _parsed(read_text(path, SPEC_BYTES, self.noun), path, self.noun)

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
                return self._bundled(path)
        remedy = suggest(name.lower(), bundled)
        raise InputError(f"there is no {self.noun} or file {shorten(name, 80)}; {remedy}")


def model_problems(chain: list[YamlFile], error: ValidationError) -> list[Problem]:
    return [origin(chain, trail).problem(trail, text) for trail, text in explained(error)]


def origin(chain: list[YamlFile], trail: Trail) -> YamlFile:
    """The file in which a value was typed."""
    return next((document for document in chain if document.has(trail)), chain[0])
