"""Setting text: wrapping, shrinking, and stacking drawings."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from bookmaker.graphics.drawing import BLACK, LEFT, Colour, Drawing, Font, Mark, Texts, baseline_for
from bookmaker.graphics.fonts.characters import clusters, has_cjk, words
from bookmaker.graphics.fonts.direction import in_direction_of
from bookmaker.pages.style import LEADING, Style

_RUNT = 7  # characters
_FEW_WORDS = 4
_SHORTEST_LAST_LINE = 0.35  # of the measure
_NARROWINGS = (0.97, 0.94, 0.91, 0.88, 0.85, 0.8)  # of the measure, to lengthen a last line
# Any space but that in "row 7" or "No. 12".
_BREAKABLE_SPACE = re.compile(r"(?<![a-z]) (?<!No\. )| (?!\d\d?\b)")


def single_spaced(text: str) -> str:
    """A no-break space stays, to hold French `:` to its word."""
    return re.sub(r"[^\S\xa0]+", " ", text)


def collapsed(text: str) -> str:
    return single_spaced(text).strip(" ")


def wrap(style: Style, text: str, width: float, size: float, font: Font = "regular") -> list[str]:
    """Lines no wider than `width`. A word that is too long by itself is broken."""
    fonts, room, text = style.fonts, width / size + 1e-6, style.curled(text)
    face = fonts.plain_face(font, text)
    measure = face.width if face else partial(fonts.width, size=1, font=font)
    if measure(text) <= room:
        return [text]
    if face and not has_cjk(text):
        return _wrapped_by_adding(text, room, measure)
    return in_direction_of(text, _wrapped(words(text), room, measure))


def _wrapped_by_adding(text: str, room: float, measure: Callable[[str], float]) -> list[str]:
    """The quick way, for plain text: a line is as wide as its words and spaces."""
    space = measure(" ")
    lines, used = [""], -space
    for word in _with_numbers(text, room, measure):
        needs = measure(word)
        if lines[-1] and used + space + needs > room:
            lines.append("")
            used = -space
        if needs <= room:
            lines[-1] += f" {word}" if lines[-1] else word
            used += space + needs
        else:
            lines[-1:] = _wrapped([word], room, measure)
            used = measure(lines[-1])
    return _without_runt(lines, room, measure)


def _without_runt(lines: list[str], room: float, measure: Callable[[str], float]) -> list[str]:
    """A short word doesn't end a paragraph alone: the word before comes down to join it."""
    if len(lines) < 2 or len(lines[-1]) > _RUNT or " " in lines[-1]:
        return lines
    *kept, moved = _BREAKABLE_SPACE.split(lines[-2])
    last = f"{moved} {lines[-1]}"
    is_prose = len(kept) >= _FEW_WORDS and last.endswith((".", "!", "?"))
    return [*lines[:-2], " ".join(kept), last] if is_prose and measure(last) <= room else lines


def even_lines(style: Style, text: str, width: float, size: float) -> list[str]:
    """As many lines as `wrap` gives, with a last one that is no stub if that can be helped."""
    lines = wrap(style, text, width, size)
    for share in _NARROWINGS:
        if " " in lines[-1] and style.fonts.width(lines[-1], size) >= _SHORTEST_LAST_LINE * width:
            break
        narrower = wrap(style, text, share * width, size)
        if len(narrower) > len(lines) or " ".join(narrower) != " ".join(lines):  # a broken word
            break
        lines = narrower
    if len(lines) > 1 and " " not in lines[-1] and lines[-2].count(" ") > 1:
        kept, moved = lines[-2].rsplit(" ", 1)
        last = f"{moved} {lines[-1]}"
        if style.curled(text).endswith(last) and style.fonts.width(last, size) <= width:
            return [*lines[:-2], kept, last]
    return lines


def holds_number(word: str, following: str) -> bool:
    """Whether no line should break at the space that ends this word."""
    return word.endswith(" ") and not _BREAKABLE_SPACE.match(word + following, len(word) - 1)


def _with_numbers(text: str, room: float, measure: Callable[[str], float]) -> Iterator[str]:
    """Words, each with any small number after it, so that no line ends in "row" or "No."."""
    for part in _BREAKABLE_SPACE.split(text):
        yield from part.split(" ") if " " in part and measure(part) > room else [part]


def _wrapped(parts: Iterable[str], room: float, measure: Callable[[str], float]) -> list[str]:
    """Shaped letters change with their neighbours, so a line that is nearly full is set whole."""

    def fits(line: str) -> bool:
        return measure(line.rstrip(" ")) <= room

    lines, estimate = [""], 0.0
    for word in parts:
        estimate += measure(word)
        if estimate < 0.9 * room or fits(lines[-1] + word):
            lines[-1] += word
            continue
        if lines[-1]:
            lines.append("")
        for part in [word] if fits(word) else clusters(word):
            if lines[-1] and part != " " and not fits(lines[-1] + part):
                lines.append("")
            lines[-1] += part
        estimate = measure(lines[-1])
    return [line.rstrip(" ") for line in lines]


def text_block(
    style: Style,
    text: str,
    width: float,
    size: float,
    font: Font = "regular",
    align: float = LEFT,
    colour: Colour = BLACK,
) -> Drawing:
    if not text:
        return Drawing(width, 0, [])
    leading = LEADING if font == "regular" or size <= style.body else 1.2
    lines = wrap(style, collapsed(text), width, size, font)
    if len(lines) > 1 or font == "display":
        leading = leading_for(style, lines, font, leading)
    return set_lines(lines, width, size, size * leading, font, align, colour)


def leading_for(style: Style, lines: Sequence[str], font: Font, usual: float) -> float:
    """The usual one, or more if these lines' letters need it."""
    return max([usual, *(style.fonts.least_leading(line, font) for line in lines)])


def set_lines(
    lines: Sequence[str],
    width: float,
    size: float,
    step: float,
    font: Font,
    align: float,
    colour: Colour,
) -> Drawing:
    items = [(width * align, baseline_for((n + 0.5) * step, size), t) for n, t in enumerate(lines)]
    return Drawing(width, step * len(lines), [Texts(items, size, font, align, colour)])


def fitting_size(
    style: Style, text: str, width: float, size: float, font: Font, lines: int = 1
) -> float:
    """The largest size up to `size` at which the text takes so many lines, with whole words."""
    least, text = style.layout.type.smallest, style.curled(text)
    longest = max((style.fonts.width(word.strip(" "), 1, font) for word in words(text)), default=0)
    while size > least and (
        longest * size > width or len(wrap(style, text, width, size, font)) > lines
    ):
        size = max(least, size * 0.95)
    return size


def clipped(style: Style, text: str, width: float, size: float, font: Font = "regular") -> str:
    """One line, for a running head or a footer: the full text stands elsewhere."""
    if style.fonts.width(text, size, font) <= width:
        return text
    return wrap(style, text, max(size, width - size), size, font)[0].rstrip(" ·") + "..."


def spelt_out(style: Style, text: str) -> str:
    """A seed is any text, so what the font lacks is given as a code and never refused."""
    return "".join(
        c if c.isprintable() and not style.fonts.problem(c) else c.encode("unicode_escape").decode()
        for c in text
    )


def numbers_apart(text: str) -> str:
    """So that the clue `2 1` in a sentence can't be read as `21`, nor broken."""
    return re.sub(r"(?<=\d) (?=\d)", "\xa0\xa0", text)


def dotted(*fields: str | None) -> str:
    return "  ·  ".join(filter(None, fields))


def paragraphs(text: str) -> list[str]:
    return [collapsed(part) for part in re.split(r"\n\s*\n|\n(?=\s*[-•*] )", text) if part.strip()]


def space(height: float) -> Drawing:
    return Drawing(0, height, [])


def stack(parts: Iterable[Drawing], gap: float = 0) -> Drawing:
    marks: list[Mark] = []
    width = y = 0.0
    for part in parts:
        if part.height:
            y += gap if marks else 0
            marks.append(part.at(0, y))
            width, y = max(width, part.width), y + part.height
    return Drawing(width, y, marks)


def beside(parts: Sequence[Drawing], gap: float, align: float = 0) -> Drawing:
    """Side by side; `align` is 0 for their tops and 0.5 for their middles."""
    height = max(part.height for part in parts)
    marks: list[Mark] = []
    x = 0.0
    for part in parts:
        marks.append(part.at(x, (height - part.height) * align))
        x += part.width + gap
    return Drawing(x - gap, height, marks)


def centred(part: Drawing, width: float) -> Drawing:
    return Drawing(width, part.height, [part.at((width - part.width) / 2, 0)])
