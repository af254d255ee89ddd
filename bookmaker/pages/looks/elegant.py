"""The elegant look: everything centred, with fine double rules and lozenges."""

from bookmaker.graphics.drawing import (
    CENTRE,
    WHITE,
    Boxes,
    Drawing,
    Lines,
    Mark,
    Rgb,
    Texts,
    baseline_for,
    outline,
)
from bookmaker.graphics.shapes import lozenge, rounded
from bookmaker.pages.looks.look import Look, Titling, round_if_near, spaced_out
from bookmaker.pages.text import centred, space, stack

_IVORY = Rgb(249, 244, 233)


class Elegant(Look):
    level_sign_reach = 0.8
    align = CENTRE
    centres_folio = True
    label_font = "regular"
    aside_font = "italic"
    head_font = "italic"

    def masthead(self, titling: Titling, width: float, size: float) -> Drawing:
        body = self.style.body
        parts = [
            self._double_rule(width),
            space(0.25 * size),
            self.fitted(titling.title, width, 1.08 * size, "display", 2, colour=self.palette.ink),
            self.fitted(titling.byline, width, 1.2 * body, "italic", 9),
            space(0.5 * body),
            self._between_rules(titling.dateline, width, 1.05 * body),
        ]
        return stack(parts)

    def sheet_title(self, titling: Titling, width: float, tag: Drawing) -> Drawing:
        return stack([super().sheet_title(titling, width, tag), self._flourish(width, width)], 3)

    def title_page(self, titling: Titling, figures: Drawing, logo: Drawing) -> Drawing:
        width, height, body = self.style.width, self.style.height, self.style.body
        pad = width / 11
        room = width - 2 * pad
        emblem = centred(self._rosette(width / 4.2), room)
        parts: list[Drawing | float] = [
            2,
            self.fitted(titling.title, room, width / 8.5, "display", 3, colour=self.palette.ink),
            space(1.4 * body),
            self._flourish(room, room / 2),
            space(1.4 * body),
            self.fitted(titling.subtitle, room, width / 27, "italic", 3),
            self.fitted(titling.dateline, room, width / 38, "regular", 1),
            2,
            emblem,
            2,
            self.fitted(titling.author, room, width / 25, "display", 2),
            1,
            self.imprint(titling, logo, room),
        ]
        inside = spaced_out(parts, height - 2 * pad, emblem)
        marks = [*self._frame(width, height, 0.6 * body, 2.5 * self.thin), inside.at(pad, pad)]
        return Drawing(width, inside.height + 2 * pad, marks)

    def heading(self, text: str, width: float, size: float) -> Drawing:
        return self._between_rules(text, width, 1.1 * size)

    def badge(self, text: str, size: float, digits: int = 1) -> Drawing:
        height, ink = size * 1.7, self.palette.ink
        width = max(height, self.badge_room(text, size, "bold", digits) + 0.7 * size)
        height = round_if_near(width, height)
        ring = rounded((0, 0, width, height), height, self.palette.accent(0), 1.2 * self.thin)
        place = (width / 2, baseline_for(height / 2, size) - 0.02 * size, text)
        return Drawing(width, height, [ring, Texts([place], size, "bold", CENTRE, ink)])

    def level_sign(self, x: float, y: float, radius: float, earned: bool) -> list[Mark]:
        radius *= self.level_sign_reach
        solid = lozenge(x, y, radius, self.palette.main)
        return [solid] if earned else [solid, lozenge(x, y, radius - 1.4 * self.thin, WHITE)]

    def folio(self, text: str) -> Drawing:
        return self.line(text, self.style.body, "regular", self.palette.ink)

    def panel(self, width: float, height: float, tinted: bool = True) -> list[Mark]:
        thin = self.thin
        if tinted and isinstance(self.palette.accent(0), Rgb):
            return [Boxes([(0, 0, width, height)], _IVORY)]
        if tinted:
            return [Lines(self.edges(width, height), thin)]
        return self._frame(width, height, 2 + thin, thin)

    def divider(self, width: float) -> Drawing:
        return self._flourish(width, min(width, 9 * self.style.body))

    def _frame(self, width: float, height: float, gap: float, weight: float) -> list[Mark]:
        """Two lines, with a small square at each corner."""
        gilt, half, side = self.palette.accent(0), weight / 2, gap + self.thin / 2
        corners = [(x, y, side, side) for x in (0, width - side) for y in (0, height - side)]
        return [
            Lines(outline(half, half, width - weight, height - weight), weight, gilt),
            Lines(outline(gap, gap, width - 2 * gap, height - 2 * gap), self.thin, gilt),
            Boxes(corners, gilt),
        ]

    def _double_rule(self, width: float) -> Drawing:
        main = self.palette.main
        return stack(
            [self.rule(width, 3.5 * self.thin, main), self.rule(width, self.thin, main)], 2
        )

    def _flourish(self, width: float, length: float) -> Drawing:
        """Three lozenges on a fine line."""
        radius, gilt, middle = 0.36 * self.style.body, self.palette.accent(0), width / 2
        near, far = 3.4 * radius, length / 2 - self.thin
        arms = [(middle + way * near, radius, middle + way * far, radius) for way in (-1, 1)]
        beads = [lozenge(middle + way * 2 * radius, radius, 0.55 * radius, gilt) for way in (-1, 1)]
        centre = lozenge(middle, radius, radius, self.palette.main)
        return Drawing(width, 2 * radius, [Lines(arms, self.thin, gilt), *beads, centre])

    def _between_rules(self, text: str, width: float, size: float) -> Drawing:
        if not text:
            return self._flourish(width, width)
        words = self.fitted(text, width, size, "display", 2, colour=self.palette.ink)
        gilt, radius, y = self.palette.accent(0), 0.26 * self.style.body, words.height / 2
        near = self.style.fonts.width(text, size, "display") / 2 + 0.5 * size + 2 * radius
        marks = list(words.marks)
        if near < width / 2 - size:
            for way in (-1, 1):
                start, end = width / 2 + way * near, width / 2 + way * (width / 2 - self.thin)
                marks += [
                    Lines([(start, y, end, y)], self.thin, gilt),
                    lozenge(start, y, radius, gilt),
                ]
        return Drawing(width, words.height, marks)

    def _rosette(self, side: float) -> Drawing:
        """Cells turned on their corners, in rings."""
        rings = 3
        step = side / (2 * rings + 2)
        marks: list[Mark] = []
        for row in range(-rings, rings + 1):
            for column in range(-rings, rings + 1):
                ring = max(abs(row), abs(column))
                x, y = side / 2 + (column - row) * step / 2, side / 2 + (column + row) * step / 2
                colour = self.palette.accent(0) if ring % 2 else self.palette.main
                marks.append(lozenge(x, y, step * (0.2 if ring == rings else 0.44), colour))
        return Drawing(side, side, marks)
