"""Nonograms with a clue or a row on each line: typed, drawn, .non, .nin and .mk."""

import html
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from bookmaker.core.grid import to_rows
from bookmaker.errors import InputError, shorten
from bookmaker.inputs.textfile import one_line
from bookmaker.kinds.runs.clues import LETTERS, Runs, check_size
from bookmaker.kinds.runs.transcript import HALF_CELLS, PART_FILLED, NamedRuns, Transcript

_HEADING = re.compile(r"(rows?|columns?|cols)\s*(?::\s*(.*))?", re.IGNORECASE)
_KEY = re.compile(r"([A-Za-z][\w-]*):?(?:\s+(.*))?")
_SIZES = re.compile(r"(\d{1,9})[\s,x]+(\d{1,9})")
_COLOUR = re.compile(r"colou?r:?\s+(\S)\s+(\S.*)", re.IGNORECASE)
_LETTER = "[A-Za-z]"
_FILLED, _EMPTY = "#Xx█1■", ".0·□"
_LONGEST_CLUE = 2_000  # characters

Line = tuple[int, str]  # its number in the file, and its text without outer spaces


def read(lines: list[Line], suffix: str) -> Transcript | None:
    written = [line for _, line in lines if line]
    if any(_HEADING.fullmatch(line) or line.startswith("goal") for line in written):
        return _read_keyed(lines)
    sized = bool(written and _SIZES.fullmatch(written[0]))
    if sized and suffix in (".nin", ".mk"):
        return _read_sized(lines)
    if written and set("".join(written)) <= set(_FILLED + _EMPTY + " ,\t"):
        return _read_drawn(lines)
    return _read_sized(lines) if sized else None


@cache
def _clue_patterns(signs: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    sign = f"{signs}?" if signs else ""
    return re.compile(rf"(\d{{1,4}}{sign}([\s,]+|$))*"), re.compile(rf"(\d+)({sign})")


def read_clue(line: Line, signs: str = "") -> NamedRuns:
    """`signs` is the class of characters that may follow a number, for its colour."""
    number, text = line
    whole, run = _clue_patterns(signs)
    if not text.isascii() and any(half in text for half in HALF_CELLS):
        raise InputError(f"line {number}: {PART_FILLED}")
    if len(text) > _LONGEST_CLUE or not whole.fullmatch(text):
        raise InputError(
            f"line {number}: {shorten(text)} isn't a clue; "
            "write whole numbers with spaces or commas between them, or 0"
        )
    return [(int(length), sign) for length, sign in run.findall(text)]


def _clues(lines: Sequence[Line], count: int | None, what: str, signs: str = "") -> list[NamedRuns]:
    """Tools disagree on whether a blank line is an empty clue: the count decides."""
    written = [place for place, (_, text) in enumerate(lines) if text]
    if count is None or len(written) == count:
        return [read_clue(lines[place], signs) for place in written]
    start = max(0, written[-1] + 1 - count) if written else 0
    if len(written) > count or len(lines) < count or (written and start > written[0]):
        where = f"line {lines[0][0]}: " if lines else ""
        raise InputError(
            f"{where}{count} {what} are declared but {len(written)} are listed; "
            "give one a line, with 0 for an empty one"
        )
    return [read_clue(line, signs) for line in lines[start : start + count]]


def _read_keyed(lines: list[Line]) -> Transcript:
    """A .non file, or typed clues, which are the same without the keys."""
    keys: dict[str, Line] = {}
    colours: dict[str, str] = {}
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
        elif colour := _COLOUR.fullmatch(text):
            colours[colour[1]] = colour[2].strip('"')
            block = None
        elif (key := _KEY.fullmatch(text)) and (has_sizes or block is None):
            keys[key[1].lower()] = (number, (key[2] or "").strip())
            block = None
        elif block is not None and not text.startswith("#"):
            block.append((number, text))
    colours[""] = "black"  # a run with no letter
    width, height = (
        _side(keys[name], name) if name in keys else None for name in ("width", "height")
    )
    check_size(1 if width is None else width, 1 if height is None else height)
    if len(blocks) == 2:
        puzzle = _from_blocks(blocks["rows"], blocks["columns"], width, height, colours)
    elif (
        not blocks and width and height and len(goal := _text(keys, "goal") or "") == width * height
    ):
        puzzle = _from_goal(goal, width, colours)
    else:
        missing = "columns" if "rows" in blocks else "rows"
        raise InputError(f"there is no `{missing}` heading; add it, with one clue a line under it")
    rights = "; ".join(filter(None, (_text(keys, "copyright"), _text(keys, "license"))))
    return puzzle._replace(
        title=_text(keys, "title"), author=_text(keys, "by"), copyright=rights or None
    )


def _from_goal(goal: str, width: int, colours: dict[str, str]) -> Transcript:
    if any(half in goal for half in HALF_CELLS):
        raise InputError(PART_FILLED)
    if "?" in goal and "?" not in colours:
        raise InputError("the `goal` has unknown cells (`?`); give `rows` and `columns` instead")
    names = dict.fromkeys(_FILLED, "") | dict.fromkeys(_EMPTY) | {sign: sign for sign in colours}
    names["0"] = None
    return Transcript.of_picture(to_rows([names.get(sign, sign) for sign in goal], width), colours)


def _from_blocks(
    rows: list[Line],
    columns: list[Line],
    width: int | None,
    height: int | None,
    colours: dict[str, str],
) -> Transcript:
    # A letter that is neither declared nor on both sides is a typing mistake.
    across, down = (
        set(re.findall(_LETTER, "".join([text for _, text in block]))) for block in (rows, columns)
    )
    letters = "".join(sorted(across & down | set(colours)))
    signs = f"[{re.escape(letters)}]" if letters else ""
    transcript = Transcript.of_clues(
        _clues(rows, height, "rows", signs), _clues(columns, width, "columns", signs), colours
    )
    typed_lines = ("".join("x" if text else " " for _, text in block) for block in (rows, columns))
    if not (width and height) and any(" " in lines.strip() for lines in typed_lines):
        return transcript._replace(advice=" (blank lines are skipped: write 0 for an empty line)")
    return transcript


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


def _read_sized(lines: list[Line]) -> Transcript:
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
                first_puzzle = _read_sized([lines[first], *written[: height + width]])
                if _total(first_puzzle.rows) == _total(first_puzzle.columns):
                    return first_puzzle
        clues = _clues(body, height + width, "rows and columns")
        return Transcript.of_clues(clues[:height], clues[height:], {})
    rows = _clues(body[:divider], height, "rows")
    return Transcript.of_clues(rows, _clues(body[divider + 1 :], width, "columns"), {})


def _total(side: Sequence[Runs]) -> int:
    return sum(length for runs in side for length, _ in runs)


def _read_drawn(lines: list[Line]) -> Transcript:
    rows = [(number, re.sub(r"[\s,]", "", text)) for number, text in lines if text]
    width = len(rows[0][1])
    check_size(width, len(rows))
    for number, row in rows:
        if len(row) != width:
            raise InputError(
                f"line {number}: this row of the picture has {len(row)} cells and the first has "
                f"{width}; draw every empty cell as `.`"
            )
    grid = [["" if sign in _FILLED else None for sign in row] for _, row in rows]
    return Transcript.of_picture(grid, {})._replace(drawn=True)


def clue_lines(transcript: Transcript, separator: str, empty: str = "0") -> list[list[str]]:
    """The rows' clues and the columns', with letters where there are several colours."""
    signs = ["", *LETTERS] if len(transcript.palette) > 1 else ["", ""]
    return [
        [separator.join([f"{n}{signs[colour]}" for n, colour in runs]) or empty for runs in side]
        for side in (transcript.rows, transcript.columns)
    ]


def typed(transcript: Transcript, separator: str = " ") -> str:
    palette = transcript.palette if len(transcript.palette) > 1 else ()
    colours = [f"color {letter} {colour}" for letter, colour in zip(LETTERS, palette)]
    rows, columns = clue_lines(transcript, separator)
    return "\n".join([*colours, "rows", *rows, "", "columns", *columns, ""])


def write_non(transcript: Transcript) -> str:
    texts = {"title": transcript.title, "by": transcript.author, "copyright": transcript.copyright}
    lines = [f'{key} "{html.escape(one_line(text))}"' for key, text in texts.items() if text]
    lines += [f"width {len(transcript.columns)}", f"height {len(transcript.rows)}", ""]
    return "\n".join([*lines, typed(transcript, ",")])
