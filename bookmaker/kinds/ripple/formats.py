"""Every way of writing down a Ripple Effect: typed, as two grids, puzz.link and pzprv3."""

import re
from collections.abc import Sequence
from itertools import pairwise

from bookmaker.core.grid import Size, flatten, to_rows
from bookmaker.errors import InputError, shorten
from bookmaker.inputs.textfile import Line, numbered_lines
from bookmaker.kinds.credits import split_credits
from bookmaker.kinds.links import (
    UNKNOWN_CELL,
    decode_numbers,
    encode_numbers,
    join_link,
    pzprv3_genre,
    pzprv3_table,
    split_link,
    split_pzprv3,
)
from bookmaker.kinds.puzzle import Found
from bookmaker.kinds.ripple.puzzle import CUT_OUT, Ripple, check_size

NAMES = (
    "grids under `rooms` and `givens`",
    "the height and width over grids of givens and rooms",
    "puzz.link addresses",
    "pzprv3",
)

_HEADING = re.compile(r"(rooms|givens)\s*:?", re.IGNORECASE)
_SIZES = re.compile(r"(\d{1,9})[\s,x×]+(\d{1,9})", re.IGNORECASE)
_GIVEN = re.compile(r"\d{1,4}|[._·-]")
_HOLES = frozenset("#@█■")
_NO_ROOM = _HOLES | frozenset("._·-?")
_WALL_DIGITS = "0123456789abcdefghijklmnopqrstuv"
_WALLS_PER_DIGIT = 5
_LONGEST_ROW = 2_000  # characters


def read(text: str, suffix: str) -> list[Found] | None:
    if (link := split_link(text.strip())) and link[0] == "ripple":
        return [Found(_from_link(*link[1:]))]
    if pzprv3_genre(text) == "ripple":
        return [Found(_from_pzprv3(*split_pzprv3(text)))]
    lines = [line for line in numbered_lines(text.replace("…", "...")) if line[1]]
    credits, rest = split_credits(lines)
    if any(_HEADING.fullmatch(line) for _, line in rest):
        return [Found(_from_typed(rest), *credits)]
    puzzle = _from_two_grids(rest)
    return [Found(puzzle, *credits)] if puzzle else None


def _cells(line: Line, spaced: bool) -> list[str]:
    if len(line[1]) > _LONGEST_ROW:
        check_size(len(line[1].replace(" ", "")), 1)
    return _entries(line[1]) if spaced else list(line[1])


def _entries(text: str) -> list[str]:
    return re.split(r"[\s,;]+", text.strip(",;"))


def _labels(lines: Sequence[Line], spaced: bool) -> list[list[str]]:
    rows = [_cells(line, spaced) for line in lines]
    for (number, _), row in zip(lines, rows):
        if hole := next((label for label in row if label in _NO_ROOM), None):
            raise InputError(f"line {number}: `{hole}` is no room's label, and {CUT_OUT}")
    return rows


def _givens(lines: Sequence[Line], spaced: bool) -> list[list[int]]:
    rows = []
    for line in lines:
        cells = _cells(line, spaced)
        for cell in cells:
            if cell in _HOLES:
                raise InputError(f"line {line[0]}: `{cell}` isn't a given, and {CUT_OUT}")
            if not _GIVEN.fullmatch(cell):
                raise InputError(
                    f"line {line[0]}: {shorten(cell)} isn't a given; write a digit or `.`"
                )
        rows.append([int(cell) if cell.isdigit() else 0 for cell in cells])
    return rows


def _without_remarks(lines: list[Line]) -> list[Line]:
    """`# A B` is no remark, but a row that starts with a cut-out cell."""
    rows = [line for line in lines if not line[1].startswith(("# ", "; ", "//"))]
    labels = _cells(rows[0], spaced=True) if rows else []
    longest = max((len(label) for row in rows for label in row[1].split()), default=0)

    def is_row(text: str) -> bool:
        words = text.split()
        return words[0] == "#" and len(words) == len(labels) and max(map(len, words)) <= longest

    return sorted({*rows, *(line for line in lines if is_row(line[1]))})


def _from_typed(lines: list[Line]) -> Ripple:
    blocks: dict[str, list[Line]] = {}
    block: list[Line] = []
    for number, text in lines:
        if heading := _HEADING.fullmatch(text):
            if heading[1].lower() in blocks:
                raise InputError(f"line {number}: `{heading[1]}` comes twice; keep one to a file")
            block = blocks[heading[1].lower()] = []
        else:
            block.append((number, text))
    blocks = {name: _without_remarks(rows) for name, rows in blocks.items()}
    if not blocks.get("rooms"):
        raise InputError("there are no rooms; add a `rooms` heading over rows of labels")
    check_size(1, max(map(len, blocks.values())))
    spaced = {
        name: any(re.search(r"[\s,;]", text) for _, text in rows) for name, rows in blocks.items()
    }
    labels = _labels(blocks["rooms"], spaced["rooms"])
    if "givens" not in blocks:
        return Ripple.checked(labels, [[0] * len(row) for row in labels])
    return Ripple.checked(
        labels, _givens(blocks["givens"], spaced["givens"] or len(labels[0]) == 1)
    )


def _from_two_grids(lines: list[Line]) -> Ripple | None:
    """The sizes, the givens and the rooms, with no headings. None for another form."""
    sizes = _SIZES.fullmatch(lines[0][1]) if len(lines) > 2 else None
    if not sizes:
        return None
    sides, body = sorted(map(int, sizes.groups())), lines[1:]
    top = _entries(body[0][1])
    width, height = len(top), len(body) // 2
    # No nonogram has a clue with as many numbers as its line has cells, unless that is one.
    is_even = all(len(_entries(text)) == width for _, text in body)
    if sorted((width, height)) == sides and len(body) % 2 == 0 and is_even and sides != [1, 1]:
        check_size(width, height)
        return Ripple.checked(_labels(body[height:], True), _givens(body[:height], True))
    if "-" in top:
        raise InputError(
            f"line {lines[0][0]}: these sizes call for {sizes[1]} rows of givens and then "
            f"{sizes[1]} of rooms, each of {sizes[2]} cells; look for a missing cell or row"
        )
    return None


def _from_walls(
    size: Size, beside: Sequence[bool], below: Sequence[bool], givens: list[int]
) -> Ripple:
    """`beside` has the walls between left and right neighbours, row by row; `below` likewise."""
    labels = [-1] * size.cells
    for first in range(size.cells):
        reached = [first]
        for cell in reached:
            if labels[cell] >= 0:
                continue
            labels[cell] = first
            row, column = divmod(cell, size.width)
            if column and not beside[cell - row - 1]:
                reached.append(cell - 1)
            if column + 1 < size.width and not beside[cell - row]:
                reached.append(cell + 1)
            if row and not below[cell - size.width]:
                reached.append(cell - size.width)
            if row + 1 < size.height and not below[cell]:
                reached.append(cell + size.width)
    return Ripple.checked(to_rows(labels, size.width), to_rows(givens, size.width))


def _from_link(width: int, height: int, body: str) -> Ripple:
    check_size(width, height)
    walls = []
    for count in ((width - 1) * height, width * (height - 1)):
        length = -(-count // _WALLS_PER_DIGIT)
        digits, body = body[:length], body[length:]
        if len(digits) < length or not set(digits) <= set(_WALL_DIGITS):
            raise InputError("the link's walls are damaged or cut short; copy it again, whole")
        walls.append([bit == "1" for digit in digits for bit in f"{int(digit, 32):05b}"])
    size = Size(width, height)
    return _from_walls(size, walls[0], walls[1], decode_numbers(body, size.cells))


def _from_pzprv3(width: int, height: int, lines: list[Line]) -> Ripple:
    check_size(width, height)
    parts = []
    for length, count in ((width - 1, height), (width, height - 1), (width, height)):
        count = count if length else 0
        if "-" in flatten(pzprv3_table(lines, length, count)):
            raise InputError(UNKNOWN_CELL)
        parts.append(flatten(_givens(lines[:count], spaced=True)))
        lines = lines[count:]
    beside, below = ([flag == 1 for flag in part] for part in parts[:2])
    return _from_walls(Size(width, height), beside, below, parts[2])


def write_link(found: Found) -> str:
    puzzle = found.puzzle
    assert isinstance(puzzle, Ripple)
    beside = [left != right for row in puzzle.rooms for left, right in pairwise(row)]
    below = [a != b for upper, lower in pairwise(puzzle.rooms) for a, b in zip(upper, lower)]
    body = _wall_digits(beside) + _wall_digits(below) + encode_numbers(flatten(puzzle.givens))
    return join_link("ripple", *puzzle.size, body)


def _wall_digits(walls: Sequence[bool]) -> str:
    bits = "".join("1" if wall else "0" for wall in walls)
    groups = map("".join, to_rows(bits, _WALLS_PER_DIGIT))
    return "".join(_WALL_DIGITS[int(group.ljust(_WALLS_PER_DIGIT, "0"), 2)] for group in groups)


def typed(puzzle: Ripple) -> str:
    rooms = (" ".join(map(str, row)) for row in puzzle.rooms)
    givens = (" ".join(str(digit or ".") for digit in row) for row in puzzle.givens)
    return "\n".join(["rooms", *rooms, "", "givens", *givens, ""])


def write_draft(found: Found) -> str:
    assert isinstance(found.puzzle, Ripple)
    return "\n".join([*found.credits.lines(), typed(found.puzzle)])
