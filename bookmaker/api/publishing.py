"""From a proved book to the files in its folder."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from bookmaker.api.checking import describe, preflight_book
from bookmaker.book.entry import Entry
from bookmaker.book.lock import Lock, digest
from bookmaker.book.model import Book
from bookmaker.book.store import ANSWERS_PDF, BOOK_PDF, BOOKLET_PDF, COVER_PDF, store
from bookmaker.book.workers import Reporter
from bookmaker.bundled import bundled_files
from bookmaker.errors import UnmetError
from bookmaker.inputs.values import INCH, MM
from bookmaker.pages.booklet import impose
from bookmaker.pages.cover import draw_cover
from bookmaker.pages.page import single_page
from bookmaker.pages.press import lay_out, style_of
from bookmaker.render.pdf import to_pdf
from bookmaker.render.stamp import Stamp, stamp_of
from bookmaker.spec.layout import named_layout

_OFFICE_PAPER = (297 * MM + 1, 8.5 * INCH + 1)  # the longer of A4 and Letter, and the wider


@dataclass(frozen=True)
class Built:
    """A book that was written."""

    folder: Path
    title: str
    seed: str
    issue: int | None
    puzzles: tuple[Entry, ...]
    files: tuple[Path, ...]
    pages: Mapping[str, int]  # by the PDF's name
    notes: tuple[str, ...] = ()  # the warnings that the command line would show


def with_layout(book: Book, name: str | Path | None, reporter: Reporter) -> Book:
    if name is None:
        return book
    layout, assets, warnings = named_layout(name)
    for warning in warnings:
        reporter.note(warning)
    return replace(book, layout=layout, assets=book.assets | assets)


def stamp_for(lock: Lock, printed: Book) -> Stamp:
    return Stamp(lock.stamp, digest(printed.layout.model_dump(mode="json", exclude_none=True)))


def as_printed(lock: Lock, reporter: Reporter, likely: str | None = None) -> Book:
    """The book in the layout that its book.pdf has, which a reprint may have changed."""
    path = lock.path.parent / BOOK_PDF
    stamp = stamp_of(path)
    if stamp is None or stamp.lock != lock.stamp:
        return lock.book
    for name in (None, likely, *bundled_files("layouts").values()):
        book = with_layout(lock.book, name, reporter)
        if stamp_for(lock, book) == stamp:
            return book
    reporter.note(f"{path} has a layout of your own; this goes by the lock's, so pages may differ")
    return lock.book


def publish(
    book: Book,
    lock: Lock,
    folder: Path,
    booklet: bool,
    reporter: Reporter,
    replaces: Lock | None = None,
    fresh: bool = False,
) -> Built:
    """Draw everything before writing anything, so that a refusal leaves no trace."""
    laid_out = lay_out(book)
    interior = laid_out.document()
    documents = {BOOK_PDF: interior, ANSWERS_PDF: laid_out.key()}
    if cover := book.settings.cover:
        wrap = draw_cover(style_of(book), book, cover, len(interior.pages), reporter.note)
        documents[COVER_PDF] = single_page(wrap, interior.fonts, for_printer=True)
    if booklet or os.path.exists(folder / BOOKLET_PDF):  # noqa: PTH110 (never raises)
        documents[BOOKLET_PDF] = impose(interior)
        if any(side > most for side, most in zip(documents[BOOKLET_PDF].size, _OFFICE_PAPER)):
            reporter.note(
                "the booklet's sheets are larger than A4 and Letter; print on larger paper, shrink "
                "to fit, or use --layout a5 or half-letter"
            )
    notes = list(dict.fromkeys(laid_out.notes))
    for note in notes[:5] + [f"and {len(notes) - 5} more like these"] * (len(notes) > 5):
        reporter.note(note)
    pdfs = {
        name: to_pdf(document, stamp_for(lock, book), partial(reporter.progress, f"Drawing {name}"))
        for name, document in documents.items()
    }
    files = store(folder, lock, pdfs, reporter.note, replaces, fresh)
    if book.settings.print and (failures := preflight_book(folder, book, None)):
        raise UnmetError(
            "\n".join(
                [f"{folder} was written, but isn't ready for the printer:", *describe(failures)]
            )
        )
    pages = {name: len(document.pages) for name, document in documents.items()}
    return Built(
        folder, book.title, book.settings.seed or "", book.issue, book.entries, tuple(files), pages
    )
