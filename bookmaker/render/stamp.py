"""The mark that ties a PDF to its lock. It is the file's ID, since printers allow no metadata."""

import re
from pathlib import Path
from typing import NamedTuple

_TAIL = 2048
_ID = re.compile(rb"/ID\s*\[\s*<([0-9a-f]{32})>\s*<([0-9a-f]{32})>.*%%EOF", re.DOTALL)


class Stamp(NamedTuple):
    """Digests of a lock, and of the layout that the book's pages have."""

    lock: str = "0" * 32
    layout: str = "0" * 32

    def trailer_id(self) -> bytes:
        return f"[<{self.lock}><{self.layout}>]".encode()


def stamp_of(path: Path) -> Stamp | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _TAIL))
        found = _ID.search(file.read())
    return Stamp(found[1].decode(), found[2].decode()) if found else None
