"""The order of right-to-left text in a line: the implicit rules of Unicode's UAX #9.

Its explicit embeddings, overrides and isolates are ignored; the marks LRM and RLM count.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from bookmaker.graphics.fonts.characters import is_invisible

T = TypeVar("T")

_MARKS = {False: "\u200e", True: "\u200f"}
_FIELD_BREAK = " · "
_CLOSERS = dict(zip("([{（［｛「『【〈《", ")]}）］｝」』】〉》"))
_STRONG = ("L", "R", "AL")
_SIDE = {"L": "L", "R": "R", "EN": "R", "AN": "R"}  # the side that each pulls neutrals to


def is_right_to_left(text: str) -> bool:
    """By its first letter."""
    return next((k for k in map(unicodedata.bidirectional, text) if k in _STRONG), "L") != "L"


def in_direction_of(paragraph: str, lines: list[str]) -> list[str]:
    """A line that starts with a word of the other direction is marked with its paragraph's."""
    if _FIELD_BREAK in paragraph:
        return lines
    leftward = is_right_to_left(paragraph)
    return [directed(line, leftward) for line in lines]


def directed(text: str, leftward: bool) -> str:
    return text if is_right_to_left(text) == leftward else _MARKS[leftward] + text


def levels(text: str) -> list[int]:
    """Each character's embedding level; odd ones run leftward.

    The fields of a caption or a footer keep their order, and each has its own direction, so
    that a page number never joins the name before it.
    """
    found: list[int] = []
    for number, field in enumerate(text.split(_FIELD_BREAK)):
        if number:
            found += [0] * len(_FIELD_BREAK)
        found += _field_levels(field)
    return found


def _field_levels(text: str) -> list[int]:
    base = "R" if is_right_to_left(text) else "L"
    kinds = [unicodedata.bidirectional(character) or "L" for character in text]
    if not {"R", "AL", "AN"}.intersection(kinds):
        return [0] * len(text)
    for place, character in enumerate(text):
        if kinds[place] == "NSM" or (is_invisible(character) and kinds[place] not in _STRONG):
            kinds[place] = kinds[place - 1] if place else base
    _resolve_numbers(kinds, base)
    _resolve_brackets(text, kinds, base)
    for start, end in _stretches([kind not in _SIDE for kind in kinds]):
        before = _SIDE[kinds[start - 1]] if start else base
        after = _SIDE[kinds[end]] if end < len(kinds) else base
        kinds[start:end] = [before if before == after else base] * (end - start)
    level_of = {"L": 2 if base == "R" else 0, "R": 1, "EN": 2, "AN": 2}
    return [level_of[kind] for kind in kinds]


def _stretches(chosen: Sequence[bool]) -> Iterator[tuple[int, int]]:
    start = 0
    for is_chosen, group in groupby(chosen):
        end = start + len(list(group))
        if is_chosen:
            yield start, end
        start = end


def _resolve_numbers(kinds: list[str], base: str) -> None:
    """Rules W2 to W7."""
    _retype_digits(kinds, base, after="AL", to="AN")
    kinds[:] = ["R" if kind == "AL" else kind for kind in kinds]
    for place in range(1, len(kinds) - 1):
        before, kind, after = kinds[place - 1 : place + 2]
        if before == after and (before, kind) in (("EN", "ES"), ("EN", "CS"), ("AN", "CS")):
            kinds[place] = before
    for start, end in _stretches([kind == "ET" for kind in kinds]):
        if "EN" in kinds[max(0, start - 1) : end + 1]:
            kinds[start:end] = ["EN"] * (end - start)
    _retype_digits(kinds, base, after="L", to="L")


def _retype_digits(kinds: list[str], base: str, after: str, to: str) -> None:
    strong = base
    for place, kind in enumerate(kinds):
        if kind in _STRONG:
            strong = kind
        elif kind == "EN" and strong == after:
            kinds[place] = to


def _resolve_brackets(text: str, kinds: list[str], base: str) -> None:
    """Rule N0: the two brackets of a pair run the same way."""
    for start, end in _bracket_pairs(text):
        inside = {_SIDE[kind] for kind in kinds[start:end] if kind in _SIDE}
        if inside:
            earlier = (_SIDE[kinds[n]] for n in reversed(range(start)) if kinds[n] in _SIDE)
            kinds[start] = kinds[end] = base if base in inside else next(earlier, base)


def _bracket_pairs(text: str) -> list[tuple[int, int]]:
    pairs: list[tuple[int, int]] = []
    unclosed: list[int] = []
    for place, character in enumerate(text):
        if character in _CLOSERS:
            if len(unclosed) == 63:  # the standard's limit
                break
            unclosed.append(place)
        for depth in reversed(range(len(unclosed))):
            if _CLOSERS[text[unclosed[depth]]] == character:
                pairs.append((unclosed[depth], place))
                del unclosed[depth:]
                break
    return sorted(pairs)


def left_to_right(parts: Sequence[T], part_levels: Sequence[int]) -> list[T]:
    """Rule L2: parts in the order typed, put in the order printed."""
    ordered = list(parts)
    for level in (2, 1):
        for start, end in _stretches([own >= level for own in part_levels]):
            ordered[start:end] = reversed(ordered[start:end])
    return ordered
