"""Where the ink falls on a page as it is shown: in points, from its top left corner.

pdfium's bounds are too generous for a verdict: they swell strokes, ignore clipping and count white
as ink. So they only say where to look, and those strips are rendered to see what is there.
"""

from collections.abc import Iterable
from ctypes import byref, c_double, c_float
from math import ceil, sqrt
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image

TOLERANCE = 0.25  # ink may stray this far, which is under 0.1 mm

_PIXELS_PER_POINT = 8
_MOST_PIXELS = 16_000_000
_NEAR_THE_PAGE = 36
_THINNEST_LETTER = 0.1  # a space's box is flatter
_INKED = bytes([255] * 251 + [0] * 5)  # by lightness; JPEG noise on white isn't ink


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def is_empty(self) -> bool:
        return self.left >= self.right or self.top >= self.bottom

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def within(self, other: "Box") -> "Box":
        """The part that the two share."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        return Box(left, top, min(self.right, other.right), min(self.bottom, other.bottom))

    def overshoot(self, limit: "Box") -> dict[str, float]:
        """How far it reaches past each side of `limit`."""
        return {
            "left": limit.left - self.left,
            "top": limit.top - self.top,
            "right": self.right - limit.right,
            "bottom": self.bottom - limit.bottom,
        }

    def strips_outside(self, inner: "Box") -> dict[str, "Box"]:
        """What lies beyond each side of `inner`. The strips overlap at the corners."""
        return {
            "left": self._replace(right=inner.left),
            "top": self._replace(bottom=inner.top),
            "right": self._replace(left=inner.right),
            "bottom": self._replace(top=inner.bottom),
        }


def farthest_past(limit: Box, boxes: Iterable[Box]) -> tuple[str, float] | None:
    """The side of `limit` that the boxes pass farthest, and by how much; negative if none does."""
    reaches = (reach for box in boxes for reach in box.overshoot(limit).items())
    return max(reaches, key=lambda reach: reach[1], default=None)


class RenderedPage:
    def __init__(self, page: Any) -> None:
        self._page = page
        self._frame = page.get_bbox()
        self._quarter_turns = page.get_rotation() // 90
        self.sheet = Box(0, 0, *page.get_size())

    def overshoot(self, limit: Box) -> tuple[str, float] | None:
        """The side of `limit` that ink passes farthest, and by how much."""
        bounds = self._object_bounds()
        if not bounds:
            return None
        lefts, bottoms, rights, tops = zip(*bounds)
        reach = self._as_shown(min(lefts), min(bottoms), max(rights), max(tops)).grown(TOLERANCE)
        near = reach.within(self.sheet.grown(_NEAR_THE_PAGE))
        found = self._overshoot_within(near, limit, TOLERANCE)
        if found is None and near != reach:
            # Apart, because a vast area is rendered too coarsely to judge a margin.
            found = self._overshoot_within(reach, limit, _NEAR_THE_PAGE)
        return found

    def ink_within(self, area: Box) -> Box | None:
        return self._inked_part(area, _PIXELS_PER_POINT / 2)

    def is_blank(self) -> bool:
        count = raw.FPDFPage_CountObjects(self._page.raw)
        if count <= 0:
            return True
        # The topmost object nearly always settles it, without rendering the whole page.
        topmost = self._as_shown(*self._object_bounds(count - 1)[0]).grown(1).within(self.sheet)
        return all(self._inked_part(area, 1) is None for area in (topmost, self.sheet))

    def letters(self) -> list[Box]:
        """The box of each visible character, white ones included."""
        text = self._page.get_textpage()
        left, right, bottom, top = (c_double() for _ in range(4))
        boxes = []
        for index in range(text.count_chars()):
            shown_by = raw.FPDFText_GetTextObject(text, index)
            if (
                shown_by
                and raw.FPDFTextObj_GetTextRenderMode(shown_by) != raw.FPDF_TEXTRENDERMODE_INVISIBLE
                and raw.FPDFText_GetCharBox(text, index, left, right, bottom, top)
                and min(top.value - bottom.value, right.value - left.value) > _THINNEST_LETTER
            ):
                boxes.append(self._as_shown(left.value, bottom.value, right.value, top.value))
        text.close()
        return boxes

    def _object_bounds(self, first: int = 0) -> list[tuple[float, float, float, float]]:
        page = self._page.raw
        left, bottom, right, top = (c_float() for _ in range(4))
        sides, bounds = list(map(byref, (left, bottom, right, top))), []
        for index in range(first, raw.FPDFPage_CountObjects(page)):
            raw.FPDFPageObj_GetBounds(raw.FPDFPage_GetObject(page, index), *sides)
            bounds.append((left.value, bottom.value, right.value, top.value))
        return bounds

    def _as_shown(self, left: float, bottom: float, right: float, top: float) -> Box:
        """A box in the file's own coordinates, on the cropped and rotated page."""
        x0, y0, x1, y1 = self._frame
        box, width, height = Box(left - x0, y1 - top, right - x0, y1 - bottom), x1 - x0, y1 - y0
        for _ in range(self._quarter_turns):
            box = Box(height - box.bottom, box.left, height - box.top, box.right)
            width, height = height, width
        return box

    def _overshoot_within(self, area: Box, limit: Box, slack: float) -> tuple[str, float] | None:
        found = [
            (side, inked.overshoot(limit)[side])
            for side, strip in area.strips_outside(limit.grown(slack)).items()
            if (inked := self._inked_part(strip.within(area), _PIXELS_PER_POINT))
        ]
        return max(found, key=lambda overshoot: overshoot[1], default=None)

    def _inked_part(self, area: Box, scale: float) -> Box | None:
        if area.is_empty:
            return None
        width, height = area.right - area.left, area.bottom - area.top
        scale = min(scale, sqrt(_MOST_PIXELS / (width * height)), _MOST_PIXELS / (width + height))
        columns, rows = ceil(width * scale), ceil(height * scale)
        across, down = columns / width, rows / height
        bitmap = pdfium.PdfBitmap.new_native(columns, rows, raw.FPDFBitmap_Gray)
        raw.FPDFBitmap_FillRect(bitmap, 0, 0, columns, rows, 0xFFFFFFFF)
        matrix = raw.FS_MATRIX(across, 0, 0, down, -area.left * across, -area.top * down)
        clip = raw.FS_RECTF(0, 0, columns, rows)
        raw.FPDF_RenderPageBitmapWithMatrix(bitmap, self._page, matrix, clip, 0)
        pixels = bytes(bitmap.buffer)
        bitmap.close()
        if pixels == b"\xff" * len(pixels):
            return None
        found = Image.frombytes("L", (columns, rows), pixels.translate(_INKED)).getbbox()
        if found is None:
            return None
        left, top, right, bottom = found
        x, y = area.left, area.top
        return Box(x + left / across, y + top / down, x + right / across, y + bottom / down)
