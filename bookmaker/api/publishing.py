"""From a proved book to the files in its folder."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from bookmaker.api import written
from bookmaker.api.checking import Finding, describe, preflight_book
from bookmaker.api.hints import hints_for
from bookmaker.book.entry import Entry
from bookmaker.book.lock.reading import LOCK_NAME, Lock, digest, readable_lock
from bookmaker.book.lock.store import (
    ANSWERS_PDF,
    BOOK_PDF,
    BOOKLET_PDF,
    COVER_PDF,
    PDF_NAMES,
    Permission,
    store,
)
from bookmaker.book.model import Book
from bookmaker.bundled import bundled_files
from bookmaker.errors import RefusedError, UnmetError, WorkerDiedError, command_line
from bookmaker.inputs.values import INCH, MM
from bookmaker.kinds.hints import KnownHints
from bookmaker.kinds.registry import KINDS
from bookmaker.pages.booklet import impose
from bookmaker.pages.page import Document, single_page
from bookmaker.pages.press import lay_out, style_of
from bookmaker.printers import COLOUR
from bookmaker.render import prepress
from bookmaker.render.pdf import to_pdf
from bookmaker.render.stamp import Stamp, stamp_of
from bookmaker.spec.layout import named_layout
from bookmaker.system.workers import Reporter, Workers

_OFFICE_PAPER = (297 * MM + 1, 8.5 * INCH + 1)  # the longer of A4 and Letter, and the wider
_MOST_NOTES = 5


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
    code: str = ""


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


def reprint_folder(lock: Lock, out: str | Path | None) -> Path:
    """Its name comes from where the lock lies, never from what the lock says."""
    return Path(out) / lock.path.parent.resolve().name if out else lock.path.parent


def publish(
    book: Book, lock: Lock, booklet: bool, workers: Workers, permission: Permission
) -> Built:
    """Print `book`, which is the lock's in some layout, into the lock's folder.

    Everything is drawn before anything is written, so that a refusal leaves no trace.
    """
    reporter, folder, hints = workers.reporter, lock.path.parent, hints_for(book, workers)
    try:
        documents = lay_out_files(book, booklet or has_booklet(folder), reporter, hints)
    except UnmetError as misfit:
        old = readable_lock(lock.path)
        if not (old and old.book.code == book.code):  # or there is a lock to reroll already
            if os.path.lexists(folder / BOOK_PDF):
                raise UnmetError(f"{misfit}\nthe book in {folder} is left as it was") from None
            write(lock, {}, permission, reporter)
        raise UnmetError(
            f"{misfit}\nthe puzzles are in {lock.path}: replace one with "
            f"`{command_line('reroll', folder, 'N')}`, or use `reprint --layout`"
        ) from None
    files = write(lock, paint(documents, book, lock, reporter), permission, reporter)
    failures = preflight(folder, book, workers) if book.settings.print else []
    if failures:
        raise UnmetError(
            "\n".join(
                [f"{folder} was written, but isn't ready for the printer:", *describe(failures)]
            )
        )
    pages = {name: len(document.pages) for name, document in documents.items()}
    return Built(
        folder,
        book.title_with_volume,
        book.seed,
        book.issue,
        book.entries,
        tuple(files),
        pages,
        code=book.code,
    )


def has_booklet(folder: Path) -> bool:
    """A book that has one keeps getting one."""
    return os.path.exists(folder / BOOKLET_PDF)  # noqa: PTH110 (never raises)


def lay_out_files(
    book: Book, booklet: bool, reporter: Reporter, hints: KnownHints | None = None
) -> dict[str, Document]:
    """By each PDF's name. No page is painted yet. UnmetError if a puzzle doesn't fit."""
    press = book.settings.print
    if (
        press
        and press.ink != COLOUR
        and any(KINDS[e.puzzle.kind].figures.in_colour for e in book.entries)
    ):
        reporter.note(
            "the colour puzzles are printed in black and white, with a sign for each pencil; "
            "`ink: colour` under `print` orders a colour interior"
        )
    laid_out = lay_out(book, hints)
    interior = laid_out.document()
    documents = {BOOK_PDF: interior, ANSWERS_PDF: laid_out.key()}
    if cover := book.settings.cover:
        from bookmaker.pages.cover import draw_cover

        wrap = draw_cover(style_of(book), book, cover, len(interior.pages), reporter.note)
        sheet = single_page(wrap, interior.fonts, for_printer=True)
        documents[COVER_PDF] = sheet._replace(
            title=book.title, author=interior.author, language=interior.language
        )
    if booklet:
        documents[BOOKLET_PDF] = impose(interior)
        if any(side > most for side, most in zip(documents[BOOKLET_PDF].size, _OFFICE_PAPER)):
            reporter.note(
                "the booklet's sheets are larger than A4 and Letter; print on larger paper, shrink "
                "to fit, or use --layout a5 or half-letter"
            )
    notes = list(dict.fromkeys(laid_out.notes))
    for note in notes[:_MOST_NOTES]:
        reporter.note(note)
    if notes[_MOST_NOTES:]:
        reporter.note(f"and {len(notes) - _MOST_NOTES} more like these")
    return documents


def prepress_for(name: str, book: Book) -> prepress.Prepress | None:
    press = book.settings.print
    return {BOOK_PDF: prepress.for_interior(press), COVER_PDF: prepress.for_cover(press)}.get(name)


def paint(
    documents: Mapping[str, Document], book: Book, lock: Lock, reporter: Reporter
) -> dict[str, bytes]:
    stamp = stamp_for(lock, book)
    return {
        name: to_pdf(
            document, stamp, partial(reporter.progress, f"Drawing {name}"), prepress_for(name, book)
        )
        for name, document in documents.items()
    }


def preflight(folder: Path, book: Book, workers: Workers) -> list[Finding]:
    """What is wrong with the PDFs that were written."""
    try:
        failures = preflight_book(folder, book, workers)
    except WorkerDiedError:  # to run a reroll again would replace its puzzles twice
        raise WorkerDiedError(
            f"{folder} was written, but a worker process died before it was checked; "
            f"run `{command_line('check', folder)}`"
        ) from None
    # A spec of such a size is refused, so this is an older lock, or a reprint in another layout.
    for failure in failures:
        if failure.rule == "trim-size":
            workers.reporter.note(f"{failure.message}; `reprint --layout` changes the size")
    return [failure for failure in failures if failure.rule != "trim-size"]


def write(
    lock: Lock, pdfs: Mapping[str, bytes], permission: Permission, reporter: Reporter
) -> list[Path]:
    if not permission.replace:
        _refuse_to_lose_pdfs(lock, pdfs)
    files = store(lock, pdfs, permission, reporter.note)
    written.after_change(lock, reporter.note)
    return files


def _refuse_to_lose_pdfs(lock: Lock, pdfs: Mapping[str, bytes]) -> None:
    """Those that were edited, and those that no lock could print again."""
    folder = lock.path.parent
    there = [folder / name for name in PDF_NAMES if os.path.lexists(folder / name)]
    stamps = filter(None, map(stamp_of, there))
    if not os.path.exists(lock.path) and any(stamp.lock != lock.stamp for stamp in stamps):  # noqa: PTH110
        raise RefusedError(
            f"{folder} has a book's PDFs but no {LOCK_NAME}, and the new ones would differ; "
            "nothing was written. If those were handed out, restore the lock, or use another --out",
            {"to replace them, keeping the old key": "--replace"},
        )
    if there:
        files = {path: pdfs.get(path.name, b"") for path in there}
        written.refuse_to_overwrite(readable_lock(lock.path) or lock, files)
