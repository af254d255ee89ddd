"""Who is who, between a class as it was listed and as it is now."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import product
from typing import NamedTuple

from bookmaker.inputs.textfile import in_code_pages
from bookmaker.rosters.contents import words_of

_NAMESAKE_NUMBER = re.compile(r" \(\d+\)$")
_SPELT_OUT = re.compile(r"\\(u[0-9a-f]{4}|x[0-9a-f]{2})")  # as `printable` writes a control code
_ALIKE = 0.85  # as Jon and John are
_ALIKE_IN_ONE_PLACE = 0.65  # as Robert Alder and Bob Alder are
_MOST_COMPARED = 100  # of the names that came and of those that went, each with each
_LETTERS_COMPARED = 40

_Place = tuple[str, int]  # the last unchanged name above, and how far above it is


class _Name(NamedTuple):
    words: list[str]
    in_row: set[str]  # the words of all its row's cells
    saved_as: set[bytes]


def former_names(before: Sequence[str], now: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """For each pupil but the newcomers, the name that they had. `now` has each one's row."""
    # When a namesake comes or goes, the others' numbers shift.
    had, has = (Counter(map(_unnumbered, names)) for names in (before, now))
    staying = {n for n in before if n in now and had[_unnumbered(n)] == has[_unnumbered(n)]}
    went, came = _places(before, staying), _places(list(now), staying)
    old = {name: _parsed(name, ()) for name in went.values()}
    new = {name: _parsed(name, now[name]) for name in came.values()}

    in_place = {(went[place], name) for place, name in came.items() if place in went}
    pairs = in_place | {(name, name) for name in new if name in old}
    pairs |= set(product(list(old)[:_MOST_COMPARED], list(new)[:_MOST_COMPARED]))
    ranked = [(_likeness(old[a], new[b]), (a, b) in in_place, a == b, a, b) for a, b in pairs]
    former = {name: name for name in staying}
    for likeness, is_in_place, _, was, name in sorted(ranked, reverse=True):
        is_alike = likeness >= (_ALIKE_IN_ONE_PLACE if is_in_place else _ALIKE)
        if is_alike and was in old and name not in former:
            former[name] = was
            del old[was]
    return former


def _unnumbered(name: str) -> str:
    return _NAMESAKE_NUMBER.sub("", name)


def _places(names: Sequence[str], staying: Collection[str]) -> dict[_Place, str]:
    """The names that don't stay, by where each stands among those that do."""
    places, above, distance = {}, "", 0
    for name in names:
        if name in staying:
            above, distance = name, 0
        else:
            distance += 1
            places[above, distance] = name
    return places


def _parsed(name: str, row: Sequence[str]) -> _Name:
    bare = _SPELT_OUT.sub("", _unnumbered(name))
    words = words_of(bare)
    return _Name(words, {*words, *words_of(" ".join(row))}, in_code_pages(bare))


def _likeness(old: _Name, new: _Name) -> float:
    """1 for the same row read another way, and otherwise how alike the spellings are."""
    figures = [re.findall(r"\d+", " ".join(name.words)) for name in (old, new)]
    if all(figures) and figures[0] != figures[1]:  # Group 1 isn't Group 7, misspelt
        return 0
    is_shortened = set(new.words) <= set(old.words)
    if is_shortened or set(old.words) <= new.in_row or old.saved_as & new.saved_as:
        return 1
    was, name = ("".join(own.words)[:_LETTERS_COMPARED] for own in (old, new))
    return SequenceMatcher(None, was, name).ratio()
