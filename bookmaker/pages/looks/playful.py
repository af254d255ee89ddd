"""The playful look: bunting, bubbles, waves and round corners."""

from bookmaker.core.rng import Rng
from bookmaker.graphics.colours import ink_on
from bookmaker.graphics.drawing import (
    BLACK,
    CENTRE,
    WHITE,
    Colour,
    Curve,
    Drawing,
    Group,
    Mark,
    Point,
    Polygon,
    Rgb,
    Texts,
    baseline_for,
    star,
)
from bookmaker.graphics.shapes import disc, rounded, wave
from bookmaker.pages.looks.look import Look, Titling, round_if_near, spaced_out
from bookmaker.pages.text import centred, dotted, space, stack


class Playful(Look):
    centres_folio = True

    def masthead(self, titling: Titling, width: float, size: float) -> Drawing:
        body, ink = self.style.body, self.palette.ink
        parts = [
            self._bunting(width, swags=3, flags=7),
            self.fitted(titling.title, width, 1.15 * size, "display", 2, CENTRE, ink),
            self.fitted(dotted(titling.byline, titling.dateline), width, body, "bold", 9, CENTRE),
        ]
        return stack(parts)

    def sheet_title(self, titling: Titling, width: float, tag: Drawing) -> Drawing:
        bunting = self._bunting(width, swags=4, flags=8)
        return stack([bunting, super().sheet_title(titling, width, tag)], 3)

    def title_page(self, titling: Titling, figures: Drawing, logo: Drawing) -> Drawing:
        width, height, body = self.style.width, self.style.height, self.style.body
        pad, palette = width / 14, self.palette
        room = width - 4 * pad
        title = self.fitted(titling.title, room, width / 7, "display", 3, CENTRE, palette.on_main)
        tall = title.height + 1.6 * pad
        board = rounded((-width / 2 + pad, -tall / 2, width - 2 * pad, tall), pad, palette.main)
        sign: list[Mark] = [board, title.at(-room / 2, -title.height / 2)]
        tilted = Group(sign, width / 2, tall / 2 + 0.4 * pad, angle=-3)
        figures = centred(figures, width)
        parts: list[Drawing | float] = [
            self._bunting(width, swags=2, flags=6),
            2,
            Drawing(width, tall + 0.8 * pad, [tilted]),
            space(1.5 * body),
            self.fitted(titling.subtitle, width, width / 27, "bold", 3, CENTRE),
            self.fitted(titling.dateline, width, width / 36, "regular", 1, CENTRE),
            2,
            figures,
            2,
            self.fitted(titling.author, width, width / 20, "display", 2, CENTRE, palette.ink),
            space(body / 2),
            self.imprint(titling, logo, width),
            1,
            self._confetti(width, titling.seed),
        ]
        return spaced_out(parts, height, figures)

    def heading(self, text: str, width: float, size: float) -> Drawing:
        size *= 1.15
        title, start, end = self.heading_line(text, width, size, self.palette.ink)
        marks = list(title.marks)
        if start < end - size:
            swing, weight = 0.2 * self.style.heading, 0.13 * self.style.heading
            y, colour = 0.52 * title.height, self.palette.accent(0)
            marks.append(wave(max(start, weight), end - weight, y, swing, weight, colour))
        return Drawing(width, title.height, marks)

    def badge(self, text: str, size: float, digits: int = 1) -> Drawing:
        height, type_size = size * 1.75, size * 1.15
        # A long number reaches the round ends.
        padding = size * (0.65 if max(digits, len(text)) < 3 else 1.1)
        width = max(height, self.badge_room(text, type_size, "display", digits) + padding)
        height = round_if_near(width, height)
        colour, ink = self.palette.main, self.palette.on_main
        if text.isdecimal():  # numbers take the colours in turn
            own = self._colour(int(text) - 1)
            if isinstance(own, Rgb) and own != colour:
                colour, ink = own, ink_on(own)
        place = (width / 2, baseline_for(height / 2, type_size), text)
        bubble = rounded((0, 0, width, height), height, colour)
        return Drawing(width, height, [bubble, Texts([place], type_size, "display", CENTRE, ink)])

    def level_sign(self, x: float, y: float, radius: float, earned: bool) -> list[Mark]:
        if not earned:
            return [disc(x, y, 0.3 * radius, self.style.tone(0.7))]
        gold = self.palette.accent(0)
        if isinstance(gold, Rgb):
            return [Polygon(star(x, y, 1.1 * radius), gold)]
        return super().level_sign(x, y, 1.1 * radius, earned)

    def head_rule(self, width: float) -> Drawing:
        count, radius = round(width / 6), max(0.7, 0.6 * self.thin)
        step, colour = (width - 2 * radius) / count, self.palette.accent(2)
        dots = [disc(radius + place * step, 0, radius, colour) for place in range(count + 1)]
        return Drawing(width, radius, dots)

    def folio(self, text: str) -> Drawing:
        return self.line(text, 1.05 * self.style.body, "display", self.palette.ink)

    def panel(self, width: float, height: float, tinted: bool = True) -> list[Mark]:
        rect, radius = (0, 0, width, height), 0.6 * self.style.gap
        if tinted and self.palette.tint:
            return [rounded(rect, radius, self.palette.tint)]
        return [rounded(rect, radius, self.palette.main, 1.8 * self.thin)]

    def divider(self, width: float) -> Drawing:
        radius = 0.6 * self.style.body
        stars = [
            Polygon(
                star(width / 2 + 2.6 * radius * (place - 1), radius, radius), self._colour(place)
            )
            for place in range(3)
        ]
        return Drawing(width, 2 * radius, stars)

    def _colour(self, number: int) -> Colour:
        colours = (self.palette.main, *self.palette.accents)
        return colours[number % len(colours)]

    def _bunting(self, width: float, swags: int, flags: int) -> Drawing:
        """Flags on a string that hangs in parabolas."""
        weight = max(self.thin, width / 600)
        span = (width - weight) / swags
        sag, step = 0.06 * span, span / flags

        def on_string(left: float, along: float) -> Point:
            return left + along * span, weight + 4 * sag * along * (1 - along)

        marks: list[Mark] = []
        for swag in range(swags):
            left = weight / 2 + swag * span
            for flag in range(flags):
                (x1, y1), (x2, y2) = (on_string(left, (flag + edge) / flags) for edge in (0.1, 0.9))
                tip = ((x1 + x2) / 2 - 0.5 * (y2 - y1), (y1 + y2) / 2 + 0.82 * step)
                marks += self._flag([(x1, y1), (x2, y2), tip], swag * flags + flag)
            handles = [(left + span * third / 3, weight + sag * 4 / 3) for third in (1, 2)]
            string = [on_string(left, 0), *handles, on_string(left, 1)]
            marks.append(Curve(string, self.palette.ink, weight))
        return Drawing(width, weight + sag + 0.82 * step, marks)

    def _flag(self, corners: list[Point], number: int) -> list[Mark]:
        if self.style.layout.grey or number % 2 == 0:
            return [Polygon(corners, self._colour(number))]
        x, y = (sum(own) / 3 for own in zip(*corners))  # in black alone, every other one is hollow
        inner = [(x + 0.76 * (a - x), y + 0.76 * (b - y)) for a, b in corners]
        return [Polygon(corners, BLACK), Polygon(inner, WHITE)]

    def _confetti(self, width: float, seed: str) -> Drawing:
        count, rng = 17, Rng(seed)
        step = width / count
        marks: list[Mark] = []
        for place in range(count):
            x = (place + 0.5) * step
            y = step * (0.45 + 0.6 * (place % 2) + rng.below(30) / 100)
            colour, radius = self._colour(place), 0.2 * step
            pieces: list[Mark] = [
                Polygon(star(0, 0, 1.8 * radius), colour),
                disc(0, 0, 0.8 * radius, colour),
                rounded((-radius, -radius, 2 * radius, 2 * radius), radius / 3, colour),
            ]
            marks.append(Group([pieces[place % 3]], x, y, angle=rng.below(70)))
        return Drawing(width, 1.75 * step, marks)
