"""Putting a subject in a setting: how large it is, where it stands, and what goes around it."""

from collections.abc import Callable

import numpy as np

from bookmaker.core.grid import Size
from bookmaker.core.rng import Rng
from bookmaker.pictures.boards import Board, any_bit, at, bits, halo, rectangle, shape_of
from bookmaker.pictures.catalogue import BUST, STANDS, Artwork
from bookmaker.pictures.inking import Figure, figure
from bookmaker.pictures.props import Drawing, Prop, all_props
from bookmaker.pictures.scene import COMPANION, SUBJECT, Layer, Scene
from bookmaker.pictures.settings import Setting
from bookmaker.pictures.staging import Stage

FULL_SCENES = 20  # under this side, the subject fills its frame
COMPANY = 35  # from this side, the subject has a companion

Inker = Callable[[str, Size, bool], Figure]


def subject_box(size: Size) -> Size:
    """The most room that a subject gets: all of a small grid, and three quarters of a large one."""
    side = min(size)
    if side < FULL_SCENES:
        return Size(size.width - (side - 14) // 2, size.height - 1 - (side - 14) // 2)
    return Size(size.width - side * side // 190 - 1, size.height - side * side // 190 - 1)


def compose(
    size: Size,
    artwork: Artwork,
    setting: Setting,
    rng: Rng,
    may_mirror: bool = True,
    ink: Inker = figure,
) -> Scene:
    """`ink` gives the shape of the subject, and of any companion, for a box and a backdrop."""
    side = min(size)
    box = subject_box(size)
    if side < FULL_SCENES and setting.is_dark:
        box = Size(box.width - 1, box.height - 1)  # white would run out at the frame
    subject = ink(artwork.glyph, box, setting.is_dark)
    if rng.below(2) and may_mirror:
        subject = subject.mirrored()
    touches = artwork.pose == STANDS and not setting.water and _has_feet(subject)
    gap = 0 if touches or artwork.pose == BUST else 1
    spare = size.height - subject.size.height - gap
    ground = all_props()[rng.choice(setting.grounds)]
    strip = _ground_drawing(ground, side, spare - 1 if side >= FULL_SCENES else spare, rng)
    stage = Stage(size, size.height - (_depth(strip) if strip else 0), rng)

    top = max(0, stage.floor - gap - subject.size.height)
    if artwork.pose == BUST:
        top = size.height - subject.size.height
    elif artwork.pose != STANDS:
        top = (top + 1 + rng.below(2)) // 2 if top else 0
    left = _off_centre(size.width - subject.size.width, rng)
    _add_figure(stage, artwork.glyph, SUBJECT, subject, at(left, top))
    if side >= COMPANY:
        _add_companion(stage, setting, artwork, ink)
    _dress(stage, setting)
    if strip:
        stage.add_ground(ground, strip, touches)
    return Scene(size, setting, tuple(stage.layers))


def _has_feet(subject: Figure) -> bool:
    """Legs and wheels may touch the ground. A broad base would melt into it."""
    return bool(2 * subject.body[-2:].sum(axis=1).max() <= subject.size.width)


def _depth(strip: Drawing) -> int:
    """Its rows below the tufts and the crests."""
    return sum("." not in row for row in strip.rows)


def _ground_drawing(ground: Prop, side: int, room: int, rng: Rng) -> Drawing | None:
    deepest = min(room, (side + 3) // 8 + max(0, room - side // 4) // 2)
    fitting = [strip for strip in ground.drawings if _depth(strip) <= deepest]
    if not fitting:
        return ground.drawings[0] if side >= FULL_SCENES else None
    return fitting[-1] if rng.below(4) else rng.choice(fitting[-2:])


def _off_centre(spare: int, rng: Rng) -> int:
    """The subject's first column: near one side, which leaves the other for the scenery."""
    margin = min(spare // 2, 1 + rng.below(1 + spare // 5))
    return rng.choice((margin, spare - margin))


def _add_figure(stage: Stage, glyph: str, role: str, shape: Figure, shift: int) -> None:
    body = shape.body
    from_left = np.logical_or.accumulate(body, axis=1)
    from_right = np.logical_or.accumulate(body[:, ::-1], axis=1)[:, ::-1]
    layer = Layer(glyph, role, shape_of(body) << shift, shape_of(shape.solid) << shift, shift)
    stage.add_figure(layer, shape_of(from_left & from_right) << shift)


def _add_companion(stage: Stage, setting: Setting, artwork: Artwork, ink: Inker) -> None:
    for entry in stage.rng.shuffled(setting.companions):
        pose, glyph = entry.split()
        for side in (15, 12) if glyph != artwork.glyph else ():
            shape = ink(glyph, Size(side, side), setting.is_dark)
            if stage.rng.below(2):
                shape = shape.mirrored()
            if spots := _room_for(stage, shape, pose):
                _add_figure(stage, glyph, COMPANION, shape, any_bit(spots, stage.rng))
                return


def _room_for(stage: Stage, shape: Figure, pose: str) -> Board:
    width, height = shape.size
    lowest = stage.floor - height - (0 if _has_feet(shape) else 1)
    top, bottom = (lowest, lowest + 1) if pose == STANDS else (1, lowest - 3)
    spots = rectangle(0, top, stage.size.width - width + 1, bottom)
    blocked = halo(stage.figures)
    for offset in bits(shape_of(shape.body)):
        spots &= ~(blocked >> offset)
    return spots


def _dress(stage: Stage, setting: Setting) -> None:
    rng, cells = stage.rng, stage.size.cells

    def add_some(names: tuple[str, ...], most: int) -> None:
        for name in rng.shuffled(names):
            if most and stage.add(all_props()[name]):
                most -= 1

    add_some(setting.scenery, 1)
    if rng.below(4):
        add_some(setting.lights, 1)
    shown = [layer.name for layer in stage.layers]
    add_some(tuple(name for name in setting.scenery if name not in shown), int(cells >= 600))
    add_some(setting.props, 1 + cells // 300)
    most = cells // 70 if setting.is_dark else cells // 220
    stage.scatter(all_props()[rng.choice(setting.scatter)], most)
