"""Outlines that ornament is made of."""

from bookmaker.graphics.drawing import BLACK, Colour, Curve, Point, Polygon, Rect

_BULGE = 0.5523  # how far a Bézier's handles reach, to follow a quarter circle


def rounded(rect: Rect, radius: float, colour: Colour = BLACK, weight: float = 0) -> Curve:
    """A box with round corners. With a weight, an outline that stays inside `rect`."""
    left, top = rect[0] + weight / 2, rect[1] + weight / 2
    right, bottom = rect[0] + rect[2] - weight / 2, rect[1] + rect[3] - weight / 2
    radius = min(radius, (right - left) / 2, (bottom - top) / 2)
    handle = radius * (1 - _BULGE)
    corners = [
        ((right, top), (-1, 0), (0, 1)),
        ((right, bottom), (0, -1), (-1, 0)),
        ((left, bottom), (1, 0), (0, -1)),
        ((left, top), (0, 1), (1, 0)),
    ]
    points: list[Point] = [(left + radius, top)]
    for (x, y), (back_x, back_y), (on_x, on_y) in corners:
        start = (x + back_x * radius, y + back_y * radius)
        points += [points[-1], start, start]
        points += [
            (x + back_x * handle, y + back_y * handle),
            (x + on_x * handle, y + on_y * handle),
            (x + on_x * radius, y + on_y * radius),
        ]
    return Curve(points, colour, weight)


def disc(x: float, y: float, radius: float, colour: Colour = BLACK, weight: float = 0) -> Curve:
    return rounded((x - radius, y - radius, 2 * radius, 2 * radius), radius, colour, weight)


def lozenge(x: float, y: float, radius: float, colour: Colour = BLACK) -> Polygon:
    return Polygon([(x, y - radius), (x + radius, y), (x, y + radius), (x - radius, y)], colour)


def wave(
    left: float, right: float, y: float, swing: float, weight: float, colour: Colour = BLACK
) -> Curve:
    count = max(1, round((right - left) / (4 * swing)))
    step = (right - left) / count
    points: list[Point] = [(left, y + swing / 2)]
    for number in range(count):
        x, start = left + number * step, points[-1][1]
        end = 2 * y - start
        points += [(x + 0.4 * step, start), (x + 0.6 * step, end), (x + step, end)]
    return Curve(points, colour, weight)
