"""A projector deck: the puzzle and its rules, a step to a page, and the result."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from bookmaker.api.loose_pages import plain_style
from bookmaker.api.verdicts import Solved
from bookmaker.kinds.figure import View
from bookmaker.kinds.registry import rules_of
from bookmaker.kinds.solving import UNIQUE
from bookmaker.pages.panels import credit_for
from bookmaker.pages.slides import Slide, deck
from bookmaker.render.pdf import to_pdf


def slides_pdf(results: Sequence[Solved]) -> bytes:
    """The results need their steps, and share one language."""
    style = replace(plain_style(), words=results[0].words)
    slides = [
        slide._replace(credit=credit_for(solved.words, solved.found._replace(author=None)))
        for solved in results
        for slide in _slides(solved)
    ]
    return to_pdf(deck(style, slides))


def _slides(solved: Solved) -> Iterator[Slide]:
    found, words, total = solved.found, solved.words, len(solved.steps)
    puzzle, name = found.puzzle, words(found.puzzle.kind)
    byline = words("by", author=found.author) if found.author else ""
    # A nonogram's title would give its picture away, so it waits for the last slide.
    yield Slide(puzzle, View, byline, name, rules_of(words, puzzle.kind, [puzzle]))
    for number, step in enumerate(solved.steps, 1):
        yield Slide(
            puzzle,
            partial(solved.step_view, number),
            words("slide_step", number=number, total=total),
            _capitalised(words.technique(step.technique)),
            step.text,
            progress=number / total,
        )
    ending = solved.after_last_step()
    if solved.outcome.verdict == UNIQUE and not ending:
        answer = partial(View, solved.outcome.solutions[0])
        title = words.picture(found.title) if found.title and found.glyphs else found.title
        yield Slide(puzzle, answer, words("slide_solved"), title or name, byline, 1)
        return
    verdict = _capitalised(solved.verdict()) + "."
    for view, caption in zip_longest(solved.views(), solved.captions()):
        yield Slide(puzzle, partial(View, *view), "", caption or name, f"{ending} {verdict}", 1)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
