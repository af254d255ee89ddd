"""What edition 1 knows, its defaults and its seeds."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from bookmaker.core.grid import Size
from bookmaker.core.levels import EASY
from bookmaker.core.rng import Rng, derive_seed
from bookmaker.editions.edition import Dealer, History, Listing, Pick, Want
from bookmaker.editions.first.catalogue import (
    PICTURE_KIND,
    SMALLEST_SIDE,
    STYLES,
    THEMES,
    Icon,
    catalogue,
    offers,
)
from bookmaker.editions.first.dealer import QueueDealer, pick_of
from bookmaker.kinds.gallery import Drawn, Picture
from bookmaker.kinds.nonogram.generate import generate
from bookmaker.kinds.puzzle import FromImage, Made, Request
from bookmaker.kinds.registry import KINDS
from bookmaker.kinds.ripple.generate import may_jam, search
from bookmaker.pictures.sources import OUTLINE

if TYPE_CHECKING:
    from bookmaker.spec.section import Section


class _Known(NamedTuple):
    sides: range
    default_size: Size
    cover_size: Size
    defaults: Mapping[str, Any]
    keys: tuple[str, ...]
    generate: Callable[[Request, Rng], Made]


_KINDS = {
    "nonogram": _Known(
        range(5, 51), Size(15, 15), Size(10, 10), {}, ("pictures", "density"), generate
    ),
    "ripple": _Known(
        range(5, 31),
        Size(8, 8),
        Size(6, 6),
        {"rooms": 6, "givens": "symmetric"},
        ("rooms", "givens"),
        search,
    ),
}
_GOOD_SUPPLY = 20  # subjects that a size and level need before pictures are the default
_COVER_COUNT = 7
_COVER_SIZE = Size(20, 20)
# Animals that read at a glance and without a title, even half solved.
_SHOWPIECES = (
    *("fa:f6be", "fa:f520", "fa:f6d3", "fa:f6f0", "mdi:f03d2", "mdi:f0907", "mdi:f1677"),
    *("mdi:f1558", "mdi:f1589", "mdi:f0d3b", "mdi:f1327", "noto:1f981"),
    *("noto:1f986", "noto:1f413", "noto:1f428", "noto:1f43c", "noto:1f9a2"),
)


class FirstEdition:
    number = 1
    look_ahead = 52
    has_themed_covers = False

    def knows(self, kind: str) -> bool:
        return kind in _KINDS

    def lacks(self, section: Section) -> str | None:
        if not section.is_generated:
            return None
        known = _KINDS.get(section.kind or "")
        if known is None:
            return f"`{section.kind}`"
        size = section.size or known.default_size
        for key in section.shaping_keys:
            if key not in ("size", "count", "difficulty", *known.keys):
                return f"`{key}`"
        if not all(side in known.sides for side in size):
            return f"{section.kind} of {size}"
        if new_themes := [theme for theme in section.themes if theme not in THEMES]:
            return f"theme `{new_themes[0]}`"
        if section.images and section.names_catalogue:
            return "section that mixes themes and images"
        if any(name.lower().endswith(".svg") for name in section.images):
            return "SVG images"
        if section.names_catalogue and min(size) < SMALLEST_SIDE:
            return f"pictures at {size}"
        return None

    def request(
        self, kind: str, size: Size | None, levels: Sequence[str], options: Mapping[str, Any]
    ) -> Request:
        known = _KINDS[kind]
        return Request(
            kind, size or known.default_size, tuple(levels), {**known.defaults, **options}
        )

    def identity(self, section: Section) -> str:
        if not section.is_generated:
            return "collect" if section.collect else "files"
        request = self.request(section.kind or "", section.size, (), section.typed_options())
        return derive_seed(
            request.kind, request.size, section.difficulty, section.themes, request.options
        )

    def has_pictures_for(self, request: Request) -> bool:
        return (
            request.kind == PICTURE_KIND and _supply(request.size, request.levels) >= _GOOD_SUPPLY
        )

    def expects_pictures(self, request: Request) -> bool:
        return request.kind == PICTURE_KIND and min(request.size) >= SMALLEST_SIDE

    def supply(self, want: Want) -> int:
        suitable = (
            offer.picture
            for offer in offers(want.request.size)
            if offer.level in want.request.levels
        )
        return len({icon.title for icon in suitable if icon.is_of(want.themes)} - want.unwanted)

    def dealer(self, seed: str, history: History, in_series: bool) -> Dealer:
        return QueueDealer(seed, history)

    def generate(self, request: Request, seed: str) -> Made:
        return _KINDS[request.kind].generate(request, Rng(seed))

    def advice(self, request: Request) -> str:
        if request.kind == "ripple" and may_jam(request):
            return "use `edition: 2`, which starts again where this search jams, or another seed"
        advice = KINDS[request.kind].advice
        assert advice
        return advice(request)

    def matched(self, request: Request, seed: str) -> tuple[Made, str]:
        return self.generate(request, seed), seed

    def draw(self, want: Want, pick: Pick, unlike: Collection[Picture]) -> Drawn | None:
        assert pick.picture
        made = self.redraw(want.request, pick.picture, want.seed)
        return Drawn(made, pick.picture, want.seed) if made else None

    def redraw(self, request: Request, picture: Picture, seed: str) -> Made | None:
        from bookmaker.editions.first.pictured import glyph_puzzle

        if picture.glyph not in catalogue() or picture.style not in STYLES:
            return None
        return glyph_puzzle(picture.glyph, picture.style, request.size, request.levels)

    def from_image(self, path: Path, request: Request) -> FromImage:
        from bookmaker.editions.first.pictured import image_puzzle

        return image_puzzle(path, request.size, request.levels)

    def cover_keys(self, kind: str, themes: Sequence[str] | None) -> dict[str, Any]:
        if kind == PICTURE_KIND and themes is not None:
            return {"size": _COVER_SIZE, "count": _COVER_COUNT, "pictures": "animals"}
        count = _COVER_COUNT if themes is None else 1
        keys = {"size": _KINDS[kind].cover_size, "count": count, "difficulty": EASY}
        return keys | {"pictures": "abstract"} if kind == PICTURE_KIND else keys

    def showpieces(self, seed: str, unwanted: Collection[str]) -> Iterator[Pick]:
        free = {
            offer.picture.glyph: offer
            for offer in offers(_COVER_SIZE)
            if offer.style != OUTLINE and offer.picture.title not in unwanted
        }
        return (pick_of(free[glyph]) for glyph in Rng(seed).shuffled(_SHOWPIECES) if glyph in free)

    def listings(self, kind: str, size: Size | None) -> list[Listing]:
        if kind != PICTURE_KIND:
            return []
        icons = {offer.picture for offer in offers(size)} if size else set(catalogue().values())
        by_title: dict[str, list[Icon]] = {}
        for icon in sorted(catalogue().values(), key=lambda icon: (icon.title, icon.smallest)):
            if icon in icons:
                by_title.setdefault(icon.title, []).append(icon)
        return [
            Listing(
                title,
                tuple(dict.fromkeys(theme for icon in own for theme in icon.themes)),
                own[0].smallest,
                tuple(icon.glyph for icon in own),
            )
            for title, own in by_title.items()
        ]


@cache
def _supply(size: Size, levels: tuple[str, ...]) -> int:
    return len({offer.picture.title for offer in offers(size) if offer.level in levels})
