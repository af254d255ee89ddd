"""The `image` key: how the user wants a picture cropped, and cut into dark and light."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from bookmaker.errors import shorten
from bookmaker.inputs.values import choice, fraction, plain, truth

_EXAMPLE = "{invert: true, threshold: 60%, crop: [10, 5, 10, 5]}"
_CROP_REMEDY = (
    "give the percent to trim from the left, top, right and bottom, as in `crop: [10, 5, 10, 5]`"
)
_LONGEST_FLAG = 200


def parse_adjustments(typed: object) -> dict[str, Any]:
    """A mapping or a flag's text as JSON values, or ValueError with the remedy.

    `invert` is a truth value, `threshold` a whole percent of white, and `crop` the percent
    trimmed from the left, top, right and bottom. What was left out stays out.
    """
    if typed is None:
        return {}
    if isinstance(typed, str):
        pairs = _pairs_in_flag(typed)
    elif isinstance(typed, Mapping):
        pairs = list(typed.items())
    else:
        raise ValueError(f"{shorten(typed)} isn't a set of adjustments; write {_EXAMPLE}")
    adjustments = {}
    for typed_name, value in pairs:
        name = choice(typed_name, list(_PARSERS), "an adjustment")
        if name in adjustments:
            raise ValueError(f"`{name}` is given twice; keep one")
        try:
            adjustments[name] = None if value is None else _PARSERS[name](value)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
    return {name: adjustments[name] for name in _PARSERS if adjustments.get(name) is not None}


def parse_section_adjustments(typed: object) -> dict[str, Any]:
    """As `parse_adjustments`, but a key may also be a file's name, with that file's own."""
    if not isinstance(typed, Mapping):
        return parse_adjustments(typed)
    files = [key for key in typed if re.search(r"[./\\]", str(key))]
    adjustments = parse_adjustments({key: typed[key] for key in typed if key not in files})
    for file in files:
        try:
            if re.match(r"[/\\~]|[A-Za-z]:[/\\]", str(file)):  # the lock holds no absolute path
                raise ValueError("give just the file's name")
            adjustments[str(file)] = parse_adjustments(typed[file])
        except ValueError as error:
            raise ValueError(f"{shorten(file)}: {error}") from None
    return adjustments


def adjusted_files(adjustments: Mapping[str, Any]) -> list[str]:
    return [key for key in adjustments if key not in _PARSERS]


def shared_adjustments(adjustments: Mapping[str, Any]) -> dict[str, Any]:
    return {name: adjustments[name] for name in _PARSERS if name in adjustments}


def is_name_of(file: str, path: Path) -> bool:
    """`fox.png` and `art/fox.png` both name `books/art/Fox.png`."""

    def parts(name: str) -> list[str]:
        folded = unicodedata.normalize("NFC", name).casefold()
        return [part for part in re.split(r"[/\\]", folded) if part not in ("", ".")]

    return parts(str(path))[-len(parts(file)) :] == parts(file)


def adjustments_for(path: Path, adjustments: Mapping[str, Any]) -> dict[str, Any]:
    """The section's, with the file's own laid over them."""
    merged = shared_adjustments(adjustments)
    for file in adjusted_files(adjustments):
        if is_name_of(file, path):
            merged |= adjustments[file]
    return merged


def is_set_by_hand(adjustments: Mapping[str, Any]) -> bool:
    """Whether the user has chosen what to keep of an image, and so has seen how it comes out."""
    return "crop" in adjustments or "threshold" in adjustments


def _pairs_in_flag(typed: str) -> list[tuple[Any, Any]]:
    """`invert, threshold=60%, crop=10 5 10 5`, or the same as a YAML or JSON mapping."""
    text = re.sub(r"""[{}"']""", " ", plain(typed))
    # Every word starts a new pair, unless it follows `=` or `:`.
    pair = r"([a-z]+)\s*(?:[=:]\s*([a-z]+)|[=:]?([^a-z]*))[\s,;]*"
    text = text.strip()
    if len(text) > _LONGEST_FLAG or (text and not text[0].isalpha()) or re.sub(pair, "", text):
        raise ValueError(f"{shorten(typed)} isn't a set of adjustments; write {_EXAMPLE}")
    pairs = []
    for name, word, numbers in re.findall(pair, text):
        value = word or numbers.strip(" ,;")
        pairs.append((name, "true" if name == "invert" and not value else value))
    return pairs


def _threshold(value: object) -> int:
    share = fraction(value)
    is_percent = share >= 1 and "%" not in plain(value)
    percent = round(share if is_percent else 100 * share)
    if not 1 <= percent <= 99:
        raise ValueError(f"{shorten(value)} is out of range; the limit is 1% to 99%")
    return percent


def _crop(value: object) -> list[float]:
    parts = value if isinstance(value, list | tuple) else re.findall(r"[^][(),\s%]+", plain(value))
    if len(parts) != 4:
        raise ValueError(f"this takes four numbers, not {len(parts)}; {_CROP_REMEDY}")
    left, top, right, bottom = numbers = [_percent(part) for part in parts]
    if 0 < max(numbers) < 1:
        raise ValueError(f"these look like fractions; {_CROP_REMEDY}")
    if left + right >= 100 or top + bottom >= 100:
        # No trim, but perhaps the edges of the box to keep, as [10, 10, 90, 90] is.
        if right <= left or bottom <= top:
            raise ValueError(f"this leaves nothing of the image; {_CROP_REMEDY}")
        numbers = [left, top, round(100 - right, 2), round(100 - bottom, 2)]
        if max(numbers) < 1:
            numbers = [0, 0, 0, 0]
    return [int(number) if number == int(number) else number for number in numbers]


def _percent(value: object) -> float:
    found = re.fullmatch(r"(\d{1,3}(?:\.\d{0,20})?|\.\d{1,20})\s*%?", plain(value))
    if not found or float(found[1]) > 100:
        raise ValueError(f"{shorten(value)} isn't a percent from 0 to 100; {_CROP_REMEDY}")
    return round(float(found[1]), 2)


_PARSERS: dict[str, Callable[[object], Any]] = {
    "invert": truth,
    "threshold": _threshold,
    "crop": _crop,
}
