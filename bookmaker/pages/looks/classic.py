"""The classic look: a border of squares, square badges and heavy rules."""

import re

from bookmaker.graphics.drawing import (
    CENTRE,
    Boxes,
    Drawing,
    Lines,
    Mark,
    Texts,
    baseline_for,
)
from bookmaker.pages.looks.look import Look, Titling, spaced_out
from bookmaker.pages.text import centred, space, stack

_DENTILS = ("##", "#.", "..")
_BAR = 0.14  # of a heading's size


class Classic(Look):
    def masthead(self, titling: Titling, width: float, size: float) -> Drawing:
        title = self.fitted(titling.title, width, size, "display", 2)
        frieze = self._frieze(width, 5.5)
        return stack([frieze, space(4), title, self.strapline(titling, width)])

    def title_page(self, titling: Titling, figures: Drawing, logo: Drawing) -> Drawing:
        width, height, body = self.style.width, self.style.height, self.style.body
        figures, weight = centred(figures, width), _BAR * self.style.heading
        border = Drawing(width, weight, [Boxes([(0, 0, width, weight)], self.palette.main)])
        parts: list[Drawing | float] = [
            border,
            2,
            self.fitted(titling.title, width, width / 9, "display", 3, CENTRE),
            space(body),
            self.fitted(titling.subtitle, width, width / 27, "regular", 3, CENTRE),
            self.fitted(titling.dateline, width, width / 36, "bold", 1, CENTRE),
            2,
            figures,
            2,
            self.fitted(titling.author, width, width / 26, "bold", 2, CENTRE),
            1,
            self.imprint(titling, logo, width),
            1,
            border,
        ]
        return spaced_out(parts, height, figures)

    def heading(self, text: str, width: float, size: float) -> Drawing:
        title, start, end = self.heading_line(text, width, size)
        marks = list(title.marks)
        if start < end - size:
            bar = (start, title.height / 2, end - start, _BAR * self.style.heading)
            marks.append(Boxes([bar], self.palette.main))
        return Drawing(width, title.height, marks)

    def badge(self, text: str, size: float, digits: int = 1) -> Drawing:
        height = size * 1.55
        width = max(height, self.badge_room(text, size, "bold", digits) + 0.7 * size)
        place = (width / 2, baseline_for(height / 2, size), text)
        label = Texts([place], size, "bold", CENTRE, self.palette.on_main)
        return Drawing(width, height, [Boxes([(0, 0, width, height)], self.palette.main), label])

    def caption_rule(self, width: float) -> Drawing:
        return stack([space(2.5), self.head_rule(width)])

    def head_rule(self, width: float) -> Drawing:
        return self.rule(width, self.thin, self.style.tone(0.6))

    def panel(self, width: float, height: float, tinted: bool = True) -> list[Mark]:
        if tinted and self.palette.tint:
            return [Boxes([(0, 0, width, height)], self.palette.tint)]
        return [Lines(self.edges(width, height), self.thin, self.palette.main)]

    def divider(self, width: float) -> Drawing:
        side = 0.42 * self.style.body
        cells = [(width / 2 + (2 * place - 0.5) * side, 0.0, side, side) for place in (-1, 0, 1)]
        return Drawing(width, side, [Boxes(cells, self.palette.main)])

    def _frieze(self, width: float, cell: float) -> Drawing:
        """Dentils over and over. Their first column closes the row, so that both ends match."""
        repeats = max(1, round(width / cell / len(_DENTILS[0])))
        rows = [row * repeats + row[0] for row in _DENTILS]
        cell = width / len(rows[0])
        rects = [
            (run.start() * cell, number * cell, len(run[0]) * cell, cell)
            for number, row in enumerate(rows)
            for run in re.finditer("#+", row)
        ]
        return Drawing(width, len(rows) * cell, [Boxes(rects, self.palette.main)])
