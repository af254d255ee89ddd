"""A form's edits, spliced into a spec's text, so that every other line stays as it was typed."""

import json
import re
import textwrap
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, Field, JsonValue

from bookmaker.errors import InputError
from bookmaker.inputs.textfile import printable
from bookmaker.spec.document import Trail, parse_document
from bookmaker.spec.pasted import as_plain_json, as_plain_yaml
from bookmaker.studio.make import spans
from bookmaker.studio.make.keys import CHANGES, EXTENDING, EXTENDS, name_of
from bookmaker.studio.make.spans import ALIAS, MAPPING, SCALAR, SEQUENCE, Span

_LONGEST_FLOW = 60
_BLANK = ("", "~", "null", "Null", "NULL")
_ESCAPES = str.maketrans({"\xa0": r"\_", "\u2028": r"\L", "\u2029": r"\P"})
_PLAIN = re.compile(r"\w([\w .%/&'!-]*[\w.%!])?")


class Edit(BaseModel):
    """Sets what the path leads to, or removes it if there is no value, or moves it in its list.

    A place that a list doesn't have, such as -1, is a new item at its end.
    """

    path: list[str | int] = Field(min_length=1, max_length=10)
    value: JsonValue = None
    to: int | None = Field(default=None, ge=0)


def edited(text: str, edits: Sequence[Edit], within: Trail = ()) -> str:
    """The paths start at the top of the spec, or `within` one of its `changes`."""
    for edit in edits:
        text = _spliced(text, within, partial(_applied, trail=(), edit=edit))
    return text


def with_block(text: str, within: Trail, step: str | int, value: Any) -> str:
    """Sets a key, or adds an item, spread over lines as a person would type it."""

    def splice(text: str, parent: Span) -> str:
        typed = _flow(value)
        if not parent.is_flow:
            margin = " " * (spans.indent_of(text, parent) + 2)
            is_item = isinstance(step, int)
            typed = _block(value, margin, is_item or step == CHANGES)
            typed = typed.lstrip() if is_item else typed
        return _with_yaml(text, parent, (), step, typed)

    return _spliced(text, within, splice)


def _spliced(text: str, within: Trail, splice: Callable[[str, Span], str]) -> str:
    if as_plain_json(text) != text:  # the change might land inside a comment
        raise InputError("the form can't change JSON that has comments; use the YAML tab")
    text = as_plain_yaml(text).removesuffix("\n") + "\n"
    _data(text)  # it is a mapping, and within the limits
    try:
        parent = spans.root_of(text)
        for step in within:
            if (place := _place(parent, (), step)) is None:
                raise LookupError("the value is typed elsewhere")
            parent = parent.entries[place].value
        text = splice(text, parent)
        _data(text)
    except (yaml.YAMLError, InputError, LookupError):
        raise InputError("the form can't make this change here; use the YAML tab") from None
    return text


def _data(text: str) -> Any:
    return parse_document(text, Path("spec"), "spec").data


def _applied(text: str, parent: Span, trail: Trail, edit: Edit) -> str:
    """Goes down the edit's path as far as the text has it. `parent` is what lies at `trail`."""
    step, *rest = edit.path[len(trail) :]
    place = _place(parent, trail, step)
    old = None if place is None else parent.entries[place].value
    if rest and old and old.kind == ALIAS:
        raise LookupError("the value is typed elsewhere")
    if rest and old and old.kind != SCALAR:
        return _applied(text, old, (*trail, step), edit)
    if edit.to is not None:
        if place is None or rest or parent.kind != SEQUENCE:
            raise LookupError("there is no such item")
        return spans.moved(text, parent, place, edit.to)
    value = edit.value
    is_extending = not trail and step in EXTENDING
    if is_extending and rest == [EXTENDS]:  # a name alone stays one
        rest = []
    if value is None:
        return text if place is None or rest else spans.removed(text, parent, place)
    for key in reversed(rest):  # the part of the path that the text lacks
        value = [value] if isinstance(key, int) else {key: value}
    if is_extending and isinstance(value, dict) and rest and old and old.text not in _BLANK:
        value = {EXTENDS: old.text, **value}
    return _with_value(text, parent, trail, step, value)


def _with_value(text: str, parent: Span, trail: Trail, step: str | int, value: Any) -> str:
    """Text of several lines becomes a block, if that reads back the same."""
    quoted = _with_yaml(text, parent, trail, step, _flow(value))
    if isinstance(value, str) and "\n" in value.strip() and not parent.is_flow:
        margin = " " * (spans.indent_of(text, parent) + 2)
        block = _with_yaml(text, parent, trail, step, "|-\n" + textwrap.indent(value, margin))
        with suppress(InputError):  # not every text can be a block
            return block if _data(block) == _data(quoted) else quoted
    return quoted


def _place(parent: Span, trail: Trail, step: str | int) -> int | None:
    if (parent.kind == MAPPING) != isinstance(step, str):
        raise LookupError("the path doesn't fit the spec")
    if isinstance(step, int):
        return step if 0 <= step < len(parent.entries) else None
    names = [name_of(entry.key.text, trail) for entry in parent.entries if entry.key]
    return names.index(step) if step in names else None


def _with_yaml(text: str, parent: Span, trail: Trail, step: str | int, value: str) -> str:
    if (place := _place(parent, trail, step)) is not None:
        return spans.replaced(text, parent.entries[place], value)
    after = len(parent.entries)
    if not trail and isinstance(step, str) and step != CHANGES:
        # The sections read best at the end, unless they were put first.
        after = _place(parent, trail, "sections") or after
    entry = _flow(step) + spans.after_key(value) if isinstance(step, str) else value
    return spans.inserted(text, parent, after, entry)


def _block(value: Any, margin: str, is_spread: bool = False) -> str:
    """On lines of its own if it is long, or `is_spread`. Each item of a list keeps to one line."""
    inner = margin + "  "
    if isinstance(value, list) and value and isinstance(value[0], dict):
        items = (_block(own, inner, True).lstrip() if is_spread else _flow(own) for own in value)
        return "".join(f"\n{margin}- {item}" for item in items)
    if isinstance(value, dict) and (is_spread or len(_flow(value)) > _LONGEST_FLOW):
        pairs = (_flow(key) + spans.after_key(_block(own, inner)) for key, own in value.items())
        return "".join(f"\n{margin}{pair}" for pair in pairs)
    return _flow(value)


def _flow(value: Any) -> str:
    """On one line, and safe inside brackets."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(own)}" for key, own in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    if not isinstance(value, str):
        return json.dumps(value)
    if _PLAIN.fullmatch(value) and value not in _BLANK:
        return value
    quoted = printable(json.dumps(value, ensure_ascii=False))
    return quoted.translate(_ESCAPES)
