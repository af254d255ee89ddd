"""Rewrite bookmaker/pictures/index.tsv. Run it after changing the catalogue or the fitting.

With `--changed`, glyphs that are in the index already keep their lines.
"""

import sys
from concurrent.futures import ProcessPoolExecutor

from bookmaker.kinds.nonogram.indexing import index_entries
from bookmaker.pictures.catalogue import INDEX_FILE, INDEXED_SIZES, catalogue, index


def main() -> None:
    known = index() if "--changed" in sys.argv[1:] else {}
    new = [picture for picture in catalogue().values() if picture.glyph not in known]
    with ProcessPoolExecutor() as pool:
        entries = known | dict(zip((p.glyph for p in new), pool.map(index_entries, new)))
    lines = [["glyph", "ink", *map(str, INDEXED_SIZES)]]
    lines += [[glyph, *entries[glyph]] for glyph in catalogue()]
    INDEX_FILE.write_text("".join("\t".join(line) + "\n" for line in lines), encoding="utf-8")
    print(f"indexed {len(new)} pictures")


if __name__ == "__main__":
    main()
