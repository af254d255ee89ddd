"""A picture made of dots that lie on no square grid."""

import numpy as np

from bookmaker.core.grid import Size
from bookmaker.pictures.cells.masks import bounds, patches
from bookmaker.pictures.user_images.filters import quantile, strongest, widened
from bookmaker.pictures.user_images.paper import Sheet

_DOTS = range(40, 20_000)
_MEASURED_DOTS = 200
_FULLEST = 0.88


def with_dots_joined(sheet: Sheet, box: Size) -> Sheet:
    """If dots too small for cells are all that is drawn, the shapes that they make up."""
    depth = strongest(np.abs(sheet.rgb - sheet.paper))
    marks = depth > max(40, depth.max() // 3)
    is_plain = sheet.has_background and 16 * quantile(depth.ravel(), 25) <= depth.max()
    if not is_plain or not marks.any():
        return sheet
    rows, columns = bounds(marks)
    cell = max((rows.stop - rows.start) // box.height, (columns.stop - columns.start) // box.width)
    # Counting patches is slow, and most drawings have a mass that rules it out.
    if widened(marks, cell + 1, np.minimum).any():
        return sheet
    numbers = patches(marks)[marks]
    areas = np.bincount(numbers)[1:]
    if len(areas) not in _DOTS or areas.max() > min(8 * quantile(areas, 75), 3 * cell * cell):
        return sheet
    middles = np.array([np.bincount(numbers, places)[1:] // areas for places in np.nonzero(marks)])
    measured = middles[:, :: len(areas) // _MEASURED_DOTS + 1, None]
    distances = np.sort(np.hypot(*(measured - middles[:, None])), axis=1)
    spacing = int(quantile(distances[:, 2], 75))
    if spacing > 3 * cell:
        return sheet
    # Each dot spreads its strongest tone until the gaps close, then draws back to its own share.
    reach, back = spacing, spacing * 3 // 4
    order = np.where(
        marks, (depth.astype(np.int64) << 32) + np.arange(depth.size).reshape(depth.shape), 0
    )
    nearest = widened(np.pad(order, reach), reach)
    if (nearest[reach:-reach, reach:-reach][rows, columns] > 0).mean() > _FULLEST:
        return sheet  # specks or print all over, which make up no shape
    body = widened(nearest > 0, back, np.minimum)[reach:-reach, reach:-reach]
    colours = sheet.rgb.reshape(-1, 3)[nearest[reach:-reach, reach:-reach] & 0xFFFFFFFF]
    rgb = np.where(body[..., None], colours, sheet.paper)
    return sheet._replace(rgb=rgb, clear=None if sheet.clear is None else ~body)
