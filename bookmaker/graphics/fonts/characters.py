"""What Unicode says of a character, and the clusters that a line may never split."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

CLUSTER_CHARACTERS = 32  # the most that a letter and all that is joined to it may have

# Controls of joining and direction, and variation selectors: no font needs a glyph for them.
_INVISIBLE = (
    (0xAD, 0xAD),
    (0x34F, 0x34F),
    (0x61C, 0x61C),
    (0x180B, 0x180E),
    (0x200B, 0x200F),
    (0x202A, 0x202E),
    (0x2060, 0x206F),
    (0xFE00, 0xFE0F),
    (0xFEFF, 0xFEFF),
    (0xE0000, 0xE0FFF),
)
# Scripts whose letters change their shape or their place beside others; also jamo and emoji.
_SHAPED = (
    (0x590, 0x109F),
    (0x1100, 0x11FF),
    (0x1700, 0x1CFF),
    (0xA800, 0xABFF),
    (0xFB1D, 0xFEFF),
    (0x10800, 0x1FAFF),
)
_CJK = (
    (0x1100, 0x11FF),
    (0x2E80, 0x9FFF),
    (0xAC00, 0xD7FF),
    (0xF900, 0xFAFF),
    (0xFE30, 0xFE4F),
    (0xFF00, 0xFFEF),
    (0x20000, 0x3FFFF),
)
# Letters and signs that belong to the one before: Thai and Lao vowels, jamo, skin tones.
_TRAILING = ((0xE30, 0xE33), (0xE45, 0xE45), (0xEB0, 0xEB3), (0x1160, 0x11FF), (0x1F3FB, 0x1F3FF))
_LEADING_VOWELS = ((0xE40, 0xE44), (0xEC0, 0xEC4))
_FLAG_LETTERS = ((0x1F1E6, 0x1F1FF),)
_JOINER, _VIRAMA_CLASS = "\u200d", 9
_NEVER_FIRST = "、。，．・：；？！ー々」』）】〉》ぁぃぅぇぉっゃゅょァィゥェォッャュョ,.:;?!)"
_NEVER_LAST = "「『（【〈《("


def _within(character: str, ranges: tuple[tuple[int, int], ...]) -> bool:
    code = ord(character)
    return code >= ranges[0][0] and any(first <= code <= last for first, last in ranges)


@lru_cache(maxsize=4096)
def is_invisible(character: str) -> bool:
    return _within(character, _INVISIBLE)


@lru_cache(maxsize=4096)
def is_cjk(character: str) -> bool:
    return _within(character, _CJK)


def has_cjk(text: str) -> bool:
    return not text.isascii() and any(map(is_cjk, set(text)))


def is_accent(character: str) -> bool:
    return "\u0300" <= character <= "\u036f" and not is_invisible(character)


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def needs_shaping(character: str) -> bool:
    return _within(character, _SHAPED) or _is_mark(character) or is_invisible(character)


def clusters(text: str) -> list[str]:
    """Each letter with its marks; a conjunct or an emoji sequence is one cluster."""
    starts = [n for n in range(len(text)) if not (n and _continues(text[n - 1], text[n]))]
    found: list[str] = []
    for start, end in zip(starts, [*starts[1:], len(text)]):
        cluster = text[start:end]
        half_a_flag = found and len(found[-1]) == 1 and _within(found[-1], _FLAG_LETTERS)
        if half_a_flag and _within(cluster[0], _FLAG_LETTERS):
            found[-1] += cluster
        else:
            found.append(cluster)
    return found


@lru_cache(maxsize=4096)
def _continues(before: str, character: str) -> bool:
    if character.isascii():
        return False
    if _is_mark(character) or is_invisible(character) or _within(character, _TRAILING):
        return True
    is_letter = unicodedata.category(character) == "Lo"
    return (
        before == _JOINER
        or (is_letter and unicodedata.combining(before) == _VIRAMA_CLASS)
        or (is_letter and _within(before, _LEADING_VOWELS))
    )


def words(text: str) -> Iterator[str]:
    """The parts between which a line may end, each with the space after it, if any."""
    for word in re.findall(r"[^ ]+ *| +", text):
        if word.isascii():
            yield word
            continue
        part = last = ""
        for cluster in clusters(word):
            if part and _may_break(last, cluster):
                yield part
                part = ""
            part, last = part + cluster, cluster
        yield part


def _may_break(before: str, after: str) -> bool:
    """Chinese and Japanese have no spaces. Thai has few, and may have zero-width ones."""
    if after[0] in _NEVER_FIRST + " " or before[0] in _NEVER_LAST:
        return False
    return before.endswith("\u200b") or _is_unspaced(before[0]) or _is_unspaced(after[0])


def _is_unspaced(character: str) -> bool:
    return is_cjk(character) and not unicodedata.name(character, "").startswith("HANGUL")
