"""The colour gallery. Listing subjects reads only the index, and loads nothing that draws."""

from collections.abc import Collection

from bookmaker.kinds.colour_nonogram.gallery import index
from bookmaker.kinds.colour_nonogram.gallery.order import SIDES, Order
from bookmaker.kinds.gallery import Drawn, Picture
from bookmaker.kinds.puzzle import Made, Request
from bookmaker.pictures.catalogue import catalogue


class ColourGallery:
    def subjects(self, request: Request) -> Collection[str]:
        order = Order.of(request)
        if (side := _forecast_side(order)) is None:
            return []
        known = index.known(order.style, side)
        return [name for name in catalogue() if any(map(order.is_met_by, known.get(name, ())))]

    def is_certain(self, request: Request) -> bool:
        order = Order.of(request)
        return index.is_indexed(order.style, order.size)

    def draw(
        self,
        request: Request,
        subject: str,
        seed: str,
        themes: Collection[str] = (),
        unlike: Collection[Picture] = (),
    ) -> Drawn | None:
        from bookmaker.kinds.colour_nonogram.gallery import drawing

        order = Order.of(request)
        if subject not in catalogue() or _forecast_side(order) is None:
            return None
        return drawing.draw(order, catalogue()[subject], seed, themes, unlike)

    def redraw(self, request: Request, picture: Picture, seed: str) -> Made | None:
        from bookmaker.kinds.colour_nonogram.gallery import drawing

        subject = catalogue().get(picture.subject)
        return drawing.redraw(request.size, subject, picture, seed) if subject else None


def _forecast_side(order: Order) -> int | None:
    is_offered = all(side in SIDES for side in order.size)
    return index.side_within(order.style, order.size) if is_offered else None
