"""What a kind of puzzle brings. Retries, repeats, the lock and pagination are shared."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from bookmaker.core.grid import Grid, PartialGrid, Position, Size
from bookmaker.core.rng import Rng
from bookmaker.engine.network import Network, State
from bookmaker.engine.probing import Depth
from bookmaker.graphics.drawing import Drawing
from bookmaker.kinds.figure import Extent, Pen, View
from bookmaker.kinds.gallery import Gallery
from bookmaker.kinds.lesson import Lesson
from bookmaker.kinds.mending import Mended, MendRequest
from bookmaker.kinds.puzzle import Clash, Crux, Found, FromImage, Made, Puzzle, Request, Step
from bookmaker.kinds.runs.transcript import Transcript
from bookmaker.kinds.sat import Encoding
from bookmaker.words import Words

P = TypeVar("P", bound=Puzzle)

ABSTRACT, CATALOGUE, IMAGES = "abstract", "catalogue", "images"  # what a puzzle is made from

_USUAL_CELL = 17  # points


class Option(NamedTuple):
    """A section key of the kind's own, and a flag. Another kind may have one of the same name."""

    name: str
    parse: Callable[[object], Any]  # to a JSON value, or ValueError with the remedy
    help: str
    default: Any = None
    sets_level: Collection[Any] = ()  # values with which the level can't be chosen
    applies_to: Collection[str] = (ABSTRACT, CATALOGUE, IMAGES)
    other_names: tuple[str, ...] = ()
    label: str | None = None  # in the studio, if its name won't do
    choices: tuple[str, ...] = ()  # that the studio offers
    omit_default: bool = False  # from requests and records, which then match those made without it


PICTURE, ROOMS = "picture", "rooms"  # the studio's editors


class Editor(NamedTuple):
    """How a setter draws a draft in the studio."""

    name: str  # PICTURE, or ROOMS for a kind whose record is its `rooms` and `givens`
    pencils: tuple[tuple[str, str], ...] = ()  # each one's name and #rrggbb; none for black alone


class Tally(NamedTuple):
    samples: int
    unique: int
    line_solvable: int


class Exhaustive(NamedTuple):
    grids: int
    clue_sets: int
    unique: int
    most_shared: int


class Census(NamedTuple):
    sample: Callable[[Size, float, int, str], Tally]  # size, density, samples, seed
    exhaust: Callable[[Size], Exhaustive]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Logic(Generic[P]):
    """How a puzzle is solved, graded and explained."""

    model: Callable[[P], tuple[Network, State]]
    deduce: Callable[[P, Network, State], str | None]  # the level, if logic alone finishes
    probing: Depth
    describe_rule: Callable[[P, Network, int], str]
    encode: Callable[[P, PartialGrid | None], Encoding]  # for the second solver
    steps: Callable[[P, Words, Callable[[], bool]], Iterator[Step]]
    crux: Callable[[P, Words], Crux]  # for the printed hints
    clash: Callable[[P, Callable[[], bool]], Clash | None] | None = None  # if it has no solution


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Figures(Generic[P]):
    """How a puzzle looks, on a page and in a terminal."""

    extent: Callable[[P, Pen, bool], Extent]
    draw: Callable[[P, Pen, float, View], Drawing]
    as_text: Callable[[P, PartialGrid | None, Collection[Position]], Sequence[str]]
    bulkiest: Callable[[Size], P]  # clues that take as much room as any of that size
    cell_scale: float = 1  # its cells against the layout's smallest, for pencil marks
    in_colour: bool = False  # it draws in colours of its own, where the pen has them
    shows_zero: Callable[[P], bool] | None = None  # a clue for which the rules have a sentence

    def usual_cell(self, puzzle: P, pen: Pen, key: bool) -> float:
        """For a figure that needn't fit a page."""
        return max(_USUAL_CELL * self.cell_scale, self.extent(puzzle, pen, key).tightest_cell)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Formats(Generic[P]):
    """How a puzzle is read from a file, and written to one."""

    from_record: Callable[[Mapping[str, Any]], P]
    typed: Callable[[P], str]  # as a person would type it
    writers: Mapping[str, Callable[[Found], str]]  # by the name that `export --format` takes
    forms: Sequence[str] = ()  # those that can be read, for a message
    # Each gives None for what isn't its own. `read` takes a text and its file's suffix.
    read: Callable[[str, str], list[Found] | None] | None = None
    from_transcript: Callable[[Transcript], P | None] | None = None


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Player(Generic[P]):
    """A puzzle's board in the playable page."""

    script: Path
    data: Callable[[P, Words], Mapping[str, Any]] | None = None  # besides the clues


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Generator:
    """How abstract puzzles are made."""

    generate: Callable[[Request, Rng], Made]  # raises BudgetSpent
    advice: Callable[[Request], str]  # what to change when the budget is spent
    effort: Callable[[Request], int]  # roughly in milliseconds, to decide on workers


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Mender(Generic[P]):
    """How a setter's draft is drawn, made fair and saved."""

    mend: Callable[[P, Grid | None, MendRequest], Mended]  # raises UnmetError or OutOfTime
    write_draft: Callable[[Found], str]  # in the form that a setter edits
    needs_picture: bool = False  # its draft is the answer, from which the clues follow
    write_image: Callable[[Found], bytes] | None = None  # a PNG with a pixel for each cell
    editor: Editor | None = None


ImageConverter = Callable[[Path, Request], FromImage]  # the request's size is the most
Letterer = Callable[[str, Size | None, Sequence[str]], Made]  # a text, a size and the levels


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Kind(Generic[P]):
    name: str
    aliases: tuple[str, ...]
    sides: range  # of generated puzzles
    default_size: Size
    handout: Mapping[str, object]  # section keys that suit a classroom
    options: tuple[Option, ...]
    example: P  # small, and printed solved beside the rules
    lesson: Lesson[P]  # worked step by step under "How to solve"
    childs_lesson: Lesson[P]  # the same, in a children's book and on a class's sheets

    logic: Logic[P]
    figures: Figures[P]
    formats: Formats[P]
    player: Player[P]

    # A kind has one of these two, or both. A gallery is slow to import, so it is fetched on demand.
    generator: Generator | None = None
    gallery: Callable[[], Gallery] | None = None

    mender: Mender[P] | None = None
    from_image: ImageConverter | None = None
    from_text: Letterer | None = None
    census: Callable[[], Census] | None = None

    def option(self, name: str) -> Option | None:
        return next((option for option in self.options if option.name == name), None)

    def with_defaults(self, options: Mapping[str, Any]) -> dict[str, Any]:
        defaults = {o.name: o.default for o in self.options if o.default is not None}
        return defaults | dict(options)

    def request(
        self, size: Size | None, levels: Sequence[str], options: Mapping[str, Any]
    ) -> Request:
        """With the defaults for what was left out."""
        size = size or self.default_size
        omitted = [(o.name, o.default) for o in self.options if o.omit_default]
        own = dict(item for item in self.with_defaults(options).items() if item not in omitted)
        return Request(self.name, size, tuple(levels), own)
