"""A projector deck: the puzzle and its rules, a step to a page, and the result."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from bookmaker.api.loose_pages import plain_style
from bookmaker.api.verdicts import Solved
from bookmaker.kinds.figure import View
from bookmaker.kinds.solving import UNIQUE
from bookmaker.pages.slides import Slide, deck
from bookmaker.render.pdf import to_pdf


def slides_pdf(results: Sequence[Solved]) -> bytes:
    """The results need their steps, and share one language."""
    style = replace(plain_style(), words=results[0].words)
    return to_pdf(deck(style, [slide for solved in results for slide in _slides(solved)]))


def _slides(solved: Solved) -> Iterator[Slide]:
    found, words, total = solved.found, solved.words, len(solved.steps)
    puzzle, name = found.puzzle, words(found.puzzle.kind)
    byline = words("by", author=found.author) if found.author else ""
    # A nonogram's title would give its picture away, so it waits for the last slide.
    yield Slide(puzzle, View, byline, name, words(f"{puzzle.kind}_rules"))
    for number, step in enumerate(solved.steps, 1):
        yield Slide(
            puzzle,
            partial(solved.step_view, number),
            words("slide_step", number=number, total=total),
            words.technique(step.technique),
            step.text,
            progress=number / total,
        )
    ending = solved.after_last_step()
    if solved.outcome.verdict == UNIQUE and not ending:
        answer = partial(View, solved.outcome.solutions[0])
        yield Slide(puzzle, answer, words("slide_solved"), found.title or name, byline, 1)
        return
    verdict = solved.verdict()
    for view in solved.views():
        text = verdict[:1].upper() + verdict[1:] + "."
        yield Slide(puzzle, partial(View, *view), name, ending or name, text, 1)
