"""`collect`: an annual or a best-of, from the puzzles of built books."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from bookmaker.book.entry import Entry, Printing
from bookmaker.book.lock.reading import Lock, lock_path, read_lock
from bookmaker.book.plan.orders import Orders
from bookmaker.book.recipes import Collected, Job
from bookmaker.core.levels import LEVELS
from bookmaker.core.rng import derive_seed
from bookmaker.errors import UnmetError, counted
from bookmaker.spec.paths import matching
from bookmaker.spec.section import Section


def locks_matching(patterns: Iterable[str], folder: Path, own: Path) -> Iterator[Lock]:
    """The books that `avoid` or `collect` names, less the one that is being built."""
    for path in matching(patterns, folder, folders=True):
        if lock_path(path).resolve() != own.resolve():
            yield read_lock(path)


class Collector:
    """Serves all the sections of one book, so that no two take the same puzzle."""

    def __init__(
        self,
        folder: Path,
        own: Path,
        seed: str,
        avoided: Collection[str],
        earlier: Sequence[Entry],
    ) -> None:
        self._folder, self._own, self._seed = folder, own, seed
        self._taken = set(avoided)  # fingerprints
        self._had = {entry.fingerprint for entry in earlier if entry.collected_from}

    def jobs(self, orders: Orders) -> list[Job]:
        section = orders.section
        found = list(self._matching(section))
        if len(found) < (section.count or 1):
            raise UnmetError(
                f"{orders.place}`collect` needs {counted(section.count or 1, 'puzzle')}, and those "
                f"books have {len(found)} more that match; name more books, lower `count`, or "
                "loosen `kind`, `size` or `difficulty`"
            )
        chosen = self._chosen(found, section.count or len(found))
        self._taken |= chosen
        entries = [entry for entry in found if entry.fingerprint in chosen]
        if section.difficulty:
            entries.sort(key=lambda entry: LEVELS.index(entry.difficulty))
        return [orders.job(Collected(entry), index) for index, entry in enumerate(entries)]

    def _matching(self, section: Section) -> Iterator[Entry]:
        seen = set(self._taken)
        for lock in locks_matching(section.collect or (), self._folder, self._own):
            book = lock.book
            day = book.date.isoformat() if book.date else None
            for entry in book.entries:
                if _passes(section, entry) and entry.fingerprint not in seen:
                    seen.add(entry.fingerprint)
                    printing = Printing(book.title, book.issue, book.printed_number(entry), day)
                    yield replace(entry, collected_from=entry.collected_from or printing)

    def _chosen(self, found: Sequence[Entry], count: int) -> set[str]:
        """Those that the book has already, then by the seed; a subject again only at need."""
        ranked = sorted(
            found,
            key=lambda e: (e.fingerprint not in self._had, derive_seed(self._seed, e.fingerprint)),
        )
        subjects: set[str | None] = set()
        repeats = set()
        for entry in ranked:
            if entry.subject and entry.subject in subjects and entry.fingerprint not in self._had:
                repeats.add(entry.fingerprint)
            subjects.add(entry.subject)
        ranked.sort(key=lambda entry: entry.fingerprint in repeats)
        return {entry.fingerprint for entry in ranked[:count]}


def _passes(section: Section, entry: Entry) -> bool:
    return (
        section.kind in (None, entry.puzzle.kind)
        and section.size in (None, entry.puzzle.size)
        and entry.difficulty in (section.difficulty or LEVELS)
    )
