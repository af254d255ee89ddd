"""Building, reprinting and rerolling books."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from bookmaker.api.leftovers import PART_KEY, remember
from bookmaker.api.publishing import Built, as_printed, publish, stamp_for, with_layout
from bookmaker.book.lock.files import write_file
from bookmaker.book.lock.reading import LOCK_NAME, Lock, read_lock
from bookmaker.book.lock.store import ANSWERS_PDF, BOOK_PDF, COVER_PDF
from bookmaker.book.lock.writing import lock_of
from bookmaker.book.make.assembler import Assembler
from bookmaker.book.make.rerolling import reroll
from bookmaker.book.make.verifying import prove, prove_lock, regenerate
from bookmaker.book.workers import Notes, Workers
from bookmaker.editions.registry import EDITIONS
from bookmaker.errors import InputError
from bookmaker.inputs.limits import LAST_ISSUE
from bookmaker.kinds.registry import KINDS, kind_name
from bookmaker.pages.press import lay_out, style_of
from bookmaker.render.pdf import to_pdf
from bookmaker.spec.document import YamlFile
from bookmaker.spec.loading import NoSuchSpec, Spec, read_spec, resolve
from bookmaker.spec.paths import portable
from bookmaker.spec.section import looks_like_path
from bookmaker.spec.subjects import subject_named
from bookmaker.words import Words

_PATH_FLAGS = ("roster", "layout", "pictures")


def load_spec(
    source: str | Path,
    *,
    seed: str | None = None,
    layout: str | Path | None = None,
    edition: int | None = None,
) -> Spec:
    """Read a YAML file or a bundled spec. InputError lists all that is wrong with it."""
    return read_spec(source, {"seed": seed, "layout": layout, "edition": edition})


def build(
    spec: Spec | str | Path,
    *,
    issue: int | None = None,
    out: str | Path = "output",
    jobs: int = 1,
    fresh: bool = False,
    booklet: bool = False,
    edition: int | None = None,
) -> Built:
    """Generate, prove and print a book. In a series, today's date picks the issue by default."""
    notes = Notes()
    spec = spec if isinstance(spec, Spec) else load_spec(spec)
    spec = spec if edition is None else spec.in_edition(edition)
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
    """With the arguments that made it, unless a spec says it all."""
    spec = _handout_spec(kind_or_spec, {**flags, "handout": True})
    arguments = [
        part
        for key, value in flags.items()
        if value is not None and key not in ("seed", "edition")
        for part in (
            f"--{key.replace('_', '-')}",
            _relative(value) if key in _PATH_FLAGS else value,
        )
    ]
    if spec.document.lines and not arguments and flags.get("seed") is flags.get("edition") is None:
        return spec
    return replace(spec, command=("handout", _relative(kind_or_spec), *arguments))


def _relative(path: str) -> str:
    """A lock holds no absolute path, so the command is one to run beside its files."""
    return ",".join(portable(part).removeprefix(".../") for part in path.split(","))


def _handout_spec(kind_or_spec: str, flags: Mapping[str, Any]) -> Spec:
    try:
        kind = KINDS[kind_name(kind_or_spec)]
    except ValueError:
        try:
            return read_spec(kind_or_spec, flags)
        except NoSuchSpec as error:
            raise InputError(f"{error}; or give a kind: {' or '.join(KINDS)}") from None
    words = Words(flags.get("language") or "en")
    section = {"kind": kind.name, **kind.handout}
    if looks_like_path(flags.get("pictures") or "") or flags.get("subjects") or flags.get("words"):
        del section["count"]  # all that are named
    if flags.get("words"):
        del section["size"]  # to fit each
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
        assembler, to_come = Assembler(spec, out, fresh, workers), set(issues)
        for issue in chosen:
            folder = assembler.folder(issue)
            lock = lock_of(assembler.book(issue, to_come), folder / LOCK_NAME)
            if issue == chosen[-1]:
                workers.close()
            yield publish(lock.book, lock, folder, booklet, workers.reporter, fresh=fresh)
            if issue:
                assembler.written(issue)
                to_come.discard(issue)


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
        prove_lock(lock, workers)
        if from_seeds:
            regenerate(lock, workers)
    # The folder's name comes from where the lock lies, never from what it says.
    folder = Path(out) / lock.path.parent.resolve().name if out else lock.path.parent
    replaces = lock if folder / LOCK_NAME == lock.path else None
    return publish(printed, lock, folder, booklet, workers.reporter, replaces)


def reroll_book(
    book: str | Path, numbers: Sequence[int], workers: Workers, subject: str | None = None
) -> Built:
    old = read_lock(book)
    folder = old.path.parent
    if subject is not None:
        subject = _subject_for(old, numbers, subject)
    with workers:
        prove((*old.book.entries, *old.book.previous), old.path, workers)
        lock = lock_of(reroll(old, numbers, subject, workers), folder / LOCK_NAME)
    replaces = old if old.path.name == LOCK_NAME else None
    printed = replace(as_printed(old, workers.reporter), entries=lock.book.entries)
    return publish(printed, lock, folder, False, workers.reporter, replaces)


def _subject_for(lock: Lock, numbers: Sequence[int], typed: str) -> str:
    if len(numbers) > 1:
        raise InputError("--subject: a subject comes once in a book; name one puzzle")
    edition, kinds = EDITIONS[lock.book.edition], {e.puzzle.kind for e in lock.book.entries}
    known = {
        listing.title
        for kind in kinds
        if KINDS[kind].gallery and edition.knows(kind)
        for listing in edition.listings(kind, None)
    }
    try:
        return subject_named(typed, lock.book.settings.language, known or None)
    except ValueError as error:
        raise InputError(f"--subject: {error}") from None


def write_answers(
    book: str | Path, to: Path | None, only: Sequence[int], layout: str | None, workers: Workers
) -> tuple[Path, int]:
    """The key's path and its number of pages."""
    lock = read_lock(book)
    folder, count = lock.path.parent, len(lock.book.entries)
    if only and only[-1] > count:
        raise InputError(f"--only: there is no puzzle {only[-1]}; the book has 1 to {count}")
    # A part of the key must not pass for the whole.
    to = to or folder / (PART_KEY if only else ANSWERS_PDF)
    if to.suffix.lower() != ".pdf" or to.resolve() in (
        (folder / n).resolve() for n in (BOOK_PDF, COVER_PDF)
    ):
        raise InputError(f"--to: the key can't be written to {to}; name a .pdf file of its own")
    restyled = style_of(with_layout(lock.book, layout, workers.reporter)) if layout else None
    with workers:
        prove_lock(lock, workers)
    printed = as_printed(lock, workers.reporter, layout)
    key = lay_out(printed).key(set(only), restyled)
    data = to_pdf(key, stamp_for(lock, printed))
    write_file(to, data)
    if to.resolve() not in (folder.resolve() / name for name in (ANSWERS_PDF, PART_KEY)):
        remember(lock, {to: (data, lock.stamp)})  # those two are known by their stamps
    return to, len(key.pages)
