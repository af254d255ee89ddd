"""What a column holds, to judge by its cells and not by its heading."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

from bookmaker.rosters.rows import Row

T = TypeVar("T")

SAMPLE = 200  # rows, which tell as much as all would
NOT_A_NAME = re.compile(r"[^a-zA-Z\u00c0-\uffff]*|.*@.*")
_PARTICLE = re.compile(r"v[ao]n|vd|v|d[aeiou]?|d[aeo][nrs]|del|te[nr]?|het|t|op|in|aan|zu|l[ae]|al")
_FEWEST_TO_REPEAT = 3


def words_of(text: str) -> list[str]:
    """In lower case, with no accents and no punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFC", bare))


def key_of(text: str) -> str:
    return "".join(words_of(text))


def mostly(items: Sequence[T], holds: Callable[[T], object]) -> bool:
    return 2 * sum(bool(holds(item)) for item in items) > len(items)


def cells_in(rows: Sequence[Row], column: int) -> list[str]:
    """A sample of those that are filled."""
    return [cell for row in rows[:SAMPLE] if (cell := row.cell(column))]


def is_particle(text: str) -> bool:
    """As in van der Els, or de la Cruz."""
    return text.islower() and all(map(_PARTICLE.fullmatch, words_of(text)))


def looks_like_name(cell: str) -> bool:
    """A few words with no figures, of which only particles start in lower case."""
    words = [word for word in cell.split() if not is_particle(word)]
    if NOT_A_NAME.fullmatch(cell) or re.search(r"[\d:/!?&]", cell) or len(cell) < 2:
        return False
    return 0 < len(words) <= 5 and not any(word.islower() for word in words)


def looks_like_whole_name(cell: str) -> bool:
    return looks_like_name(cell) and len(words_of(cell.replace("-", "").replace("'", ""))) > 1


def has_first_name(cell: str) -> bool:
    """A common one. Most lists have some, so their absence from one cell tells little."""
    return not _first_names().isdisjoint(words_of(cell))


@cache
def _first_names() -> frozenset[str]:
    text = Path(__file__).with_name("first_names.txt").read_text(encoding="utf-8")
    return frozenset(words_of(re.sub("#.*", "", text)))


def is_category(cells: Sequence[str]) -> bool:
    """A few values that come again and again, as a house or a teacher does."""
    return len(cells) >= _FEWEST_TO_REPEAT and 2 * len(set(cells)) <= len(cells)


def are_same_people(rows: Sequence[Row], some: Sequence[int], others: Sequence[int]) -> bool:
    """Whether the name in some columns is that in the others, or a part of it."""

    def words(row: Row, columns: Sequence[int]) -> set[str]:
        return {word for column in columns for word in words_of(row.cell(column))}

    pairs = [(words(row, some), words(row, others)) for row in rows[:SAMPLE]]
    both = [pair for pair in pairs if all(pair)]
    return mostly(both, lambda pair: len(pair[0] & pair[1]) >= min(2, *map(len, pair)))
