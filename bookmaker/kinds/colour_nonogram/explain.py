"""A colour nonogram's solve, step by step, in words."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from bookmaker.engine.network import Change, Narrow, State, single_bits
from bookmaker.engine.probing import Refutation
from bookmaker.kinds.colour_nonogram import rules
from bookmaker.kinds.colour_nonogram.line import line_narrower
from bookmaker.kinds.colour_nonogram.pencils import pencils_for
from bookmaker.kinds.colour_nonogram.puzzle import ColourNonogram, letter
from bookmaker.kinds.puzzle import Step
from bookmaker.kinds.runs.clues import BLANK, MOST_COLOURS, Runs, gaps_after
from bookmaker.kinds.runs.explain import ALL_PLACEMENTS, VALUE_OF, Narrator
from bookmaker.kinds.runs.techniques import Deduction
from bookmaker.words import Words

CROSSING_COLOURS, POSSIBLE_COLOURS = "crossing colours", "possible colours"

_OWN_REASONS = ("empty_line", "edge", "finished_run", "reach")  # the others name no colour
_REASONS_FROM_GAPS = ("exact_fit", "exact_rest", "overlap")
_ANY_VALUE = rules.any_value(MOST_COLOURS)


def steps(puzzle: ColourNonogram, words: Words, keep_going: Callable[[], bool]) -> Iterator[Step]:
    return _Coloured(puzzle, words).steps(keep_going)


class _Coloured(Narrator):
    """What is written in a line comes first. Only then are colours ruled out of open cells."""

    def __init__(self, puzzle: ColourNonogram, words: Words) -> None:
        network, state = rules.model(puzzle)
        super().__init__(puzzle, words, network, state)
        self.names = [words("colour_blank")] + [
            f"{pencil.named(words)} ({letter(colour)})"
            for colour, pencil in enumerate(pencils_for(puzzle.palette), 1)
        ]

    def last_resorts(self) -> dict[str, Sequence[Narrow]]:
        line_logic = self.network.narrows
        return {
            ALL_PLACEMENTS: list(map(_by_what_is_written, self.runs, self.lines)),
            CROSSING_COLOURS: [partial(_settled_by, narrow) for narrow in line_logic],
            POSSIBLE_COLOURS: line_logic,
        }

    def reason(self, found: Deduction, runs: Runs) -> str:
        entry = ("colour_why_" if found.reason in _OWN_REASONS else "why_") + found.reason
        cells, colour = self.cells(found.about), self.names[found.colour]
        sentences = [self.words(entry, run=found.run, cells=cells, colour=colour)]
        between = set(gaps_after(runs)[:-1])
        if found.reason in _REASONS_FROM_GAPS and between:
            rule = "both" if len(between) == 2 else "same" if 1 in between else "different"
            sentences.append(self.words(f"colour_gaps_{rule}"))
        return " ".join(sentences)

    def fill_text(self, colour: int, cells: str) -> str:
        return self.words.sentence("colour_step_fill", cells=cells, colour=self.names[colour])

    def outcome(self, line: int, changes: Sequence[Change]) -> list[str]:
        sentences = super().outcome(line, [change for change in changes if change[1] in VALUE_OF])
        struck: dict[int, list[int]] = {}
        for cell, mask in changes:
            if mask not in VALUE_OF:
                for bit in single_bits(self.state[cell] ^ mask):
                    struck.setdefault(VALUE_OF[bit], []).append(self.lines[line].index(cell))
        for value, places in sorted(struck.items()):
            entry = "colour_step_not_blank" if value == BLANK else "colour_step_rule_out"
            cells = self.cells(places)
            sentences.append(self.words.sentence(entry, cells=cells, colour=self.names[value]))
        return sentences

    def refutation_text(self, probe: Refutation, cell: str, line: str) -> str:
        left = [
            self.names[VALUE_OF[bit]] for bit in single_bits(self.state[probe.cell] ^ probe.bit)
        ]
        return self.words.sentence(
            "colour_why_not",
            cell=cell,
            line=line,
            colour=self.names[VALUE_OF[probe.bit]],
            left=self.words.listing(left, "or"),
        )


def _by_what_is_written(runs: Runs, cells: range) -> Narrow:
    narrowed = line_narrower(runs, len(cells))

    def narrow(state: State) -> list[Change] | None:
        written = [state[cell] if state[cell] in VALUE_OF else _ANY_VALUE for cell in cells]
        if (masks := narrowed(written)) is None:
            return None
        return [
            (c, new) for c, old, new in zip(cells, written, masks) if new != old and new in VALUE_OF
        ]

    return narrow


def _settled_by(line_logic: Narrow, state: State) -> list[Change] | None:
    changes = line_logic(state)
    return None if changes is None else [change for change in changes if change[1] in VALUE_OF]
