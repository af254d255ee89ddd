"""The number on a pupil's sheet that opens it in the playable page, which holds no names."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from bookmaker.book.model import Book
from bookmaker.core.rng import public_digest

_DIGITS = 6


def sheet_ids(book: Book) -> Mapping[str, str]:
    """Each pupil's. It follows from the seed and the pupil, whoever else is in the class."""
    return _ids(book.seed, book.pupils, tuple(map(book.original_name, book.pupils)))


def with_ids_kept(book: Book, old: Book, former_names: Mapping[str, str]) -> Book:
    """A pupil with a new name may hold a sheet that was printed under the former one."""
    originals = {pupil: old.original_name(was) for pupil, was in former_names.items()}
    taken = set(originals.values())
    for pupil in book.pupils:
        if pupil not in originals:
            own = pupil
            while own in taken:  # a newcomer has the name that another gave up
                own += "+"
            originals[pupil] = own
            taken.add(own)
    return replace(book, renamed={p: originals[p] for p in book.pupils if originals[p] != p})


@lru_cache(maxsize=4)
def _ids(seed: str, pupils: tuple[str, ...], originals: tuple[str, ...]) -> Mapping[str, str]:
    numbers = [str(int(public_digest(seed, "pupil", own), 16)) for own in originals]
    return dict(zip(pupils, distinct_endings(numbers)))


def distinct_endings(numbers: Sequence[str]) -> list[str]:
    """Those that end alike all get more digits, so the short ID opens nobody else's sheet."""
    endings = [number[-_DIGITS:] for number in numbers]
    for length in range(_DIGITS + 1, max(map(len, numbers), default=0) + 1):
        uses = Counter(endings)
        endings = [n[-length:] if uses[own] > 1 else own for n, own in zip(numbers, endings)]
    return endings


def sheet_id_label(book: Book, sheet_id: str) -> str:
    """In two halves, for a child to copy."""
    return book.words("sheet_id", id=f"{sheet_id[:3]} {sheet_id[3:]}")
