"""Checking a built book, or any PDF: proofs by the second solver, and preflight."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, product
from pathlib import Path
from typing import NamedTuple

from bookmaker.api.written import stale_files
from bookmaker.book.entry import Entry, Seeded
from bookmaker.book.lock.back_issues import other_issues
from bookmaker.book.lock.reading import LOCK_NAME, DamagedPuzzle, Lock, read_lock, readable_lock
from bookmaker.book.lock.store import ANSWERS_PDF, BOOK_PDF, COVER_PDF, PDF_NAMES
from bookmaker.book.make.proofs import fault_by_both
from bookmaker.book.make.verifying import proof_effort, repeats
from bookmaker.book.model import Book, folder_name
from bookmaker.book.plan.collecting import locks_matching
from bookmaker.errors import BookmakerError, InputError
from bookmaker.printers import PRINTERS, Printer, stock_for
from bookmaker.render.stamp import Stamp, stamp_of
from bookmaker.spec.press import Print
from bookmaker.spec.settings import NEXT_ISSUE, Settings
from bookmaker.system.workers import Workers

_PDF_EFFORT = 100
_PUZZLES_PER_SHARE = 30  # with fewer, opening a PDF once more costs more than it saves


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


class _Share(NamedTuple):
    """What one worker checks of a PDF."""

    path: Path
    pages: slice = slice(None)


def describe(findings: Sequence[Finding]) -> Iterator[str]:
    """A line for each failure, with the pages that share it listed together."""
    pages: dict[Finding, list[str]] = {}
    for finding in findings:
        numbers = pages.setdefault(finding._replace(page=None), [])
        if finding.page:
            numbers.append(str(finding.page))
    for finding, numbers in pages.items():
        word = "pages" if len(numbers) > 1 else "page"
        where = f" {word} {', '.join(numbers)}:" if numbers else ""
        where += f" puzzle {finding.puzzle}:" if finding.puzzle else ""
        yield f"{finding.file}:{where} {finding.message} [{finding.rule}]"


def check(target: Path, printer: str | None, workers: Workers, ink: str | None = None) -> Report:
    if target.suffix.lower() == ".pdf":
        return _check_pdf(target, printer, ink)
    try:
        lock = read_lock(target)
    except DamagedPuzzle as error:
        return Report([Finding(str(target), None, "proof", str(error))], [])
    with workers:
        return _check_book(lock, printer, ink, workers)


def _check_book(lock: Lock, printer: str | None, ink: str | None, workers: Workers) -> Report:
    book, folder = lock.book, lock.path.parent
    findings = _proofs(lock, book.entries, "", workers)
    findings += _proofs(lock, book.previous, "in last issue's answers, ", workers)
    findings += [
        Finding(str(lock.path), None, "repeat", fault, entry.number)
        for entry, fault in zip(book.entries, repeats(book.entries))
        if fault
    ]
    if lock.path.name == LOCK_NAME:
        findings += _against_the_issue_before(lock, workers.reporter.note)
        findings += [*_clashes(lock), *_leftovers(lock, workers)]
    checked = [
        f"{len(book.entries)} puzzles have one solution, the stored one, and their stated level"
    ]
    if lock.path.name != LOCK_NAME or not any((folder / name).exists() for name in PDF_NAMES):
        workers.reporter.note(f"{lock.path} has no PDFs to check; `bookmaker reprint` makes them")
        return Report(findings, checked)
    mismatches = list(_mismatches(lock))
    findings += mismatches or preflight_book(folder, book, workers, printer, ink)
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


def _against_the_issue_before(lock: Lock, note: Callable[[str], None]) -> Iterator[Finding]:
    issue = lock.book.issue or 0
    last = other_issues(lock).get(issue - 1)
    named = (
        lock.path.parent.resolve().with_name(folder_name(lock.book.name, issue - 1)) / LOCK_NAME
        if issue
        else None
    )
    is_unreadable = named and named.is_file() and not readable_lock(named)
    path = last.path if last else named if is_unreadable else None
    if not path or lock.book.sheets or lock.book.previous_issue not in (None, issue - 1):
        return
    if not lock.book.previous:  # which `--previous none` asks for
        if last and last.answers == NEXT_ISSUE:
            note(f"{lock.path.parent} doesn't print the answers that issue {issue - 1} promised")
        return
    try:
        before = read_lock(path).book
    except BookmakerError as error:
        yield Finding(str(lock.path), None, "series", f"its answers can't be compared: {error}")
        return
    printed, true = (
        [(entry.number, entry.solution) for entry in entries]
        for entries in (lock.book.previous, before.entries)
    )
    if printed != true:
        message = (
            f"the answers that it prints don't match the puzzles of issue {issue - 1} as that "
            f"now stands; build issue {issue} again"
        )
        yield Finding(str(lock.path), None, "series", message)


def _clashes(lock: Lock) -> Iterator[Finding]:
    """With the books under `avoid`, which may have changed since this one was built."""
    book = lock.book
    named = {name for section in book.settings.sections for name in section.subjects or ()}
    for other in _avoided_books(lock):
        for theirs, ours in product(other.book.entries, book.entries):
            is_same = ours.fingerprint == theirs.fingerprint
            is_dealt = isinstance(ours.origin, Seeded) and ours.subject not in (None, *named)
            if is_same or (is_dealt and ours.subject == theirs.title):
                what = "it is" if is_same else f"`{ours.subject}` is the subject of"
                message = (
                    f"{what} puzzle {theirs.number} of {other.path.parent} too, which this book "
                    "avoids; reroll one of the two"
                )
                yield Finding(str(lock.path), None, "avoid", message, ours.number)


def _avoided_books(lock: Lock) -> Iterator[Lock]:
    """A lock doesn't say where its spec lies, so this tries the usual places."""
    out = lock.path.parent.resolve().parent
    for pattern in lock.book.settings.avoid:
        path = Path(pattern)
        name = path.parent.name if path.suffix.lower() in (".json", ".pdf") else path.name
        for own, folder in ((pattern, out.parent), (pattern, Path()), (name, out)):
            with suppress(ValueError, BookmakerError):
                yield from locks_matching([own], folder, lock.path)
                break


def _leftovers(lock: Lock, workers: Workers) -> Iterator[Finding]:
    """A file outside the book's folder is the user's to keep, so it only gets a note."""
    for path in stale_files(lock):
        message = "it is from an earlier state of this book; write it again, or remove it"
        if lock.path.parent.resolve() in path.resolve().parents:
            yield Finding(str(path), None, "stale", message)
        else:
            workers.reporter.note(f"{path}: {message}")


def _mismatches(lock: Lock) -> Iterator[Finding]:
    needed = {BOOK_PDF, ANSWERS_PDF} | ({COVER_PDF} if lock.book.settings.cover else set())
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


def preflight_book(
    folder: Path,
    book: Book,
    workers: Workers,
    printer_name: str | None = None,
    ink: str | None = None,
) -> list[Finding]:
    press, cover = book.settings.print, book.settings.cover
    printer = PRINTERS.get(printer_name or (press.printer if press else ""))
    # The workers take the interior's pages in turns.
    turns = min(workers.jobs, 1 + len(book.entries) // _PUZZLES_PER_SHARE)
    shares = [_Share(folder / BOOK_PDF, slice(first, None, turns)) for first in range(turns)]
    if not printer:
        shares.append(_Share(folder / ANSWERS_PDF))
    elif cover:
        shares.append(_Share(folder / COVER_PDF))
    work = partial(_preflight_file, printer=printer, ink=ink, settings=book.settings)
    try:
        by_share = workers.map("Checking the PDFs", work, shares, lambda _: _PDF_EFFORT)
    except InputError as error:
        return [Finding(str(folder), None, "file", str(error))]
    interior = sorted(dict.fromkeys(chain(*by_share[:turns])), key=lambda own: own.page or 0)
    return [*interior, *chain(*by_share[turns:])]


def _preflight_file(
    share: _Share, printer: Printer | None, ink: str | None, settings: Settings | None
) -> list[Finding]:
    from bookmaker.preflight import preflight_cover, preflight_interior

    path, pages = share
    interior, paper = path.with_name(BOOK_PDF), _stock(settings.print if settings else None, ink)
    if printer and path.name == COVER_PDF and interior.is_file():
        spine = settings.cover.spine_width if settings and settings.cover else None
        has_barcode = bool(settings and settings.barcode_isbn)
        failures = preflight_cover(path, interior, printer, paper, spine, has_barcode)
    else:
        failures = preflight_interior(path, printer, paper, share=pages)
    return [Finding(*failure) for failure in failures]


def _check_pdf(path: Path, printer_name: str | None, ink: str | None) -> Report:
    printer = PRINTERS.get(printer_name or "")
    lock, settings = path.with_name(LOCK_NAME), None
    if printer and path.name in (BOOK_PDF, COVER_PDF) and lock.is_file():
        settings = read_lock(lock).book.settings
    findings = _preflight_file(_Share(path), printer, ink, settings)
    return Report(findings, [f"the pages {_rules(printer_name)}"])


def _stock(press: Print | None, ink: str | None) -> str:
    return stock_for(press.paper if press else "white", ink or (press.ink if press else "black"))
