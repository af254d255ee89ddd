from itertools import pairwise, product

import pytest

from bookmaker.core.grid import Size, to_rows
from bookmaker.core.rng import Rng
from bookmaker.kinds.nonogram.noise import low_ground


def plain_heights(size, smoothing, rng):
    width, height = size.width + smoothing, size.height + smoothing
    rows = to_rows(rng.bytes(width * height), width)
    for _ in range(smoothing):
        rows = [[a + b for a, b in pairwise(row)] for row in rows]
        rows = [[a + b for a, b in zip(*pair)] for pair in pairwise(rows)]
    return [height for row in rows for height in row]


@pytest.mark.parametrize("smoothing", [0, 1, 3, 4, 5, 13, 24])
def test_the_lowest_cells_are_filled_and_the_first_of_equals(smoothing):
    for size, share in product([Size(5, 5), Size(23, 17)], [0.2, 0.5, 0.8]):
        count, seed = int(share * size.cells), str(share)
        heights = plain_heights(size, smoothing, Rng(seed))
        lowest = set(sorted(range(size.cells), key=heights.__getitem__)[:count])
        expected = [cell in lowest for cell in range(size.cells)]
        assert list(low_ground(size, smoothing, count, Rng(seed))) == expected
