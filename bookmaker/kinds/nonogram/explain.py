"""A nonogram's solve, step by step, in words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from bookmaker.engine.network import Change, Narrow, Network, Rule, State
from bookmaker.engine.probing import Refutation, record
from bookmaker.kinds.nonogram import rules
from bookmaker.kinds.nonogram.line import EMPTY, FILLED
from bookmaker.kinds.nonogram.puzzle import Clue, Nonogram, clue_text
from bookmaker.kinds.nonogram.techniques import TECHNIQUES, Deduction, apply_technique
from bookmaker.kinds.puzzle import Step
from bookmaker.words import Words

ALL_PLACEMENTS, CONTRADICTION = "all placements", "contradiction"
_TIERS = (*TECHNIQUES, ALL_PLACEMENTS)


def steps(puzzle: Nonogram, words: Words, keep_going: Callable[[], bool]) -> Iterator[Step]:
    network, state = rules.model(puzzle)
    lines = list(zip(puzzle.rows + puzzle.columns, rules.lines(puzzle.size), network.narrows))
    teaching = [
        Rule(tier, cells, _technique_rule(technique, clue, cells, line_logic), idempotent=False)
        for tier, technique in enumerate(_TIERS)
        for clue, cells, line_logic in lines
    ]
    for step in record(Network(len(state), teaching), network, state, None, keep_going):
        if isinstance(step, Refutation):
            yield _probe_step(puzzle, words, step)
        elif step[1]:
            tier, line = divmod(step[0], len(lines))
            yield _line_step(puzzle, words, _TIERS[tier], line, state, step[1])


def _technique_rule(technique: str, clue: Clue, cells: range, line_logic: Narrow) -> Narrow:
    def narrow(state: State) -> Sequence[Change] | None:
        everything = line_logic(state)
        if not everything or technique == ALL_PLACEMENTS:
            return everything
        found = apply_technique(technique, clue, bytes(state[cell] for cell in cells))
        if found is None:
            return []
        return [(cells[p], FILLED) for p in found.fill] + [(cells[p], EMPTY) for p in found.cross]

    return narrow


def _line_name(puzzle: Nonogram, words: Words, line: int) -> str:
    direction, number = rules.line_place(puzzle, line)
    return words(direction, number=number)


def _line_step(
    puzzle: Nonogram,
    words: Words,
    technique: str,
    line: int,
    state: State,
    changes: Sequence[Change],
) -> Step:
    clue, cells = (puzzle.rows + puzzle.columns)[line], rules.lines(puzzle.size)[line]
    found = Deduction("all_placements")
    if technique != ALL_PLACEMENTS:
        found = apply_technique(technique, clue, bytes(state[cell] for cell in cells)) or found
    sentences = [words(f"why_{found.reason}", run=found.run, cells=_cells(words, found.about))]
    for entry, wanted in (("step_fill", FILLED), ("step_cross", EMPTY)):
        if places := sorted(cells.index(cell) for cell, mask in changes if mask == wanted):
            sentences.append(words(entry, cells=_cells(words, places)))
    place, width = _line_name(puzzle, words, line), puzzle.size.width
    return Step(
        technique,
        place,
        words.sentence("step_line", line=place, clue=clue_text(clue), reason=" ".join(sentences)),
        tuple((*divmod(cell, width), int(mask == FILLED)) for cell, mask in sorted(changes)),
        tuple(divmod(cell, width) for cell in cells),
        routine="" if clue else words("routine_empty_line"),
    )


def _probe_step(puzzle: Nonogram, words: Words, probe: Refutation) -> Step:
    width = puzzle.size.width
    row, column = divmod(probe.cell, width)
    place = words("cell_at", row=row + 1, column=column + 1)
    entry = "why_not_filled" if probe.bit == FILLED else "why_not_empty"
    return Step(
        CONTRADICTION,
        place,
        words.sentence(entry, cell=place, line=_line_name(puzzle, words, probe.rule)),
        ((row, column, int(probe.bit != FILLED)),),
        tuple(divmod(cell, width) for cell in rules.lines(puzzle.size)[probe.rule]),
    )


def _cells(words: Words, places: Iterable[int]) -> str:
    """`cell 3`, or `cells 2–4 and 7`, counted from 1."""
    numbers = [place + 1 for place in places]
    spans = []
    for _, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        spans += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else list(map(str, run))
    return words("one_cell" if len(numbers) == 1 else "many_cells", list=words.listing(spans))
