"""Every way of writing down a Ripple Effect: typed, puzz.link and pzprv3."""

import re
from collections.abc import Sequence
from itertools import pairwise

from bookmaker.core.grid import Size, flatten, to_rows
from bookmaker.errors import InputError, shorten
from bookmaker.kinds.links import decode_numbers, encode_numbers, join_link, split_link
from bookmaker.kinds.puzzle import Found
from bookmaker.kinds.ripple.puzzle import Ripple, check_size

_HEADING = re.compile(r"(rooms|givens)\s*:?", re.IGNORECASE)
_WALL_DIGITS = "0123456789abcdefghijklmnopqrstuv"
_WALLS_PER_DIGIT = 5
_LONGEST_ROW = 2_000  # characters

Line = tuple[int, str]


def read(text: str, suffix: str) -> list[Found] | None:
    lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    if (link := split_link(text.strip())) and link[0] == "ripple":
        return [Found(_from_link(*link[1:]))]
    if len(lines) > 1 and lines[0][1].startswith("pzprv3") and lines[1][1] == "ripple":
        return [Found(_from_pzprv3(lines[2:]))]
    if any(_HEADING.fullmatch(line) for _, line in lines):
        return [Found(_from_typed(lines))]
    return None


def _cells(line: Line, spaced: bool) -> list[str]:
    if len(line[1]) > _LONGEST_ROW:
        check_size(len(line[1].replace(" ", "")), 1)
    return re.split(r"[\s,]+", line[1]) if spaced else list(line[1])


def _givens(lines: Sequence[Line], spaced: bool) -> list[list[int]]:
    rows = []
    for line in lines:
        cells = _cells(line, spaced)
        for cell in cells:
            if not re.fullmatch(r"\d{1,4}|[._-]", cell):
                raise InputError(
                    f"line {line[0]}: {shorten(cell)} isn't a given; write a digit or `.`"
                )
        rows.append([int(cell) if cell.isdigit() else 0 for cell in cells])
    return rows


def _from_typed(lines: list[Line]) -> Ripple:
    blocks: dict[str, list[Line]] = {}
    block: list[Line] = []
    for number, text in lines:
        if heading := _HEADING.fullmatch(text):
            if heading[1].lower() in blocks:
                raise InputError(f"line {number}: `{heading[1]}` comes twice; keep one to a file")
            block = blocks[heading[1].lower()] = []
        elif not text.startswith("# "):
            block.append((number, text))
    if not blocks.get("rooms"):
        raise InputError("there are no rooms; add a `rooms` heading over rows of labels")
    check_size(1, max(map(len, blocks.values())))
    spaced = {
        name: any(re.search(r"[\s,]", text) for _, text in rows) for name, rows in blocks.items()
    }
    labels = [_cells(line, spaced["rooms"]) for line in blocks["rooms"]]
    if "givens" not in blocks:
        return Ripple.checked(labels, [[0] * len(row) for row in labels])
    return Ripple.checked(
        labels, _givens(blocks["givens"], spaced["givens"] or len(labels[0]) == 1)
    )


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


def _from_pzprv3(lines: list[Line]) -> Ripple:
    if len(lines) < 2 or not all(re.fullmatch(r"\d{1,9}", text) for _, text in lines[:2]):
        raise InputError("a pzprv3 file has the height and then the width after `ripple`")
    size = Size(int(lines[1][1]), int(lines[0][1]))
    check_size(*size)
    rest = lines[2:]
    parts = []
    for count, length in ((size.height, size.width - 1), (size.height - 1, size.width), size[::-1]):
        count = count if length else 0
        rows = _givens(rest[:count], spaced=True)
        if len(rows) < count:
            raise InputError("the pzprv3 file ends early; save it again")
        for (number, _), row in zip(rest, rows):
            if len(row) != length:
                raise InputError(f"line {number}: it has {len(row)} entries and needs {length}")
        parts.append(flatten(rows))
        rest = rest[count:]
    return _from_walls(
        size, [flag == 1 for flag in parts[0]], [flag == 1 for flag in parts[1]], parts[2]
    )


def write_link(found: Found) -> str:
    puzzle = found.puzzle
    assert isinstance(puzzle, Ripple)
    beside = [left != right for row in puzzle.rooms for left, right in pairwise(row)]
    below = [a != b for upper, lower in pairwise(puzzle.rooms) for a, b in zip(upper, lower)]
    body = "".join(
        _WALL_DIGITS[sum(wall << _WALLS_PER_DIGIT - 1 - place for place, wall in enumerate(group))]
        for walls in (beside, below)
        for group in to_rows(walls, _WALLS_PER_DIGIT)
    )
    return join_link("ripple", *puzzle.size, body + encode_numbers(flatten(puzzle.givens)))


def typed(puzzle: Ripple) -> str:
    rooms = (" ".join(map(str, row)) for row in puzzle.rooms)
    givens = (" ".join(str(digit or ".") for digit in row) for row in puzzle.givens)
    return "\n".join(["rooms", *rooms, "", "givens", *givens, ""])
