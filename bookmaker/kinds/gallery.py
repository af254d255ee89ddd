"""What a kind with pictures offers: the catalogue's subjects, drawn as its puzzles."""

from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from bookmaker.core.grid import Grid
from bookmaker.core.levels import AS_IT_COMES
from bookmaker.kinds.puzzle import Made, Request
from bookmaker.pictures.catalogue import catalogue
from bookmaker.pictures.cells.pencils import USUAL_COLOURS
from bookmaker.pictures.gallery.picture import CLEAR, SCENE, Order, Picture

if TYPE_CHECKING:
    from bookmaker.pictures.gallery.search import Search
    from bookmaker.pictures.gallery.small import SmallPictures

    Supplier = Search[Made] | SmallPictures[Made]

_LONGEST_SIDE = 50


class Drawn(NamedTuple):
    made: Made
    picture: Picture
    seed: str  # of the attempt that worked


class Gallery:
    def __init__(self, *suppliers: "Supplier") -> None:
        """The first that takes a request deals its subjects. The others draw what is named."""
        self.suppliers = suppliers

    def subjects(self, request: Request) -> dict[str, int]:
        """Those that make a clear puzzle of this size and level, with their appeal from 1 to 3.

        It is quick, as it draws nothing.
        """
        order = _order(request)
        for supplier in self._taking(order):
            names = supplier.subjects(order)
            return {name: supplier.appeal(catalogue()[name], order.size) for name in names}
        return {}

    def for_children(self, request: Request) -> Request:
        """In a small grid, only drawings that a child could name, unless scenes were asked for."""
        has_clear_style = any(own.has_clear_style for own in self._taking(_order(request)))
        if not has_clear_style or request.options.get("style") == SCENE:
            return request
        return replace(request, options={**request.options, "style": CLEAR})

    def is_certain(self, request: Request) -> bool:
        """Whether all of `subjects` are known to work, or only forecast to from a nearby size."""
        order = _order(request)
        return any(supplier.is_certain(order) for supplier in self._taking(order)[:1])

    def is_clear(self, request: Request, subject: str) -> bool:
        """Whether a subject that is named is known to read at this size."""
        own = catalogue()[subject]
        return any(supplier.appeal(own, request.size) for supplier in self._taking(_order(request)))

    def draw(
        self,
        request: Request,
        subject: str,
        seed: str,
        turn: int = 0,
        unlike: Collection[Grid] = (),
    ) -> Drawn | None:
        """A puzzle of the subject. The seed may vary it, but never decides whether there is one.

        `turn` is how often the subject was shown before. The picture differs from each of
        `unlike` in a tenth of its cells or more, mirrored or not.
        """
        order, own = _order(request), catalogue().get(subject)
        suppliers = self._taking(order)
        if not (own and suppliers):
            return None
        if suppliers[0].offers(order, own):
            suppliers = suppliers[:1]
        for supplier in sorted(suppliers, key=lambda each: not each.appeal(own, order.size)):
            if found := supplier.draw(order, own, seed, turn, unlike):
                return Drawn(*found)
        return None

    def redraw(self, request: Request, picture: Picture, seed: str) -> Made | None:
        """The puzzle of a `Drawn` again, with no search."""
        order, subject = _order(request), catalogue().get(picture.subject)
        if subject is None:
            return None
        found = (each.redraw(order, subject, picture, seed) for each in self._taking(order))
        return next(filter(None, found), None)

    def _taking(self, order: Order) -> list["Supplier"]:
        is_in_range = max(order.size) <= _LONGEST_SIDE
        return [supplier for supplier in self.suppliers if is_in_range and supplier.takes(order)]


def _order(request: Request) -> Order:
    levels = tuple(level for level in AS_IT_COMES if level in request.levels)
    style, colours = (
        request.options.get("style") or SCENE,
        request.options.get("colours", USUAL_COLOURS),
    )
    return Order(request.size, style, levels, colours)
