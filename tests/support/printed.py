"""Reading puzzles back from a finished PDF, by the positions of its lines, fills and digits."""

import re
from dataclasses import dataclass
from itertools import pairwise

import pdfplumber
import pypdfium2

NEAR = 0.3


@dataclass
class Grid:
    page: int
    xs: list
    ys: list
    lines: list
    words: list
    fills: list
    left: float  # where the lines begin, clues included
    top: float
    number: int = 0
    pointer: int = 0

    def centres(self):
        xs, ys = ([(a + b) / 2 for a, b in pairwise(edges)] for edges in (self.xs, self.ys))
        return xs, ys

    def numbers_in(self, x0, x1, y0, y1):
        inside = [w for w in self.words if x0 < w["x"] < x1 and y0 < w["y"] < y1]
        return sorted(inside, key=lambda word: (round(word["y"]), word["x"]))

    def clues(self):
        def clue(words):
            assert words, "an empty line must be printed as 0"
            return [int(word["text"]) for word in words if word["text"] != "0"]

        xs, ys = self.xs, self.ys
        rows = [clue(self.numbers_in(self.left, xs[0], a, b)) for a, b in pairwise(ys)]
        columns = [clue(self.numbers_in(a, b, self.top, ys[0])) for a, b in pairwise(xs)]
        return {"kind": "nonogram", "rows": rows, "columns": columns}

    def filled(self):
        xs, ys = self.centres()
        return [[int(any(_covers(f, x, y) for f in self.fills)) for x in xs] for y in ys]

    def digits(self, font=""):
        def digit(*box):
            words = [word for word in self.numbers_in(*box) if font in word["fontname"]]
            return int(words[0]["text"]) if words else 0

        xs, ys = self.xs, self.ys
        return [[digit(a, b, c, d) for a, b in pairwise(xs)] for c, d in pairwise(ys)]

    def weight_at(self, x, y):
        return max(line["linewidth"] for line in self.lines if _covers(line, x, y))

    def rooms(self):
        (xs, ys), thin = self.centres(), min(line["linewidth"] for line in self.lines)
        label = {(r, c): (r, c) for r in range(len(ys)) for c in range(len(xs))}
        for r, c in list(label):
            for other, x, y in (
                ((r, c + 1), self.xs[c + 1], ys[r]),
                ((r + 1, c), xs[c], self.ys[r + 1]),
            ):
                if other in label and self.weight_at(x, y) == thin:
                    old, new = label[other], label[r, c]
                    label = {cell: new if own == old else own for cell, own in label.items()}
        numbers = {}
        return [
            [numbers.setdefault(label[r, c], len(numbers)) for c in range(len(xs))]
            for r in range(len(ys))
        ]

    def puzzle(self):
        if self.left < self.xs[0] - 1:
            return self.clues()
        return {"kind": "ripple", "rooms": self.rooms(), "givens": self.digits()}

    def answer(self):
        return self.digits() if self.digits()[0][0] else self.filled()


def _covers(box, x, y):
    return (
        box["x0"] - NEAR <= x <= box["x1"] + NEAR and box["top"] - NEAR <= y <= box["bottom"] + NEAR
    )


def _touch(a, b):
    across = a["x0"] - NEAR <= b["x1"] and b["x0"] - NEAR <= a["x1"]
    return across and a["top"] - NEAR <= b["bottom"] and b["top"] - NEAR <= a["bottom"]


def _clusters(lines):
    while lines:
        cluster = [lines.pop()]
        for line in cluster:
            cluster += [other for other in lines if _touch(line, other)]
            lines = [other for other in lines if not _touch(line, other)]
        yield cluster


def read_grids(path):
    """Every grid that has a number over it, in the order of the pages."""
    grids = []
    with pdfplumber.open(path) as pdf:
        for page in pdf.pages:
            words = page.extract_words(
                x_tolerance=1, y_tolerance=1, extra_attrs=["fontname", "non_stroking_color"]
            )
            for word in words:
                word.update(x=(word["x0"] + word["x1"]) / 2, y=(word["top"] + word["bottom"]) / 2)
            numbers = [word for word in words if word["text"].isdigit()]
            fills = [rect for rect in page.rects if rect["non_stroking_color"] in (0, (0,))]
            own = [_grid(page, lines, numbers, fills) for lines in _clusters(list(page.lines))]
            grids += sorted(
                filter(lambda g: g and _caption(g, page, numbers), own), key=lambda g: g.number
            )
    return grids


def _grid(page, lines, numbers, fills):
    xs = sorted({round(line["x0"], 1) for line in lines if line["width"] < NEAR})
    ys = sorted({round(line["top"], 1) for line in lines if line["height"] < NEAR})
    left, top = min(line["x0"] for line in lines), min(line["top"] for line in lines)
    return Grid(page.page_number, xs, ys, lines, numbers, fills, left, top) if len(xs) > 2 else None


def _caption(grid, page, numbers):
    """The number is the nearest white one above the grid, and the pointer is in its caption."""
    white = [word for word in numbers if word["non_stroking_color"] in (1, (1,))]
    above = [w for w in white if 0 < grid.top - w["y"] < 110 and w["x"] < grid.xs[0] + 15]
    if not above:
        return False
    badge = max(above, key=lambda word: (word["y"] // 30, word["x"]))
    grid.number = int(badge["text"])
    caption = page.crop((badge["x0"], badge["top"] - 9, page.width, grid.top)).extract_text()
    found = re.search(r"page (\d+)", caption)
    grid.pointer = int(found[1]) if found else 0
    return True


def rendered(path, page, scale):
    with pypdfium2.PdfDocument(path) as pdf:
        return pdf[page - 1].render(scale=scale).to_pil().convert("RGB")


def inks(path):
    """The colour of every letter, line and fill."""
    found = set()
    with pdfplumber.open(path) as pdf:
        for mark in (*pdf.chars, *pdf.lines, *pdf.rects, *pdf.curves):
            colour = mark["stroking_color" if mark.get("stroke") else "non_stroking_color"]
            found.add(colour if isinstance(colour, tuple) else (colour,))
    return found
