"""The mark that ties a PDF to its lock. It is the file's ID, since printers allow no metadata."""

import re
from pathlib import Path

_TAIL = 2048


def trailer_id(stamp: str) -> bytes:
    digits = (stamp or "0" * 32).encode()
    return b"[<%s><%s>]" % (digits, digits)


def stamp_of(path: Path) -> str | None:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _TAIL))
        found = re.search(rb"/ID\s*\[\s*<([0-9a-f]{32})>.*%%EOF", file.read(), re.DOTALL)
    return found[1].decode() if found else None
