"""The docs' examples, as the tests and the pictures' script follow them."""

import re
import shlex
from collections.abc import Callable
from pathlib import Path

REPOSITORY = Path(__file__).parents[1]

_BLOCK = re.compile(r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```', re.DOTALL | re.MULTILINE)


def blocks(page: str, language: str) -> list[str]:
    found = _BLOCK.findall((REPOSITORY / page).read_text("utf-8"))
    return [text for own, _, text in found if own == language]


def follow(guide: str, run: Callable[[list[str], int], object]) -> None:
    """In the current folder, save each titled block, and run each command to its exit status."""
    page = (REPOSITORY / "docs" / f"{guide}.md").read_text("utf-8")
    for language, file, text in _BLOCK.findall(page):
        if file:
            Path(file).write_text(text, "utf-8")
        for line in text.splitlines() if language == "sh" else ():
            program, *arguments = shlex.split(line, comments=True)
            assert program == "bookmaker", line
            run(arguments, 1 if line.endswith("# ends with status 1") else 0)
