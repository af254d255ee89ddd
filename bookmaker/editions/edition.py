"""What an edition decides: seeds, defaults, which subject goes where, and how it is drawn."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from bookmaker.core.grid import Size
from bookmaker.errors import UnmetError
from bookmaker.kinds.gallery import Drawn, Picture
from bookmaker.kinds.puzzle import FromImage, Made, Request

if TYPE_CHECKING:  # workers import this, and shouldn't pay for the models of a spec
    from bookmaker.spec.section import Section

# For each pupil, or "" for every reader, the last issue in which each subject was dealt.
History = dict[str, dict[str, int]]


class Want(NamedTuple):
    """A puzzle's need of a catalogue picture."""

    request: Request
    themes: tuple[str, ...] = ()  # none for any
    unwanted: frozenset[str] = frozenset()  # excluded, or in a book under `avoid`
    subject: str | None = None  # if the user named it
    pupil: str = ""
    seed: str = ""
    place: str = ""  # starts any message about it
    sheet: int | None = None  # in a class, whose sheets may share a subject
    is_matched: bool = False  # on a handout, whose sheets should be alike in effort

    @property
    def pool(self) -> tuple[object, ...]:
        """Equal for wants that draw on the same subjects."""
        kind, size, levels = self.request.kind, self.request.size, self.request.levels
        return kind, size, levels, repr(self.request.options), self.themes, self.unwanted

    def describe(self) -> str:
        levels = self.request.levels
        themes = f" of {' or '.join(self.themes)}" if self.themes else ""
        level = f"{levels[0]} " if len(levels) == 1 else ""
        return f"{level}{self.request.size} pictures{themes}"

    def shortage(self, wanted: int, there: int, remedy: str, exact: bool = True) -> UnmetError:
        besides = ", besides any that `avoid` or `exclude` rule out" if self.unwanted else ""
        shared = ", and other sections use some of them" if there >= wanted else ""
        themes = "add themes or use `pictures: any`, " if self.themes else ""
        who = "the book" if self.sheet is None else "each sheet"
        return UnmetError(
            f"{self.place}too few {self.describe()}: {who} needs {wanted}, and there are "
            f"{'at most ' if there and not exact else ''}{there}{besides}{shared}; "
            f"lower `count`, {themes}{remedy}"
        )


class Again(Enum):
    """Why a subject comes once more: its pool is spent."""

    IN_SERIES = "series"
    IN_BOOK = "book"
    IN_CLASS = "class"  # on another sheet


class Pick(NamedTuple):
    subject: str
    picture: Picture | None = None  # where the dealer chooses the artwork too
    again: Again | None = None


class Dealer(Protocol):
    def deal(self, wants: Sequence[Want], issue: int) -> list[Pick]:
        """One issue's subjects, given those of the issues before it. It adds to the history."""

    def choices(self, want: Want) -> list[str]:
        """Every subject that may do, in an order that follows from the want's seed."""

    def pick(self, want: Want, subject: str) -> Pick | None:
        """None if the subject turns out to make no such puzzle."""

    def is_usual(self, want: Want, subject: str) -> bool:
        """Whether it takes about the effort that the other sheets' puzzles do."""

    def may_repeat(self, want: Want) -> bool:
        """Whether a subject that is in the book already can be drawn another way."""

    def shortage(self, want: Want, wanted: int) -> UnmetError: ...


class Listing(NamedTuple):
    """A subject as `pictures` lists it."""

    title: str
    themes: tuple[str, ...]
    smallest: int
    glyphs: tuple[str, ...]


class Edition(Protocol):
    number: int
    look_ahead: int  # issues to come whose subjects a reroll leaves to them
    has_themed_covers: bool

    def knows(self, kind: str) -> bool: ...

    def lacks(self, section: Section) -> str | None:
        """What the section asks for that only a later edition has."""

    def request(
        self, kind: str, size: Size | None, levels: Sequence[str], options: Mapping[str, Any]
    ) -> Request:
        """With this edition's defaults for what was left out."""

    def identity(self, section: Section) -> str:
        """A digest of what shapes a section's puzzles: never its title or its count."""

    def has_pictures_for(self, request: Request) -> bool:
        """Whether there are enough for pictures to be the default."""

    def expects_pictures(self, request: Request) -> bool:
        """Whether a user would be surprised to get abstract grids at this size."""

    def supply(self, want: Want) -> int:
        """How many subjects it may get, at the most."""

    def dealer(self, seed: str, history: History, in_series: bool) -> Dealer: ...

    def generate(self, request: Request, seed: str) -> Made:
        """An abstract puzzle. Raises BudgetSpent."""

    def advice(self, request: Request) -> str:
        """What to change when `generate` has spent its budget."""

    def matched(self, request: Request, seed: str) -> tuple[Made, str]:
        """One for a handout, whose sheets should be alike in effort, and the seed that gave it."""

    def draw(self, want: Want, pick: Pick, unlike: Collection[Picture]) -> Drawn | None: ...

    def redraw(self, request: Request, picture: Picture, seed: str) -> Made | None: ...

    def from_image(self, path: Path, request: Request) -> FromImage: ...

    def cover_keys(self, kind: str, themes: Sequence[str] | None) -> dict[str, Any]:
        """The section keys of a kind's puzzles on a cover, with no themes for no pictures."""

    def showpieces(self, seed: str, unwanted: Collection[str]) -> Iterator[Pick]:
        """Pictures that a cover takes before any that are dealt."""

    def listings(self, kind: str, size: Size | None) -> list[Listing]: ...
