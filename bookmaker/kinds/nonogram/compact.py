"""Nonograms in one line: Tatham ids and puzz.link addresses."""

import re

from bookmaker.core.grid import to_rows
from bookmaker.errors import InputError, shorten
from bookmaker.kinds.links import decode_numbers, encode_numbers, join_link, split_link
from bookmaker.kinds.nonogram.puzzle import Nonogram
from bookmaker.kinds.puzzle import Found
from bookmaker.kinds.runs.clues import check_size

_TATHAM = re.compile(r"(\d{1,9})x(\d{1,9}):(\S*)")
_TATHAM_CLUE = re.compile(r"(\d{1,4}(\.\d{1,4})*)?")


def read(text: str, suffix: str) -> list[Found] | None:
    if found := _TATHAM.fullmatch(text.strip()):
        return [Found(_from_tatham(int(found[1]), int(found[2]), found[3]))]
    link = split_link(text.strip())
    return [Found(_from_link(*link[1:]))] if link and link[0] == "nonogram" else None


def _from_tatham(width: int, height: int, body: str) -> Nonogram:
    check_size(width, height)
    lines = body.split("/")
    if len(lines) != width + height:
        raise InputError(
            f"a {width}x{height} id needs {width + height} clues between `/`, columns first, "
            f"and this has {len(lines)}"
        )
    for line in lines:
        if not _TATHAM_CLUE.fullmatch(line):
            raise InputError(f"{shorten(line)} isn't a clue; write numbers with `.` between them")
    clues = [[int(run) for run in line.split(".") if run] for line in lines]
    return Nonogram.checked(clues[width:], clues[:width])


def _from_link(width: int, height: int, body: str) -> Nonogram:
    check_size(width, height)
    down, across = (height + 1) // 2, (width + 1) // 2
    slots = decode_numbers(body, width * down + height * across)
    padded = to_rows(slots[: width * down], down) + to_rows(slots[width * down :], across)
    clues = [[run for run in reversed(clue) if run] for clue in padded]
    return Nonogram.checked(clues[width:], clues[:width])


def write_link(found: Found) -> str:
    puzzle = found.puzzle
    assert isinstance(puzzle, Nonogram)
    width, height = puzzle.size
    slots: list[int] = []
    for clues, length in ((puzzle.columns, height), (puzzle.rows, width)):
        for clue in clues:
            slots += [*reversed(clue), *[0] * ((length + 1) // 2 - len(clue))]
    return join_link("nonogram", width, height, encode_numbers(slots))
