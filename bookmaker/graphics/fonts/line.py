"""Setting a line that needs shaping, a second face or a change of direction."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bookmaker.graphics.fonts import direction
from bookmaker.graphics.fonts.characters import CLUSTER_CHARACTERS, clusters, is_cjk
from bookmaker.graphics.fonts.face import MISSING_WIDTH, Face
from bookmaker.graphics.fonts.shaper import UNITS, Cluster, Shaper, script_of

# For a text and its script, the faces to try after the line's own, the best first.
StandIns = Callable[[str, str | None], Iterable[Shaper]]


class ShapedRun(NamedTuple):
    shaper: Shaper
    clusters: Sequence[Cluster]  # from left to right
    leftward: bool


class Line(NamedTuple):
    runs: Sequence[ShapedRun | str]  # from left to right; a str is plain in the line's own face
    width: float  # in ems
    unset: Sequence[str]  # the clusters that no face has


class _Piece(NamedTuple):
    text: str
    shaper: Shaper | None
    script: str | None
    level: int


def set_line(text: str, face: Face, stand_ins: StandIns) -> Line:
    text = text.replace("\n", " ").replace("\t", " ")
    language = _language(text)
    runs: list[ShapedRun | str] = []
    unset, levels, width = [], [], 0.0
    pieces = _pieces(text, face.shaper, stand_ins)
    for (shaper, script, level), group in groupby(pieces, lambda piece: piece[1:]):
        parts = [piece.text for piece in group]
        typed, leftward = "".join(parts), level % 2 == 1
        if shaper is None:
            unset += parts
            width += MISSING_WIDTH * len(parts)
            continue
        if shaper is face.shaper and not leftward and face.is_plain(typed):
            runs.append(typed)
            width += face.width(typed)
        else:
            shaped = shaper.shape(typed, script, leftward, language)
            if not shaped:  # only a mark of direction
                continue
            runs.append(ShapedRun(shaper, shaped, leftward))
            width += sum(cluster.advance for cluster in shaped) / UNITS
        levels.append(level)
    return Line(direction.left_to_right(runs, levels), width, unset)


def _pieces(text: str, own: Shaper, stand_ins: StandIns) -> Iterator[_Piece]:
    """Each cluster with its face. A word stays in one face, if any has all of it."""
    levels, place = direction.levels(text), 0
    last_face, last_script = own, None

    def face_for(part: str, script: str | None) -> Shaper | None:
        if own.has(part, script):
            return own
        if script is None and last_face.has(part):  # a danda, or an Arabic comma
            return last_face
        near = script or last_script
        return next((face for face in stand_ins(part, near) if face.has(part, script)), None)

    for script, group in groupby(clusters(text), lambda cluster: script_of(cluster[0])):
        word = list(group)
        # A lock's subsets hold each CJK character once, so those are found one by one.
        whole = face_for("".join(word), script) if script and not is_cjk(word[0][0]) else None
        for cluster in word:
            face = None
            if len(cluster) <= CLUSTER_CHARACTERS:
                face = whole or face_for(cluster, script)
            last_face, last_script = face or own, script or last_script
            yield _Piece(cluster, face, last_script, levels[place])
            place += len(cluster)


def _language(text: str) -> str:
    """Regions draw some Han characters differently, and only the text hints at its region."""
    han = "".join(filter(is_cjk, text))
    if not han:
        return "und"
    scripts = set(map(script_of, han))
    if scripts & {"Hira", "Kana"}:
        return "ja"
    if "Hang" in scripts:
        return "ko"
    for language, charset in (("zh-Hans", "gb2312"), ("zh-Hant", "big5"), ("ja", "cp932")):
        if han.encode(charset, "ignore").decode(charset) == han:
            return language
    return "zh-Hans"
