"""Mending what word processors and web pages do to YAML. Every line stays where it was."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import yaml

from bookmaker.inputs.limits import SPEC_DEPTH, SPEC_NODES
from bookmaker.inputs.textfile import without_json_comments

LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

_QUOTATIONS = (
    r'“(?:[^“”"\n]|“[^“”"\n]*”)*”',
    r'[„”][^„“”"\n]*[“”]',
    r'«[^«»"\n]*»',
    r'‘[^‘"\n]*?’(?= *(?:[,:#\]}]|$))',  # an apostrophe looks the same
)
QUOTATION = re.compile("|".join(_QUOTATIONS), re.MULTILINE)


def as_plain_json(text: str) -> str:
    """Without its comments, if it is JSON."""
    plain = without_json_comments(text)
    return plain if re.match(r'\s*\{\s*"', plain) else text


def as_plain_yaml(text: str) -> str:
    """With plain spaces and plain quotes where YAML needs them."""
    text = re.sub(r"(?m)^[ \xa0]+|[:-]\xa0", lambda found: found[0].replace("\xa0", " "), text)
    if not re.search(r"(?m)^ +[^\s#]", text):  # beside spaces, a tab's width would be a guess
        text = re.sub(r"(?m)^[\t -]+", lambda found: found[0].expandtabs(2), text)
    # With a word in each quotation's place, the parser shows which of them are whole values.
    masked, count = QUOTATION.subn(lambda found: "x" * len(found[0]), text)
    if not count:
        return text
    scalars = set(_scalar_spans(re.sub(r"[^\0-\x7f]", "x", masked)))  # marks may count bytes

    def straightened(found: re.Match[str]) -> str:
        if found.span() not in scalars:
            return found[0]
        return "'" + found[0][1:-1].strip().replace("'", "''") + "'"

    return QUOTATION.sub(straightened, text)


def _scalar_spans(text: str) -> Iterator[tuple[int, int]]:
    """Up to the first fault or limit, which the reader then reports."""
    depth = 0
    with suppress(yaml.YAMLError):
        for event in islice(yaml.parse(text, LOADER), 2 * SPEC_NODES):
            if isinstance(event, yaml.ScalarEvent):
                yield event.start_mark.index, event.end_mark.index  # type: ignore[union-attr]
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > SPEC_DEPTH:
                return
