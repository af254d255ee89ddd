"""What a page is painted with: colours, line widths, type sizes, images and transparency.

Only scale matters here, so matrices have no translation. Where the marks fall is in `ink`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from math import hypot, inf
from typing import Any, NamedTuple

from bookmaker.inputs.values import INCH
from bookmaker.preflight.colours import PdfColour, Space, space_of
from bookmaker.preflight.syntax import (
    content_of,
    entry,
    inline_image,
    is_inline_image,
    members,
    name,
    numbers,
    operations,
)

_FILLED_TEXT, _STROKED_TEXT = (0, 2, 4, 6), (1, 2, 5, 6)  # rendering modes
_BLANK_STRINGS = (b"()", b"( )", b"<>", b"[]", b"[()]", b"[( )]")


@dataclass
class Marks:
    thinnest_line: float = inf
    smallest_type: float = inf
    least_dpi: float = inf
    # Dictionaries keep the order of painting, so that a message names the first offender.
    colours: dict[PdfColour, None] = field(default_factory=dict)
    image_colours: dict[PdfColour, None] = field(default_factory=dict)
    cmyk_images: dict[int, Any] = field(default_factory=dict)  # by id
    transparency: str | None = None


class _Matrix(NamedTuple):
    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0

    def then(self, outer: "_Matrix") -> "_Matrix":
        a, b, c, d = self
        e, f, g, h = outer
        return _Matrix(a * e + b * g, a * f + b * h, c * e + d * g, c * f + d * h)

    def height_scale(self) -> float:
        """Measured square to the baseline, so that neither slant nor narrowing counts."""
        a, b, c, d = self
        return abs(a * d - b * c) / (hypot(a, b) or 1)

    def least_scale(self) -> float:
        """In the direction that it shrinks most: its smaller singular value."""
        a, b, c, d = self
        return abs(hypot(a + d, b - c) - hypot(a - d, b + c)) / 2


_IDENTITY = _Matrix()


class _State(NamedTuple):
    matrix: _Matrix = _IDENTITY
    text_matrix: _Matrix = _IDENTITY
    fill: PdfColour = PdfColour(Space.GREY, (0,))
    stroke: PdfColour = PdfColour(Space.GREY, (0,))
    fill_pattern: str = ""
    stroke_pattern: str = ""
    fill_opacity: float = 1.0
    stroke_opacity: float = 1.0
    soft_mask: bool = False
    blended: bool = False
    line_width: float = 1.0
    font_size: float = 0.0
    text_mode: float = 0


def marks_on(page: Any) -> Marks:
    contents = entry(page, "/Contents")
    streams = members(contents if isinstance(contents, list) else [contents])
    interpreter = _Interpreter(Marks(), entry(page, "/Resources"), _State(), (), set())
    interpreter.run(b"\n".join(map(content_of, streams)))
    return interpreter.marks


def _matrix_of(holder: Any) -> _Matrix:
    return _Matrix(*map(float, members(entry(holder, "/Matrix"))[:4]))


@dataclass
class _Interpreter:
    """Follows one content stream, and notes the state whenever something is painted."""

    marks: Marks
    resources: Any
    state: _State
    enclosing: tuple[int, ...]  # the forms being painted, in case one holds itself
    painted: set[tuple[int, _State]]
    saved: list[_State] = field(default_factory=list)
    last_text_state: _State | None = None

    def __post_init__(self) -> None:
        self.first_matrix = self.state.matrix

    def run(self, content: bytes) -> None:
        actions = self._actions()
        for operands, operator in operations(content):
            if action := actions.get(operator):
                action(operands)
            elif is_inline_image(operator):
                self._paint_image(inline_image(operator))

    def _actions(self) -> dict[bytes, Callable[[bytes], None]]:
        """What to do with the operands of each operator that matters."""
        return {
            b"q": self._save,
            b"Q": self._restore,
            b"cm": self._transform,
            b"gs": self._set_parameters,
            b"w": partial(self._set_number, "line_width"),
            b"g": partial(self._set_colour, "fill", Space.GREY),
            b"G": partial(self._set_colour, "stroke", Space.GREY),
            b"rg": partial(self._set_colour, "fill", Space.RGB),
            b"RG": partial(self._set_colour, "stroke", Space.RGB),
            b"k": partial(self._set_colour, "fill", Space.CMYK),
            b"K": partial(self._set_colour, "stroke", Space.CMYK),
            b"cs": partial(self._set_space, "fill"),
            b"CS": partial(self._set_space, "stroke"),
            **dict.fromkeys((b"sc", b"scn"), partial(self._set_colour_in_space, "fill")),
            **dict.fromkeys((b"SC", b"SCN"), partial(self._set_colour_in_space, "stroke")),
            b"BT": self._set_text_matrix,
            b"Tm": self._set_text_matrix,
            b"Tf": partial(self._set_number, "font_size"),
            b"Tr": partial(self._set_number, "text_mode"),
            **dict.fromkeys((b"Tj", b"TJ", b"'", b'"'), self._show_text),
            **dict.fromkeys((b"f", b"F", b"f*"), self._fill),
            **dict.fromkeys((b"S", b"s"), self._stroke),
            **dict.fromkeys((b"B", b"B*", b"b", b"b*"), self._fill_and_stroke),
            b"Do": self._paint_object,
            b"sh": self._paint_gradient,
        }

    def _set(self, **changes: Any) -> None:
        self.state = self.state._replace(**changes)

    def _save(self, _: bytes) -> None:
        self.saved.append(self.state)

    def _restore(self, _: bytes) -> None:
        if self.saved:
            self.state = self.saved.pop()

    def _transform(self, operands: bytes) -> None:
        self._set(matrix=_Matrix(*numbers(operands)[:4]).then(self.state.matrix))

    def _set_text_matrix(self, operands: bytes) -> None:
        # Each digit of a grid has a matrix of its own, which only moves it.
        only_moves = operands.startswith(b" 1 0 0 1 ")
        matrix = _IDENTITY if only_moves else _Matrix(*numbers(operands)[:4])
        if matrix != self.state.text_matrix:
            self._set(text_matrix=matrix)

    def _set_number(self, parameter: str, operands: bytes) -> None:
        if found := numbers(operands):
            self._set(**{parameter: abs(found[-1])})

    def _set_space(self, part: str, operands: bytes) -> None:
        self._set_colour(part, space_of(name(operands), self.resources), b"")

    def _set_colour(self, part: str, space: Space, operands: bytes, pattern: str = "") -> None:
        """`part` is "fill" or "stroke"."""
        colour = PdfColour(space, tuple(numbers(operands)))
        self._set(**{part: colour, f"{part}_pattern": pattern})

    def _set_colour_in_space(self, part: str, operands: bytes) -> None:
        self._set_colour(part, getattr(self.state, part).space, operands, pattern=name(operands))

    def _set_parameters(self, operands: bytes) -> None:
        given = entry(self.resources, "/ExtGState", name(operands))
        for parameter, keys in (
            ("line_width", ("/LW",)),
            ("fill_opacity", ("/ca",)),
            ("stroke_opacity", ("/CA",)),
            ("font_size", ("/Font", 1)),
        ):
            if (value := entry(given, *keys)) is not None:
                self._set(**{parameter: float(value)})
        if (mask := entry(given, "/SMask")) is not None:
            self._set(soft_mask=mask != "/None")
        if (mode := entry(given, "/BM", 0) or entry(given, "/BM")) is not None:
            self._set(blended=mode not in ("/Normal", "/Compatible"))

    def _fill(self, _: bytes = b"") -> None:
        self._paint(self.state.fill, self.state.fill_pattern, self.state.fill_opacity)

    def _paint_stroke(self) -> None:
        self._paint(self.state.stroke, self.state.stroke_pattern, self.state.stroke_opacity)

    def _stroke(self, _: bytes = b"") -> None:
        self._paint_stroke()
        width = self.state.line_width * self.state.matrix.least_scale()
        self.marks.thinnest_line = min(self.marks.thinnest_line, width)

    def _fill_and_stroke(self, _: bytes) -> None:
        self._fill()
        self._stroke()

    def _show_text(self, operands: bytes) -> None:
        state = self.state
        if state is self.last_text_state or operands.strip() in _BLANK_STRINGS:
            return
        self.last_text_state = state
        if state.text_mode in _FILLED_TEXT:
            self._fill()
        if state.text_mode in _STROKED_TEXT:
            self._paint_stroke()
        if state.text_mode in _FILLED_TEXT + _STROKED_TEXT:
            size = state.font_size * state.text_matrix.then(state.matrix).height_scale()
            self.marks.smallest_type = min(self.marks.smallest_type, size)

    def _paint(self, colour: PdfColour, pattern_name: str, opacity: float) -> None:
        self._note_transparency(opacity)
        self.marks.colours[colour] = None
        if not pattern_name:
            return
        pattern = entry(self.resources, "/Pattern", pattern_name)
        if (gradient := entry(pattern, "/Shading")) is not None:
            self._note_gradient(gradient)
        elif pattern is not None:
            # A pattern is scaled by its page or form, and not by the shape that it fills.
            self._paint_stream(pattern, _State(self.first_matrix, fill=colour, stroke=colour))

    def _note_transparency(self, opacity: float) -> None:
        if opacity < 1:
            self.marks.transparency = f"an opacity of {opacity * 100:.3g}%"
        elif self.state.soft_mask:
            self.marks.transparency = "a soft mask"
        elif self.state.blended:
            self.marks.transparency = "a blend mode"

    def _paint_gradient(self, operands: bytes) -> None:
        self._note_transparency(self.state.fill_opacity)
        self._note_gradient(entry(self.resources, "/Shading", name(operands)))

    def _note_gradient(self, gradient: Any) -> None:
        space = space_of(entry(gradient, "/ColorSpace"), self.resources)
        self.marks.colours[PdfColour(space)] = None

    def _paint_object(self, operands: bytes) -> None:
        xobject = entry(self.resources, "/XObject", name(operands))
        if entry(xobject, "/Subtype") == "/Image":
            self._paint_image(xobject)
        elif entry(xobject, "/Subtype") == "/Form":
            self._note_transparency(self.state.fill_opacity)
            self._paint_stream(xobject, self.state)

    def _paint_stream(self, stream: Any, state: _State) -> None:
        if id(stream) in self.enclosing or (id(stream), state) in self.painted:
            return
        self.painted.add((id(stream), state))
        _Interpreter(
            self.marks,
            entry(stream, "/Resources") or self.resources,
            state._replace(matrix=_matrix_of(stream).then(state.matrix)),
            (*self.enclosing, id(stream)),
            self.painted,
        ).run(content_of(stream))

    def _paint_image(self, image: Any) -> None:
        a, b, c, d = self.state.matrix
        for side, length in (("/Width", hypot(a, b)), ("/Height", hypot(c, d))):
            if length:
                dpi = float(entry(image, side)) * INCH / length
                self.marks.least_dpi = min(self.marks.least_dpi, dpi)
        if getattr(entry(image, "/ImageMask"), "value", False):
            self._fill()
            return
        self._note_transparency(self.state.fill_opacity)
        if entry(image, "/SMask") is not None or entry(image, "/SMaskInData"):
            self.marks.transparency = "an image with an alpha channel"
        space = space_of(entry(image, "/ColorSpace"), self.resources)
        self.marks.image_colours[PdfColour(space)] = None
        if space is Space.CMYK:
            self.marks.cmyk_images[id(image)] = image
