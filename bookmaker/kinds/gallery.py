"""What a kind with pictures offers: the catalogue's subjects, drawn as its puzzles."""

from collections.abc import Collection
from typing import NamedTuple, Protocol

from bookmaker.kinds.puzzle import Made, Request

SCENE, PLAIN = "scene", "plain"  # the values of a request's `style`
SMALLEST_SCENE = 15  # the shorter side from which a picture can have a setting


class Picture(NamedTuple):
    """Which picture a puzzle shows. With its request and its seed, this makes it again."""

    subject: str  # its name in the catalogue
    glyph: str  # the artwork, as in `tw:1f989`
    style: str  # how the gallery drew the artwork
    scene: str | None = None  # the setting's name
    companions: tuple[str, ...] = ()  # further artwork, which is credited too


class Drawn(NamedTuple):
    made: Made
    picture: Picture
    seed: str  # of the attempt that worked


class Gallery(Protocol):
    def subjects(self, request: Request) -> Collection[str]:
        """Those that make a clear puzzle of this size and level. Quick: it draws nothing."""

    def is_certain(self, request: Request) -> bool:
        """Whether all of `subjects` are known to work, or only forecast to from a nearby size."""

    def draw(
        self,
        request: Request,
        subject: str,
        seed: str,
        themes: Collection[str] = (),
        unlike: Collection[Picture] = (),
    ) -> Drawn | None:
        """A puzzle of the subject. The seed varies it, but never decides whether there is one.

        `themes` are the section's, which the setting should suit. Where it can, the picture has
        another setting than those in `unlike`, or else other artwork.
        """

    def redraw(self, request: Request, picture: Picture, seed: str) -> Made | None:
        """The puzzle of a `Drawn` again, with no search."""
