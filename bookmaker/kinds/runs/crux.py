"""Where a nonogram is hardest: where it first needs the hardest technique that it needs at all.

Plain moves use a line's crosses, the groups that are joined to its ends, and that it is finished.
They are most of a solve, so they are made in bulk, and techniques are named only where they stall.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from bookmaker.core.grid import to_rows
from bookmaker.engine.network import Change, Narrow, Network, State, is_solved, open_cells, values
from bookmaker.engine.probing import shortest_refutation
from bookmaker.kinds.puzzle import Crux
from bookmaker.kinds.runs.clues import BLANK
from bookmaker.kinds.runs.explain import CONTRADICTION, Narrator, on_paper, wiring
from bookmaker.kinds.runs.techniques import UNKNOWN
from bookmaker.kinds.runs.wording import VALUE_OF

WaysOn = dict[int, Sequence[Change]]  # by line

_CROSS = 1 << BLANK
_LAST_PART = 5  # few lines to choose from in the last fifth of the grid hold nobody up


class _Spot(NamedTuple):
    state: State
    technique: str
    line: int


def crux_of_lines(narrator: Narrator) -> Crux:
    wording, state, width = narrator.wording, narrator.state[:], narrator.size.width
    opening = _open_lines(narrator, state)
    start = wording.line_name(_most_telling(opening)) if opening else None
    spot = _hardest_stall(narrator, state)
    if not is_solved(state):
        known = to_rows(values(state), width)
        if found := shortest_refutation(narrator.network, state, None):
            return Crux(start, known, CONTRADICTION, wording.cell_name(found.cell))
        return Crux(start, known, Crux.SEARCH, wording.cell_name(open_cells(state)[0]))
    spot = spot or _narrowest_round(narrator)
    if not spot:
        return Crux(start)
    known = to_rows(values(spot.state), width)
    return Crux(start, known, spot.technique, wording.line_name(spot.line))


def _hardest_stall(narrator: Narrator, state: State) -> _Spot | None:
    """A solver learns a technique only when stuck. `state` ends as far as line logic gets."""
    plain, unlearnt = _plain_network(narrator), iter(narrator.tiers.items())
    learnt: list[Sequence[Narrow]] = []
    spot = None
    plain.propagate(state, plain.all_awake(state))
    while lines := _open_lines(narrator, state):
        tried = (_ways_on(rules, lines, state) for rules in reversed(learnt))
        ways_on = next(filter(None, tried), {})
        while not ways_on:
            technique, rules = next(unlearnt)
            learnt.append(rules)
            if ways_on := _ways_on(rules, lines, state):
                spot = _Spot(state[:], technique, _most_telling(ways_on))
        knows_all = len(learnt) == len(narrator.tiers)
        network = narrator.network if knows_all else plain
        network.propagate(state, _take(network, ways_on, state))
    return spot


def _narrowest_round(narrator: Narrator) -> _Spot | None:
    """For a puzzle that plain moves finish: where the fewest lines have anything to give."""
    state, rounds = narrator.state[:], []
    while lines := _open_lines(narrator, state):
        rounds.append((state[:], lines))
        _take(narrator.network, lines, state)
    later = [own for own in rounds[1:] if _LAST_PART * len(open_cells(own[0])) > len(state)]
    if not later:
        return None
    state, lines = min(later, key=lambda own: len(own[1]))
    line = _most_telling(lines)
    technique = next(name for name, rules in narrator.tiers.items() if rules[line](state))
    return _Spot(state, technique, line)


def _open_lines(narrator: Narrator, state: State) -> WaysOn:
    written = on_paper(state)
    lines = [
        line
        for line, cells in enumerate(narrator.lines)
        if UNKNOWN in written[cells.start : cells.stop : cells.step]
    ]
    return _ways_on(narrator.network.narrows, lines, state)


def _ways_on(rules: Sequence[Narrow], lines: Iterable[int], state: State) -> WaysOn:
    return {line: changes for line in lines if (changes := rules[line](state))}


def _most_telling(ways_on: WaysOn) -> int:
    return max(ways_on, key=lambda line: sum(mask in VALUE_OF for _, mask in ways_on[line]))


def _take(network: Network, ways_on: WaysOn, state: State) -> int:
    changes = chain.from_iterable(ways_on.values())
    return network.apply(state, ((cell, state[cell] & mask) for cell, mask in changes))


def _plain_network(narrator: Narrator) -> Network:
    scratch = narrator.state[:]
    rules = [_plain_rule(narrator, line, scratch) for line in range(len(narrator.lines))]
    return wiring(narrator.size, 1).with_narrows(rules)


def _plain_rule(narrator: Narrator, line: int, scratch: State) -> Narrow:
    """Line logic that overlooks the coloured cells between a line's first and last open ones."""
    line_logic, cells, runs = (
        narrator.network.narrows[line],
        narrator.lines[line],
        narrator.runs[line],
    )
    where, unknown = slice(cells.start, cells.stop, cells.step), narrator.unknown
    to_colour = sum(length for length, _ in runs)

    def narrow(state: State) -> list[Change]:
        masks = state[where]
        written = on_paper(masks)
        first, stop = written.find(UNKNOWN), written.rfind(UNKNOWN) + 1
        if not stop:
            return []
        if written.count(BLANK) + written.count(UNKNOWN) + to_colour == len(written):
            return [(cell, _CROSS) for cell, value in zip(cells, written) if value == UNKNOWN]
        masks[first:stop] = [m if m == _CROSS else unknown for m in masks[first:stop]]
        scratch[where] = masks
        found = line_logic(scratch) or ()
        return [(cell, mask) for cell, mask in found if mask != state[cell] and mask in VALUE_OF]

    return narrow
