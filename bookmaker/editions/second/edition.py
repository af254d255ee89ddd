"""Edition 2's defaults and seeds. Its pictures are those of the kinds' galleries."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bookmaker.core.grid import Size
from bookmaker.core.levels import AS_IT_COMES, EASY
from bookmaker.core.rng import Rng, derive_seed
from bookmaker.editions.edition import Dealer, History, Listing, Pick, Want
from bookmaker.editions.second.dealer import RingDealer
from bookmaker.editions.second.matching import matched, matched_picture
from bookmaker.editions.second.supply import gallery_of, pool_of, sides_offered, subjects_for
from bookmaker.kinds.gallery import PLAIN, Drawn, Picture
from bookmaker.kinds.puzzle import FromImage, Made, Request
from bookmaker.kinds.registry import KINDS
from bookmaker.pictures.catalogue import catalogue

if TYPE_CHECKING:
    from bookmaker.spec.section import Section

_GOOD_SUPPLY = 20  # subjects that a size and level need before pictures are the default
_SMALL_SIDE = 10  # under this, an abstract grid is no surprise
_COVER_COUNT = 8  # as many as a cover design shows
_COVER_SIZE = Size(25, 25)


class SecondEdition:
    number = 2
    look_ahead = 12
    has_themed_covers = True

    def knows(self, kind: str) -> bool:
        return True

    def lacks(self, section: Section) -> str | None:
        return None

    def request(
        self, kind: str, size: Size | None, levels: Sequence[str], options: Mapping[str, Any]
    ) -> Request:
        own = KINDS[kind]
        return Request(kind, size or own.default_size, tuple(levels), own.with_defaults(options))

    def identity(self, section: Section) -> str:
        """An option at its default is left out, so that adding an option moves no seed."""
        if not section.is_generated:
            return "collect" if section.collect else "files"
        kind = KINDS[section.kind or ""]
        defaults = kind.with_defaults({})
        typed = section.typed_options()
        options = {name: value for name, value in typed.items() if value != defaults.get(name)}
        size = section.size or kind.default_size
        return derive_seed(
            self.number, kind.name, size, section.difficulty, section.themes, options
        )

    def has_pictures_for(self, request: Request) -> bool:
        return bool(KINDS[request.kind].gallery) and len(subjects_for(request)) >= _GOOD_SUPPLY

    def expects_pictures(self, request: Request) -> bool:
        return bool(KINDS[request.kind].gallery) and min(request.size) >= _SMALL_SIDE

    def supply(self, want: Want) -> int:
        return len(pool_of(want))

    def dealer(self, seed: str, history: History, in_series: bool) -> Dealer:
        return RingDealer(seed, history, in_series)

    def generate(self, request: Request, seed: str) -> Made:
        generate = KINDS[request.kind].generate
        assert generate
        return generate(request, Rng(seed))

    def advice(self, request: Request) -> str:
        advice = KINDS[request.kind].advice
        assert advice
        return advice(request)

    def matched(self, request: Request, seed: str) -> tuple[Made, str]:
        return matched(request, seed, self.generate)

    def draw(self, want: Want, pick: Pick, unlike: Collection[Picture]) -> Drawn | None:
        gallery = gallery_of(want.request.kind)

        def draw(seed: str) -> Drawn | None:
            return gallery.draw(want.request, pick.subject, seed, want.themes, unlike)

        return (
            matched_picture(want.request, want.seed, draw) if want.is_matched else draw(want.seed)
        )

    def redraw(self, request: Request, picture: Picture, seed: str) -> Made | None:
        if picture.subject not in catalogue() or not KINDS[request.kind].gallery:
            return None
        return gallery_of(request.kind).redraw(request, picture, seed)

    def from_image(self, path: Path, request: Request) -> FromImage:
        convert = KINDS[request.kind].from_image
        assert convert
        return convert(path, request)

    def cover_keys(self, kind: str, themes: Sequence[str] | None) -> dict[str, Any]:
        own = KINDS[kind]
        if own.gallery and (themes is not None or not own.generate):
            return {"size": _COVER_SIZE, "count": _COVER_COUNT, "pictures": themes or "animals"}
        keys = {**own.handout, "count": _COVER_COUNT if themes is None else 1, "difficulty": EASY}
        return keys | {"pictures": "abstract"} if own.gallery else keys

    def showpieces(self, seed: str, unwanted: Collection[str]) -> Iterator[Pick]:
        return iter(())

    def listings(self, kind: str, size: Size | None) -> list[Listing]:
        # Some subjects are clear only alone. Those come with `style: plain`, or by name.
        sides = sides_offered(self.request(kind, None, AS_IT_COMES, {"style": PLAIN}))
        sides |= sides_offered(self.request(kind, None, AS_IT_COMES, {}))
        if size:
            names = subjects_for(self.request(kind, size, AS_IT_COMES, {}))
            sides = {name: [*sides.get(name, ()), max(size)] for name in names}
        return [
            Listing(
                name,
                catalogue()[name].themes,
                min(sides[name]),
                tuple(artwork.glyph for artwork in catalogue()[name].artworks),
            )
            for name in sorted(sides)
        ]
