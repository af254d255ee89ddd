"""Seeds pinned to puzzles. If one changes, raise that kind's generator version."""

import hashlib
import json

import pytest

import bookmaker
from bookmaker.kinds.registry import KINDS

VERSIONS = {"nonogram": 1, "ripple": 1, "colour-nonogram": 1}
GOLDEN = [
    ("nonogram", {"size": "5", "difficulty": "hard", "pictures": "abstract"}, "4f2f0f18e76a"),
    ("nonogram", {"size": "15", "difficulty": "easy", "pictures": "abstract"}, "4142e769409c"),
    ("nonogram", {"size": "20x12", "difficulty": "medium", "pictures": "abstract"}, "4fbbbdc43a19"),
    ("nonogram", {"size": "25", "difficulty": "hard", "pictures": "abstract"}, "cf61b78ce0f9"),
    ("nonogram", {"size": "15", "difficulty": "expert", "pictures": "abstract"}, "b0e22eb67263"),
    ("nonogram", {"size": "15", "density": 0.2}, "dade41046c26"),
    ("nonogram", {"size": "15", "difficulty": "easy"}, "35a6de024360"),
    ("nonogram", {"size": "30", "difficulty": "hard"}, "cce8d8029e05"),
    ("nonogram", {"size": "22x17", "pictures": "travel"}, "3627a7bec949"),
    ("ripple", {"size": "6", "difficulty": "easy", "rooms": "mixed"}, "ae926a7bbc4f"),
    ("ripple", {"size": "9", "difficulty": "medium", "rooms": "small"}, "1eff7bef8101"),
    ("ripple", {"size": "12x9", "difficulty": "hard", "rooms": "large"}, "3c28fd1ff070"),
    ("ripple", {"size": "8", "difficulty": "expert", "rooms": "mixed"}, "818e1d907980"),
    ("ripple", {"size": "7", "givens": "free"}, "ce72c0fd2662"),
    ("ripple", {"size": "9", "givens": "minimal", "rooms": "large"}, "fd1e20b0c1be"),
]


def test_the_versions_that_these_are_pinned_to():
    assert {name: kind.version for name, kind in KINDS.items()} == VERSIONS


@pytest.mark.parametrize(("kind", "keys", "digest"), GOLDEN)
def test_a_seed_gives_its_puzzles(kind, keys, digest):
    entries = bookmaker.generate(kind, seed="golden", count=4, **keys)
    puzzles = [(entry.puzzle.to_record(), entry.solution, entry.difficulty) for entry in entries]
    assert hashlib.sha256(json.dumps(puzzles).encode()).hexdigest()[:12] == digest
