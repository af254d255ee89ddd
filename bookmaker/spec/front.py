"""The `front` key: a book's opening pages."""

import re
from typing import Annotated, Any

from pydantic import Field

from bookmaker.errors import shorten
from bookmaker.spec import fields
from bookmaker.spec.fields import Line, Model, Switch, counting, parsed
from bookmaker.spec.prose import TextPage


def _has_check_digit(digits: list[int]) -> bool:
    if len(digits) == 10:
        return sum(digit * (10 - place) for place, digit in enumerate(digits)) % 11 == 0
    return len(digits) == 13 and (sum(digits[::2]) + 3 * sum(digits[1::2])) % 10 == 0


def _isbn(typed: Any) -> str:
    text = re.sub(r"(?i)^isbn[ :]*", "", fields.line(typed))
    digits = [10 if sign in "xX" else int(sign) for sign in re.findall(r"[0-9xX]", text)]
    if not _has_check_digit(digits):
        raise ValueError(f"{shorten(text)} fails an ISBN's check digit; copy all 13 digits again")
    return text


def _dedication(typed: Any) -> str:
    """Its line breaks are kept."""
    return fields.prose(fields.raw_text(typed))


class Front(Model):
    title_page: Switch = True
    copyright: Switch = Field(True, title="Copyright page")
    year: Annotated[int, counting(1000, 9999)] | None = None
    isbn: Annotated[str, parsed(_isbn), fields.TEXT] | None = None
    publisher: Line | None = None
    dedication: Annotated[str, parsed(_dedication), fields.PARAGRAPHS] | None = None
    contents: Switch = True
    pages: tuple[TextPage, ...] = Field((), title="Your own pages")
    how_to_solve: Switch = True
    sections_on_right: Switch = Field(
        False,
        title="Sections start on the right",
        description="Open each section on a right-hand page.",
    )
