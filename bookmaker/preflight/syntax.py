"""Reading PDF dictionaries and content streams.

pypdf can split a content stream too, but it makes an object of every number, and takes over ten
times as long. pdfium doesn't tell which colour space a mark is in.
"""

import re
import zlib
from io import BytesIO
from typing import Any

from pypdf.filters import ASCII85Decode
from pypdf.generic import NameObject, NullObject, StreamObject, read_object

_STRING = rb"\((?:[^()\\]++|\\.)*+\)"
for _ in range(8):  # brackets may nest inside a string
    _STRING = rb"\((?:[^()\\]++|\\.|" + _STRING + rb")*+\)"
_NAME = rb"/[^\s\0/()<>\[\]{}%]*+"
_COMMENT = rb"%[^\r\n]*+"
_OPERAND = b"|".join(
    (rb"""[^A-Za-z'"(</%]++""", _STRING, _NAME, rb"<<|<[^<>]*+>", _COMMENT, rb"true|false|null")
)
_INLINE_IMAGE = rb"BI(?=[\s/])(?>.*?\bID\s).*?(?:[\s>]EI(?=\s|\Z)|\Z)"
_OPERATOR = _INLINE_IMAGE + rb"|[A-Za-z]++\*?|.|\Z"
_PATH_SEGMENT = rb"[-\d. \r\n]++(?:re|[mlch])(?=\s)"
_OPERATION = re.compile(
    rb"(?:%b)*+((?:%b)*+)(%b)" % (_PATH_SEGMENT, _OPERAND, _OPERATOR), re.DOTALL
)
_NUMBER = re.compile(_NAME + b"|" + _COMMENT + rb"|([+-]?(?:\d+\.?\d*|\.\d+))")
_INLINE_KEYS = {"/W": "/Width", "/H": "/Height", "/CS": "/ColorSpace", "/IM": "/ImageMask"}
_MOST_CONTENT = 75_000_000


def content_of(stream: Any) -> bytes:
    """Inflated here, since pypdf gives what it can of a corrupt stream, and that may be nothing."""
    named = entry(stream, "/Filter")
    filters = members(named) if isinstance(named, list) else [named]
    if filters not in (["/FlateDecode"], ["/ASCII85Decode", "/FlateDecode"]):
        return bytes(stream.get_data())
    compressed = StreamObject.get_data(stream)
    if len(filters) > 1:
        compressed = ASCII85Decode.decode(compressed)
    # Past the header and short of the checksum, which some programs get wrong.
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    content = inflater.decompress(compressed[2:], _MOST_CONTENT)
    if compressed and not inflater.eof:
        raise ValueError("the stream is cut short, or too long")
    return bytes(stream.get_data()) if entry(stream, "/DecodeParms", "/Predictor") else content


def operations(content: bytes) -> list[tuple[bytes, bytes]]:
    """Pairs of unparsed operands and an operator. An inline image is one operator, BI to EI.

    Path segments, which are nearly half of a book's operators, are mostly left out.
    """
    return _OPERATION.findall(content)


def numbers(operands: bytes) -> list[float]:
    try:
        return list(map(float, operands.split()))
    except ValueError:
        return [float(word) for word in _NUMBER.findall(operands) if word]


def name(operands: bytes) -> str:
    """The first name, such as `/F1`, or an empty string."""
    found = re.search(_NAME, re.sub(_COMMENT, b"", operands))
    return str(NameObject.read_from_stream(BytesIO(found[0]), None)) if found else ""


def is_inline_image(operator: bytes) -> bool:
    return operator.startswith(b"BI") and len(operator) > len(b"BI ")


def inline_image(operator: bytes) -> dict[str, Any]:
    """The dictionary that the image would have as an XObject."""
    header = re.split(rb"\bID\s", operator[2:], maxsplit=1)[0]
    entries: Any = read_object(BytesIO(b"<<" + header + b">>"), None)
    return {_INLINE_KEYS.get(key, key): value for key, value in entries.items()}


def entry(holder: Any, *keys: str | int) -> Any:
    """The value at a path through dictionaries and arrays, or None if a step is missing."""
    for key in keys:
        if isinstance(holder, dict):
            holder = holder.get(key)
        elif isinstance(holder, list) and isinstance(key, int) and key < len(holder):
            holder = holder[key]
        else:
            return None
        if hasattr(holder, "get_object"):
            holder = holder.get_object()
    return None if isinstance(holder, NullObject) else holder


def members(holder: Any) -> list[Any]:
    """The values in a dictionary or an array, with references followed."""
    keys = range(len(holder)) if isinstance(holder, list) else holder or ()
    return [value for key in keys if (value := entry(holder, key)) is not None]
