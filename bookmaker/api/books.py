"""Building, reprinting and rerolling books."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from bookmaker.api.publishing import Built, as_printed, publish, stamp_for, with_layout
from bookmaker.book import assembly
from bookmaker.book.files import write_file
from bookmaker.book.lock import LOCK_NAME, lock_of, read_lock
from bookmaker.book.store import ANSWERS_PDF, BOOK_PDF, COVER_PDF
from bookmaker.book.workers import Notes, Workers
from bookmaker.errors import InputError
from bookmaker.inputs.limits import LAST_ISSUE
from bookmaker.kinds.registry import KINDS, kind_name
from bookmaker.pages.press import lay_out, style_of
from bookmaker.render.pdf import to_pdf
from bookmaker.spec.document import YamlFile
from bookmaker.spec.loading import NoSuchSpec, Spec, read_spec, resolve
from bookmaker.spec.section import looks_like_path
from bookmaker.words import Words


def load_spec(
    source: str | Path, *, seed: str | None = None, layout: str | Path | None = None
) -> Spec:
    """Read a YAML file or a bundled spec. InputError lists all that is wrong with it."""
    return read_spec(source, {"seed": seed, "layout": layout})


def build(
    spec: Spec | str | Path,
    *,
    issue: int | None = None,
    out: str | Path = "output",
    jobs: int = 1,
    fresh: bool = False,
    booklet: bool = False,
) -> Built:
    """Generate, prove and print a book. In a series, today's date picks the issue by default."""
    notes = Notes()
    spec = spec if isinstance(spec, Spec) else load_spec(spec)
    issues = () if issue is None else (issue,)
    (built,) = build_issues(spec, issues, Path(out), fresh, booklet, Workers(jobs, notes))
    return replace(built, notes=tuple(notes.notes))


def reprint(
    book: str | Path,
    *,
    from_seeds: bool = False,
    layout: str | Path | None = None,
    out: str | Path | None = None,
    booklet: bool = False,
    jobs: int = 1,
) -> Built:
    """Prove a lock's puzzles again and print them."""
    notes = Notes()
    built = reprint_book(book, from_seeds, layout, out, booklet, Workers(jobs, notes))
    return replace(built, notes=tuple(notes.notes))


def handout_spec(kind_or_spec: str, flags: Mapping[str, Any]) -> Spec:
    flags = {**flags, "handout": True}
    try:
        kind = KINDS[kind_name(kind_or_spec)]
    except ValueError:
        try:
            return read_spec(kind_or_spec, flags)
        except NoSuchSpec as error:
            raise InputError(f"{error}; or give a kind: {' or '.join(KINDS)}") from None
    words = Words(flags.get("language") or "en")
    section = {"kind": kind.name, **kind.handout}
    if looks_like_path(flags.get("pictures") or ""):
        del section["count"]  # all of the images
    data = {"title": words("handout_title", kind=words(kind.name)), "sections": [section]}
    return resolve(f"handout-{kind.name}", YamlFile("handout", Path(), data), flags)


def build_issues(
    spec: Spec, issues: Sequence[int], out: Path, fresh: bool, booklet: bool, workers: Workers
) -> Iterator[Built]:
    series = spec.settings.series
    if issues and not series:
        raise InputError(
            f"{spec.document.name} has no `series`, so it has no issues; leave --issue out, "
            "or add `series: {first_issue: 2026-01-05, every: week}`"
        )
    chosen: Sequence[int | None] = issues or [series.issue_on(date.today()) if series else None]
    if not all(issue is None or 1 <= issue <= LAST_ISSUE for issue in chosen):
        raise InputError(f"the issue is out of range; the limit is 1 to {LAST_ISSUE:,}")
    for warning in spec.warnings:
        workers.reporter.note(warning)
    with workers:
        assembler = assembly.Assembler(spec, out, fresh, workers)
        for issue in chosen:
            folder = assembler.folder(issue)
            lock = lock_of(assembler.book(issue), folder / LOCK_NAME)
            if issue == chosen[-1]:
                workers.close()
            yield publish(lock.book, lock, folder, booklet, workers.reporter, fresh=fresh)


def reprint_book(
    book: str | Path,
    from_seeds: bool,
    layout: str | Path | None,
    out: str | Path | None,
    booklet: bool,
    workers: Workers,
) -> Built:
    lock = read_lock(book)
    printed = with_layout(lock.book, layout, workers.reporter)
    with workers:
        assembly.prove_lock(lock, workers)
        if from_seeds:
            assembly.regenerate(lock, workers)
    # The folder's name comes from where the lock lies, never from what it says.
    folder = Path(out) / lock.path.parent.resolve().name if out else lock.path.parent
    replaces = lock if folder / LOCK_NAME == lock.path else None
    return publish(printed, lock, folder, booklet, workers.reporter, replaces)


def reroll_book(book: str | Path, numbers: Sequence[int], workers: Workers) -> Built:
    old = read_lock(book)
    folder = old.path.parent
    with workers:
        assembly.prove_lock(old, workers)
        lock = lock_of(assembly.reroll(old.book, numbers, workers), folder / LOCK_NAME)
    replaces = old if old.path.name == LOCK_NAME else None
    printed = replace(as_printed(old, workers.reporter), entries=lock.book.entries)
    return publish(printed, lock, folder, False, workers.reporter, replaces)


def write_answers(
    book: str | Path, to: Path | None, only: Sequence[int], layout: str | None, workers: Workers
) -> tuple[Path, int]:
    """The key's path and its number of pages."""
    lock = read_lock(book)
    folder, count = lock.path.parent, len(lock.book.entries)
    if only and only[-1] > count:
        raise InputError(f"--only: there is no puzzle {only[-1]}; the book has 1 to {count}")
    # A part of the key must not pass for the whole.
    to = to or folder / ("answers-selected.pdf" if only else ANSWERS_PDF)
    if to.suffix.lower() != ".pdf" or to.resolve() in (
        (folder / n).resolve() for n in (BOOK_PDF, COVER_PDF)
    ):
        raise InputError(f"--to: the key can't be written to {to}; name a .pdf file of its own")
    restyled = style_of(with_layout(lock.book, layout, workers.reporter)) if layout else None
    with workers:
        assembly.prove_lock(lock, workers)
    printed = as_printed(lock, workers.reporter, layout)
    key = lay_out(printed).key(set(only), restyled)
    return write_file(to, to_pdf(key, stamp_for(lock, printed))), len(key.pages)
