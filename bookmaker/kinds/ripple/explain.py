"""A Ripple Effect solve, step by step, in words."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from bookmaker.core.grid import flatten
from bookmaker.engine.network import Change, Network, State, single_bits
from bookmaker.engine.probing import Refutation, record
from bookmaker.kinds.puzzle import Step
from bookmaker.kinds.ripple import rules
from bookmaker.kinds.ripple.puzzle import Ripple
from bookmaker.words import Words


def steps(puzzle: Ripple, words: Words, keep_going: Callable[[], bool]) -> Iterator[Step]:
    network, state = rules.model(puzzle)
    teller = _Teller(puzzle, words, network, state)
    for step in record(network, network, state, rules.WHAT_IF, keep_going):
        if isinstance(step, Refutation):
            yield teller.what_if(step)
            continue
        rule, changes = network.rules[step[0]], step[1]
        if rule.tier == rules.PLACED:
            yield from teller.placed(rule.cells[0], changes)
        elif rule.tier == rules.HIDDEN_SINGLE:
            yield from (teller.hidden_single(cell, mask.bit_length() - 1) for cell, mask in changes)
        else:
            yield from teller.pointing(rule.cells, changes)


class _Teller:
    """Words each step, remembering which written digit struck each candidate."""

    def __init__(self, puzzle: Ripple, words: Words, network: Network, state: State) -> None:
        self.words, self.network, self.state = words, network, state
        self.size, self.width = puzzle.size, puzzle.size.width
        self.room_of = [puzzle.room_cells[room] for room in flatten(puzzle.rooms)]
        self.written = {cell for cell, given in enumerate(flatten(puzzle.givens)) if given}
        self.struck_by: dict[tuple[int, int], int] = {}

    def placed(self, cell: int, changes: Sequence[Change]) -> Iterator[Step]:
        digit = self.state[cell].bit_length() - 1
        if cell not in self.written:
            yield self._naked_single(cell, digit)
        self.struck_by.update({(peer, digit): cell for peer, _ in changes})

    def _naked_single(self, cell: int, digit: int) -> Step:
        room, words = self.room_of[cell], self.words
        if len(room) == 1:
            text = words.sentence("why_room_of_one", cell=self._cell(cell))
            step = self._writing("naked single", cell, digit, [text])
            return step._replace(routine=words("routine_room_of_one"))
        sentences = [words.sentence("why_naked_single", cell=self._cell(cell), digit=digit)]
        others = [other for other in range(1, len(room) + 1) if other != digit]
        taken = {self.state[mate].bit_length() - 1 for mate in room if mate in self.written}
        in_room = [other for other in others if other in taken]
        if in_room:
            sentences.append(words("why_in_room", digits=words.listing(map(str, in_room))))
        sentences += [
            self._why_not(cell, other, "here") for other in others if other not in in_room
        ]
        return self._writing("naked single", cell, digit, sentences)

    def hidden_single(self, cell: int, digit: int) -> Step:
        facts = {"room": self._room(cell), "cell": self._cell(cell), "digit": digit}
        sentences = [self.words.sentence("why_hidden_single", **facts)]
        blanks = (mate for mate in self.room_of[cell] if mate != cell and mate not in self.written)
        sentences += [self._why_not(mate, digit, "there") for mate in blanks]
        return self._writing("hidden single", cell, digit, sentences)

    def _why_not(self, cell: int, digit: int, where: str) -> str:
        source = self.struck_by.get((cell, digit))
        if source is None:
            return self.words.sentence(f"why_struck_{where}", digit=digit, cell=self._cell(cell))
        return self.words.sentence(
            f"why_close_{where}",
            digit=digit,
            cell=self._cell(cell),
            other=self._cell(source),
            distance=self._distance(cell, source),
        )

    def _writing(self, technique: str, cell: int, digit: int, sentences: list[str]) -> Step:
        self.written.add(cell)
        settled = ((*divmod(cell, self.width), digit),)
        focus = self._positions(self.room_of[cell])
        return Step(technique, self._room(cell), " ".join(sentences), settled, focus)

    def pointing(self, room: Sequence[int], changes: Sequence[Change]) -> Iterator[Step]:
        targets: dict[int, list[int]] = {}
        for cell, mask in sorted(changes):
            for bit in single_bits(self.state[cell] ^ mask):
                targets.setdefault(bit.bit_length() - 1, []).append(cell)
        for digit, cells in sorted(targets.items()):
            places = (self._cell(cell) for cell in room if self.state[cell] >> digit & 1)
            text = self.words.sentence(
                "why_pointing",
                room=self._room(room[0]),
                digit=digit,
                places=self.words.listing(places, "or"),
                cells=self.words.listing(map(self._cell, cells)),
            )
            struck = tuple((*divmod(cell, self.width), digit) for cell in cells)
            yield Step("pointing", self._room(room[0]), text, (), self._positions(room), struck)

    def what_if(self, probe: Refutation) -> Step:
        broken, digit = self.network.rules[probe.rule], probe.bit.bit_length() - 1
        trial = self.state[:]
        self.network.apply(trial, [(probe.cell, probe.bit), *probe.trail])
        ending = self._clash if broken.tier == rules.PLACED else self._homeless_digit
        facts = {"cell": self._cell(probe.cell), "digit": digit}
        text = self.words.sentence("why_what_if", ending=ending(broken.cells[0], trial), **facts)
        struck = ((*divmod(probe.cell, self.width), digit),)
        focus = self._positions(self.room_of[broken.cells[0]])
        return Step("what-if", self._room(probe.cell), text, (), focus, struck)

    def _clash(self, cell: int, trial: State) -> str:
        digit, room = trial[cell].bit_length() - 1, self.room_of[cell]
        rivals = (*room, *rules.within_reach(self.size, digit)[cell])
        twin = next(other for other in rivals if other != cell and trial[other] == trial[cell])
        if twin in room:
            return self.words("ending_twice_in_room", digit=digit, room=self._room(cell))
        places = {"cell": self._cell(cell), "other": self._cell(twin)}
        return self.words(
            "ending_too_close", digit=digit, distance=self._distance(cell, twin), **places
        )

    def _homeless_digit(self, cell: int, trial: State) -> str:
        """A digit with no place in the room, or whose only place another digit needs too."""
        room = self.room_of[cell]
        places = {d: [c for c in room if trial[c] >> d & 1] for d in range(1, len(room) + 1)}
        lone = [own for own in places.values() if len(own) == 1]
        homeless = (digit for digit, own in places.items() if not own or lone.count(own) > 1)
        digit = min(homeless, key=lambda digit: len(places[digit]))
        return self.words("ending_no_place", digit=digit, room=self._room(cell))

    def _distance(self, cell: int, other: int) -> int:
        (row, column), (other_row, other_column) = self._positions((cell, other))
        return abs(row - other_row) + abs(column - other_column)

    def _positions(self, cells: Iterable[int]) -> tuple[tuple[int, int], ...]:
        return tuple(divmod(cell, self.width) for cell in cells)

    def _cell(self, cell: int) -> str:
        return self.words("cell_at", row=cell // self.width + 1, column=cell % self.width + 1)

    def _room(self, cell: int) -> str:
        return self.words("room_at", cell=self._cell(self.room_of[cell][0]))
