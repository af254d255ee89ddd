"""A colour nonogram from the user's own picture."""

from pathlib import Path

from bookmaker.core.levels import AS_IT_COMES
from bookmaker.errors import UnmetError
from bookmaker.kinds.colour_nonogram.repair_sketch import repair
from bookmaker.kinds.puzzle import FromImage, Request
from bookmaker.kinds.runs.clues import BLANK
from bookmaker.pictures.cells.pencils import USUAL_COLOURS
from bookmaker.pictures.cells.sketch import Sketch
from bookmaker.pictures.user_images.colour_tracing import colour_tracings
from bookmaker.pictures.user_images.likeness import HARMLESS_LOSS, traded_for_level, wrong_level


def image_puzzle(path: Path, request: Request) -> FromImage:
    """The grid has the picture's shape, and is no larger than the request's size."""
    most = request.options.get("colours", USUAL_COLOURS)
    adjustments = request.options.get("image") or {}
    warnings: list[str] = []
    others: list[tuple[str, int]] = []  # levels that weren't asked for, and how much each showed
    for cells, shown in colour_tracings(path, request.size, most, adjustments, warnings):
        truer = next((other for other in others if other[0] in AS_IT_COMES), None)
        if truer and shown < truer[1] - HARMLESS_LOSS:
            break
        sketch = Sketch(cells, subject=cells != BLANK)
        result = repair(sketch, most_changes=max(3, cells.size // 25), most_undecided=cells.size)
        if result and result.made.level in request.levels:
            if max(map(max, result.made.solution)) == 1:
                warnings.append(f"{path} has only one colour; `kind: nonogram` would suit it")
            if truer:
                warnings.append(traded_for_level(path, truer[0], result.made.level))
            return FromImage(result.made, result.changed, tuple(warnings))
        if result:
            others.append((result.made.level, shown))
    if others:
        raise wrong_level(path, request.size, others[0][0], request.levels)
    raise UnmetError(
        f"{path}: line logic can't finish it in colour at {request.size}, even with a few cells "
        "changed; use a bolder, more solid image, or another size"
    )
