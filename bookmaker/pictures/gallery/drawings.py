"""Our whole drawings as the gallery's media, from 15x15 up."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from bookmaker.core.grid import Size
from bookmaker.pictures.catalogue import Subject
from bookmaker.pictures.drawings.files import PREFIX, path_of
from bookmaker.pictures.gallery.index import Index, squares
from bookmaker.pictures.gallery.medium import Attempt
from bookmaker.pictures.gallery.picture import SCENE, SMALLEST_SCENE, Order

if TYPE_CHECKING:
    from bookmaker.pictures.cells.sketch import Sketch

_OBLONGS = (Size(20, 15), Size(15, 20), Size(25, 20), Size(20, 25), Size(30, 20), Size(25, 30))
VIEW_COUNT = 21  # of drawings/views.py, which can't be loaded without numpy
# Shifts and the most colours. Fewer colours make harder puzzles.
_IN_COLOUR = ((0, 6), (0, 4), (0, 3), (0, 2), (1, 5), (2, 3), (3, 2), (4, 4))
_PLAINEST_RATING = 3  # "clear, but plain": a drawing with less isn't dealt


class _Drawings:
    style, views = SCENE, VIEW_COUNT

    def takes(self, order: Order) -> bool:
        """A square drawing can be cropped and stretched only so far."""
        short, long = sorted(order.size)
        return order.style == SCENE and short >= SMALLEST_SCENE and 2 * long <= 3 * short

    def sources(self, subject: Subject) -> list[object]:
        return [path_of(subject.drawing.name)] if subject.drawing else []


class Drawings(_Drawings):
    """An attempt's numbers are its view and its shift."""

    index = Index("drawings", {SCENE: (*squares([*range(15, 31), 35, 40, 50]), *_OBLONGS)})
    fewest_colours = 1

    def appeal(self, subject: Subject, size: Size) -> int:
        return _appeal(subject.drawing.ratings, size) if subject.drawing else 0

    def attempts(self, subject: Subject, size: Size, view: int) -> Sequence[Attempt]:
        from bookmaker.pictures.drawings.views import SHIFTS, VIEWS, hand_drawn

        if not subject.drawing:
            return []
        name = subject.drawing.name
        shifts = 1 if hand_drawn(name, size, VIEWS[view]) is not None else len(SHIFTS)
        return [Attempt(PREFIX + name, (view, shift)) for shift in range(shifts)]

    def sketch(self, subject: Subject, attempt: Attempt, size: Size) -> "Sketch | None":
        from bookmaker.pictures.cells.sketch import Sketch
        from bookmaker.pictures.drawings.views import VIEWS, hand_drawn, painted, tones

        name, (view, shift) = attempt.glyph.removeprefix(PREFIX), attempt.numbers
        cells = hand_drawn(name, size, VIEWS[view])
        if cells is None:
            cells = tones(painted(name, size, VIEWS[view], shift))
        return Sketch(cells[:, :: _direction(subject, view)].copy(), subject=cells < 0)


class ColourDrawings(_Drawings):
    """An attempt's numbers are its view, its shift and its most colours."""

    index = Index("colour-drawings", {SCENE: squares((15, 20, 25, 30, 35, 40))})
    fewest_colours = 2

    def appeal(self, subject: Subject, size: Size) -> int:
        return _appeal(subject.drawing.ratings_in_colour, size) if subject.drawing else 0

    def attempts(self, subject: Subject, size: Size, view: int) -> Sequence[Attempt]:
        if not subject.drawing:
            return []
        return [Attempt(PREFIX + subject.drawing.name, (view, *own)) for own in _IN_COLOUR]

    def sketch(self, subject: Subject, attempt: Attempt, size: Size) -> "Sketch | None":
        from bookmaker.pictures.cells.colouring import MOST_LOSS, in_pencils, is_worth_solving
        from bookmaker.pictures.cells.sketch import Sketch
        from bookmaker.pictures.drawings.paints import PAINTS
        from bookmaker.pictures.drawings.views import VIEWS, painted

        name, (view, shift, most) = attempt.glyph.removeprefix(PREFIX), attempt.numbers
        paints = painted(name, size, VIEWS[view], shift)[:, :: _direction(subject, view)]
        cells, loss = in_pencils(paints, [paint.pencil for paint in PAINTS], most)
        return Sketch(cells, cells > 0) if loss <= MOST_LOSS and is_worth_solving(cells) else None


def _appeal(ratings: dict[int, int], size: Size) -> int:
    """By the rating at the nearest side that was judged."""
    return max(0, ratings[_nearest(tuple(ratings), size)] - _PLAINEST_RATING + 1)


@cache
def _nearest(sides: tuple[int, ...], size: Size) -> int:
    return min(sides, key=lambda side: abs(side - min(size)))


def _direction(subject: Subject, view: int) -> int:
    """Every other view faces the other way."""
    return -1 if view % 2 and subject.may_be_mirrored else 1
