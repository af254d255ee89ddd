"""Holding a stored book to its promises: each puzzle is proved, is there once, and has its seed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import compress
from pathlib import Path

from bookmaker.book.entry import Entry, Seeded
from bookmaker.book.lock.reading import RESTORE, Lock
from bookmaker.book.make.job import PICTURE_EFFORT
from bookmaker.book.make.matching import generated
from bookmaker.book.make.proofs import fault_by_engine
from bookmaker.book.plan.pool import gallery_of
from bookmaker.core.levels import EXTREME
from bookmaker.errors import UnmetError, counted
from bookmaker.kinds.puzzle import BudgetSpent, Made, Puzzle
from bookmaker.kinds.registry import generator_of
from bookmaker.pictures.catalogue import catalogue
from bookmaker.system.workers import Workers
from bookmaker.version import VERSION


def solving_effort(puzzle: Puzzle) -> int:
    return 1 + puzzle.size.cells // 150


def proof_effort(entry: Entry) -> int:
    return solving_effort(entry.puzzle)


def _refuse(
    where: Path | str, entries: Sequence[Entry], faults: Sequence[str | None], why: str
) -> None:
    lines = [f"{where}: puzzle {e.number}: {fault}" for e, fault in zip(entries, faults) if fault]
    if lines:
        raise UnmetError("\n".join([*lines[:20], why]))


def prove(entries: Sequence[Entry], path: Path, workers: Workers) -> None:
    faults = workers.map("Proving puzzles", fault_by_engine, entries, proof_effort)
    _refuse(path, entries, faults, f"the lock was edited or damaged; {RESTORE}")


@contextmanager
def confirming(entries: Sequence[Entry], workers: Workers) -> Iterator[None]:
    """The engine has the last word on new puzzles, as a generator may have logic of its own.

    The workers prove them during the block, which ends only if all are right.
    """
    entries = [entry for entry in entries if entry.difficulty != EXTREME]  # just proved, slowly
    faults = workers.each("Proving puzzles", fault_by_engine, entries, proof_effort)
    yield
    advice = "this is a fault in bookmaker, and nothing was written; another seed avoids it"
    _refuse("the new puzzles", entries, list(faults), advice)


def repeats(entries: Sequence[Entry]) -> Iterator[str | None]:
    """For each puzzle, the fault if an earlier one is the same."""
    first: dict[object, int] = {}
    for entry in entries:
        twin = next((first[key] for key in entry.identities if key in first), None)
        yield f"it is the same puzzle as {twin}, perhaps turned or mirrored" if twin else None
        for key in entry.identities:
            first.setdefault(key, entry.number)


def prove_lock(lock: Lock, workers: Workers, from_seeds: bool = False) -> None:
    book = lock.book
    prove((*book.entries, *book.previous), lock.path, workers)
    advice = f"the lock was edited; reroll one of each pair, or {RESTORE}"
    _refuse(lock.path, book.entries, list(repeats(book.entries)), advice)
    if from_seeds:
        _regenerate(lock, workers)


def _seeded(entry: Entry) -> Seeded:
    assert isinstance(entry.first_origin, Seeded)
    return entry.first_origin


def _seed_effort(entry: Entry) -> int:
    request = _seeded(entry).request
    return PICTURE_EFFORT if entry.picture else generator_of(request.kind).effort(request)


def _comes_from_its_seed(entry: Entry) -> bool:
    request, seed, picture, *_ = _seeded(entry)
    made: Made | None = None
    if not picture:
        with suppress(BudgetSpent):
            made = generated(request, seed)
    elif picture.subject in catalogue():
        made = gallery_of(request.kind).redraw(request, picture, seed)
    return made == (entry.puzzle, entry.solution, entry.difficulty)


def _regenerate(lock: Lock, workers: Workers) -> None:
    """Make again all that this version can, and fail if a puzzle of its own differs."""
    book, note = lock.book, workers.reporter.note
    if supplied := sum(not isinstance(entry.first_origin, Seeded) for entry in book.entries):
        note(f"not regenerated: {counted(supplied, 'puzzle')} from your files, images or words")
    every = (*book.entries, *book.previous, *book.cover_entries)
    seeded = [entry for entry in every if isinstance(entry.first_origin, Seeded)]
    tried = [entry for entry in seeded if not entry.picture or _seeded(entry).version == VERSION]
    results = workers.map("Regenerating puzzles", _comes_from_its_seed, tried, _seed_effort)
    regenerated = set(map(id, compress(tried, results)))
    others = [entry for entry in seeded if id(entry) not in regenerated]

    ours = [entry for entry in others if _seeded(entry).version == VERSION]
    fault = "its seed gives a puzzle that differs from the stored one"
    advice = (
        "the lock was edited, or the artwork's packages aren't the pinned ones; nothing was "
        "written. Without --from-seeds the stored puzzles are printed"
    )
    _refuse(lock.path, ours, [fault] * len(ours), advice)
    prove(others, lock.path, workers)
    for version, count in Counter(_seeded(entry).version for entry in others).items():
        note(
            f"proved, but not regenerated: {counted(count, 'puzzle')} of bookmaker {version}, "
            "which is the version that regenerates them"
        )
