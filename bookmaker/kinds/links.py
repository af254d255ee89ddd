"""The parts of puzz.link addresses that all kinds share."""

import re
from collections.abc import Iterable
from itertools import groupby

from bookmaker.errors import InputError, shorten

_LINK = re.compile(
    r"(?:\S{0,200}?\?)?(?:type=\w+&)?([a-z0-9]+?)(?:_edit|_play)?/(\d{1,9})/(\d{1,9})/(\S*?)/?"
)
_TOKEN = re.compile(r"[0-9a-f]|-[0-9a-f]{2}|[g-z]")
_LONGEST_SKIP = 20
_LONGEST_LINK = 200_000


def split_link(text: str) -> tuple[str, int, int, str] | None:
    """The genre, width, height and body of a link, or of its part after the `?`."""
    found = _LINK.fullmatch(text) if len(text) < _LONGEST_LINK else None
    return (found[1], int(found[2]), int(found[3]), found[4]) if found else None


def join_link(genre: str, width: int, height: int, body: str) -> str:
    return f"https://puzz.link/p?{genre}/{width}/{height}/{body}\n"


def decode_numbers(body: str, count: int) -> list[int]:
    """`count` numbers, with 0 for a blank."""
    numbers: list[int] = []
    position = 0
    while position < len(body) and len(numbers) < count:
        token = _TOKEN.match(body, position)
        if not token:
            raise InputError(
                f"the link is damaged at {shorten(body[position:], 10)}; copy it again"
            )
        position = token.end()
        if "g" <= token[0] <= "z":
            numbers += [0] * (ord(token[0]) - ord("f"))
        else:
            numbers.append(int(token[0].lstrip("-"), 16))
    if len(numbers) < count or position < len(body):
        length = "ends early" if len(numbers) < count else "is too long"
        raise InputError(f"the link {length} for its size; copy it again, whole")
    return numbers[:count]


def encode_numbers(numbers: Iterable[int]) -> str:
    body = ""
    for blank, run in groupby(numbers, key=lambda number: not number):
        if blank:
            full, rest = divmod(len(list(run)), _LONGEST_SKIP)
            body += "z" * full + (chr(ord("f") + rest) if rest else "")
        else:
            body += "".join(f"{number:x}" if number < 16 else f"-{number:02x}" for number in run)
    return body
