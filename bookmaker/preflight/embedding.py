"""The fonts that a page lists but doesn't carry. Printers refuse them even when unused."""

from typing import Any

from bookmaker.preflight.syntax import entry, members


def unembedded_fonts(page: Any) -> list[str]:
    names: set[str] = set()
    waiting, seen = [page], set()
    while waiting:
        resources = entry(waiting.pop(), "/Resources")
        if resources is None or id(resources) in seen:
            continue
        seen.add(id(resources))
        fonts = members(entry(resources, "/Font"))
        names.update(_name(font) for font in fonts if not _is_embedded(font))
        for kind in ("/XObject", "/Pattern", "/Font"):
            waiting += members(entry(resources, kind))
    return sorted(names)


def _name(font: Any) -> str:
    return str(entry(font, "/BaseFont") or "unnamed").removeprefix("/")


def _is_embedded(font: Any) -> bool:
    if entry(font, "/Subtype") == "/Type3":  # its glyphs are drawings in the file
        return True
    descriptor = entry(entry(font, "/DescendantFonts", 0) or font, "/FontDescriptor")
    programs = ("/FontFile", "/FontFile2", "/FontFile3")
    return any(entry(descriptor, program) is not None for program in programs)
