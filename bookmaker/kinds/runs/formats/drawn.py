"""Nonograms as pictures in text, with a sign for each cell, and PBM files."""

import re
from collections.abc import Iterable

from bookmaker.core.grid import to_rows
from bookmaker.errors import InputError
from bookmaker.inputs.textfile import Line
from bookmaker.kinds.runs.clues import LETTERS, check_size
from bookmaker.kinds.runs.transcript import Transcript

COLOUR = re.compile(r"colou?r:?\s+(\S)\s+(\S.*)", re.IGNORECASE)
PACKED_PBM = re.compile(rb"P4(?:\s|#[^\n]*\n)+(\d{1,9})(?:\s|#[^\n]*\n)+(\d{1,9})\s")

_FILLED, _EMPTY = "#Xx█1■", ".0·□"
_PLAIN_PBM = re.compile(r"P1\s+(\d{1,9})\s+(\d{1,9})(.*)", re.IGNORECASE)


def cell_names(colours: Iterable[str]) -> dict[str, str | None]:
    """The name of the colour that each sign stands for, or None for blank."""
    names = dict.fromkeys(_FILLED, "") | dict.fromkeys(_EMPTY) | {sign: sign for sign in colours}
    return names | {"0": None}


def read(lines: list[Line]) -> Transcript | None:
    """None unless every sign is a cell's."""
    colours, rows = {}, []
    for number, text in lines:
        if colour := COLOUR.fullmatch(text):
            colours[colour[1]] = colour[2].strip('"')
        elif row := re.sub(r"[\s,;]", "", text.replace("…", "...")):
            rows.append((number, row))
    names = cell_names(colours)
    if not rows or not set("".join([row for _, row in rows])) <= set(names):
        return None
    width = len(rows[0][1])
    check_size(width, len(rows))
    for number, row in rows:
        if len(row) != width:
            raise InputError(
                f"line {number}: this row of the picture has {len(row)} cells and the first has "
                f"{width}; draw every empty cell as `.`"
            )
    grid = [[names[sign] for sign in row] for _, row in rows]
    return Transcript.of_picture(grid, colours | {"": "black"})._replace(drawn=True)


def read_plain_pbm(lines: list[Line]) -> Transcript:
    found = _PLAIN_PBM.fullmatch(" ".join([text.partition("#")[0] for _, text in lines]).strip())
    if not found:
        raise InputError(
            "a PBM file has `P1`, the width and the height, then a 0 or 1 for each cell"
        )
    return _from_bits(int(found[1]), int(found[2]), "".join(found[3].split()))


def read_packed_pbm(data: bytes, header: re.Match[bytes]) -> Transcript:
    width, height = int(header[1]), int(header[2])
    check_size(width, height)
    row_bytes = (width + 7) // 8
    rows = to_rows(data[header.end() :][: row_bytes * height], row_bytes)
    bits = ("".join([f"{byte:08b}" for byte in row])[:width] for row in rows)
    return _from_bits(width, height, "".join(bits))


def _from_bits(width: int, height: int, bits: str) -> Transcript:
    check_size(width, height)
    if len(bits) != width * height or not set(bits) <= {"0", "1"}:
        raise InputError(
            f"a {width}x{height} PBM needs {width * height} cells of 0 or 1; save it again"
        )
    grid = to_rows(["" if bit == "1" else None for bit in bits], width)
    return Transcript.of_picture(grid, {})._replace(drawn=True)


def colour_lines(transcript: Transcript) -> list[str]:
    palette = transcript.palette if len(transcript.palette) > 1 else ()
    return [f"color {letter} {colour}" for letter, colour in zip(LETTERS, palette)]


def write(transcript: Transcript) -> str:
    assert transcript.picture
    signs = "." + (LETTERS if len(transcript.palette) > 1 else "#")
    rows = ("".join([signs[cell] for cell in row]) for row in transcript.picture)
    return "\n".join([*transcript.credits.lines(), *colour_lines(transcript), *rows, ""])
