"""The solve command."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import click

from bookmaker.api.solving import TIME_LIMIT
from bookmaker.cli import options
from bookmaker.cli.terminal import error, say, say_json, warn
from bookmaker.core.grid import differences
from bookmaker.core.levels import EXTREME
from bookmaker.errors import InputError, counted
from bookmaker.inputs.limits import PUZZLE_FILE_BYTES
from bookmaker.inputs.textfile import read_stream
from bookmaker.kinds.figure import View
from bookmaker.kinds.puzzle import Found, Step
from bookmaker.kinds.reading import Skip, read_data, read_source, read_text
from bookmaker.kinds.registry import KINDS
from bookmaker.kinds.solving import (
    MULTIPLE,
    NONE,
    UNDECIDED,
    UNIQUE,
    Outcome,
    after_steps,
    solve_puzzle,
    until,
)
from bookmaker.words import Words

_TYPED = "--rows and --columns"


@dataclass
class _Solved:
    source: str
    found: Found
    outcome: Outcome
    steps: list[Step] = field(default_factory=list)
    step: int | None = None  # the one to show, from 1

    def verdict(self) -> str:
        outcome = self.outcome
        if outcome.verdict == UNIQUE:
            return "unique" + (f", {outcome.difficulty}" if outcome.difficulty else "")
        if outcome.verdict == MULTIPLE:
            cells = counted(len(differences(*outcome.solutions)), "cell")
            return f"multiple solutions; here are two, with the {cells} that differ marked"
        if outcome.verdict == NONE:
            where = (
                f"the clues fail at {outcome.fails_at}"
                if outcome.fails_at
                else "every possibility fails"
            )
            return f"none: it has no solution, as {where}"
        return "undecided: search ran out of time (--time-limit) or room; this is how far logic got"

    def views(self) -> list[View]:
        outcome = self.outcome
        if self.step:
            step = self.steps[self.step - 1]
            return [
                View(
                    after_steps(outcome.puzzle, self.steps[: self.step]),
                    False,
                    step.focus,
                    step.touched,
                )
            ]
        marked = set(differences(*outcome.solutions)) if outcome.verdict == MULTIPLE else set()
        return [View(grid, marked=marked) for grid in outcome.solutions or [outcome.progress]]

    def step_line(self, number: int) -> str:
        step = self.steps[number - 1]
        place = "" if step.text.lower().startswith(step.place) else f", {step.place}"
        return f"{number}. [{step.technique}{place}] {step.text}"

    def record(self, with_steps: bool) -> dict[str, Any]:
        outcome, puzzle = self.outcome, self.outcome.puzzle
        record = {
            "source": self.source,
            "kind": puzzle.kind,
            **puzzle.size._asdict(),
            "verdict": outcome.verdict,
            "difficulty": outcome.difficulty,
            "solutions": outcome.solutions,
            **(puzzle.to_record() if self.found.drawn else {}),
        }
        if with_steps:
            keys = ("technique", "place", "text", "cells", "rules_out")
            record["steps"] = [
                {key: getattr(step, key) for key in keys} for step in self.steps[: self.step]
            ]
        return record

    def lines(self, with_steps: bool) -> Iterator[str]:
        outcome, found, kind = self.outcome, self.found, KINDS[self.found.puzzle.kind]
        credits = filter(None, (found.title, found.author and f"by {found.author}"))
        yield f"{self.source}: " + ", ".join([f"{kind.name} {found.puzzle.size}", *credits])
        if found.drawn:
            yield kind.typed(found.puzzle)
        if with_steps:
            yield from map(self.step_line, range(1, (self.step or len(self.steps)) + 1))
            if not self.step and any(None in row for row in after_steps(found.puzzle, self.steps)):
                yield "No further step follows" + (
                    ": the clues contradict each other."
                    if outcome.verdict == NONE
                    else " by logic or probing."
                )
        elif self.step:
            yield self.step_line(self.step)
        for view in self.views():
            yield from [*kind.as_text(found.puzzle, view.values, view.marked), ""]
        yield f"Verdict: {self.verdict()}"
        if found.drawn and outcome.verdict != UNDECIDED:
            fair = outcome.verdict == UNIQUE and outcome.difficulty != EXTREME
            yield f"These clues are {'' if fair else 'not '}a fair puzzle."


def _read(source: str, rows: str | None, columns: str | None, skip: Skip) -> list[Found]:
    if source is _TYPED:
        rows, columns = (
            " ".join((clues or "").replace("\n", ";").split()) for clues in (rows, columns)
        )
        return read_text(f"rows: {rows}\ncolumns: {columns}", source)
    if source == "-":
        return read_data(
            read_stream(sys.stdin.buffer, "stdin", PUZZLE_FILE_BYTES, "puzzle file"),
            "stdin",
            "",
            skip,
        )
    return read_source(source, skip)


def _draw(results: list[_Solved], to: Path) -> None:
    from bookmaker.api.loose_pages import plain_style, write_pages
    from bookmaker.pages.loose import result

    style = plain_style()
    pages = [
        result(
            style,
            r.found.puzzle,
            r.views(),
            r.source[-120:],
            r.step_line(r.step) if r.step else r.verdict(),
        )
        for r in results
    ]
    warn(f"wrote {write_pages(pages, to)}")


@click.command()
@click.argument("inputs", nargs=-1, metavar="INPUT...")
@click.option(
    "--rows", metavar="CLUES", help='Row clues with ; between lines, as in "1 3; 3; 2 1".'
)
@click.option("--columns", metavar="CLUES", help="Column clues, likewise.")
@click.option("--steps", "with_steps", is_flag=True, help="List every deduction, with its reason.")
@click.option("--step", type=click.IntRange(1), metavar="N", help="Show the grid at this step.")
@click.option("--no-grade", is_flag=True, help="Skip probing, for the fastest verdict.")
@click.option(
    "--time-limit",
    type=click.FloatRange(0),
    default=TIME_LIMIT,
    metavar="SECONDS",
    help="For each puzzle. Default: 30.",
)
@click.option("--to", type=options.PATH, metavar="FILE", help="Draw the result, as PDF or PNG.")
@options.as_json
def solve(
    inputs: tuple[str, ...],
    rows: str | None,
    columns: str | None,
    with_steps: bool,
    step: int | None,
    no_grade: bool,
    time_limit: float,
    to: Path | None,
    as_json: bool,
) -> None:
    """Give the verdict, answer and level of puzzle files, links or ids. `-` reads stdin."""
    options.check_drawable(to)
    if (rows is None) != (columns is None):
        raise InputError("--rows and --columns go together; give both")
    if not inputs and rows is None:
        raise InputError(
            "there is nothing to solve; give a file, a link or an id, or --rows and --columns"
        )

    def solved(source: str, found: Found) -> _Solved:
        result = _Solved(
            source, found, solve_puzzle(found.puzzle, not no_grade, time_limit), step=step
        )
        if with_steps or step:
            result.steps += KINDS[found.puzzle.kind].steps(found.puzzle, Words(), until(time_limit))
        if step and step > len(result.steps):
            raise InputError(
                f"{source}: there is no step {step}; it has {counted(len(result.steps), 'step')}"
            )
        return result

    results, statuses = [], [0]

    def report(source: str, failure: InputError) -> None:
        statuses.append(failure.exit_status)
        error(str(failure))
        if as_json:
            say_json({"source": source, "error": str(failure)})

    for source in inputs if rows is None else (*inputs, _TYPED):
        try:
            puzzles = _read(source, rows, columns, partial(report, source))
            for number, found in enumerate(puzzles, 1):
                result = solved(f"{source}#{number}" if len(puzzles) > 1 else source, found)
                if to:
                    results.append(result)
                statuses.append(int(result.outcome.verdict != UNIQUE))
                if as_json:
                    say_json(result.record(with_steps or bool(step)))
                else:
                    say("\n".join(result.lines(with_steps)))
                    if len(inputs) > 1 or len(puzzles) > 1:
                        say()
        except InputError as failure:
            report(source, failure)
    if to and results:
        _draw(results, to)
    raise SystemExit(max(statuses))
