"""Nonograms whose picture is a text. Letters are never changed: only what is around them is."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from bookmaker.core.grid import Grid, Size
from bookmaker.core.levels import AS_IT_COMES
from bookmaker.errors import InputError, UnmetError, shorten
from bookmaker.kinds.nonogram.grading import graded
from bookmaker.kinds.puzzle import Made
from bookmaker.pictures.alphabet import BOLD, FONTS, NARROW, capitals, line_cells, wrappings
from bookmaker.pictures.sprites import enlarged, inverted, size_of, stamp

SMALLEST_SIDE, LARGEST_SIDE = 5, 50

_LARGEST = Size(LARGEST_SIDE, LARGEST_SIDE)
_LONGEST_TEXT = 400  # characters; far more than any grid holds
_MOST_CELLS = 400_000  # in all the grids that one search tries
_RULED_LEADING = 3  # blank rows between lines that leave room for a rule
# Letters that dance above the line give the rows less away, and so make harder puzzles.
_LEVEL = (0,)
_DANCES = ((0, 2), (2, 0), (0, 4), (4, 0), (0, 2, 4, 2), (4, 2, 0, 2), (0, 3, 6, 3), (6, 3, 0, 3))
_LEFT, _CENTRED, _RIGHT = 0, 1, 2  # the halves of its spare room that go before a line


class Frame(NamedTuple):
    """What surrounds the text. Its edges are patterns of cells, which repeat."""

    margin: Size  # cells needed on either side of the text, and above and below it
    across: tuple[int, ...] = ()  # the top and bottom rows
    down: tuple[int, ...] = ()  # the first and last columns
    is_dark: bool = False  # light letters on a dark ground


# The best looking first. Dark frames make the easier puzzles, and open ones the harder.
_FRAMES = (
    Frame(Size(2, 2), (1,), (1,)),
    Frame(Size(1, 1), is_dark=True),
    Frame(Size(0, 2), (1,)),
    Frame(Size(2, 2), (1, 1, 0), (1, 1, 0)),
    Frame(Size(0, 2), (1, 0)),
    Frame(Size(0, 0)),
    Frame(Size(2, 2), (1, 0), is_dark=True),
    Frame(Size(2, 2), (1,), (1,), is_dark=True),
)


class Block(NamedTuple):
    """The text, set in lines."""

    lines: tuple[Grid, ...]
    font: str
    spacing: int  # between letters
    leading: int  # between lines
    zoom: Size
    dances: bool

    @property
    def size(self) -> Size:
        width = max(len(line[0]) for line in self.lines)
        height = sum(len(line) + self.leading for line in self.lines) - self.leading
        return Size(width * self.zoom.width, height * self.zoom.height)

    def framed(self, frame: Frame) -> Size:
        return Size(*(side + 2 * margin for side, margin in zip(self.size, frame.margin)))


def word_puzzle(text: str, size: Size | None, levels: Sequence[str]) -> Made:
    """The best looking setting of the text that line logic finishes at one of the levels."""
    letters = capitals(text[:_LONGEST_TEXT])
    name = shorten(" ".join(text.split()))
    blocks = list(_blocks(letters)) if len(text) <= _LONGEST_TEXT else []
    if not blocks:
        raise InputError(f"{name} is too long for a {_LARGEST} grid; {_how_to_shorten(letters)}")
    if size and not any(_fits(block.size, size) for block in blocks):
        raise InputError(f"{name} doesn't fit in {size}; {_other_size(blocks, levels)}")
    made, reached = _search(blocks, size, levels)
    if made:
        return made
    if reached:
        at_size = f" at {size}" if size else ""
        raise UnmetError(
            f"{name} makes a puzzle of level {' or '.join(reached)}{at_size}, not "
            f"{' or '.join(levels)}; ask for that level, or leave `difficulty` out"
        )
    remedy = _other_size(blocks, levels) if size else "shorten it, or split it into two entries"
    raise UnmetError(f"{name} makes no puzzle with one solution in {size or _LARGEST}; {remedy}")


def _how_to_shorten(letters: str) -> str:
    if wrappings(letters, NARROW, 1, LARGEST_SIDE):
        return "split it into two entries"
    return "a line holds about 12 letters, so break longer words with a space or a hyphen"


def _other_size(blocks: Sequence[Block], levels: Sequence[str]) -> str:
    """The remedy for a size that is too tight, naming a small one that is proved to work."""
    sizes = {_padded(block.framed(frame)) for block in blocks for frame in _FRAMES[:2]}
    fitting = sorted((size for size in sizes if _fits(size, _LARGEST)), key=lambda s: (max(s), s))
    for wanted in (levels, AS_IT_COMES):
        for size in fitting[:4]:
            if _search(blocks, size, wanted)[0]:
                return f"use `size: {size}`, or leave `size` out"
    return "use a larger size, or leave `size` out"


def _search(
    blocks: Sequence[Block], size: Size | None, levels: Sequence[str]
) -> tuple[Made | None, list[str]]:
    """A puzzle of one of the levels, or else the levels that there are."""
    reached = set()
    for dances in (False, True):
        cells_left = _MOST_CELLS // 2
        for grid in _grids([block for block in blocks if block.dances == dances], size):
            if made := graded(grid):
                if made.level in levels:
                    return made, []
                reached.add(made.level)
            cells_left -= size_of(grid).cells
            if cells_left < 0:
                break
    return None, [level for level in AS_IT_COMES if level in reached]


def _fits(inner: Size, outer: Size) -> bool:
    return inner.width <= outer.width and inner.height <= outer.height


def _padded(size: Size) -> Size:
    return Size(*(max(SMALLEST_SIDE, side) for side in size))


def _blocks(letters: str) -> Iterator[Block]:
    for font, spacing in product(FONTS, (1, 2)):
        for texts in wrappings(letters, font, spacing, LARGEST_SIDE):
            leadings = (2, 1, _RULED_LEADING) if len(texts) > 1 else (0,)
            for lifts, leading in product((_LEVEL, *_DANCES), leadings):
                lines = tuple(line_cells(text, font, spacing, lifts) for text in texts)
                block = Block(lines, font, spacing, leading, Size(1, 1), dances=lifts != _LEVEL)
                if _fits(block.size, _LARGEST):
                    yield block


def _grids(blocks: Sequence[Block], size: Size | None) -> Iterator[Grid]:
    """Distinct pictures of the text, the best looking first, and centred lines before others."""
    room = size or _LARGEST
    settings = [
        (zoomed, frame)
        for block in blocks
        for zoomed in _zoomed(block, room, most=LARGEST_SIDE if size else 1)
        for frame in _FRAMES
        if _fits(zoomed.framed(frame), room)
    ]
    settings.sort(key=lambda setting: _rank(setting[0], setting[1], size))
    seen = set()
    for align, (block, frame) in product((_CENTRED, _LEFT, _RIGHT), settings):
        grid = _picture(block, frame, size or _padded(block.framed(frame)), align)
        if grid not in seen:
            seen.add(grid)
            yield grid


def _zoomed(block: Block, room: Size, most: int) -> Iterator[Block]:
    """At each whole scale that fits, and one step taller."""
    for across in range(1, min(most, room.width // block.size.width) + 1):
        for down in (across, across + 1):
            if block.size.height * down <= room.height:
                yield block._replace(zoom=Size(across, down))


def _rank(block: Block, frame: Frame, size: Size | None) -> tuple[int, ...]:
    """Lower is better: large letters in a given grid, or else bold ones in a pleasant shape."""
    width, height = block.size
    is_stretched = block.zoom.height > block.zoom.width
    looks = (block.spacing, _FRAMES.index(frame))
    if size:
        letter_width = block.zoom.width * (5 if block.font == BOLD else 3)
        return -letter_width, -block.zoom.height, -len(block.lines), *looks
    # Only a long, thin line is better for taller letters.
    is_thin = width > 5 * height // block.zoom.height
    longer = max(2 * width, 3 * height // block.zoom.height) // 8
    return FONTS.index(block.font), is_stretched != is_thin, block.spacing, longer, *looks


def _picture(block: Block, frame: Frame, size: Size, align: int) -> Grid:
    canvas = [[0] * size.width for _ in range(size.height)]
    width, height = block.size
    left, top = (size.width - width) // 2, (size.height - height) // 2
    for index, line in enumerate(block.lines):
        cells = enlarged(line, *block.zoom)
        if index and block.leading == _RULED_LEADING:
            stamp(canvas, ((1,) * width,), left, top - block.leading * block.zoom.height // 2 - 1)
        stamp(canvas, cells, left + (width - size_of(cells).width) * align // 2, top)
        top += len(cells) + block.leading * block.zoom.height
    if frame.across:
        for x in range(size.width):
            canvas[0][x] = canvas[-1][x] = _edge_cell(frame.across, x, size.width)
    if frame.down:
        for y in range(size.height):
            canvas[y][0] = canvas[y][-1] = _edge_cell(frame.down, y, size.height)
    return inverted(canvas) if frame.is_dark else tuple(map(tuple, canvas))


def _edge_cell(pattern: tuple[int, ...], place: int, length: int) -> int:
    """Patterns run in from both ends, so that the corners match."""
    return pattern[min(place, length - 1 - place) % len(pattern)]
