"""The worked example on a class's sheet: a few large pictures, each over a child's words."""

from collections.abc import Iterator

from bookmaker.core.grid import to_rows
from bookmaker.graphics.drawing import Drawing
from bookmaker.kinds.registry import KINDS
from bookmaker.pages.captions import badge
from bookmaker.pages.diagrams import Diagrams
from bookmaker.pages.flow import Block
from bookmaker.pages.lessons import lesson_title
from bookmaker.pages.panels import heading
from bookmaker.pages.style import Style
from bookmaker.pages.text import beside, numbers_apart, stack, text_block

_FIGURE_SHARE = 0.24  # of the page's height
_CARD_WIDTH = 12  # in ems, at the least


def worked_example(style: Style, name: str) -> Iterator[Block]:
    diagrams, gap, size = Diagrams(style, KINDS[name].childs_lesson), style.gap, style.body
    narrowest = diagrams.blank(diagrams.tightest_cell).width
    fitting = min(style.width / (_CARD_WIDTH * size), (style.width + gap) / (narrowest + gap))
    columns = max(1, min(3, int(fitting)))
    width = style.column_width(columns)

    def card(number: int, figure: Drawing) -> Drawing:
        text = numbers_apart(style.words(f"{name}_child_step_{number}"))
        parts = [badge(style, str(number), size), figure, text_block(style, text, width, size)]
        return stack(parts, gap / 4)._replace(width=width)

    figures = diagrams.steps(diagrams.cell_for(width, _FIGURE_SHARE * style.height))
    tallest = max(figure.height for figure in figures)  # so that the words stand level
    figures = [figure._replace(height=tallest) for figure in figures]
    cards = [card(number, figure) for number, figure in enumerate(figures, 1)]
    yield Block(heading(style, lesson_title(style.words, name)), gap * 0.6, True)
    for number, row in enumerate(to_rows(cards, columns)):
        yield Block(beside(row, gap), gap if number else 0)
