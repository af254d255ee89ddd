"""Placing one page's captions and figures, once the tiling has said which they are."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bookmaker.book.entry import Entry
from bookmaker.core.grid import to_rows
from bookmaker.graphics.drawing import Drawing, Mark
from bookmaker.pages.captions import question_line
from bookmaker.pages.page import Placement
from bookmaker.pages.panels import note_lines
from bookmaker.pages.sizing import Likeness, likeness
from bookmaker.pages.style import Style
from bookmaker.pages.text import space
from bookmaker.pages.tiling import Area

_ROOM_FOR_NOTES = 0.1  # of the page, left over under its puzzles
_LEAST_NOTES = 6  # ems: a label over a single line looks like a slip
_NEARLY_FULL = 0.87  # of its slot: such a figure lines up with its caption and the margins
_NEARLY_FULL_ANSWER = 0.72
_WIDEST_PITCH = 1.5  # figures' widths: columns that are further apart close up to the middle


class Card(NamedTuple):
    entry: Entry
    figure: Drawing
    caption: Callable[[float], Drawing]  # for a width
    question: str = ""
    levelled: Callable[[float, float], Drawing] | None = None  # the caption, for a height too


class DrawnBand(NamedTuple):
    """A heading and the cards under it. With no cards, it is prose."""

    heading: Drawing
    cards: Sequence[Card] = ()
    columns: int = 1
    at_foot: bool = False


class Placed(NamedTuple):
    marks: list[Mark]
    placements: list[Placement]


class _Row(NamedTuple):
    captions: list[tuple[Drawing, float, float]]
    figures: list[tuple[Card, float, float]]
    height: float
    questions: Sequence[tuple[Drawing, float]] = ()  # at its foot


def place(style: Style, area: Area, bands: Sequence[DrawnBand], top: float, is_key: bool) -> Placed:
    placed, bottom = Placed([], []), area.height
    if bands[-1].at_foot:
        *bands, foot = bands
        placed.marks.append(foot.heading.at(0, bottom - foot.heading.height))
        bottom -= foot.heading.height + area.gap
    widths: dict[Likeness, float] = {}
    for card in (card for band in bands for card in band.cards):
        like = likeness(card.entry)
        widths[like] = max(card.figure.width, widths.get(like, 0))
    rows = [row for band in bands for row in _rows(style, area, band, widths, is_key)]
    used = sum(row.height for row in rows) + area.gap * (len(rows) - 1)
    spare = max(0, bottom - top - used) / max(1, len(rows))
    air = 0 if is_key else min(spare / 5, area.gap / 2)  # between caption and figure
    gap = area.gap + min(spare - air, area.gap)
    drop = 0.0  # from figure to question
    if any(row.questions for row in rows):  # they take the place of lines for notes
        is_lone = sum(len(row.figures) for row in rows) == 1  # its question is at the foot
        air = drop = spare / 2 if is_lone else min(spare / 3, 3 * area.gap)
        gap = area.gap + min(spare - air - drop, area.gap)
    for row in rows:
        placed.marks.extend(caption.at(x, top + y) for caption, x, y in row.captions)
        for (entry, figure, *_), x, y in row.figures:
            placed.marks.append(figure.at(x, top + air + y))
            rect = (x, top + air + y, figure.width, figure.height)
            placed.placements.append(Placement(entry.number, is_key, rect))
        top += row.height + air + drop
        placed.marks.extend(line.at(x, top - line.height) for line, x in row.questions)
        top += gap
    room = bottom - top - area.gap / 2
    least = max(_ROOM_FOR_NOTES * area.height, _LEAST_NOTES * style.body)
    if room > least and placed.placements and not (is_key or drop):
        placed.marks.append(note_lines(style, room).at(0, bottom - room))
    return placed


def _rows(
    style: Style, area: Area, band: DrawnBand, widths: dict[Likeness, float], is_key: bool
) -> list[_Row]:
    """`widths` has the widest of each kind and size, to which the others' grids line up."""
    if not band.cards:
        return [_Row([(band.heading, 0, 0)], [], band.heading.height)]
    widest_figure = max(widths[likeness(card.entry)] for card in band.cards)
    width = _caption_width(area, band, widest_figure, is_key)
    pitch = (area.width - width) / max(1, band.columns - 1)
    pitch = min(pitch, max(width + area.gap, _WIDEST_PITCH * width))
    indent = (area.width - width - pitch * (band.columns - 1)) / 2
    rows: list[_Row] = []
    for cards in to_rows(band.cards, band.columns):
        heading = space(0) if rows else band.heading
        captions = [card.caption(width) for card in cards]
        deepest = max(caption.height for caption in captions)
        captions = [
            card.levelled(width, deepest) if card.levelled and own.height < deepest else own
            for card, own in zip(cards, captions)
        ]
        top = heading.height + deepest
        bottom = top + max(card.figure.height for card in cards)
        questions = [
            (question_line(style, card.question, width), indent + column * pitch)
            for column, card in enumerate(cards)
            if card.question
        ]
        below = max((line.height for line, _ in questions), default=0)
        row = _Row([(heading, 0, 0)], [], bottom + below, questions)
        for column, (caption, card) in enumerate(zip(captions, cards)):
            x, widest = indent + column * pitch, widths[likeness(card.entry)]
            row.captions.append((caption, x, heading.height))
            if not is_key:
                x += min(width, (width + widest) / 2) - card.figure.width
            # Puzzles stand on one line, so that grids are level whatever their clues' depth.
            row.figures.append((card, x, top if is_key else bottom - card.figure.height))
        rows.append(row)
    return rows


def _caption_width(area: Area, band: DrawnBand, widest: float, is_key: bool) -> float:
    slot = area.slot(band.columns)
    least = _NEARLY_FULL_ANSWER if is_key else _NEARLY_FULL
    if band.columns == 1:  # an answer's caption stays with it, and a puzzle's spans the page
        least = 0 if is_key else 1
    if not least * slot <= widest < slot:
        return slot

    def tallest(width: float) -> float:
        return max(card.caption(width).height for card in band.cards)

    return widest if tallest(widest) <= tallest(slot) else slot
