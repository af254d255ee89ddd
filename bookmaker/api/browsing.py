"""Seeing pictures before printing them: the catalogue's, or the user's own."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from bookmaker.book.jobs import PICTURE_EFFORT, picture_puzzle
from bookmaker.book.workers import Workers
from bookmaker.core.grid import Size
from bookmaker.core.levels import AS_IT_COMES
from bookmaker.editions.first.catalogue import PICTURE_KIND, Icon, Offer, catalogue, offers
from bookmaker.errors import BookmakerError, counted
from bookmaker.kinds.puzzle import Made, Request

if TYPE_CHECKING:
    from bookmaker.pages.loose import Contact


def subjects(themes: Sequence[str], size: Size | None) -> dict[str, list[Icon]]:
    """Each subject's pictures, the one that reads smallest first."""
    pictures = (
        dict.fromkeys(offer.picture for offer in offers(size)) if size else catalogue().values()
    )
    found: dict[str, list[Icon]] = {}
    for picture in sorted(pictures, key=lambda picture: (picture.title, picture.smallest)):
        if picture.is_of(themes):
            found.setdefault(picture.title, []).append(picture)
    return found


def _first_that_works(size: Size, choices: Sequence[Offer]) -> Made | None:
    request = Request(PICTURE_KIND, size, AS_IT_COMES)
    made = (picture_puzzle(request, offer.picture.glyph, offer.style) for offer in choices)
    return next(filter(None, made), None)


def catalogue_contacts(themes: Sequence[str], size: Size, workers: Workers) -> list["Contact"]:
    from bookmaker.pages.loose import Contact

    choices: dict[str, list[Offer]] = {title: [] for title in subjects(themes, size)}
    # The picture that needs the most cells makes the most of them.
    for offer in sorted(offers(size), key=lambda o: (o.style == OUTLINE, -o.picture.smallest)):
        choices.get(offer.picture.title, []).append(offer)
    with workers:
        made = workers.map(
            "Drawing pictures",
            partial(_first_that_works, size),
            list(choices.values()),
            lambda _: PICTURE_EFFORT,
        )
    return [Contact(title, "", puzzle) for title, puzzle in zip(choices, made) if puzzle]


def image_contact(path: Path, size: Size) -> tuple["Contact", BookmakerError | None]:
    """An image beside its grid, or beside the reason why it has none."""
    from bookmaker.editions.first.pictured import image_puzzle
    from bookmaker.pages.loose import Contact
    from bookmaker.pictures.images import thumbnail, title_of

    image = None
    try:
        image = thumbnail(path)
        made, changed, warnings = image_puzzle(path, size, AS_IT_COMES)
    except BookmakerError as error:
        return Contact(title_of(path), "can't be made a puzzle", None, (), image), error
    remark = f"{made.level}, {counted(len(changed), 'cell')} changed"
    if warnings:
        remark += "; a photograph, which may not be recognisable"
    return Contact(title_of(path), remark, made, changed, image), None
