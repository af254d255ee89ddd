"""Every kind of puzzle. No other code knows one by name."""

from collections.abc import Iterable
from typing import Any, TypeVar

from bookmaker.errors import InputError
from bookmaker.inputs.values import choice
from bookmaker.kinds.colour_nonogram.kind import COLOUR_NONOGRAM
from bookmaker.kinds.kind import Generator, ImageConverter, Kind, Letterer, Mender, Option
from bookmaker.kinds.nonogram.kind import NONOGRAM
from bookmaker.kinds.puzzle import Puzzle
from bookmaker.kinds.ripple.kind import RIPPLE
from bookmaker.words import Words

T = TypeVar("T")

_ALL: tuple[Kind[Any], ...] = (NONOGRAM, RIPPLE, COLOUR_NONOGRAM)

KINDS = {kind.name: kind for kind in _ALL}
# Every kind's option of each name. A section's kind says which of them applies.
OPTIONS: dict[str, list[Option]] = {
    option.name: [own for other in _ALL if (own := other.option(option.name))]
    for kind in _ALL
    for option in kind.options
}


def kind_name(typed: object) -> str:
    """The name of a kind from any of its usual names, or ValueError."""
    names = {name: kind.name for kind in _ALL for name in (kind.name, *kind.aliases)}
    return str(choice(typed, names, "a kind of puzzle"))


def rules_of(
    words: Words, kind: str, puzzles: Iterable[Puzzle] | None, for_children: bool = False
) -> str:
    """A 0 is explained if one of the puzzles has it, unless the spec words the rules itself.

    None stands for puzzles that aren't known, and gives the longest form.
    """
    if for_children:
        return words(f"{kind}_child_rules")
    entry, shows_zero = f"{kind}_rules", KINDS[kind].figures.shows_zero
    has_zero = shows_zero and (
        puzzles is None or any(shows_zero(own) for own in puzzles if own.kind == kind)
    )
    if has_zero and entry not in dict(words.overrides):
        return f"{words(entry)} {words(f'{kind}_zero_rule')}"
    return words(entry)


def generator_of(kind: str) -> Generator:
    return _needed(KINDS[kind].generator, f"a {kind} can't be abstract")


def mender_of(kind: str) -> Mender[Any]:
    return _needed(KINDS[kind].mender, f"a {kind} can't be mended")


def image_converter_of(kind: str) -> ImageConverter:
    return _needed(KINDS[kind].from_image, f"a {kind} can't be made from an image")


def letterer_of(kind: str) -> Letterer:
    return _needed(KINDS[kind].from_text, f"a {kind} can't be made from a word")


def _needed(part: T | None, refusal: str) -> T:
    if part is None:
        raise InputError(refusal)
    return part
