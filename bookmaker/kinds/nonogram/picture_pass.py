"""One pass of line logic on a picture that is known, over all its rows or all its columns at once.

A line's *pattern* is the line with each gap closed up to one cell, and its *slack* is the number
of cells that this saves. Every placement of its clue is that pattern, shifted by an offset which
starts at 0, grows only in gaps, and ends at the slack. So there is one step for each offset, in
which an addition carries the placements along as far as they fit the settled cells.

Carries run only one way, so the same steps work backwards on a mirror image of the lanes. What is
reached from both ends belongs to a whole placement. A cell stays open if placements differ there.

Every pattern is centred in its lane at the middle step. So the first and last steps matter only
to the ends of the slackest lines, and are skipped when nothing there can change.
"""

from collections.abc import Sequence

from bookmaker.kinds.nonogram.lanes import REVERSED_BITS, Lanes, lanes_for

# Where the shifted patterns match the picture, and their gaps. From the middle step on, also where
# they don't match, and how far back the opposite step is, whose mirror image has the same offsets.
_Step = tuple[int, int, int | None, int]
# Cells that need a range of the steps, what is reached before that range, and its steps.
_Window = tuple[int, int, list[_Step]]

_GAPS_AS_DIGITS = bytes.maketrans(b"\1-", b"01")
_from_bytes = int.from_bytes


class Pass:
    """Every set of cells here is an integer, laid out by `lanes`."""

    def __init__(self, lines: Sequence[bytes]) -> None:
        self.lanes = lanes = lanes_for(len(lines), len(lines[0]))
        self.picture = lanes.pack(lines)
        self._windows = _windows(_steps(lines, lanes, self.picture), lanes)

    def narrow(self, open_cells: int, changed: int) -> int:
        """The cells that the lines through `changed` settle. All but the open are as pictured."""
        lanes = self.lanes
        at_stake, reached, steps = self._window(open_cells, changed)
        by_step, size, may_differ = [], lanes.bytes, 0
        for matches, gaps, mismatches, opposite in steps:
            fits = matches | open_cells
            seeds = reached & gaps & fits
            reached = (fits + seeds) ^ fits | seeds
            by_step.append(reached)
            if mismatches is not None:
                # `Lanes.mirrored`, inlined: the calls would cost a tenth of a pass.
                back = by_step[opposite].to_bytes(size, "little").translate(REVERSED_BITS)
                may_differ |= reached & _from_bytes(back) & mismatches
        return lanes.in_neither_half(at_stake, may_differ)

    def suppose(self, open_cells: int, changed: int, wrong: int) -> tuple[int, int] | None:
        """The same, if the `wrong` cells are settled the other way than in the picture.

        Gives the cells that are settled as pictured and those that must be wrong too, or None if
        a line has no placement.
        """
        lanes = self.lanes
        at_stake, reached, steps = self._window(open_cells | wrong, changed)
        by_step, size, may_differ, may_match = [], lanes.bytes, 0, 0
        for matches, gaps, mismatches, opposite in steps:
            fits = matches ^ wrong | open_cells
            seeds = reached & gaps & fits
            reached = (fits + seeds) ^ fits | seeds
            by_step.append(reached)
            if mismatches is not None:
                back = by_step[opposite].to_bytes(size, "little").translate(REVERSED_BITS)
                placed = reached & _from_bytes(back)
                may_differ |= placed & mismatches
                may_match |= placed & matches
        right = lanes.in_neither_half(at_stake, may_differ)
        if right & wrong:
            return None
        return right, lanes.in_neither_half(at_stake & open_cells, may_match)

    def _window(self, cells: int, changed: int) -> _Window:
        """Those of the cells that share a line with a changed one, and the steps that they need."""
        lanes = self.lanes
        ends = (changed + lanes.cells) & lanes.ends  # a carry runs from a change to its line's end
        at_stake = cells & ends - (ends >> lanes.length)
        for needed_by, reached, steps in self._windows:
            if at_stake & needed_by:
                return at_stake, reached, steps
        return 0, 0, []


def _patterns(lines: Sequence[bytes], width: int) -> tuple[int, int, int]:
    """As lanes, the gaps of the centred patterns. Then the most room below and above any."""
    text = b"-" + b"\0 -".join(lines) + b"\0"  # with borders; a dash is an empty cell that stays
    patterns = text.replace(b"\1\0", b"\1-").translate(_GAPS_AS_DIGITS, b"\0").split()
    room = width - 1
    gaps = int(b"0".join([pattern.center(room, b"0") for pattern in patterns]), 2) << 1
    slackest = min(patterns, key=len).center(room, b"0")
    return gaps, room - 1 - slackest.rindex(b"1"), slackest.index(b"1")


def _steps(lines: Sequence[bytes], lanes: Lanes, picture: int) -> list[_Step]:
    """A parting bit always sends a carry up to the next start, which lets it in at offset 0."""
    centred, below, above = _patterns(lines, lanes.width)
    mirrored, slack = lanes.mirrored(centred), below + above
    starts, inside, partings = lanes.starts, lanes.cells | lanes.ends, lanes.partings
    both = centred | mirrored
    lowest = both ^ both & (both - starts)  # in each lane
    # As at the last step. Each of the steps before it is one place lower.
    last_gaps = centred << above | mirrored << below
    first_gaps = (centred & lowest) << above | (mirrored & lowest) << below
    steps: list[_Step] = []
    for shift in range(slack, -1, -1):
        gaps = last_gaps >> shift & inside | first_gaps >> shift & starts | partings
        matches, opposite = gaps ^ picture, 2 * shift - slack - 1
        steps.append((matches, gaps, matches ^ inside if opposite < 0 else None, opposite))
    return steps


def _windows(steps: list[_Step], lanes: Lanes) -> list[_Window]:
    """All the steps, then all but the first and last, and so on.

    A line that is settled as far as the picture itself gets in a step has no other placement up
    to there, so the step needn't be taken. The mirror image does the same for the last step.
    """
    windows, before = [], lanes.partings
    while steps:
        matches, gaps, _, _ = steps[0]
        seeds = before & gaps & matches
        reached = (matches + seeds) ^ matches | seeds
        windows.append((reached, before, steps))
        before, steps = reached, steps[1:-1]
    return windows
