"""An index lists, for each subject, style and size, the pictures that are known to make puzzles.

scripts/index_pictures.py writes them. A row is a subject, a digest of all that it is drawn from,
and a column of entries for each style and size.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from bookmaker.core.grid import Size
from bookmaker.core.levels import AS_IT_COMES
from bookmaker.pictures.catalogue import catalogue, table_rows
from bookmaker.pictures.gallery.picture import Order

FOLDER = Path(__file__).with_name("indexes")

_LEVEL_OF = {level[0]: level for level in AS_IT_COMES}


class Known(NamedTuple):
    """Written as `e2` if attempt 2 makes an easy puzzle, or as `e2/4` if that has four colours.

    `h2:17.40` is hard once cells 17 and 40 are flipped.
    """

    level: str
    number: int
    colours: int = 1
    flips: tuple[int, ...] = ()

    def __str__(self) -> str:
        colours = f"/{self.colours}" if self.colours > 1 else ""
        flips = ":" + ".".join(map(str, self.flips)) if self.flips else ""
        return f"{self.level[0]}{self.number}{colours}{flips}"

    @classmethod
    def of_text(cls, text: str) -> "Known":
        text, _, flips = text.partition(":")
        number, _, colours = text[1:].partition("/")
        cells = tuple(map(int, flips.split("."))) if flips else ()
        return cls(_LEVEL_OF[text[0]], int(number), int(colours or 1), cells)


@cache  # many subjects have the same
def _entries(text: str) -> Sequence[Known]:
    return list(map(Known.of_text, text.split()))


class Row(NamedTuple):
    digest: str
    columns: Sequence[str]  # each has its entries, with spaces between them


def squares(sides: Iterable[int]) -> list[Size]:
    return [Size(side, side) for side in sides]


class Index:
    def __init__(self, name: str, sizes: Mapping[str, Sequence[Size]]) -> None:
        self.name, self.sizes = name, sizes  # the sizes by style
        self.file = FOLDER / f"{name}.tsv"
        self.columns = [(style, size) for style in sizes for size in sizes[style]]
        self._parsed: dict[tuple[str, Size], dict[str, Sequence[Known]]] = {}

    @cached_property
    def rows(self) -> dict[str, Row]:
        return {name: Row(digest, columns) for name, digest, *columns in table_rows(self.file)}

    def has(self, order: Order) -> bool:
        return order.size in self.sizes.get(order.style, ())

    def column(self, style: str, size: Size) -> dict[str, Sequence[Known]]:
        """By subject."""
        if (style, size) not in self._parsed:
            column = self.columns.index((style, size))
            self._parsed[style, size] = {
                name: _entries(row.columns[column]) for name, row in self.rows.items()
            }
        return self._parsed[style, size]

    def known(self, order: Order, subject: str) -> list[Known]:
        """The subject's entries that meet an order of an indexed size."""
        entries = self.column(order.style, order.size).get(subject, ())
        return [entry for entry in entries if order.accepts(entry.level, entry.colours)]

    def subjects(self, order: Order) -> list[str]:
        meeting = (
            name
            for name, entries in self.column(order.style, order.size).items()
            for entry in entries
            if order.accepts(entry.level, entry.colours)
        )
        return list(filter(catalogue().__contains__, dict.fromkeys(meeting)))

    def write(self, rows: Mapping[str, Row]) -> None:
        headings = ["subject", "digest", *(f"{style} {size}" for style, size in self.columns)]
        body = ([name, row.digest, *row.columns] for name, row in sorted(rows.items()))
        text = "".join("\t".join(fields) + "\n" for fields in (headings, *body))
        self.file.write_text(text, encoding="utf-8", newline="\n")
