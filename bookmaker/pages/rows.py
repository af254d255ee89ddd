"""Placing one page's captions and figures, once the tiling has said which they are."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bookmaker.book.entry import Entry
from bookmaker.core.grid import to_rows
from bookmaker.graphics.drawing import Drawing, Mark
from bookmaker.pages.answer_grid import Places
from bookmaker.pages.captions import question_line
from bookmaker.pages.page import Placement
from bookmaker.pages.panels import note_lines
from bookmaker.pages.sizing import Likeness, likeness
from bookmaker.pages.style import Style
from bookmaker.pages.text import space
from bookmaker.pages.tiling import NEARLY_FULL, Area

_ROOM_FOR_NOTES = 0.1  # of the page, left over under its puzzles
_LEAST_NOTES = 6  # ems: a label over a single line looks like a slip


class Card(NamedTuple):
    entry: Entry
    figure: Drawing
    caption: Callable[..., Drawing]  # for a width; an answer's also for a height
    question: str = ""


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


def place_answers(area: Area, bands: Sequence[DrawnBand], top: float, places: Places) -> Placed:
    """A page that isn't full has its answers where the others have theirs."""
    placed, (band,), bottom = _with_foot(area, bands)
    rows, height = to_rows(band.cards, band.columns), places.caption_height + places.height

    def step_within(room: float, count: int) -> float:
        """What room there is to spare goes first to keep the last row clear of the folio."""
        steps = max(1, count - 1)
        flush = (room - height) / steps
        return min(flush, max(height + area.gap, flush - area.gap / steps))

    step = min(
        height + 2 * area.gap,
        step_within(area.height, places.rows),
        step_within(bottom - top, len(rows)),
    )
    lefts, reaches = (own(band.columns, places.width) for own in (area.lefts, area.reaches))
    for number, cards in enumerate(rows):
        y = top + number * step + places.caption_height
        tallest = max(card.caption(reach).height for card, reach in zip(cards, reaches))
        for x, reach, card in zip(lefts, reaches, cards):
            caption, figure = card.caption(reach, tallest), card.figure
            placed.marks.extend([caption.at(x, y - caption.height), figure.at(x, y)])
            rect = (x, y, figure.width, figure.height)
            placed.placements.append(Placement(card.entry.number, True, rect))
    return placed


def _with_foot(area: Area, bands: Sequence[DrawnBand]) -> tuple[Placed, Sequence[DrawnBand], float]:
    """A page with only its fine print, the other bands, and how low those may reach."""
    if not bands[-1].at_foot:
        return Placed([], []), bands, area.height
    foot = bands[-1].heading
    top = area.height - foot.height
    return Placed([foot.at(0, top)], []), bands[:-1], top - area.gap


def place(style: Style, area: Area, bands: Sequence[DrawnBand], top: float) -> Placed:
    placed, bands, bottom = _with_foot(area, bands)
    widths: dict[Likeness, float] = {}
    for card in (card for band in bands for card in band.cards):
        like = likeness(card.entry)
        widths[like] = max(card.figure.width, widths.get(like, 0))
    rows = [row for band in bands for row in _rows(style, area, band, widths)]
    used = sum(row.height for row in rows) + area.gap * (len(rows) - 1)
    spare = max(0, bottom - top - used) / max(1, len(rows))
    air = min(spare / 5, area.gap / 2)  # between caption and figure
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
            placed.placements.append(Placement(entry.number, False, rect))
        top += row.height + air + drop
        placed.marks.extend(line.at(x, top - line.height) for line, x in row.questions)
        top += gap
    room = bottom - top - area.gap / 2
    least = max(_ROOM_FOR_NOTES * area.height, _LEAST_NOTES * style.body)
    if room > least and placed.placements and not drop:
        placed.marks.append(note_lines(style, room).at(0, bottom - room))
    return placed


def _rows(style: Style, area: Area, band: DrawnBand, widths: dict[Likeness, float]) -> list[_Row]:
    """`widths` has the widest of each kind and size, to which the others' grids line up."""
    if not band.cards:
        return [_Row([(band.heading, 0, 0)], [], band.heading.height)]
    widest_figure = max(widths[likeness(card.entry)] for card in band.cards)
    width = _caption_width(area, band, widest_figure)
    lefts = area.lefts(band.columns, width)
    rows: list[_Row] = []
    for cards in to_rows(band.cards, band.columns):
        heading = space(0) if rows else band.heading
        captions = [card.caption(width) for card in cards]
        top = heading.height + max(caption.height for caption in captions)
        bottom = top + max(card.figure.height for card in cards)
        questions = [
            (question_line(style, card.question, width), x)
            for x, card in zip(lefts, cards)
            if card.question
        ]
        below = max((line.height for line, _ in questions), default=0)
        row = _Row([(heading, 0, 0)], [], bottom + below, questions)
        for x, caption, card in zip(lefts, captions, cards):
            row.captions.append((caption, x, heading.height))
            right = x + min(width, (width + widths[likeness(card.entry)]) / 2)
            # Puzzles stand on one line, so that grids are level whatever their clues' depth.
            row.figures.append((card, right - card.figure.width, bottom - card.figure.height))
        rows.append(row)
    return rows


def _caption_width(area: Area, band: DrawnBand, widest: float) -> float:
    slot = area.slot(band.columns)
    if band.columns == 1 or not NEARLY_FULL * slot <= widest < slot:
        return slot

    def tallest(width: float) -> float:
        return max(card.caption(width).height for card in band.cards)

    return widest if tallest(widest) <= tallest(slot) else slot
