"""The forms that hold nonograms of any number of colours, told apart by content and suffix."""

from collections.abc import Callable
from functools import partial
from typing import Any

from bookmaker.kinds.puzzle import Found
from bookmaker.kinds.runs.formats import lists, olsak, webpbn
from bookmaker.kinds.runs.transcript import Transcript

_WRITERS = {"non": lists.write_non, "xml": webpbn.write, "g": olsak.write}


def read(text: str, suffix: str) -> list[Transcript]:
    """Empty if the text is in none of these forms."""
    if text.lstrip().startswith("<"):
        return webpbn.read(text)
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1)]
    if suffix == ".g" or sum(line.startswith(":") for _, line in lines) >= 3:
        return [olsak.read(lines)]
    transcript = lists.read(lines, suffix)
    return [transcript] if transcript else []


def writers(transcribe: Callable[[Any], Transcript]) -> dict[str, Callable[[Found], str]]:
    def credited(write: Callable[[Transcript], str], found: Found) -> str:
        transcript = transcribe(found.puzzle)
        return write(
            transcript._replace(title=found.title, author=found.author, copyright=found.copyright)
        )

    return {form: partial(credited, write) for form, write in _WRITERS.items()}
