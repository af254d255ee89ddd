"""YAML as plain data that knows its lines. Every scalar stays the text that was typed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from bookmaker.errors import InputError, shorten
from bookmaker.inputs.limits import SPEC_BYTES, SPEC_CHARACTERS, SPEC_DEPTH, SPEC_NODES
from bookmaker.inputs.textfile import read_text
from bookmaker.inputs.values import key_of
from bookmaker.spec.pasted import LOADER, as_plain_json, as_plain_yaml

Trail = tuple[str | int, ...]  # the keys and list indexes that lead to a value

MOST_PROBLEMS = 50  # that are listed at once

_TOO_DEEP = (
    f"nested too deeply; the limit is {SPEC_DEPTH} levels; check the brackets and indentation"
)
_DROPPED_TEXT = re.compile(r"\s*#\S.*")


class Blank(str):
    """A value left out, or written as `null` or `~`."""


class Problem(NamedTuple):
    file: str
    line: int
    message: str
    trail: Trail = ()  # the keys that lead to it, as `key_of` spells them

    def __str__(self) -> str:
        where = f"{self.file}:{self.line}" if self.line else self.file
        return f"{where}: {self.message}"


class SpecError(InputError):
    """Its message has a line for each of its problems."""

    problems: Sequence[Problem] = ()


def refusal(problems: list[Problem]) -> SpecError:
    in_order = sorted(problems, key=lambda problem: (problem.file, problem.line))
    distinct = list({str(problem): problem for problem in in_order}.values())
    lines = list(map(str, distinct[:MOST_PROBLEMS]))
    if len(distinct) > MOST_PROBLEMS:
        lines.append("... and more")
    error = SpecError("\n".join(lines))
    error.problems = distinct[:MOST_PROBLEMS]
    return error


@dataclass
class YamlFile:
    name: str
    folder: Path  # what its paths are relative to
    data: Any = None
    lines: dict[Trail, int] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    homes: dict[str, Trail] = field(default_factory=dict)  # of top-level keys typed further down
    root: Trail = ()  # where it lies in its file, if it is a part; `lines` are the whole file's

    def _typed_at(self, trail: Trail) -> Trail:
        keys = _normal(trail)
        home = self.homes.get(str(keys[0]), ()) if keys else ()
        return (*self.root, *home, *keys)

    def has(self, trail: Trail) -> bool:
        return self._typed_at(trail) in self.lines

    def problem(self, trail: Trail, message: str) -> Problem:
        """Placed at the nearest part of the trail that was typed."""
        keys = self._typed_at(trail)
        known = (keys[:length] for length in range(len(keys), len(self.root) - 1, -1))
        line = next((self.lines[k] for k in known if k in self.lines), 0)
        return Problem(self.name, line, message, keys)

    def part(self, key: str, data: Any) -> "YamlFile":
        """The value of a top-level key, as a document of its own."""
        return YamlFile(self.name, self.folder, data, self.lines, root=self._typed_at((key,)))


def _normal(trail: Trail) -> Trail:
    return tuple(key_of(step) if isinstance(step, str) else step for step in trail)


class _Node(NamedTuple):
    value: "str | list[_Node] | dict[str, _Node]"
    line: int
    nodes: int = 1  # in it, with aliases expanded
    characters: int = 0  # likewise
    depth: int = 0


def read_document(path: Path, what: str) -> YamlFile:
    return parse_document(read_text(path, SPEC_BYTES, what), path, what)


def parse_document(text: str, path: Path, what: str) -> YamlFile:
    """As if the text were in the file at `path`, which need not exist."""
    text = as_plain_yaml(as_plain_json(text))
    document = YamlFile(str(path), path.parent)
    try:
        root = _Reader(document, text).root()
    except yaml.YAMLError as error:
        raise refusal([_syntax_problem(document.name, text, error)]) from None
    if root is None or not isinstance(root.value, dict):
        line = root.line if root else 1
        message = f"a {what} is a set of `key: value` lines, and this has none"
        raise refusal([Problem(document.name, line, message)])
    document.data = _plain(root, (), document.lines)
    return document


def _plain(node: _Node, trail: Trail, lines: dict[Trail, int]) -> Any:
    lines[trail] = node.line
    if isinstance(node.value, dict):
        return {key: _plain(v, (*trail, key_of(key)), lines) for key, v in node.value.items()}
    if isinstance(node.value, list):
        return [_plain(item, (*trail, place), lines) for place, item in enumerate(node.value)]
    return node.value


def _with_decimal_commas(pairs: list[tuple[_Node, _Node]]) -> list[tuple[_Node, _Node]]:
    """Inside braces, YAML reads `density: 0,3` as `density: 0` and a key `3` with no value."""
    joined: list[tuple[_Node, _Node]] = []
    for key, value in pairs:
        number = f"{joined[-1][1].value},{key.value}" if joined and value.value == "" else ""
        if re.fullmatch(r"\d+,\d+\s*(%|[a-z]{2})?", number):
            joined[-1] = (joined[-1][0], joined[-1][1]._replace(value=number))
        else:
            joined.append((key, value))
    return joined


def _syntax_problem(name: str, text: str, error: yaml.YAMLError) -> Problem:
    lines = text.split("\n")
    mark, context = getattr(error, "problem_mark", None), getattr(error, "context_mark", None)
    if mark is None:
        odd = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
        number = next((n for n, line in enumerate(lines, 1) if odd.search(line)), 1)
        return Problem(name, number, "there is a control character here; take it out")
    if "nesting" in (getattr(error, "problem", "") or ""):  # the parser reads ahead of our count
        return Problem(name, mark.line + 1, _TOO_DEEP)
    unclosed = context and re.search("quoted|flow|simple key", getattr(error, "context", "") or "")
    index = min((context if context and unclosed else mark).line, len(lines) - 1)
    nearby = lines[min(mark.line, len(lines) - 1)]
    if re.match(r" *\t", nearby):
        return Problem(name, mark.line + 1, "this line is indented with a tab; use plain spaces")
    remedy = "check the indentation, the space after each `:`, and that quotes and brackets close"
    typed = re.fullmatch(r"""[\s-]*([\w -]+):\s+([^"'\s\[].*)""", lines[index])
    if typed and (typed[2][0] in "{*&!%@`" or ": " in typed[2]):
        remedy = f'if it is text, put it in quotes: {typed[1]}: "{typed[2].strip()[:60]}"'
    return Problem(
        name, index + 1, f"YAML can't read this ({getattr(error, 'problem', '')}); {remedy}"
    )


class _Reader:
    """Builds nodes from the parser's events, so that a limit stops it before the work is done."""

    def __init__(self, document: YamlFile, text: str) -> None:
        self.document, self.source = document, text.split("\n")
        self.events: Iterator[Any] = yaml.parse(text, LOADER)
        self.anchors: dict[str, _Node] = {}
        self.nodes = self.characters = 0

    def root(self) -> _Node | None:
        root = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                node = self._node(event, 0)
                if root and node.value:
                    raise self._error(node.line, "a second document starts here; remove the `---`")
                root = root or node
        return root

    def _error(self, line: int, message: str) -> InputError:
        return refusal([Problem(self.document.name, line, message)])

    def _node(self, event: Any, depth: int) -> _Node:
        line = event.start_mark.line + 1
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                message = f"no anchor {shorten(event.anchor)} comes before this; put text in quotes"
                raise self._error(line, message)
            node = self.anchors[event.anchor]
            self._count(line, node.nodes, node.characters, depth + node.depth)
            return node
        if event.tag and event.tag != "tag:yaml.org,2002:str":
            raise self._error(
                line, "YAML tags aren't used here; put text that starts with `!` in quotes"
            )
        if isinstance(event, yaml.ScalarEvent):
            self._count(line, 1, len(event.value), depth)
            node = _Node(self._scalar(event), line, characters=len(event.value))
        else:
            node = self._collection(event, line, depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def _collection(self, start: Any, line: int, depth: int) -> _Node:
        self._count(line, 1, 0, depth)
        items = []
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            items.append(self._node(event, depth))
        return _Node(
            self._mapping(items) if isinstance(start, yaml.MappingStartEvent) else items,
            line,
            nodes=1 + sum(item.nodes for item in items),
            characters=sum(item.characters for item in items),
            depth=1 + max((item.depth for item in items), default=0),
        )

    def _count(self, line: int, nodes: int, characters: int, depth: int) -> None:
        self.nodes += nodes
        self.characters += characters
        if depth > SPEC_DEPTH:
            raise self._error(line, _TOO_DEEP)
        if self.characters > SPEC_CHARACTERS:
            limit = f"{SPEC_CHARACTERS:,} characters with aliases expanded"
            raise self._error(line, f"too long; the limit is {limit}; use fewer aliases")
        if self.nodes > SPEC_NODES:
            limit = f"{SPEC_NODES:,} nodes with aliases expanded"
            raise self._error(line, f"too many values; the limit is {limit}; take some out")

    def _scalar(self, event: Any) -> str:
        text: str = event.value
        if event.style:
            return text
        end = event.end_mark
        source = self.source[end.line] if end.line < len(self.source) else ""
        if dropped := _DROPPED_TEXT.fullmatch(source[end.column : end.column + 200]):
            self.document.warnings.append(
                f"{self.document.name}:{end.line + 1}: YAML drops {shorten(dropped[0].strip())} as "
                f'a comment; to keep it, write "{(text + dropped[0]).strip()}" with the quotes'
            )
        return Blank(text) if text in ("", "~", "null", "Null", "NULL") else text

    def _mapping(self, items: list[_Node]) -> dict[str, _Node]:
        own: dict[str, tuple[str, _Node]] = {}
        merged: dict[str, tuple[str, _Node]] = {}
        for key, value in _with_decimal_commas(list(zip(items[::2], items[1::2]))):
            if not isinstance(key.value, str):
                raise self._error(key.line, "a key must be a word; put text with braces in quotes")
            if key.value == "<<":
                for base in value.value if isinstance(value.value, list) else [value]:
                    if not isinstance(base.value, dict):
                        raise self._error(key.line, "`<<` takes a mapping, as in `<<: *defaults`")
                    merged = {key_of(k): (k, node) for k, node in base.value.items()} | merged
            elif (name := key_of(key.value)) in own:
                message = f"{shorten(key.value)} is on line {own[name][1].line} already; keep one"
                self.document.problems.append(Problem(self.document.name, key.line, message))
            else:
                own[name] = (key.value, value._replace(line=key.line))
        return dict((merged | own).values())
