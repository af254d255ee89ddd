"""Puzzles from files, links and ids, in any form that a kind knows."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bookmaker.errors import ClueError, InputError, shorten
from bookmaker.inputs.limits import PUZZLE_FILE_BYTES
from bookmaker.inputs.textfile import (
    Line,
    check_puzzle_count,
    decode,
    numbered_lines,
    one_line,
    parse_json,
    read_bytes,
    without_json_comments,
)
from bookmaker.inputs.values import choice
from bookmaker.kinds.kind import Kind
from bookmaker.kinds.links import pzprv3_genre, split_link
from bookmaker.kinds.puzzle import Found
from bookmaker.kinds.registry import KINDS, kind_name
from bookmaker.kinds.runs import formats
from bookmaker.kinds.runs.formats import drawn, unlabelled
from bookmaker.kinds.runs.transcript import Transcript, read_each

ORDERS = unlabelled.ORDERS

_ONE_LINE_PUZZLE = re.compile(r"\d+x\d+:\S*|https?://\S+", re.IGNORECASE)
_JSON = re.compile(r"\s*(//.*+\s++){0,20}(\{|\[(?!\s*[A-Za-z]))")  # not `[Dimensions]`
_IMAGE_MARKS = (b"\x89PNG", b"GIF8", b"\xff\xd8\xff", b"RIFF")
_MOST_LINES = 500_000
_LONGEST_TEXT = 2_000_000  # characters, in the forms that aren't made for whole books
_LONGEST_HEADER = 2_000
_MOST_GLYPHS = 20
_OTHER_KEYS = {"cols": "columns", "by": "author"}
_NO_RECORD = "a puzzle record is an object with a `kind` and the clues"


# Where a file has a puzzle on each line, this hears of a bad line, and the reading goes on.
Skip = Callable[[InputError], None] | None


@contextmanager
def _errors_at(where: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(f"{where}: {error}") from None


def is_one_line_puzzle(text: str) -> bool:
    return bool(_ONE_LINE_PUZZLE.fullmatch(text) or split_link(text))


def read_source(source: str | Path, skip: Skip = None, order: str | None = None) -> list[Found]:
    """The puzzles of a file, a link, an id or typed text. A link is decoded, never fetched.

    `order` is one of `ORDERS`, for clues that have no headings.
    """
    if isinstance(source, str) and not os.path.isfile(source):  # noqa: PTH113 (any length)
        if "\n" in source.strip() or source.lstrip().startswith("{"):
            return read_text(source, "the text", order=order)
        if is_one_line_puzzle(source.strip()):
            return read_text(source, shorten(source, 60).strip("`"))
    path = Path(source)
    data = read_bytes(path, PUZZLE_FILE_BYTES, "puzzle file")
    return read_data(data, str(path), path.suffix, skip, order)


def read_data(
    data: bytes, name: str, suffix: str = "", skip: Skip = None, order: str | None = None
) -> list[Found]:
    if data.startswith(_IMAGE_MARKS) or suffix.lower() == ".bmp":
        from bookmaker.kinds.runs.formats import pixels

        return [_found(pixels.read(data, name))]
    if header := drawn.PACKED_PBM.match(data[:_LONGEST_HEADER]):
        with _errors_at(name):
            return [_found(drawn.read_packed_pbm(data, header))]
    return read_text(decode(data, name), name, suffix.lower(), skip, order)


def read_text(
    text: str, name: str, suffix: str = "", skip: Skip = None, order: str | None = None
) -> list[Found]:
    def line_by_line(lines: list[Line], read_line: Callable[[str], list[Found]]) -> list[Found]:
        check_puzzle_count(len(lines))
        found = []
        for number, line in lines:
            try:
                with _errors_at(f"line {number}"):
                    found += read_line(line)
            except InputError as error:
                if not skip:
                    raise
                skip(InputError(f"{name}: {error}"))
        return found

    with _errors_at(name):
        if not text.strip():
            raise InputError(f"it is empty; {_known_forms()}")
        if text.count("\n") > _MOST_LINES:
            raise InputError(f"it is past the limit of {_MOST_LINES:,} lines; split the file")
        if len(text) <= _LONGEST_TEXT and _JSON.match(plain := without_json_comments(text)):
            text = plain
        lines = [line for line in numbered_lines(text) if line[1]]
        if len(lines) > 1 and all(line.startswith("{") for _, line in lines):
            return line_by_line(lines, _read_json)
        if _JSON.match(text):
            return _read_json(text)
        if len(lines) > 1 and all(is_one_line_puzzle(line) for _, line in lines):
            return line_by_line(lines, lambda line: _read_by_kind(line, "", order))
        return _read_by_kind(text, suffix, order)


def order_named(typed: object) -> str:
    """One of `ORDERS`, or ValueError."""
    return str(choice(typed, ORDERS, "an order of clues"))


def _known_forms() -> str:
    forms = (
        f"{kind.name}: {'; '.join(kind.formats.forms)}"
        for kind in KINDS.values()
        if kind.formats.forms
    )
    return "\n  ".join(["the known forms are", *forms, "any kind: JSON records; a book's lock"])


def _read_by_kind(text: str, suffix: str, order: str | None) -> list[Found]:
    if len(text) > _LONGEST_TEXT and not text.lstrip().startswith("<"):
        raise InputError(f"it is past the limit of {_LONGEST_TEXT:,} characters; split the file")
    for kind in KINDS.values():
        if kind.formats.read and (found := kind.formats.read(text, suffix)) is not None:
            return found
    link = split_link(text.strip())
    genre = link[0] if link else pzprv3_genre(text)
    if genre:
        raise InputError(f"{shorten(genre)} puzzles aren't supported; only {', '.join(KINDS)}")
    # Last, since these are the loosest forms, such as a bare picture.
    if transcripts := formats.read(text, suffix, order):
        return read_each(_found, transcripts)
    raise InputError(f"this isn't a puzzle in any known form; {_known_forms()}")


def _found(transcript: Transcript) -> Found:
    readers = filter(None, (kind.formats.from_transcript for kind in KINDS.values()))
    try:
        puzzle = next(filter(None, (read(transcript) for read in readers)))
    except ClueError as error:
        raise ClueError(f"{error}{transcript.advice}") from None
    return Found(
        puzzle,
        *transcript.credits,
        drawn=transcript.drawn,
        picture=transcript.picture,
        note=transcript.note,
    )


def _read_json(text: str) -> list[Found]:
    """One record, a list of them, or a lock."""
    try:
        whole = parse_json(text)
    except ValueError as error:
        remedy = "write one whole record a line, with no comma at the end"
        raise InputError(f"the JSON is broken ({error}); {remedy}") from None
    records = whole.get("puzzles", [whole]) if isinstance(whole, dict) else whole
    if not isinstance(records, list) or not records:
        raise InputError("the JSON holds no puzzle record")
    check_puzzle_count(len(records))
    return [read_record(record) for record in records]


def read_record(record: Any) -> Found:
    if not isinstance(record, dict):
        raise InputError(_NO_RECORD)
    record = {_OTHER_KEYS.get(key.lower(), key.lower()): value for key, value in record.items()}
    kind = _kind_of(record)
    title, author, rights = (
        one_line(value) if isinstance(value := record.get(key), str) else None
        for key in ("title", "author", "copyright")
    )
    return Found(kind.formats.from_record(record), title, author, rights, glyphs=_glyphs(record))


def _kind_of(record: dict[str, Any]) -> Kind[Any]:
    """The kind that it names, or else the one whose clues it has."""
    if record.get("kind") not in (None, ""):
        try:
            return KINDS[kind_name(record["kind"])]
        except ValueError as error:
            raise InputError(f"`kind`: {error}") from None
    fitting = [kind for kind in KINDS.values() if set(kind.example.to_record()) <= set(record)]
    if not fitting:
        raise InputError(_NO_RECORD)
    return max(fitting, key=lambda kind: len(kind.example.to_record()))


def _glyphs(record: dict[str, Any]) -> tuple[str, ...]:
    companions = record.get("companions", [])
    glyphs = [record.get("glyph"), *(companions if isinstance(companions, list) else ())]
    named = (glyph for glyph in glyphs[:_MOST_GLYPHS] if glyph and isinstance(glyph, str))
    return tuple(map(one_line, named))
