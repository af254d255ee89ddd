"""webpbn XML. A DOCTYPE is accepted and never fetched; entity definitions are refused."""

import html
import re
from html.entities import name2codepoint
from typing import TYPE_CHECKING

from bookmaker.errors import InputError, shorten
from bookmaker.inputs.textfile import one_line
from bookmaker.kinds.nonogram.formats.lists import COLOUR
from bookmaker.kinds.nonogram.puzzle import Nonogram, check_size
from bookmaker.kinds.puzzle import Found

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_MOST_TAGS = 1_000_000  # and as many attributes and entities


def read(text: str) -> list[Found]:
    root = _parse(text)
    puzzles = [root] if root.tag == "puzzle" else root.findall("puzzle")
    if not puzzles:
        raise InputError("this XML has no <puzzle>; export it from webpbn as XML")
    found = []
    for number, puzzle in enumerate(puzzles, 1):
        try:
            found.append(_puzzle(puzzle, root))
        except InputError as error:
            raise InputError(f"puzzle {number}: {error}") if len(puzzles) > 1 else error from None
    return found


def _parse(text: str) -> "Element":
    from defusedxml import DefusedXmlException, ElementTree

    if max(map(text.count, "<=&")) > _MOST_TAGS:
        raise InputError(f"the XML is past the limit of {_MOST_TAGS:,} tags; split the file")

    def as_number(entity: re.Match[str]) -> str:
        # webpbn's DTD defines HTML's entities.
        return f"&#{name2codepoint[entity[1]]};" if entity[1] in name2codepoint else entity[0]

    # The text is decoded already, so its declaration of an encoding no longer holds.
    body = re.sub(r"&(\w{1,10});", as_number, re.sub(r"\A\s*<\?xml[^>]*>", "", text))
    try:
        return ElementTree.fromstring(body)
    except DefusedXmlException:
        raise InputError("the XML defines entities, which is refused; take them out") from None
    except ElementTree.ParseError as error:
        raise InputError(f"the XML is broken ({error}); export it again") from None


def _puzzle(element: "Element", root: "Element") -> Found:
    if element.get("type", "grid") != "grid":
        raise InputError("this is a triangular puzzle; only square grids are supported")
    sides = {clues.get("type"): clues.findall("line") for clues in element.findall("clues")}
    if "rows" in sides and "columns" in sides:
        default = element.get("defaultcolor", "black")
        if len({count.get("color", default) for count in element.iter("count")}) > 1:
            raise InputError(COLOUR)
        rows, columns = ([_clue(line) for line in sides[side]] for side in ("rows", "columns"))
        puzzle = Nonogram.checked(rows, columns)
    else:
        puzzle = _from_goal(element)
    title, author, rights = (
        one_line(element.findtext(tag) or root.findtext(tag) or "") or None
        for tag in ("title", "author", "copyright")
    )
    return Found(puzzle, title, author, rights)


def _clue(line: "Element") -> list[int]:
    counts = [(count.text or "").strip() for count in line.findall("count")]
    for count in counts:
        if not re.fullmatch(r"\d{1,4}", count):
            raise InputError(f"a <count> holds {shorten(count)}; it must be a whole number")
    return list(map(int, counts))


def _from_goal(element: "Element") -> Nonogram:
    goals = (part for part in element.findall("solution") if part.get("type", "goal") == "goal")
    image = next((goal.findtext("image") or "" for goal in goals), "")
    rows = re.findall(r"\|([^|\n]*)\|", image)
    if not rows or len(set(map(len, rows))) > 1:
        raise InputError("the puzzle needs row and column <clues>, or a goal image of even rows")
    check_size(len(rows[0]), len(rows))
    background = element.get("backgroundcolor", "white")
    signs = {colour.get("name"): colour.get("char") for colour in element.findall("color")}
    empty = signs.get(background) or "."
    if len(set("".join(rows)) - {empty}) > 1:
        raise InputError(COLOUR)
    return Nonogram.of_picture([[int(sign != empty) for sign in row] for row in rows])


def write(found: Found) -> str:
    puzzle = found.puzzle
    assert isinstance(puzzle, Nonogram)
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', "<puzzleset>"]
    lines.append('<puzzle type="grid" defaultcolor="black">')
    texts = {"title": found.title, "author": found.author, "copyright": found.copyright}
    lines += [
        f"<{tag}>{html.escape(one_line(text))}</{tag}>" for tag, text in texts.items() if text
    ]
    lines += [
        '<color name="white" char=".">fff</color>',
        '<color name="black" char="X">000</color>',
    ]
    for side, clues in (("columns", puzzle.columns), ("rows", puzzle.rows)):
        counts = ("".join(f"<count>{run}</count>" for run in clue) for clue in clues)
        lines += [
            f'<clues type="{side}">',
            *(f"<line>{line}</line>" for line in counts),
            "</clues>",
        ]
    return "\n".join([*lines, "</puzzle>", "</puzzleset>", ""])
