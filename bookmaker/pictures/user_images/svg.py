"""A user's SVG as pixels. The rasteriser sees only a copy that refers to nothing outside it."""

import base64
import re
import time
import zlib
from functools import lru_cache
from io import BytesIO
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element, TreeBuilder, tostring
from xml.parsers import expat

from PIL import Image

from bookmaker.bundled import package_file
from bookmaker.errors import InputError, TooCostlyError, shorten
from bookmaker.inputs.limits import MB
from bookmaker.inputs.textfile import decode, one_line
from bookmaker.pictures.user_images.bitmaps import check_header, open_image, to_rgba
from bookmaker.pictures.user_images.svg_process import NAMESPACE, UndrawableError, rasterise
from bookmaker.system.limited import CallFailedError, OverLimitError, run_limited

SVG_BYTES = 10 * MB
SVG_ELEMENTS = 20_000  # counting each copy that `use` makes
SVG_ATTRIBUTES = 200_000
SVG_DEPTH = 100
SVG_BITMAP_PIXELS = 16_000_000
SVG_SECONDS = 3
SVG_MEMORY = 700 * MB

_LEAST_BITMAP_PIXELS = 10_000  # what a tiny bitmap counts for, since each takes time
_PREFIXES = {"": "", "http://www.w3.org/XML/1998/namespace": "xml:"}
_LOAD_FILES = ("image", "feImage")  # these take even `#name` for a file's name
_SIMPLER = "simplify the drawing, or save it as PNG"


def is_svg(data: bytes) -> bool:
    """Markup of any kind, since no bitmap starts like it."""
    return data[:4000].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")


def draw_svg(
    data: bytes, name: str, side: int, must_be_whole: bool = False
) -> tuple[bytes, tuple[str, ...]]:
    """A PNG whose longer side is `side`, and warnings of what may look different."""
    if len(data) > SVG_BYTES:
        raise InputError(
            f"{name}: too large; the limit for an SVG is {SVG_BYTES // MB} MB; {_SIMPLER}"
        )
    if data.count(b"=") > SVG_ATTRIBUTES:
        raise InputError(
            f"{name}: too many attributes; the limit for an SVG is {SVG_ATTRIBUTES:,}; {_SIMPLER}"
        )
    start = time.thread_time()
    root = _Reader(name).read(decode(data, name))
    _check_copies(root, name)
    outside, bitmaps = _cut_links(root)
    _put_back(bitmaps, name)
    omissions = []  # each with its remedy
    if outside:
        link = shorten(one_line(outside[0]))
        omissions.append((f"links to {link}", "embed it in the SVG as PNG or JPEG"))
    # In a `switch`, HTML has a stand-in.
    if any(own.tag != "switch" and own.find("foreignObject") is not None for own in root.iter()):
        omissions.append(("has HTML in a `foreignObject`", "to keep it, save it as PNG"))
    if omissions and must_be_whole:
        part, remedy = omissions[0]
        raise InputError(f"{name}: it {part}, which can't be drawn; {remedy}, or else delete it")
    warnings = [f"{name} {part}, which is left out; {remedy}" for part, remedy in omissions]
    fonts = []
    if any("".join(text.itertext()).strip() for text in root.iter("text")):
        fonts = [
            str(package_file("ttf_opensans", f"ttf/OpenSans-{weight}.ttf"))
            for weight in ("Regular", "Bold")
        ]
        warnings.append(
            f"{name} has text, which is set in Open Sans; to keep its own font, or letters that "
            "Open Sans lacks, convert the text to paths"
        )
    markup = tostring(root, "unicode")
    # Reading many bitmaps takes seconds. All but the first count, so that a refusal stays quick.
    reading = time.thread_time() - start
    seconds = max(1.0, SVG_SECONDS - max(0.0, reading - 1))
    return _rasterised(markup, name, side, fonts, seconds), tuple(warnings)


class _Reader:
    """Builds the tree of SVG elements, without what editors add in their own namespaces."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.builder = TreeBuilder()
        self.open_tags: list[str | None] = []  # None for an element that is left out
        self.elements = self.references = 0

    def read(self, text: str) -> Element:
        self.references = text.count("&")
        parser = expat.ParserCreate("utf-8", " ")
        parser.specified_attributes = True
        parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
        parser.CharacterDataHandler, parser.EntityDeclHandler = self.text, self.entity
        try:
            parser.Parse(text.lstrip().encode(), True)
        except expat.ExpatError as error:
            raise InputError(f"{self.name}: the SVG is broken ({error}); save it again") from None
        return self.builder.close()

    def entity(self, _name: str, is_parameter: bool, value: str | None, *_source: object) -> None:
        # Illustrator names its namespaces and styles with short, plain entities.
        if (
            is_parameter
            or value is None
            or re.search("[&<]", value)
            or len(value) * self.references > SVG_BYTES
        ):
            raise InputError(
                f"{self.name}: the SVG's entities refer to files or to each other, or are too "
                "long; save it as plain SVG"
            )

    def start(self, full_tag: str, attributes: dict[str, str]) -> None:
        namespace, _, tag = full_tag.rpartition(" ")
        is_ours = namespace in ("", NAMESPACE)
        if not self.open_tags and not (is_ours and tag == "svg"):
            raise InputError(f"{self.name}: this is XML or HTML, not SVG; save it as SVG or PNG")
        self.elements += 1
        _check_size(self.elements, len(self.open_tags), self.name)
        if not is_ours or self.open_tags[-1:] == [None]:
            self.open_tags.append(None)
            return
        kept = {}
        for full_key, value in attributes.items():
            namespace, _, key = full_key.rpartition(" ")
            if key == "href":
                kept[key] = value.strip()
            elif namespace in _PREFIXES:
                kept[_PREFIXES[namespace] + key] = value
        self.open_tags.append(tag)
        self.builder.start(tag, kept)

    def end(self, _full_tag: str) -> None:
        if tag := self.open_tags.pop():
            self.builder.end(tag)

    def text(self, text: str) -> None:
        if self.open_tags[-1]:
            self.builder.data(text)


def _check_size(elements: int, depth: int, name: str) -> None:
    if elements > SVG_ELEMENTS:
        raise InputError(
            f"{name}: too many elements; the limit for an SVG is {SVG_ELEMENTS:,}, counting "
            f"the copies that `use` makes; {_SIMPLER}"
        )
    if depth > SVG_DEPTH:
        raise InputError(
            f"{name}: the SVG uses itself, or is nested past the limit of {SVG_DEPTH}; {_SIMPLER}"
        )


def _check_copies(root: Element, name: str) -> None:
    targets = {f"#{element.get('id')}": element for element in root.iter() if element.get("id")}
    waiting, elements = [(root, 0)], 1
    while waiting:
        element, depth = waiting.pop()
        inside = list(element)
        if element.tag == "use" and element.get("href") in targets:
            inside.append(targets[element.attrib["href"]])
        elements += len(inside)
        _check_size(elements, depth, name)
        waiting += [(child, depth + 1) for child in inside]


def _cut_links(root: Element) -> tuple[list[str], dict[Element, bytes]]:
    """Remove every link but those to an element of the file.

    It gives the outside links that would have been drawn, and the embedded bitmaps.
    """
    outside, bitmaps = [], {}
    for element in root.iter():
        link = element.get("href")
        if link is None or (link.startswith("#") and element.tag not in _LOAD_FILES):
            continue
        del element.attrib["href"]
        if element.tag in _LOAD_FILES and (data := _embedded(link)) is not None:
            bitmaps[element] = data
        elif element.tag != "a":
            outside.append(link)
    return outside, bitmaps


def _embedded(link: str) -> bytes | None:
    """The bitmap in a data link. An SVG there could link to files in its turn, so it is not one."""
    header, _, payload = link.partition(",")
    if not (header.startswith("data:") and header.endswith(";base64")):
        return None
    try:
        data = base64.b64decode(unquote_to_bytes(payload) + b"==")
    except ValueError:
        return None
    return None if is_svg(data) else data


def _put_back(bitmaps: dict[Element, bytes], name: str) -> None:
    """All are counted before any is decoded, so that a refusal is quick."""
    label, pixels = f"{name}: a bitmap in it", 0
    for data in bitmaps.values():
        pixels += max(check_header(data, label).cells, _LEAST_BITMAP_PIXELS)
        if pixels > SVG_BITMAP_PIXELS:
            raise InputError(
                f"{name}: the bitmaps in it are too large; the limit is "
                f"{SVG_BITMAP_PIXELS // 10**6} megapixels in all; {_SIMPLER}"
            )
    for element, data in bitmaps.items():
        element.set("href", _as_link(open_image(data, label)))


def _as_link(bitmap: Image.Image) -> str:
    """Encoded afresh, so that the rasteriser gets the very pixels that were counted."""
    bitmap.thumbnail((1600, 1600), Image.Resampling.BOX)
    output = BytesIO()
    to_rgba(bitmap).save(output, "PNG", compress_level=1, compress_type=zlib.Z_RLE)
    return "data:image/png;base64," + base64.b64encode(output.getvalue()).decode()


@lru_cache(maxsize=8)  # a spec's check and its pages draw the same file, as a contact sheet does
def _run_rasteriser(
    markup: str, side: int, fonts: tuple[str, ...], seconds: float
) -> bytes | UndrawableError:
    return run_limited(rasterise, markup, side, fonts, seconds=seconds, memory=SVG_MEMORY)


def _rasterised(markup: str, name: str, side: int, fonts: list[str], seconds: float) -> bytes:
    try:
        drawn = _run_rasteriser(markup, side, tuple(fonts), seconds)
    except OverLimitError:
        raise TooCostlyError(
            f"{name}: the SVG can't be drawn within the limits of {SVG_SECONDS} seconds and "
            f"{SVG_MEMORY // MB} MB; take out its filters, patterns and bitmaps, or save it as PNG"
        ) from None
    except CallFailedError:
        raise InputError(
            f"{name}: the SVG is broken, or has no size; save it again, or as PNG"
        ) from None
    if isinstance(drawn, UndrawableError):
        raise InputError(
            f"{name}: the colour {shorten(one_line(str(drawn)))} can't be worked out from this "
            "file; write it as `#rrggbb`, or save the drawing as PNG"
        )
    return drawn
