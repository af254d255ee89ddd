"""Checking a built book, or any PDF: proofs by the second solver, and preflight."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from bookmaker.book.assembly import proof_effort
from bookmaker.book.entry import Entry
from bookmaker.book.lock import LOCK_NAME, DamagedPuzzle, Lock, read_lock
from bookmaker.book.model import Book
from bookmaker.book.proofs import fault_by_both
from bookmaker.book.store import ANSWERS_PDF, BOOK_PDF, COVER_PDF, PDF_NAMES
from bookmaker.book.workers import Workers
from bookmaker.errors import InputError
from bookmaker.render.stamp import Stamp, stamp_of
from bookmaker.spec.printers import PRINTERS


class Finding(NamedTuple):
    """A failed check."""

    file: str
    page: int | None
    rule: str
    message: str
    puzzle: int | None = None


class Report(NamedTuple):
    findings: list[Finding]
    checked: list[str]  # what was looked at, for the summary


def describe(findings: Sequence[Finding]) -> Iterator[str]:
    """A line for each failure, with the pages that share it listed together."""
    pages: dict[Finding, list[str]] = {}
    for finding in findings:
        pages.setdefault(finding._replace(page=None), []).extend(
            [str(finding.page)] * bool(finding.page)
        )
    for finding, numbers in pages.items():
        where = f" page{'s' * (len(numbers) > 1)} {', '.join(numbers)}:" if numbers else ""
        where += f" puzzle {finding.puzzle}:" if finding.puzzle else ""
        yield f"{finding.file}:{where} {finding.message} [{finding.rule}]"


def check(target: Path, printer: str | None, workers: Workers) -> Report:
    if target.suffix.lower() == ".pdf":
        return _check_pdf(target, printer)
    try:
        lock = read_lock(target)
    except DamagedPuzzle as error:
        return Report([Finding(str(target), None, "proof", str(error))], [])
    book, folder = lock.book, lock.path.parent
    with workers:
        findings = _proofs(lock, book.entries, "", workers)
        findings += _proofs(lock, book.previous, "in last issue's answers, ", workers)
    checked = [
        f"{len(book.entries)} puzzles have one solution, the stored one, and their stated level"
    ]
    if lock.path.name != LOCK_NAME or not any((folder / name).exists() for name in PDF_NAMES):
        workers.reporter.note(f"{lock.path} has no PDFs to check; `bookmaker reprint` makes them")
        return Report(findings, checked)
    mismatches = list(_mismatches(lock))
    findings += mismatches or preflight_book(folder, book, printer)
    printer = printer or (book.settings.print.printer if book.settings.print else None)
    return Report(findings, [*checked, f"the PDFs match the lock and {_rules(printer)}"])


def _rules(printer: str | None) -> str:
    return (
        f"meet {PRINTERS[printer].name}'s published rules"
        if printer
        else "have embedded fonts and no ink off the page"
    )


def _proofs(lock: Lock, entries: Sequence[Entry], where: str, workers: Workers) -> list[Finding]:
    faults = workers.map("Proving puzzles", fault_by_both, entries, lambda e: 8 * proof_effort(e))
    return [
        Finding(str(lock.path), None, "proof", where + fault, entry.number)
        for entry, fault in zip(entries, faults)
        if fault
    ]


def _mismatches(lock: Lock) -> Iterator[Finding]:
    needed = {BOOK_PDF, ANSWERS_PDF, *[COVER_PDF] * bool(lock.book.settings.cover)}
    printed = stamp_of(lock.path.parent / BOOK_PDF) or stamp_of(lock.path.parent / ANSWERS_PDF)
    expected = (printed or Stamp())._replace(lock=lock.stamp)
    for name in PDF_NAMES:
        path = lock.path.parent / name
        if not path.is_file():
            problem = "it is missing" if name in needed else None
        else:
            problem = (
                None if stamp_of(path) == expected else "it doesn't match the lock, or is damaged"
            )
        if problem:
            yield Finding(
                str(path), None, "lock", f"{problem}; run `bookmaker reprint` on this book"
            )


def preflight_book(folder: Path, book: Book, printer_name: str | None) -> list[Finding]:
    from bookmaker.preflight import preflight_cover, preflight_interior

    press, cover = book.settings.print, book.settings.cover
    printer = PRINTERS.get(printer_name or (press.printer if press else ""))
    paper = press.paper if press else "white"
    try:
        failures = preflight_interior(folder / BOOK_PDF, printer, paper)
        if not printer:
            failures += preflight_interior(folder / ANSWERS_PDF, None)
        elif cover:
            failures += preflight_cover(
                folder / COVER_PDF, folder / BOOK_PDF, printer, paper, cover.spine_width
            )
    except InputError as error:
        return [Finding(str(folder), None, "file", str(error))]
    return [Finding(*failure) for failure in failures]


def _check_pdf(path: Path, printer_name: str | None) -> Report:
    from bookmaker.preflight import preflight_cover, preflight_interior

    printer, interior = PRINTERS.get(printer_name or ""), path.with_name(BOOK_PDF)
    if printer and path.name == COVER_PDF and interior.is_file():
        lock = path.with_name(LOCK_NAME)
        settings = read_lock(lock).book.settings if lock.is_file() else None
        paper = settings.print.paper if settings and settings.print else "white"
        spine = settings.cover.spine_width if settings and settings.cover else None
        failures = preflight_cover(path, interior, printer, paper, spine)
    else:
        failures = preflight_interior(path, printer)
    return Report(
        [Finding(*failure) for failure in failures], [f"the pages {_rules(printer_name)}"]
    )
