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
_WESTERN = ("cp1252", "mac-roman")
_CODE_PAGES = (
    *_WESTERN,
    *("cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("cp874", "cp932", "cp949", "gb18030", "big5"),
)
_CLOSE_CALL = 0.65  # of the best guess's confidence
_GUESSED_FROM = 100_000  # bytes
# chardet takes a grid of `·`, `×` or no-break spaces for Thai or Chinese, and Ctrl-Z for binary.
_GRID_SIGNS = re.compile(rb"(?<![\x80-\xff])[\xb7\xd7\xa0]+(?![\x80-\xff])|\x1a")
_BETWEEN_WORDS = re.compile(r"[\0-@\[-`{-\x7f\xa0’“”«»¡¿–—©®°×€]+")
# More of these would take gigabytes to parse.
_JSON_LIMITS = (("[{", "lists", 5_000_000), ('"', "quotes", 5_000_000), (",", "values", 40_000_000))
_STRING_OR_COMMENT = re.compile(  # YAML needs no double quotes round http://a or pictures/*.png
    r'(?s)("(?:\\.|[^"\\])*+"?)|(?<!:)//[^\n]*|(?<![\w.*])/\*.*?(?:\*/|\Z)'
)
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
    """For text that isn't Unicode, its likeliest old code page."""
    try:
        data.decode("utf-8")
    except UnicodeDecodeError as error:
        if 0 not in data[:2000]:
            start = max(0, error.start - _GUESSED_FROM // 2)  # the first accent may be far down
            return _likeliest_code_page(data[start : start + _GUESSED_FROM])
    return None


def in_code_pages(text: str) -> set[bytes]:
    """Text that was read in the wrong code page has one of these in common with the right text."""
    saved = set()
    for page in _CODE_PAGES:
        with suppress(UnicodeEncodeError):
            saved.add(text.encode(page))
    return saved


def _likeliest_code_page(sample: bytes) -> str | None:
    import chardet

    sample = _GRID_SIGNS.sub(b" ", sample)
    if sample.isascii():
        return "cp1252"
    guesses = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=_CODE_PAGES, compat_names=False
    )
    least = _CLOSE_CALL * guesses[0]["confidence"]
    close = [page for g in guesses if (page := g["encoding"]) and g["confidence"] >= least]
    # A few accents tell chardet little: alone, it reads Strøm as Strřm, and José as JosŽ.
    close = [page for page in _WESTERN if page in close] + close
    return min(close, key=lambda page: _garbled_words(sample.decode(page, "replace")), default=None)


def _garbled_words(text: str) -> int:
    """Those with a sign or a stray capital among Latin letters."""
    return sum(
        not (word.isalpha() and (word[1:] == word[1:].lower() or word.isupper()))
        for word in _BETWEEN_WORDS.split(text)
        if not word.isascii() and re.search("[A-Za-z]", word)
    )


def without_json_comments(text: str) -> str:
    """Every line stays where it was."""
    return _STRING_OR_COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)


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
