"""Tiny CFF fonts, and a machine that has only those."""

from io import BytesIO

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen

from bookmaker.graphics.fonts import fallback


def arch_font(characters, rights=0, blank=" "):
    """Each character is an arch 0.8 em wide, and each is higher than the last."""
    names = {ord(character): f"u{ord(character):04X}" for character in characters}
    outlines = {".notdef": T2CharStringPen(800, None).getCharString()}
    for number, (code, name) in enumerate(names.items()):
        pen, top = T2CharStringPen(800, None), 600 + 2 * number
        if chr(code) not in blank:
            pen.moveTo((100, 0))
            pen.lineTo((700, 0))
            pen.curveTo((700, top), (100, top), (100, 0))
            pen.closePath()
        outlines[name] = pen.getCharString()
    builder = FontBuilder(1000, isTTF=False)
    builder.updateHead(created=0, modified=0)
    builder.setupGlyphOrder(list(outlines))
    builder.setupCharacterMap(names)
    builder.setupCFF("Arches", {}, outlines, {})
    builder.setupHorizontalMetrics(dict.fromkeys(outlines, (800, 100)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Arches", "styleName": "Regular"})
    builder.setupOS2(fsType=rights, sCapHeight=600)
    builder.setupPost()
    builder.save(file := BytesIO())
    return file.getvalue()


def install(monkeypatch, folder, *fonts):
    """Make these the machine's only fonts, with no CJK extra."""
    folder.mkdir()
    for number, data in enumerate(fonts):
        (folder / f"{number}.otf").write_bytes(data)
    monkeypatch.setattr(fallback, "_cjk_extra", lambda: None)
    monkeypatch.setattr(fallback, "_font_folders", lambda: [str(folder.absolute())])
