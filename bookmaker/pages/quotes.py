"""A typesetter's apostrophes and quotation marks, in place of a keyboard's."""

import re

# A pair of marks around words; an apostrophe inside a word doesn't close the pair.
_SINGLE = re.compile(r"(?<![^\s(“\"])'(?=[^\W\d])((?:[^']|(?<=\w)'(?=\w))*)(?<=\S)'(?!\w)")
_DOUBLE = re.compile(r'(?<![^\s(])"(?=[\w‘])([^"]*)(?<=\S)"(?!\w)')
_ADDRESS_OR_APOSTROPHE = re.compile(r"(://\S*)|(?<=[A-Za-zÀ-ž])'")


def curled(text: str, is_english: bool) -> str:
    """The length stays. Other languages have other quotation marks, so theirs stay as typed."""
    if "'" not in text and '"' not in text:
        return text
    if is_english:
        text = _DOUBLE.sub(r"“\1”", _SINGLE.sub(r"‘\1’", text))
    elif _SINGLE.search(text):
        return text
    return _ADDRESS_OR_APOSTROPHE.sub(lambda found: found[1] or "’", text)
