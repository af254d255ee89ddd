"""Where a puzzle comes from, and the job of making it. Workers import this, so it stays light."""

from pathlib import Path
from typing import NamedTuple

from bookmaker.book.entry import Entry
from bookmaker.core.grid import Size
from bookmaker.editions.edition import Pick, Want
from bookmaker.kinds.gallery import Picture
from bookmaker.kinds.puzzle import Found, Request


class Generated(NamedTuple):
    request: Request
    is_matched: bool = False  # on a handout, whose sheets should be alike in effort


class Catalogued(NamedTuple):
    want: Want
    pick: Pick | None = None  # once it is dealt
    unlike: tuple[Picture, ...] = ()  # the subject's other pictures in the book


class OwnImage(NamedTuple):
    request: Request
    path: Path


class Lettered(NamedTuple):
    kind: str
    text: str
    size: Size | None  # None to fit the text
    levels: tuple[str, ...]


class Imported(NamedTuple):
    found: Found  # with its author, its copyright and any artwork to credit
    path: Path


class Collected(NamedTuple):
    entry: Entry  # as its book has it, with `collected_from`


Seeded = Generated | Catalogued  # these can be rerolled, and made again from their seeds
Recipe = Seeded | OwnImage | Lettered | Imported | Collected


class Job(NamedTuple):
    """One puzzle to make."""

    recipe: Recipe
    place: str  # starts any message about it
    section: int
    position: str  # in its section: its index, or the subject that was named
    sorts_by_level: bool = False  # for a ramp of puzzles that bring their own levels
    edition: int = 1
    number: int = 0
    sheet: int = 0
    slot: str = ""  # its first seed, which stays when the puzzle is rerolled
    seed: str = ""
    rerolls: int = 0

    @property
    def is_seeded(self) -> bool:
        return isinstance(self.recipe, Seeded)

    @property
    def want(self) -> Want | None:
        if not isinstance(self.recipe, Catalogued):
            return None
        return self.recipe.want._replace(seed=self.seed, place=self.place)

    def with_pick(self, pick: Pick, unlike: tuple[Picture, ...] = ()) -> "Job":
        assert isinstance(self.recipe, Catalogued)
        return self._replace(recipe=Catalogued(self.recipe.want, pick, unlike))


def recipe_of(entry: Entry) -> Seeded | None:
    """What made a stored puzzle from its seed. None for one that the user supplied."""
    if entry.request is None:
        return None
    if picture := entry.picture:
        return Catalogued(Want(entry.request), Pick(picture.subject, picture))
    return Generated(entry.request)
