"""The modern look: a solid block of colour, large numerals, and rules in place of frames."""

from itertools import product

from bookmaker.core.rng import Rng
from bookmaker.graphics.drawing import Boxes, Drawing, Lines, Mark, Rgb
from bookmaker.graphics.shapes import disc
from bookmaker.pages.looks.look import Look, Titling, spaced_out
from bookmaker.pages.text import beside, space, stack

_COOL_GREY = Rgb(238, 240, 242)


class Modern(Look):
    level_sign_reach = 0.72

    def masthead(self, titling: Titling, width: float, size: float) -> Drawing:
        pad, ink = min(0.42 * size, width / 24), self.palette.on_main
        side = 1.2 * size + 0.6 * pad if width > 30 * self.style.body else 0
        motif = self._dots(side, 4, titling.seed) if side else space(0)
        room = width - 2 * pad - (side + pad if side else 0)
        title = self.fitted(titling.title, room, 1.12 * size, "display", 2, colour=ink)
        height = max(title.height, side) + 1.6 * pad
        marks: list[Mark] = [
            Boxes([(0, 0, width, height)], self.palette.main),
            title.at(pad, (height - title.height) / 2),
            motif.at(width - 0.8 * pad - side, (height - side) / 2),
        ]
        return stack([Drawing(width, height, marks), space(4), self.strapline(titling, width)])

    def sheet_title(self, titling: Titling, width: float, tag: Drawing) -> Drawing:
        bar = Drawing(width, 4.5, [Boxes([(0, 0, width, 4.5)], self.palette.main)])
        return stack([bar, space(4), super().sheet_title(titling, width, tag)])

    def title_page(self, titling: Titling, figures: Drawing, logo: Drawing) -> Drawing:
        width, height, body = self.style.width, self.style.height, self.style.body
        pad, ink = width / 16, self.palette.on_main
        room = width - 2 * pad
        title = self.fitted(titling.title, 0.92 * room, width / 6.8, "display", 3, colour=ink)
        motif = self._dots(width / 4, 6, titling.seed)
        motif = Drawing(room, motif.height, [motif.at(room - motif.width, 0)])
        words = [
            self.fitted(titling.subtitle, room, width / 21, "regular", 3),
            self.fitted(titling.dateline, room, width / 32, "bold", 1, colour=self.palette.ink),
        ]
        names = [
            self.fitted(titling.author, room - logo.width - body, width / 26, "bold", 2),
            self.fitted(titling.publisher, room - logo.width - body, 1.1 * body, "regular", 2),
        ]
        foot = beside([stack(names)._replace(width=room + pad - logo.width), logo], 0, 1)
        under = stack(words, body / 2).height + foot.height + 2 * pad
        inside = spaced_out([motif, 1, title], min(0.7 * height, height - under) - 2 * pad, motif)
        tall = inside.height + 1.7 * pad
        ground = Boxes([(0, 0, width, tall)], self.palette.main)
        parts: list[Drawing | float] = [
            Drawing(width, tall, [ground, inside.at(pad, pad)]),
            space(0.8 * pad),
            beside([Drawing(pad, 0, []), stack(words, body / 2)], 0),
            1,
            beside([Drawing(pad, 0, []), foot], 0),
        ]
        return spaced_out(parts, height, space(0))

    def heading(self, text: str, width: float, size: float) -> Drawing:
        title, _, _ = self.heading_line(text, width, 1.1 * size)
        weight = 0.17 * self.style.heading
        bar = Drawing(width, weight, [Boxes([(0, 0, width, weight)])])
        return stack([bar, space(0.1 * size), title])

    def badge(self, text: str, size: float, digits: int = 1) -> Drawing:
        large = 1.75 if text.isdigit() and size < 14 else 1.25
        numeral = self.line(text, large * size, "display", self.palette.ink)
        height = 1.55 * size
        return Drawing(numeral.width, height, [numeral.at(0, (height - numeral.height) / 2)])

    def level_sign(self, x: float, y: float, radius: float, earned: bool) -> list[Mark]:
        radius *= self.level_sign_reach
        return [disc(x, y, radius, self.palette.main, 0 if earned else self.thin)]

    def folio(self, text: str) -> Drawing:
        return self.line(text, 1.1 * self.style.body, "display", self.palette.ink)

    def panel(self, width: float, height: float, tinted: bool = True) -> list[Mark]:
        if tinted and self.palette.tint:
            ground = _COOL_GREY if isinstance(self.palette.tint, Rgb) else self.palette.tint
            return [Boxes([(0, 0, width, height)], ground)]
        top_and_bottom = self.edges(width, height)[:2]
        return [Lines(top_and_bottom, self.thin, self.palette.main)]

    def divider(self, width: float) -> Drawing:
        length, weight = 3 * self.style.body, 0.25 * self.style.body
        bar = ((width - length) / 2, 0, length, weight)
        return Drawing(width, weight, [Boxes([bar], self.palette.main)])

    def _dots(self, side: float, count: int, seed: str) -> Drawing:
        """A little grid half solved: squares for filled cells, and dots for blank ones."""
        cell, rng, ink = side / count, Rng(seed), self.palette.on_main
        seam, filled = 0.06 * cell, 0.88 * cell
        marks: list[Mark] = []
        for row, column in product(range(count), repeat=2):
            x, y = column * cell, row * cell
            if rng.below(count) < count // 2 + (column - row + 1) // 2:  # denser to the top right
                marks.append(Boxes([(x + seam, y + seam, filled, filled)], ink))
            else:
                marks.append(disc(x + cell / 2, y + cell / 2, 0.1 * cell, ink))
        return Drawing(side, side, marks)
