"""Nonograms with a clue or a row on each line: typed, drawn, .non, .nin, .mk and .g."""

import html
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from bookmaker.core.grid import to_rows
from bookmaker.errors import ClueError, InputError, shorten
from bookmaker.inputs.textfile import one_line
from bookmaker.kinds.nonogram.puzzle import Nonogram, check_size, clue_text
from bookmaker.kinds.puzzle import Found

COLOUR = "this is a colour puzzle; only black and white nonograms are supported"

_HEADING = re.compile(r"(rows?|columns?|cols)\s*(?::\s*(.*))?", re.IGNORECASE)
_KEY = re.compile(r"([A-Za-z][\w-]*):?(?:\s+(.*))?")
_SIZES = re.compile(r"(\d{1,9})[\s,x]+(\d{1,9})")
_CLUE = re.compile(r"(\d{1,4}([\s,]+|$))*")
_FILLED, _EMPTY = "#Xx█1■", ".0·□"
_LONGEST_CLUE = 2_000  # characters

Line = tuple[int, str]  # its number in the file, and its text without outer spaces


def read(text: str, suffix: str) -> Found | None:
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1)]
    written = [line for _, line in lines if line]
    if sum(line.startswith(":") for line in written) >= 3 or suffix == ".g":
        return Found(_read_g(lines))
    if any(_HEADING.fullmatch(line) or line.startswith("goal") for line in written):
        return _read_keyed(lines)
    sized = bool(written and _SIZES.fullmatch(written[0]))
    if sized and suffix in (".nin", ".mk"):
        return Found(_read_sized(lines))
    if written and set("".join(written)) <= set(_FILLED + _EMPTY + " ,\t"):
        return Found(_read_drawn(lines), drawn=True)
    return Found(_read_sized(lines)) if sized else None


def _clue(line: Line) -> list[int]:
    number, text = line
    if len(text) > _LONGEST_CLUE or not _CLUE.fullmatch(text):
        raise InputError(
            f"line {number}: {shorten(text)} isn't a clue; "
            "write whole numbers with spaces or commas between them, or 0"
        )
    return [int(run) for run in re.findall(r"\d+", text)]


def _clues(lines: Sequence[Line], count: int | None, what: str) -> list[list[int]]:
    """Tools disagree on whether a blank line is an empty clue: the count decides."""
    written = [place for place, (_, text) in enumerate(lines) if text]
    if count is None or len(written) == count:
        return [_clue(lines[place]) for place in written]
    start = max(0, written[-1] + 1 - count) if written else 0
    if len(written) > count or len(lines) < count or (written and start > written[0]):
        where = f"line {lines[0][0]}: " if lines else ""
        raise InputError(
            f"{where}{count} {what} are declared but {len(written)} are listed; "
            "give one a line, with 0 for an empty one"
        )
    return [_clue(line) for line in lines[start : start + count]]


def _read_keyed(lines: list[Line]) -> Found:
    """A .non file, or typed clues, which are the same without the keys."""
    keys: dict[str, Line] = {}
    blocks: dict[str, list[Line]] = {}
    block: list[Line] | None = None
    has_sizes = any(text.lower().startswith(("width", "height")) for _, text in lines)
    for number, text in lines:
        if heading := _HEADING.fullmatch(text):
            name = "rows" if heading[1][0] in "rR" else "columns"
            if name in blocks:
                raise InputError(f"line {number}: `{name}` comes twice; keep one puzzle to a file")
            inline = (heading[2] or "").rstrip("; ")
            block = blocks[name] = [(number, c.strip() or "0") for c in inline.split(";") if inline]
        elif (key := _KEY.fullmatch(text)) and (has_sizes or block is None):
            keys[key[1].lower()] = (number, (key[2] or "").strip())
            block = None
        elif block is not None and not text.startswith("#"):
            block.append((number, text))
    if "color" in keys or "colour" in keys:
        raise InputError(COLOUR)
    width, height = (
        _side(keys[name], name) if name in keys else None for name in ("width", "height")
    )
    check_size(1 if width is None else width, 1 if height is None else height)
    if len(blocks) == 2:
        puzzle = _from_blocks(blocks["rows"], blocks["columns"], width, height)
    elif (
        not blocks and width and height and len(goal := _text(keys, "goal") or "") == width * height
    ):
        puzzle = Nonogram.of_picture(to_rows([int(sign not in _EMPTY) for sign in goal], width))
    else:
        missing = "columns" if "rows" in blocks else "rows"
        raise InputError(f"there is no `{missing}` heading; add it, with one clue a line under it")
    rights = "; ".join(filter(None, (_text(keys, "copyright"), _text(keys, "license"))))
    return Found(puzzle, _text(keys, "title"), _text(keys, "by"), rights or None)


def _from_blocks(
    rows: list[Line], columns: list[Line], width: int | None, height: int | None
) -> Nonogram:
    try:
        return Nonogram.checked(_clues(rows, height, "rows"), _clues(columns, width, "columns"))
    except ClueError as error:
        typed_lines = (
            "".join("x" if text else " " for _, text in block) for block in (rows, columns)
        )
        if not (width and height) and any(" " in lines.strip() for lines in typed_lines):
            raise ClueError(
                f"{error} (blank lines are skipped: write 0 for an empty line)"
            ) from None
        raise


def _side(line: Line, name: str) -> int:
    if not re.fullmatch(r"\d{1,9}", line[1]):
        raise InputError(
            f"line {line[0]}: the {name} must be a whole number, not {shorten(line[1])}"
        )
    return int(line[1])


def _text(keys: dict[str, Line], key: str) -> str | None:
    value = keys.get(key, (0, ""))[1]
    if len(value) > 1 and value[0] == value[-1] == '"':
        value = value[1:-1]
    # An endless character number would overflow `unescape`.
    return one_line(html.unescape(re.sub(r"&#\d{9,}", "", value))) or None


def _read_sized(lines: list[Line]) -> Nonogram:
    """A .nin file, or an .mk file, which has its height first and `#` before the columns."""
    first = next(place for place, (_, text) in enumerate(lines) if text)
    sides = [int(side) for side in re.findall(r"\d+", lines[first][1])]
    body = lines[first + 1 :]
    divider = next((place for place, (_, text) in enumerate(body) if text == "#"), None)
    width, height = sides if divider is None else sides[::-1]
    check_size(width, height)
    if divider is None:
        # Some files go on after the puzzle. If its own totals agree, the rest is ignored.
        written = [line for line in body if line[1]]
        if len(written) > height + width:
            with suppress(InputError):
                return _read_sized([lines[first], *written[: height + width]])
        clues = _clues(body, height + width, "rows and columns")
        return Nonogram.checked(clues[:height], clues[height:])
    rows = _clues(body[:divider], height, "rows")
    return Nonogram.checked(rows, _clues(body[divider + 1 :], width, "columns"))


def _read_g(lines: list[Line]) -> Nonogram:
    marks = [place for place, (_, text) in enumerate(lines) if text.startswith(":")]
    if any(text.lower() in ("#t", "#triddlers") for _, text in lines):
        raise InputError("this is a triangular puzzle; only square grids are supported")
    blocks = [lines[start + 1 : stop] for start, stop in pairwise(marks)]
    if len(blocks) == 3 and not any(text for _, text in blocks[1]):
        del blocks[1]
    if len(blocks) < 2:
        raise InputError("a .g file has rows, then columns, each between lines that start with `:`")
    colours = {
        found
        for block in blocks[:2]
        for _, text in block
        for found in re.findall(r"\d([a-zA-Z]?)\b", text)
    }
    if len(colours) > 1:
        raise InputError(COLOUR)
    rows, columns = (
        [_clue((number, re.sub(r"(?<=\d)[a-zA-Z]\b", "", text))) for number, text in block]
        for block in blocks[:2]
    )
    return Nonogram.checked(rows, columns)


def _read_drawn(lines: list[Line]) -> Nonogram:
    rows = [(number, re.sub(r"[\s,]", "", text)) for number, text in lines if text]
    width = len(rows[0][1])
    check_size(width, len(rows))
    for number, row in rows:
        if len(row) != width:
            raise InputError(
                f"line {number}: this row of the picture has {len(row)} cells and the first has "
                f"{width}; draw every empty cell as `.`"
            )
    return Nonogram.of_picture([[int(sign in _FILLED) for sign in row] for _, row in rows])


def typed(puzzle: Nonogram, separator: str = " ") -> str:
    rows, columns = (
        [clue_text(c, separator) for c in side] for side in (puzzle.rows, puzzle.columns)
    )
    return "\n".join(["rows", *rows, "", "columns", *columns, ""])


def write_non(found: Found) -> str:
    assert isinstance(found.puzzle, Nonogram)
    texts = {"title": found.title, "by": found.author, "copyright": found.copyright}
    lines = [f'{key} "{html.escape(one_line(text))}"' for key, text in texts.items() if text]
    lines += [f"width {found.puzzle.size.width}", f"height {found.puzzle.size.height}", ""]
    return "\n".join([*lines, typed(found.puzzle, ",")])
