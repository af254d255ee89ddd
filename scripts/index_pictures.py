"""Bring the scenes' level index up to date with the catalogue, the drawings and the scenery.

A change to the code that inks or composes needs --all. The index decides what a seed gives, so it
must not change once its edition is released.
"""

import argparse
import hashlib
from concurrent.futures import ProcessPoolExecutor

from bookmaker.core.grid import Size
from bookmaker.core.levels import HARD
from bookmaker.kinds.gallery import SCENE
from bookmaker.kinds.nonogram.scenes import index
from bookmaker.kinds.nonogram.scenes.search import first_of_each_level, hard_close_up
from bookmaker.pictures import props
from bookmaker.pictures.catalogue import Artwork, Subject, catalogue
from bookmaker.pictures.colour_art import svg_file
from bookmaker.pictures.settings import SEASONS
from bookmaker.pictures.sprites import is_sprite

COMMON_SIDES = (15, 20, 25, 30)


def large_artworks(subject: Subject) -> list[Artwork]:
    return [artwork for artwork in subject.artworks if not is_sprite(artwork.glyph)]


def digest(subject: Subject) -> str:
    """Of all the data that the subject's row depends on."""
    artworks = large_artworks(subject)
    files = sorted(props.FOLDER.iterdir())
    files += [svg_file(artwork.glyph) for artwork in artworks if artwork.glyph.startswith("own:")]
    texts = [path.read_text(encoding="utf-8") for path in files]
    facts = (index.HEADINGS, subject.themes, subject.places, artworks, texts)
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:8]


def steps(subject: Subject, size: Size) -> int:
    """Most for the sizes that books use most, and for the seasons, which have few subjects."""
    is_seasonal = any(theme in SEASONS for theme in subject.themes)
    if size.width != size.height or size.width not in COMMON_SIDES:
        return 50 if is_seasonal else 10 * subject.charm
    if is_seasonal:
        return 400
    # Hard puzzles are rare at 20 and 25, where an attempt is cheap.
    return 220 if size.width in (20, 25) else 25 * subject.charm


def wants_close_up(style: str, size: Size, attempts: dict[str, int]) -> bool:
    """Hard scenes are scarce at 20 and 25. At 20, a close-up may be a subject's only scene."""
    is_scarce = size == Size(20, 20) or (size == Size(25, 25) and bool(attempts))
    return style == SCENE and is_scarce and HARD not in attempts


def close_up(subject: Subject, size: Size, has_others: bool) -> dict[str, int]:
    searches = [(False, 100), (True, 30)]
    if has_others and size.width == 20:  # the scarcest, so worth a longer search
        searches.append((False, 400))
    for is_dark, budget in searches:
        if (number := hard_close_up(subject, size, is_dark, budget)) is not None:
            return {HARD: number}
    return {}


def row_of(subject: Subject) -> list[str]:
    fields = [subject.name, digest(subject)]
    for style, size in index.COLUMNS:
        found = first_of_each_level(subject, size, style, index.LEVELS, steps(subject, size))
        attempts = {drawn.made.level: number for number, drawn in found}
        if wants_close_up(style, size, attempts):
            attempts |= close_up(subject, size, bool(attempts))
        fields.append(index.as_text(attempts))
    return fields


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="redo the rows that seem up to date too")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    subjects = [subject for _, subject in sorted(catalogue().items()) if large_artworks(subject)]
    rows = {} if arguments.all or not index.FILE.exists() else dict(index.rows())
    stale = [s for s in subjects if s.name not in rows or rows[s.name][1] != digest(s)]
    with ProcessPoolExecutor(arguments.jobs) as pool:
        rows |= {row[0]: row for row in pool.map(row_of, stale, chunksize=8)}
    lines = [index.HEADINGS, *(rows[subject.name] for subject in subjects)]
    index.FILE.write_text("".join("\t".join(line) + "\n" for line in lines), encoding="utf-8")
    print(f"indexed {len(stale)} of {len(subjects)} subjects")


if __name__ == "__main__":
    main()
