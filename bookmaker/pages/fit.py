"""Measuring, before a book has puzzles, what one of its pages can hold: for `fit: page`."""

from bookmaker.book.entry import Entry
from bookmaker.book.model import Book
from bookmaker.core.grid import Size
from bookmaker.core.levels import MEDIUM
from bookmaker.kinds.figure import Extent
from bookmaker.kinds.puzzle import Puzzle
from bookmaker.kinds.registry import KINDS
from bookmaker.pages import panels
from bookmaker.pages.captions import ANY_PAGE, puzzle_caption, question_line
from bookmaker.pages.interior import caption_of
from bookmaker.pages.press import style_of, within_rules
from bookmaker.pages.qr import puzzle_link
from bookmaker.pages.sizing import Sizer
from bookmaker.printers import PRINTERS

# More than a book can come to, as a printer's inside margin grows with the page count.
_PAGES_PER_PUZZLE, _OTHER_PAGES = 2.25, 40
_AMPLE_LANES = 6.7  # ems, for five numbers at their usual spacing


class PageRoom:
    """A `Room`, for a book of so many puzzles."""

    def __init__(self, book: Book, count: int) -> None:
        layout, settings = book.layout, book.settings
        if settings.print:
            pages = int(_PAGES_PER_PUZZLE * count) + _OTHER_PAGES
            layout = within_rules(layout, PRINTERS[settings.print.printer], pages)
        style = style_of(book, layout)
        if settings.handout and (per_page := settings.handout.per_page) > 1:
            from bookmaker.pages.handout.paper import part_style

            style = part_style(style, per_page)
        self._book, self._style, self._count = book, style, count
        self._sizer = Sizer(style, is_key=False, may_spread=False)
        self._tight_pen = self._sizer.tightened().pen
        self.type_size = layout.type.smallest

    def holds(self, entry: Entry) -> bool:
        """Any puzzle may come to stand under its section's heading."""
        style, book = self._style, self._book
        section = book.settings.sections[entry.place.section]
        title = section.title
        caption = caption_of(style, book, entry, ANY_PAGE)._replace(
            number="8" * len(str(self._count)),
            link=puzzle_link(entry) if style.links_puzzles else "",
        )
        captions = (caption, caption._replace(level=MEDIUM))
        above = max(puzzle_caption(style, own, style.width).height for own in captions)
        if title:
            headings = [panels.heading(style, title)]
            if book.settings.front:  # a chapter opens its page, unless a masthead is over it
                headings.append(panels.page_heading(style, title))
            above += max(heading.height for heading in headings)
        below = question_line(style, caption.question, style.width).height
        room = style.height - above - below
        is_own_choice = section.subjects or section.words or section.images or section.files
        if not is_own_choice and self._would_crowd(entry.puzzle, room):
            return False
        return self._sizer.holds(self._extent(entry.puzzle), style.width, room)

    def _would_crowd(self, puzzle: Puzzle, height: float) -> bool:
        """Whether it would close up its whole chapter's clues, where most of its size don't."""
        extent = KINDS[puzzle.kind].figures.extent(puzzle, self._sizer.pen, False)
        ordinary = extent._replace(ems_across=_AMPLE_LANES, ems_down=_AMPLE_LANES)
        least, width = max(extent.tightest_cell, self._style.layout.min_cell), self._style.width
        return extent.cell_for(width, height) < least <= ordinary.cell_for(width, height)

    def could_hold(self, kind: str, size: Size) -> bool:
        """With the shortest clues, and nothing above."""
        extent = self._extent(KINDS[kind].example)
        extent = extent._replace(cells_across=size.width, cells_down=size.height)
        return self._sizer.holds(extent, self._style.width, self._style.height)

    def _extent(self, puzzle: Puzzle) -> Extent:
        return KINDS[puzzle.kind].figures.extent(puzzle, self._tight_pen, False)
