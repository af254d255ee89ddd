"""A composed picture: layers over a backdrop, to be read in black and white or in colour."""

from typing import NamedTuple

import numpy as np

from bookmaker.core.grid import Size
from bookmaker.pictures.boards import Board, mask_of
from bookmaker.pictures.cells import Mask, Numbers
from bookmaker.pictures.props import Drawing, Prop
from bookmaker.pictures.settings import Setting

BACKDROP, SUBJECT, COMPANION = "backdrop", "subject", "companion"


class Layer(NamedTuple):
    """Layers never overlap: each holds only the cells of it that show."""

    name: str  # a prop's name, or the glyph of the subject or a companion
    role: str  # a prop's anchor, SUBJECT or COMPANION
    body: Board
    solid: Board
    shift: int  # where its top left corner is, as `boards.at` gives it
    prop: Prop | None = None
    drawing: Drawing | None = None


class Scene(NamedTuple):
    size: Size
    setting: Setting
    layers: tuple[Layer, ...]  # the subject first

    @property
    def companions(self) -> tuple[str, ...]:
        return tuple(layer.name for layer in self.layers if layer.role == COMPANION)

    def black(self) -> Mask:
        solid = mask_of(sum(layer.solid for layer in self.layers), self.size)
        return ~solid if self.setting.is_dark else solid

    def labels(self) -> Numbers:
        """The index of each cell's layer, and -1 for the backdrop."""
        labels = np.full((self.size.height, self.size.width), -1, dtype=np.int64)
        for index, layer in enumerate(self.layers):
            labels[mask_of(layer.body, self.size)] = index
        return labels

    def pencils(self) -> list[list[str | None]]:
        """Each cell's pencil. Subject and companions have None: their art has its own colours."""
        cells = np.full((self.size.height, self.size.width), self.setting.backdrop, dtype=object)
        for layer in self.layers:
            cells[mask_of(layer.body, self.size)] = None
            if layer.prop and layer.drawing:
                for sign, pencil in layer.prop.pencils.items():
                    shown = layer.drawing.cells(sign) << layer.shift & layer.body
                    cells[mask_of(shown, self.size)] = pencil
        rows: list[list[str | None]] = cells.tolist()
        return rows
