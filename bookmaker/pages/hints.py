"""Pages of hints, made from the solver's real steps."""

from collections.abc import Callable, Sequence

from bookmaker.book.entry import Entry
from bookmaker.graphics.drawing import Drawing
from bookmaker.kinds.hints import hints
from bookmaker.pages.captions import number_badge
from bookmaker.pages.flow import Block, in_columns, paragraph, with_fine_print
from bookmaker.pages.page import Page, Role, in_sequence
from bookmaker.pages.panels import division_heading, note_lines
from bookmaker.pages.style import Style
from bookmaker.pages.text import space, stack, text_block


def hint_pages(
    style: Style,
    entries: Sequence[Entry],
    label: Callable[[Entry], tuple[str, str]],
    closing: Sequence[Block] = (),
) -> list[Page]:
    """`label` gives an entry's number as printed, and any words that it needs beside that."""
    name, size, gap = style.words("hints"), max(style.small, 0.9 * style.body), style.gap
    columns = 2 if style.width >= 46 * size else 1
    width = style.column_width(columns)
    intro = text_block(style, style.words("hints_intro"), style.width, style.body)
    lead = stack([division_heading(style, name), intro, space(gap * 0.7)])
    labels = list(map(label, entries))
    indent = max(number_badge(style, number, size).width for number, _ in labels) + 0.6 * size
    blocks = []
    for entry, (number, title) in zip(entries, labels):
        room, mark = width - indent, number_badge(style, number, size)
        lines = paragraph(style, title, room, size, 0, "bold") if title else []
        own = style.known_hints().get(entry.puzzle) or hints(entry.puzzle, style.words)
        lines += paragraph(style, " ".join(own), room, size, 0)
        first, *more = (block.drawing for block in lines)
        drop = (mark.height - first.height) / 2  # so that it is level with the badge
        height = first.height + (drop if more else 2 * drop)
        rows = [Drawing(width, height, [*mark.marks, first.at(indent, drop)])]
        rows += [Drawing(width, line.height, [line.at(indent, 0)]) for line in more]
        for row in rows:
            blocks.append(Block(row, 0.7 * size if row is rows[0] else 0, row is not rows[-1]))
    pages = in_columns(blocks, style, columns, style.height - lead.height)
    pages[0] = stack([lead, pages[0]])
    spare = style.height - pages[-1].height - sum(block.drawing.height for block in closing)
    if spare > style.height / 2:
        pages[-1] = stack([pages[-1], note_lines(style, spare - 2.5 * gap)], 1.5 * gap)
    return in_sequence(with_fine_print(style, pages, closing), name, Role.HINTS)
