"""Rebuild the colour gallery's level index.

python scripts/colour_index.py          # the subjects whose artwork or scenery has changed
python scripts/colour_index.py --all    # after a change to the code that draws them
"""

import hashlib
import sys
from functools import cache

from bookmaker.core.grid import Size
from bookmaker.kinds.colour_nonogram.gallery import index
from bookmaker.kinds.colour_nonogram.gallery.attempts import search
from bookmaker.pictures import props
from bookmaker.pictures.catalogue import Subject, catalogue
from bookmaker.pictures.colour_art import svg_file


@cache
def _scenery() -> str:
    texts = (path.read_text(encoding="utf-8") for path in sorted(props.FOLDER.iterdir()))
    return hashlib.sha256("".join(texts).encode()).hexdigest()


def digest(subject: Subject) -> str | None:
    """Of all the data that its pictures are drawn from; None if it has no colour artwork."""
    artworks = [
        (svg_file(glyph).read_text(encoding="utf-8"), index.smallest_sides()[glyph], pose)
        for glyph, _, _, pose in subject.artworks
        if glyph in index.smallest_sides()
    ]
    sources = (artworks, subject.themes, subject.places, _scenery(), index.ATTEMPTS)
    return hashlib.sha256(repr(sources).encode()).hexdigest()[:8] if artworks else None


def columns(subject: Subject) -> list[str]:
    return [
        " ".join(map(str, search(subject, Size(side, side), style, attempts)))
        for style, sides in index.ATTEMPTS.items()
        for side, attempts in sides.items()
    ]


def main(everything: bool) -> None:
    old = {} if everything else index.subject_rows()
    rows = [["subject", "digest", *index.COLUMNS]]
    for name, subject in sorted(catalogue().items()):
        if own := digest(subject):
            is_current = name in old and old[name][0] == own
            rows.append([name, *(old[name] if is_current else [own, *columns(subject)])])
    text = "".join("\t".join(row) + "\n" for row in rows)
    index.FILE.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main("--all" in sys.argv[1:])
