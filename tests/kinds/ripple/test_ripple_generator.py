from collections import Counter

import pytest

import bookmaker
from bookmaker.kinds.ripple.puzzle import Ripple
from tests.support import oracle


def make(**keys):
    return [entry.to_record() for entry in bookmaker.generate("ripple", seed="r", **keys)]


def room_sizes(record):
    return list(Counter(room for row in record["rooms"] for room in row).values())


@pytest.mark.parametrize(
    ("size", "rooms", "largest"),
    [
        ("8", "small", 4),
        ("17", "small", 4),
        ("5x14", "5", 5),
        ("30", "mixed", 6),
        ("12x9", "large", 8),
    ],
)
def test_rooms_at_every_size(size, rooms, largest):
    (record,) = make(size=size, rooms=rooms, difficulty="medium")
    Ripple.from_record(record)  # refuses a room in two pieces
    assert max(room_sizes(record)) == largest
    assert oracle.level(record) == "medium"


def test_room_sizes_are_like_published_ones():
    sizes = Counter(size for record in make(size=10, count=10) for size in room_sizes(record))
    assert 0.22 < sizes[1] / sizes.total() < 0.33
    assert all(sizes[size] / sizes.total() > 0.08 for size in range(2, 7))


def test_givens_are_symmetric_and_an_easy_puzzle_keeps_a_quarter():
    for record in make(size="7x9", count=5, difficulty="easy"):
        given = [bool(digit) for row in record["givens"] for digit in row]
        assert given == given[::-1]
        assert 4 * sum(given) >= len(given)


def test_minimal_givens_have_none_to_spare():
    for record in make(size=7, count=4, rooms="large", givens="minimal"):
        assert oracle.two_solutions(record) == [record["solution"]]
        assert oracle.level(record) == record["difficulty"]
        for row in record["givens"]:
            for column, digit in enumerate(row):
                row[column] = 0
                assert len(oracle.two_solutions(record)) == (2 if digit else 1)
                row[column] = digit


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        (((1, 2, 1), (2, 1, 3)), "is given as 3"),
        (((1, 1, 3), (2, 1, 2)), "doesn't hold 1 to 3"),
        (((1, 2, 3), (1, 3, 2)), "too close"),
    ],
)
def test_the_answer_check_knows_each_rule(answer, complaint):
    assert complaint in Ripple.checked(["AAA", "BBB"], [[0, 0, 3], [0, 0, 0]]).mistake(answer)
