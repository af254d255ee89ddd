"""What a page is painted with: colours, line widths, type sizes, images and transparency.

Only scale matters here, so matrices have no translation. Where the marks fall is in `ink`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial
from itertools import islice
from math import hypot, inf
from typing import Any, NamedTuple

from pikepdf import Array, ContentStreamInlineImage, Name, String, parse_content_stream

from bookmaker.inputs.values import INCH
from bookmaker.preflight.colours import PdfColour, Space, space_of
from bookmaker.preflight.objects import entry, members

Operands = Sequence[Any]
ObjectNumber = tuple[int, int]

_FILLED_TEXT, _STROKED_TEXT = (0, 2, 4, 6), (1, 2, 5, 6)  # rendering modes


@dataclass
class Marks:
    thinnest_line: float = inf
    smallest_type: float = inf
    least_dpi: float = inf
    # Dictionaries keep the order of painting, so that a message names the first offender.
    colours: dict[PdfColour, None] = field(default_factory=dict)
    image_colours: dict[PdfColour, None] = field(default_factory=dict)
    cmyk_images: dict[ObjectNumber, Any] = field(default_factory=dict)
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
    fill_pattern: Name | None = None
    stroke_pattern: Name | None = None
    fill_opacity: float = 1.0
    stroke_opacity: float = 1.0
    soft_mask: bool = False
    blended: bool = False
    line_width: float = 1.0
    font_size: float = 0.0
    text_mode: float = 0


def marks_on(page: Any) -> Marks:
    interpreter = _Interpreter(Marks(), entry(page, "/Resources"), _State(), (), set())
    interpreter.run(page)
    return interpreter.marks


def _matrix_of(holder: Any) -> _Matrix:
    return _Matrix(*map(float, members(entry(holder, "/Matrix"))[:4]))


def _numbers(operands: Operands) -> list[float]:
    listed = islice(operands, len(operands))  # pikepdf's list ends with a slow C++ exception
    return [float(operand) for operand in listed if isinstance(operand, (int, Decimal))]


def _name(operands: Operands) -> Name | None:
    return next((operand for operand in operands if isinstance(operand, Name)), None)


def _is_blank(shown: Any) -> bool:
    strings = members(shown) if isinstance(shown, Array) else [shown]
    return all(bytes(string) in (b"", b" ") for string in strings if isinstance(string, String))


@dataclass
class _Interpreter:
    """Follows one content stream, and notes the state whenever something is painted."""

    marks: Marks
    resources: Any
    state: _State
    enclosing: tuple[ObjectNumber, ...]  # the forms being painted, in case one holds itself
    painted: set[tuple[ObjectNumber, _State]]
    saved: list[_State] = field(default_factory=list)
    last_text_state: _State | None = None

    def __post_init__(self) -> None:
        self.first_matrix = self.state.matrix

    def run(self, page_or_stream: Any) -> None:
        actions = self._actions()
        wanted = " ".join([*actions, "BI ID EI"])
        for instruction in parse_content_stream(page_or_stream, wanted):
            if isinstance(instruction, ContentStreamInlineImage):
                self._paint_image(instruction.iimage.obj)
            elif action := actions.get(str(instruction.operator)):
                action(instruction.operands)

    def _actions(self) -> dict[str, Callable[[Any], None]]:
        """What to do with the operands of each operator that matters."""
        return {
            "q": self._save,
            "Q": self._restore,
            "cm": self._transform,
            "gs": self._set_parameters,
            "w": partial(self._set_number, "line_width"),
            "g": partial(self._set_colour, "fill", Space.GREY),
            "G": partial(self._set_colour, "stroke", Space.GREY),
            "rg": partial(self._set_colour, "fill", Space.RGB),
            "RG": partial(self._set_colour, "stroke", Space.RGB),
            "k": partial(self._set_colour, "fill", Space.CMYK),
            "K": partial(self._set_colour, "stroke", Space.CMYK),
            "cs": partial(self._set_space, "fill"),
            "CS": partial(self._set_space, "stroke"),
            **dict.fromkeys(("sc", "scn"), partial(self._set_colour_in_space, "fill")),
            **dict.fromkeys(("SC", "SCN"), partial(self._set_colour_in_space, "stroke")),
            "BT": self._set_text_matrix,
            "Tm": self._set_text_matrix,
            "Tf": partial(self._set_number, "font_size"),
            "Tr": partial(self._set_number, "text_mode"),
            **dict.fromkeys(("Tj", "TJ", "'", '"'), self._show_text),
            **dict.fromkeys(("f", "F", "f*"), self._fill),
            **dict.fromkeys(("S", "s"), self._stroke),
            **dict.fromkeys(("B", "B*", "b", "b*"), self._fill_and_stroke),
            "Do": self._paint_object,
            "sh": self._paint_gradient,
        }

    def _set(self, **changes: Any) -> None:
        self.state = self.state._replace(**changes)

    def _save(self, _: Operands) -> None:
        self.saved.append(self.state)

    def _restore(self, _: Operands) -> None:
        if self.saved:
            self.state = self.saved.pop()

    def _transform(self, operands: Operands) -> None:
        self._set(matrix=_Matrix(*_numbers(operands)[:4]).then(self.state.matrix))

    def _set_text_matrix(self, operands: Operands) -> None:
        scale = tuple(islice(operands, 4)) or _IDENTITY
        if scale != self.state.text_matrix:
            self._set(text_matrix=_Matrix(*map(float, scale)))

    def _set_number(self, parameter: str, operands: Operands) -> None:
        if found := _numbers(operands):
            self._set(**{parameter: abs(found[-1])})

    def _set_space(self, part: str, operands: Operands) -> None:
        self._set_colour(part, space_of(_name(operands), self.resources), ())

    def _set_colour(
        self, part: str, space: Space, operands: Operands, pattern: Name | None = None
    ) -> None:
        """`part` is "fill" or "stroke"."""
        colour = PdfColour(space, tuple(_numbers(operands)))
        self._set(**{part: colour, f"{part}_pattern": pattern})

    def _set_colour_in_space(self, part: str, operands: Operands) -> None:
        self._set_colour(part, getattr(self.state, part).space, operands, pattern=_name(operands))

    def _set_parameters(self, operands: Operands) -> None:
        given = entry(self.resources, "/ExtGState", _name(operands))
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

    def _fill(self, _: Operands = ()) -> None:
        self._paint(self.state.fill, self.state.fill_pattern, self.state.fill_opacity)

    def _paint_stroke(self) -> None:
        self._paint(self.state.stroke, self.state.stroke_pattern, self.state.stroke_opacity)

    def _stroke(self, _: Operands = ()) -> None:
        self._paint_stroke()
        width = self.state.line_width * self.state.matrix.least_scale()
        self.marks.thinnest_line = min(self.marks.thinnest_line, width)

    def _fill_and_stroke(self, _: Operands) -> None:
        self._fill()
        self._stroke()

    def _show_text(self, operands: Operands) -> None:
        state = self.state
        if state is self.last_text_state or all(map(_is_blank, operands)):
            return
        self.last_text_state = state
        if state.text_mode in _FILLED_TEXT:
            self._fill()
        if state.text_mode in _STROKED_TEXT:
            self._paint_stroke()
        if state.text_mode in _FILLED_TEXT + _STROKED_TEXT:
            size = state.font_size * state.text_matrix.then(state.matrix).height_scale()
            self.marks.smallest_type = min(self.marks.smallest_type, size)

    def _paint(self, colour: PdfColour, pattern_name: Name | None, opacity: float) -> None:
        self._note_transparency(opacity)
        self.marks.colours[colour] = None
        if pattern_name is None:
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

    def _paint_gradient(self, operands: Operands) -> None:
        self._note_transparency(self.state.fill_opacity)
        self._note_gradient(entry(self.resources, "/Shading", _name(operands)))

    def _note_gradient(self, gradient: Any) -> None:
        space = space_of(entry(gradient, "/ColorSpace"), self.resources)
        self.marks.colours[PdfColour(space)] = None

    def _paint_object(self, operands: Operands) -> None:
        xobject = entry(self.resources, "/XObject", _name(operands))
        if entry(xobject, "/Subtype") == "/Image":
            self._paint_image(xobject)
        elif entry(xobject, "/Subtype") == "/Form":
            self._note_transparency(self.state.fill_opacity)
            self._paint_stream(xobject, self.state)

    def _paint_stream(self, stream: Any, state: _State) -> None:
        if stream.objgen in self.enclosing or (stream.objgen, state) in self.painted:
            return
        self.painted.add((stream.objgen, state))
        _Interpreter(
            self.marks,
            entry(stream, "/Resources") or self.resources,
            state._replace(matrix=_matrix_of(stream).then(state.matrix)),
            (*self.enclosing, stream.objgen),
            self.painted,
        ).run(stream)

    def _paint_image(self, image: Any) -> None:
        a, b, c, d = self.state.matrix
        for side, length in (("/Width", hypot(a, b)), ("/Height", hypot(c, d))):
            if length:
                dpi = float(entry(image, side)) * INCH / length
                self.marks.least_dpi = min(self.marks.least_dpi, dpi)
        if entry(image, "/ImageMask"):
            self._fill()
            return
        self._note_transparency(self.state.fill_opacity)
        if entry(image, "/SMask") is not None or entry(image, "/SMaskInData"):
            self.marks.transparency = "an image with an alpha channel"
        space = space_of(entry(image, "/ColorSpace"), self.resources)
        self.marks.image_colours[PdfColour(space)] = None
        if space is Space.CMYK:
            self.marks.cmyk_images[image.objgen] = image
