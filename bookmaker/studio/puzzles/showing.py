"""A solved puzzle as a figure for the screen, a playable page, or a draft."""

from bookmaker.api.loose_pages import plain_style
from bookmaker.api.verdicts import Solved
from bookmaker.book.entry import Entry
from bookmaker.book.model import Book
from bookmaker.errors import UnmetError
from bookmaker.graphics.drawing import Boxes, Group, Lines, Rgb, outline
from bookmaker.kinds.figure import View
from bookmaker.kinds.puzzle import Puzzle
from bookmaker.kinds.registry import KINDS
from bookmaker.pages.panels import picture_credit
from bookmaker.play import page_for
from bookmaker.render.svg import to_svg
from bookmaker.spec.layout import DEFAULT_LAYOUT, named_layout
from bookmaker.spec.settings import Settings
from bookmaker.studio.puzzles.drafts import Draft, draft_of

_CELL = 17  # points
_FOCUS, _MARK = Rgb(253, 236, 178), Rgb(232, 89, 12)


def figure(puzzle: Puzzle, view: View) -> bytes:
    """The printed figure as SVG, with colour in place of its grey shading and thin frames."""
    kind, style = KINDS[puzzle.kind], plain_style()
    cell = max(_CELL * kind.cell_scale, kind.extent(puzzle, style.pen, False).tightest_cell)
    drawing = kind.draw(puzzle, style.pen, cell, View(view.values))
    grid, *rest = drawing.marks
    assert isinstance(grid, Group)
    shade = Boxes([(x * cell, y * cell, cell, cell) for y, x in view.focus], _FOCUS)
    corners = [((x + 0.12) * cell, (y + 0.12) * cell) for y, x in view.marked]
    sides = [side for x, y in corners for side in outline(x, y, 0.76 * cell, 0.76 * cell)]
    grid = grid._replace(marks=[shade, *grid.marks, Lines(sides, 0.09 * cell, _MARK)])
    return to_svg(drawing._replace(marks=[grid, *rest]), style.fonts, kind.name)


def can_be_played(solved: Solved) -> bool:
    return solved.outcome.difficulty is not None


def playable_page(solved: Solved) -> str:
    if not can_be_played(solved):
        raise UnmetError("only a puzzle with one solution can be played")
    kind = solved.found.puzzle.kind
    keys = {"title": solved.words(kind), "seed": "studio", "sections": [{"kind": kind}]}
    settings = Settings.model_validate(keys, context={"folder": None, "language": "en"})
    layout = named_layout(DEFAULT_LAYOUT).layout
    return page_for(Book("studio", "", settings, layout, None, (_entry(solved),), {}))


def as_draft(solved: Solved) -> Draft:
    """A draft names no artwork, so the credit for any goes into its copyright line."""
    found, answer = solved.found, next(iter(solved.outcome.solutions), None)
    if found.glyphs and answer:
        credit = picture_credit(solved.words, [_entry(solved)])
        found = found._replace(copyright=" ".join(filter(None, [found.copyright, credit])))
    return draft_of(found, answer)


def _entry(solved: Solved) -> Entry:
    found, outcome = solved.found, solved.outcome
    return Entry(
        1,
        found.puzzle,
        outcome.solutions[0],
        outcome.difficulty or "",
        seed="",
        title=found.title,
        author=found.author,
        copyright=found.copyright,
        glyph=next(iter(found.glyphs), None),
        companions=found.glyphs[1:],
    )
