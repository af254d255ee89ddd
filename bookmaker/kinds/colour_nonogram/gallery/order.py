"""What a request asks of a colour picture."""

from typing import NamedTuple

from bookmaker.core.grid import Size
from bookmaker.kinds.colour_nonogram.gallery.index import Known
from bookmaker.kinds.gallery import PLAIN, SCENE
from bookmaker.kinds.puzzle import Request

USUAL_COLOURS = 5
SIDES = range(8, 51)
_ROOM_FOR_A_SCENE = (15, 20)  # the shorter side and the longer


class Order(NamedTuple):
    size: Size
    style: str
    levels: tuple[str, ...]
    colours: int  # the most

    @classmethod
    def of(cls, request: Request) -> "Order":
        is_roomy = all(
            side >= least for side, least in zip(sorted(request.size), _ROOM_FOR_A_SCENE)
        )
        style = request.options.get("style") or (SCENE if is_roomy else PLAIN)
        colours = request.options.get("colours", USUAL_COLOURS)
        return cls(request.size, style, tuple(request.levels), colours)

    def is_met_by(self, known: Known) -> bool:
        return known.level in self.levels and known.colours <= self.colours
