"""JavaScript modules joined into one script, since a page that is one file can't import any."""

import re
from collections.abc import Iterable
from pathlib import Path

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function\*?) (\w+))", re.MULTILINE)


def in_order(entries: Iterable[Path]) -> list[Path]:
    """The modules and all that they import, each after what it needs. Imports form no cycle."""
    order: dict[Path, None] = {}

    def visit(path: Path) -> None:
        if path not in order:
            for _, target in _IMPORT.findall(path.read_text(encoding="utf-8")):
                visit((path.parent / target).resolve())
            order[path] = None

    for entry in entries:
        visit(entry.resolve())
    return list(order)


def script(modules: list[Path]) -> str:
    """Each module runs in a scope of its own, and leaves its exports in `modules`."""
    return "\n".join(["const modules = [];", *(_scoped(path, modules) for path in modules)])


def _scoped(path: Path, modules: list[Path]) -> str:
    def imported(found: re.Match[str]) -> str:
        index = modules.index((path.parent / found[2]).resolve())
        return f"const {found[1]} = modules[{index}];"

    source = _IMPORT.sub(imported, path.read_text(encoding="utf-8"))
    names = ", ".join(name for _, name in _EXPORT.findall(source))
    body = _EXPORT.sub(r"\1", source)
    return f"{{\n{body}modules.push({{ {names} }});\n}}"


def styles(modules: list[Path]) -> list[Path]:
    """A module's style sheet has its name."""
    return [sheet for path in modules if (sheet := path.with_suffix(".css")).exists()]
