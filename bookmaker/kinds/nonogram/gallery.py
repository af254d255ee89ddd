"""The catalogue's subjects as black and white nonograms: small pictures, and from 15 up scenes."""

from collections.abc import Collection

from bookmaker.kinds.gallery import SMALLEST_SCENE, Drawn, Gallery, Picture
from bookmaker.kinds.nonogram.scenes.gallery import SceneGallery
from bookmaker.kinds.nonogram.small import SmallGallery
from bookmaker.kinds.puzzle import Made, Request


class NonogramGallery:
    def __init__(self) -> None:
        self._small, self._scenes = SmallGallery(), SceneGallery()

    def _for(self, request: Request) -> Gallery:
        return self._small if min(request.size) < SMALLEST_SCENE else self._scenes

    def subjects(self, request: Request) -> Collection[str]:
        return self._for(request).subjects(request)

    def is_certain(self, request: Request) -> bool:
        return self._for(request).is_certain(request)

    def draw(
        self,
        request: Request,
        subject: str,
        seed: str,
        themes: Collection[str] = (),
        unlike: Collection[Picture] = (),
    ) -> Drawn | None:
        return self._for(request).draw(request, subject, seed, themes, unlike)

    def redraw(self, request: Request, picture: Picture, seed: str) -> Made | None:
        return self._for(request).redraw(request, picture, seed)
