"""Reading users' files. Every size limit and encoding is dealt with here, once."""

import codecs
import json
import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from bookmaker.errors import InputError, reason
from bookmaker.inputs.confinement import check_allowed
from bookmaker.inputs.limits import MB, PUZZLES_IN_BOOK

Line = tuple[int, str]  # its number in the file, and its text without outer spaces

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_ALPHABETS = ("cp1251", "cp1253")
_CODE_PAGES = ("cp1252", "cp1250", "mac-roman", *_OTHER_ALPHABETS)
# More of these would take gigabytes to parse.
_JSON_LIMITS = (("[{", "lists", 5_000_000), ('"', "quotes", 5_000_000), (",", "values", 40_000_000))
_HALF_A_CHARACTER = re.compile(r"\\u[dD][89a-fA-F]")


def read_bytes(path: Path, limit: int, what: str) -> bytes:
    check_allowed(path)
    try:
        if path.stat().st_size > limit:
            raise _too_large(str(path), limit, what)
        with path.open("rb") as file:
            return read_stream(file, str(path), limit, what)
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such {what}; check the name and folder") from None
    except IsADirectoryError:
        raise InputError(f"{path}: this is a folder; name the {what} itself") from None
    except OSError as error:
        raise InputError(f"{path}: can't read the {what}: {reason(error)}") from None
    except ValueError:
        raise InputError(f"{str(path)!r} can't be a file's name; check it") from None


def read_stream(stream: BinaryIO, name: str, limit: int, what: str) -> bytes:
    pieces, length = [], 0
    while piece := stream.read(MB):
        pieces.append(piece)
        length += len(piece)
        if length > limit:
            raise _too_large(name, limit, what)
    return b"".join(pieces)


def _too_large(name: str, limit: int, what: str) -> InputError:
    article = "an" if what[0] in "aeiou" else "a"
    return InputError(
        f"{name}: too large; the limit for {article} {what} is {limit // MB} MB; use a smaller one"
    )


def check_puzzle_count(puzzles: int) -> None:
    if puzzles > PUZZLES_IN_BOOK:
        raise InputError(f"it is past the limit of {PUZZLES_IN_BOOK:,} puzzles; split the file")


def read_text(path: Path, limit: int, what: str) -> str:
    return decode(read_bytes(path, limit, what), str(path))


def decode(data: bytes, name: str) -> str:
    """Text with plain newlines, from UTF-8, UTF-16, UTF-32 or an old code page."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise InputError(f"{name}: this is a document or a workbook; save it as text or CSV")
    with suppress(UnicodeDecodeError):
        text = data.decode(_encoding(data))
        if "\0" not in text:
            text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
            # Text pasted from a chat or a wiki comes in a code fence.
            return re.sub(r"(?m)^```\w* *$", "", text) if text.startswith("```") else text
    raise InputError(
        f"{name}: this holds a zero byte, or isn't text in a known encoding; save it as UTF-8"
    )


def numbered_lines(text: str) -> list[Line]:
    return [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1)]


def _encoding(data: bytes) -> str:
    for mark, encoding in _BOMS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > 1 + len(data[:2000]) // 40:  # more than a stray zero
        return "utf-16-le" if odd > even else "utf-16-be"
    return code_page(data) or "utf-8"


def code_page(data: bytes) -> str | None:
    """For text that isn't Unicode, the first old code page in which its words look like words."""
    try:
        data.decode("utf-8-sig")
    except UnicodeDecodeError:
        words = re.findall(rb"[A-Za-z]*[\x80-\xff][A-Za-z\x80-\xff]*", data[:100_000])[:500]
        if 0 not in data[:2000]:
            return max(_CODE_PAGES, key=lambda page: sum(_is_word(word, page) for word in words))
    return None


def _is_word(data: bytes, page: str) -> bool:
    letters = re.sub("[’“”–—©®°×€█\xa0]", " ", data.decode(page, "replace"))
    for word in letters.split():
        accented = sum(not letter.isascii() for letter in word)
        # A Latin word isn't all accents, and a Cyrillic or Greek one has no Latin letter.
        fits = accented == len(word) if page in _OTHER_ALPHABETS else accented <= 1 + len(word) // 2
        if not (fits and word.isalpha() and (word[1:] == word[1:].lower() or word.isupper())):
            return False
    return True


def parse_json(text: str) -> Any:
    """`json.loads` that fails only with ValueError, and only after bounded work."""
    for signs, what, most in _JSON_LIMITS:
        if sum(map(text.count, signs)) > most:
            raise ValueError(f"it has more than the limit of {most:,} {what}")
    try:
        data = json.loads(text)
        if _HALF_A_CHARACTER.search(text):
            json.dumps(data, ensure_ascii=False).encode()
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    return data


_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """Users' text with control codes spelt out, so that no terminal or parser obeys them."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def one_line(text: str) -> str:
    return printable(" ".join(unicodedata.normalize("NFC", text).split()))
