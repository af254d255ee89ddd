"""Every way of writing down a nonogram, told apart by content and then by file suffix."""

from bookmaker.kinds.nonogram.formats import compact, lists, webpbn
from bookmaker.kinds.puzzle import Found

WRITERS = {"non": lists.write_non, "xml": webpbn.write, "url": compact.write_link}


def read(text: str, suffix: str) -> list[Found] | None:
    if text.lstrip().startswith("<"):
        return webpbn.read(text)
    found = compact.read(text.strip()) or lists.read(text, suffix)
    return [found] if found else None
