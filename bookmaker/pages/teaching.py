"""Pages made from the solver's real steps: hints, and the worked examples of "How to solve"."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from bookmaker.book.entry import Entry
from bookmaker.core.grid import to_rows
from bookmaker.graphics.drawing import Drawing
from bookmaker.kinds.figure import View
from bookmaker.kinds.hints import hints
from bookmaker.kinds.registry import KINDS
from bookmaker.kinds.solving import after_steps
from bookmaker.pages.captions import badge
from bookmaker.pages.flow import Block, paragraph, pour
from bookmaker.pages.page import Page, fixed
from bookmaker.pages.panels import heading, solved_figure
from bookmaker.pages.style import Style
from bookmaker.pages.text import beside, space, stack, text_block

_LESSON_STEPS = 6
_FIGURE_SHARES = (0.2, 0.17, 0.14, 0.12)  # of the page's height


def hint_texts(style: Style, entry: Entry) -> list[str]:
    return hints(entry.puzzle, style.words)


def hint_pages(
    style: Style, entries: Sequence[Entry], label: Callable[[Entry], tuple[str, str]]
) -> list[Page]:
    """`label` gives an entry's number as printed, and the words beside it."""
    name, size, gap = style.words("hints"), style.small, style.gap
    columns = 2 if style.width >= 52 * size else 1
    width = (style.width - gap * (columns - 1)) / columns
    intro = text_block(style, style.words("hints_intro"), style.width, style.body)
    lead = stack([heading(style, name, 1.25), intro, space(gap * 0.7)])
    blocks = []
    for entry in entries:
        number, title = label(entry)
        mark = badge(style, number, size)
        words = text_block(style, title, width - mark.width - size / 2, size, "bold")
        blocks.append(Block(beside([mark, words], size / 2, 0.5), gap * 0.7, True))
        for text in hint_texts(style, entry):
            blocks += [
                b._replace(keep_with_next=True)
                for b in paragraph(style, text, width, size, size / 3)
            ]
        blocks[-1] = blocks[-1]._replace(keep_with_next=False)
    first = style.height - lead.height
    poured = pour(blocks, style.height, [first] * columns)
    if len(poured) <= columns:  # on a single page, level the columns
        level = sum(column.height for column in poured) / columns
        poured = next(
            (
                p
                for extra in range(0, 200, 10)
                if level + extra < first
                and len(p := pour(blocks, first, [level + extra] * columns)) <= columns
            ),
            poured,
        )
    spreads = [
        beside([c._replace(width=width) for c in own], gap) for own in to_rows(poured, columns)
    ]
    spreads[0] = stack([lead, spreads[0]])
    return [fixed(spread, name, starts=not number) for number, spread in enumerate(spreads)]


def lesson_pages(style: Style, kinds: Sequence[str]) -> list[Page]:
    name = style.words("how_to_solve")
    drawings = []
    for kind in kinds:  # the largest figures that take no extra page
        options = [pour(_lesson(style, kind, share), style.height) for share in _FIGURE_SHARES]
        shortest = min(options, key=len)
        drawings += shortest
    return [fixed(drawing, name, starts=not number) for number, drawing in enumerate(drawings)]


def _lesson(style: Style, name: str, share: float) -> Iterator[Block]:
    kind, words, gap = KINDS[name], style.words, style.gap
    yield Block(heading(style, words("how_to_solve_kind", kind=words(name)), 1.25), 0, True)
    yield from paragraph(style, words(f"{name}_rules"), style.width, style.body, 0)
    for entry in (f"{name}_techniques", "lesson_start"):
        yield from paragraph(style, words(entry), style.width, style.body, gap / 3)
    columns = max(1, min(3, int(style.width / (12 * style.body))))
    width = (style.width - gap * (columns - 1)) / columns
    side = min(width, style.height * share)
    steps = list(islice(kind.steps(kind.lesson, words, lambda: True), _LESSON_STEPS))
    cards = []
    for number, step in enumerate(steps, 1):
        view = View(after_steps(kind.lesson, steps[:number]), False, step.focus, step.touched)
        title = words("lesson_step", number=number, technique=words.technique(step.technique))
        figure = solved_figure(style, kind.lesson, side, view)
        cards.append(stack([figure, space(gap / 3), _worded(style, title, step.text, width)]))
    for row in to_rows(cards, columns):
        spread = beside([card._replace(width=width) for card in row], gap)
        yield Block(spread, gap * 0.8, keep_with_next=row[-1] is cards[-1])
    figure = solved_figure(style, kind.lesson, side)
    title, text = words("lesson_end"), words("lesson_end_text")
    if columns == 1:
        yield Block(stack([figure, space(gap / 3), _worded(style, title, text, width)]), gap)
    else:
        ending = _worded(style, title, text, style.width - width - gap)
        yield Block(beside([figure._replace(width=width), ending], gap, 0.5), gap * 0.8)


def _worded(style: Style, title: str, text: str, width: float) -> Drawing:
    size = max(style.small, style.body * 0.92)
    return stack(
        [text_block(style, title, width, size, "bold"), text_block(style, text, width, style.small)]
    )
