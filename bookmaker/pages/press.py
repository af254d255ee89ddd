"""Laying a book out for its printer, whose margins depend on the page count, and vice versa."""

from typing import TYPE_CHECKING

from bookmaker.book.model import Book
from bookmaker.kinds.hints import KnownHints, no_known_hints
from bookmaker.pages.interior import Interior
from bookmaker.pages.style import Style
from bookmaker.printers import COLOUR, PRINTERS, Printer
from bookmaker.spec.layout import Layout
from bookmaker.spec.loading import fonts_of
from bookmaker.spec.settings import ONE_PAGE

if TYPE_CHECKING:
    from bookmaker.pages.handout import Sheets

_SAFETY = 1.5  # points beyond a printer's margin, for the overhang of letters and lines


def style_of(book: Book, layout: Layout | None = None, hints: KnownHints | None = None) -> Style:
    heads = bool(book.settings.front or book.settings.print)
    press, design, qr = book.settings.print, book.settings.design, book.settings.qr
    fonts = fonts_of(book.layout, book.assets, design)
    colour_ink = not press or press.ink == COLOUR
    numbers = [*map(book.printed_number, book.entries), *(own.number for own in book.previous)]
    return Style(
        layout or book.layout,
        fonts,
        book.words,
        heads,
        colour_ink,
        design,
        book.assets,
        for_printer=bool(press),
        address=book.filled_path(qr) if isinstance(qr, str) else "",
        links_puzzles=qr is True,
        keeps_to_a_page=book.settings.fit == ONE_PAGE,
        known_hints=hints or no_known_hints,
        number_digits=len(str(max(numbers, default=1))),
    )


def lay_out(book: Book, hints: KnownHints | None = None) -> "Interior | Sheets":
    if book.sheets:
        from bookmaker.pages.handout import Sheets

        return Sheets(book, style_of(book, hints=hints))
    if not book.settings.print:
        return Interior(book, style_of(book, hints=hints))
    printer = PRINTERS[book.settings.print.printer]
    layout = within_rules(book.layout, printer, 1)
    while True:  # the margin only grows, so this ends
        interior = Interior(book, style_of(book, layout, hints))
        needed = within_rules(layout, printer, len(interior.pages))
        if needed == layout:
            return interior
        layout = needed


def within_rules(layout: Layout, printer: Printer, pages: int) -> Layout:
    least = dict.fromkeys(("top", "bottom", "outside"), printer.outer_margin)
    least["inside"] = printer.inside_margin(pages)
    margins = {side: max(own, least[side] + _SAFETY) for side, own in layout.margins}
    thicken = max(1, printer.thinnest_line / layout.lines.thin)
    lines = {name: max(printer.thinnest_line, own * thicken) for name, own in layout.lines}
    return layout.model_copy(
        update={
            "mirror": True,
            "margins": layout.margins.model_copy(update=margins),
            "lines": layout.lines.model_copy(update=lines),
        }
    )
