"""Breaking a paragraph of mixed faces into lines."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bookmaker.graphics.drawing import BLACK, Colour, Drawing, Font, Mark, Texts, baseline_for
from bookmaker.graphics.fonts.characters import words
from bookmaker.graphics.fonts.direction import directed, is_right_to_left
from bookmaker.inputs.markdown import LINE_BREAK, Span
from bookmaker.pages.style import Style
from bookmaker.pages.text import holds_number, single_spaced, wrap

_LEADING = 1.42
_FEW_WORDS = 3  # a line with no more has none to spare
_STUB = 0.4  # of the measure
_FONTS: dict[tuple[bool, bool], Font] = {
    (False, False): "regular",
    (True, False): "bold",
    (False, True): "italic",
    (True, True): "bold_italic",
}

_Pieces = list[tuple[str, Font]]  # of a word or a line


def rich_lines(
    style: Style,
    spans: Sequence[Span],
    width: float,
    size: float,
    align: float = 0,
    colour: Colour = BLACK,
) -> list[Drawing]:
    def measure(pieces: _Pieces) -> float:
        return sum(style.fonts.width(text, size, font) for text, font in pieces)

    lines: list[_Pieces] = []
    for forced in _forced_lines(style, spans):
        rows: list[list[_Pieces]] = [[]]
        used = 0.0
        for word in _words(forced):
            if rows[-1] and used + measure(_trimmed(word)) > width:
                rows.append([])
                used = 0
            if measure(_trimmed(word)) > width:
                *whole, word = _broken(style, word, width, size)
                rows[-1:] = [*([part] for part in whole), []]
            rows[-1].append(word)
            used += measure(word)
        # A word doesn't end a paragraph alone: the one before comes down to join it.
        is_alone = len(rows) > 1 and len(rows[-1]) == 1 and len(rows[-2]) > _FEW_WORDS
        if is_alone and used < _STUB * width and used + measure(rows[-2][-1]) <= width:
            rows[-1].insert(0, rows[-2].pop())
        lines += [[piece for word in row for piece in word] for row in rows]
    leftward = is_right_to_left("".join(span.text for span in spans))
    drawings = []
    for line in lines:
        runs = _trimmed(_joined_by_face(line))
        height = size * max([_LEADING, *(style.fonts.least_leading(*run) for run in runs)])
        spare, baseline = width - measure(runs), baseline_for(height / 2, size)
        x = (1 - align if leftward else align) * spare
        marks: list[Mark] = []
        for text, font in reversed(runs) if leftward else runs:
            marks.append(
                Texts([(x, baseline, directed(text, leftward))], size, font, colour=colour)
            )
            x += measure([(text, font)])
        drawings.append(Drawing(width, height, marks))
    return drawings


def _forced_lines(style: Style, spans: Sequence[Span]) -> list[_Pieces]:
    lines: list[_Pieces] = [[]]
    rest = style.curled("".join(span.text for span in spans))  # a quotation may span faces
    for typed, bold, italic in spans:
        text, rest = rest[: len(typed)], rest[len(typed) :]
        # Large print has no italics, so emphasis is bold there.
        font = "bold" if italic and style.layout.is_large_print else _FONTS[bold, italic]
        for number, part in enumerate(text.split(LINE_BREAK)):
            if number:
                lines.append([])
            lines[-1].append((single_spaced(part), font))
    return lines


def _words(pieces: _Pieces) -> Iterator[_Pieces]:
    """Each with the space after it. The face may change within one, as before a comma."""
    word: _Pieces = []
    for text, font in pieces:
        for number, part in enumerate(words(text)):
            is_new = word and part.strip(" ") and (number or word[-1][0].endswith(" "))
            if is_new and not holds_number(word[-1][0], part):
                yield word
                word = []
            if word or part.strip(" "):
                word.append((part, font))
    if word:
        yield word


def _joined_by_face(pieces: _Pieces) -> _Pieces:
    runs = groupby(pieces, lambda piece: piece[1])
    return [("".join(text for text, _ in run), font) for font, run in runs]


def _trimmed(pieces: _Pieces) -> _Pieces:
    return [*pieces[:-1], (pieces[-1][0].rstrip(" "), pieces[-1][1])] if pieces else []


def _broken(style: Style, word: _Pieces, width: float, size: float) -> list[_Pieces]:
    """A word that is wider than a line, all in its first face."""
    text, font = "".join(part for part, _ in word), word[0][1]
    *whole, last = wrap(style, text.rstrip(" "), width, size, font)
    return [*([(line, font)] for line in whole), [(last + text[len(text.rstrip(" ")) :], font)]]
