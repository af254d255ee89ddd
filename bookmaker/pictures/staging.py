"""Finding room for the props of a setting around a subject that is already in place."""

from bookmaker.core.grid import Size
from bookmaker.core.rng import Rng
from bookmaker.pictures import props
from bookmaker.pictures.boards import Board, any_bit, at, halo, joined, rectangle
from bookmaker.pictures.props import Drawing, Prop, stretched, tiled
from bookmaker.pictures.scene import Layer


class Stage:
    """Whatever is added later stands behind, a clear cell away from all that is there."""

    def __init__(self, size: Size, floor: int, rng: Rng) -> None:
        self.size, self.floor, self.rng = size, floor, rng  # the floor is the ground's first row
        self.side = min(size)
        self.frame = rectangle(0, 0, *size)
        self.air = rectangle(0, 0, size.width, floor)
        self.layers: list[Layer] = []
        self.taken: Board = 0
        self.figures: Board = 0  # the subject and its companions, with the gaps between their limbs

    def add_figure(self, layer: Layer, span: Board) -> None:
        self.layers.append(layer)
        self.taken |= layer.body
        self.figures |= span

    def add_ground(self, prop: Prop, drawing: Drawing, touches: bool) -> None:
        """Last of all, so that its tufts give way to whatever stands on it."""
        strip = tiled(drawing, self.size.width, self.rng.below(drawing.width))
        shift = at(0, self.size.height - strip.height)
        hidden = halo(self.taken | self.figures) & self.air
        if not touches:
            hidden |= halo(self.layers[0].body)
        shown = strip.body << shift & ~hidden
        self._add(prop, strip, shift, joined(self.frame & ~self.air, shown))

    def add(self, prop: Prop) -> bool:
        """The largest of its drawings that suits the grid and finds room."""
        place = {
            props.HORIZON: self._horizon,
            props.ROOF: self._roof,
            props.SIDE: self._side,
            props.CORNER: self._corner,
            props.STAND: self._stand,
            props.HANG: self._hang,
            props.SKY: self._sky,
        }[prop.anchor]
        return any(place(prop, drawing) for drawing in reversed(prop.drawings))

    def scatter(self, prop: Prop, most: int) -> None:
        """Well apart, and first in the rows that are bare."""
        drawings = [d for d in prop.drawings if d.height <= max(3, self.side // 6)]
        for _ in range(most if drawings else 0):
            blocked = halo(self.figures, 2) | halo(self.taken, 2) | ~self.air
            for layer in self.layers:
                if layer.prop is prop:
                    blocked |= halo(layer.body, 2 + self.side // 14)
            for drawing in reversed(drawings[: 1 + self.rng.below(len(drawings))]):
                area = rectangle(0, 0, self.size.width, self.floor - drawing.height - 1)
                if spots := _spots(drawing, area, blocked):
                    shift = any_bit(spots & self._bare_rows(drawing.height) or spots, self.rng)
                    self._add(prop, drawing, shift, drawing.body << shift)
                    break

    def _bare_rows(self, height: int) -> Board:
        """Where a drawing of this height would reach the first bare row."""
        for row in range(self.floor):
            if not self.taken & rectangle(0, row, self.size.width, row + 1):
                return rectangle(-8, row - height + 1, self.size.width, row + 1)
        return 0

    def _add(self, prop: Prop, drawing: Drawing, shift: int, shown: Board) -> None:
        shown &= self.frame
        solid = drawing.solid << shift & shown
        self.layers.append(Layer(prop.name, prop.anchor, shown, solid, shift, prop, drawing))
        self.taken |= shown

    def _blocked(self) -> Board:
        return halo(self.taken | self.figures)

    def _behind(self, prop: Prop, drawing: Drawing, shift: int, root: Board, least: int) -> bool:
        """Add what shows of it and still joins its root, if that is at least so many percent."""
        whole = drawing.body << shift
        shown = joined(root, whole & ~self._blocked())
        if shown.bit_count() * 100 < whole.bit_count() * least:
            return False
        self._add(prop, drawing, shift, shown)
        return True

    def _horizon(self, prop: Prop, drawing: Drawing) -> bool:
        if drawing.height > self.side * 3 // 10:
            return False
        strip = tiled(drawing, self.size.width, self.rng.below(drawing.width))
        edges = self.air & ~rectangle(2, 0, self.size.width - 2, self.floor)
        foot = rectangle(0, self.floor - 1, self.size.width, self.floor)
        # Only pieces with some width show: a sliver would seem a part of the subject.
        free = self.air & ~self._blocked()
        wide = free & free >> 1 & free >> 2 & free >> 3
        root = foot & wide & joined(edges, free)
        return self._behind(prop, strip, at(0, self.floor - strip.height), root, 25)

    def _roof(self, prop: Prop, drawing: Drawing) -> bool:
        if drawing.height > self.side // 7:
            return False
        strip = tiled(drawing, self.size.width, self.rng.below(drawing.width))
        return self._behind(prop, strip, at(0, 0), rectangle(0, 0, self.size.width, 1), 80)

    def _side(self, prop: Prop, drawing: Drawing) -> bool:
        if drawing.width > self.side * 2 // 5 or drawing.height > self.floor - 3:
            return False
        return self._at_an_edge(prop, stretched(drawing, prop.repeating, self.floor), 94)

    def _corner(self, prop: Prop, drawing: Drawing) -> bool:
        if drawing.height > self.side // 3 or drawing.width > self.side // 2:
            return False
        return self._at_an_edge(prop, drawing, 100)

    def _at_an_edge(self, prop: Prop, drawing: Drawing, least: int) -> bool:
        options = [(drawing, at(0, 0)), (drawing.mirrored, at(self.size.width - drawing.width, 0))]
        return any(
            self._behind(prop, turned, shift, self.frame, least)
            for turned, shift in self.rng.shuffled(options)
        )

    def _stand(self, prop: Prop, drawing: Drawing) -> bool:
        top = self.floor - drawing.height
        fits = drawing.height <= self.side * 11 // 20 and drawing.width <= self.side * 2 // 5
        return fits and self._in_rows(prop, drawing, top, top + 1)

    def _hang(self, prop: Prop, drawing: Drawing) -> bool:
        if max(drawing.width, drawing.height) > self.side * 3 // 10:
            return False
        string = self.rng.below(self.side // 5)
        longer = stretched(drawing, prop.repeating, drawing.height + string)
        return self._in_rows(prop, longer, 0, 1) or self._in_rows(prop, drawing, 0, 1)

    def _sky(self, prop: Prop, drawing: Drawing) -> bool:
        if drawing.height > self.side * 3 // 10 or drawing.width > self.side * 2 // 5:
            return False
        return any(
            self._in_rows(prop, drawing, top, bottom)
            for top, bottom in ((1, self.floor // 6), (0, self.floor * 3 // 5 - drawing.height))
        )

    def _in_rows(self, prop: Prop, drawing: Drawing, top: int, bottom: int) -> bool:
        """With its top in one of these rows. The frame cuts it only if it must."""
        drawing = self.rng.choice((drawing, drawing.mirrored))
        blocked, last = self._blocked(), self.size.width - drawing.width
        for over in (0, drawing.width // 3) if prop.may_be_cut else (0,):
            if spots := _spots(drawing, rectangle(-over, top, last + over + 1, bottom), blocked):
                shift = any_bit(spots, self.rng)
                self._add(prop, drawing, shift, drawing.body << shift)
                return True
        return False


def _spots(drawing: Drawing, corners: Board, blocked: Board) -> Board:
    """Those of the top left corners from which the drawing meets nothing."""
    for offset in drawing.offsets:
        corners &= ~(blocked >> offset)
        if not corners:
            break
    return corners
