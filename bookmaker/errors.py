"""The errors that users see. Each message names the place and the remedy."""

import os
import re
import shlex
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise


class BookmakerError(Exception):
    """Anything that is reported as a message, without a traceback."""

    exit_status = 1


class InputError(BookmakerError):
    """Bad input or usage."""

    exit_status = 2


class ClueError(InputError):
    """Clues that are well formed, yet no puzzle's: a typing mistake."""


class TooCostlyError(InputError):
    """An input that used up all its time or memory. The next may too, so no more are tried."""


class UnmetError(BookmakerError):
    """A sound request that can't be met, or a proof that fails."""


class RefusedError(UnmetError):
    """A request that would lose something, or print it wrongly, unless a flag says how to go on."""

    def __init__(self, reason: str, flags: Mapping[str, str] | None = None) -> None:
        """`flags` has what each way on is for, with the flag to add to the same command."""
        self.reason, self.flags = reason, flags or {}
        ways = (
            f"{purpose}: run it again with {flag} ({_as_keywords(flag)})"
            for purpose, flag in self.flags.items()
        )
        super().__init__("\n".join([reason, *ways]))

    def offering(self, typed: Sequence[str]) -> str:
        """With each way on as a whole command. One with its own --issue is for that issue alone."""
        for_any_issue = _without(typed, ("--issue", "--previous"))
        ways = (
            f"{purpose}: {command_line(*(for_any_issue if '--issue' in flag else typed))} {flag}"
            for purpose, flag in self.flags.items()
        )
        return "\n".join([self.reason, *ways])


def _without(arguments: Sequence[str], flags: Sequence[str]) -> list[str]:
    """Less these flags and their values."""
    return [
        word
        for before, word in pairwise(["", *arguments])
        if before not in flags and word.partition("=")[0] not in flags
    ]


def _as_keywords(flags: str) -> str:
    """As a Python call has them."""
    options = (option.strip().partition(" ") for option in flags.split("--")[1:])
    return ", ".join(
        f"{name}={value if value.isdigit() else repr(value or True)}" for name, _, value in options
    )


class ClosedError(RefusedError):
    """The book was printed, or approved, as it stands."""


class WorkerDiedError(BookmakerError):
    """A worker process was ended from outside."""


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def quoted(word: str, for_windows: bool = False) -> str:
    """As sh, cmd and PowerShell all read it. Where they differ, as sh or else Windows does."""
    if re.fullmatch(r"[\w./:=+-]+", word):
        return word
    if for_windows:
        return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'
    return shlex.quote(word) if re.search(r'["$`!]|\\(\\|\Z)', word) else f'"{word}"'


def as_typed(word: object) -> str:
    """Quoted for this machine's shell."""
    return quoted(str(word), os.name == "nt")


def command_line(*arguments: object) -> str:
    """A command for the user to type on this machine."""
    return " ".join(map(as_typed, ("bookmaker", *arguments)))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some_of(items: Sequence[object], most: int) -> str:
    """As in `a, b and 3 more`."""
    listed = ", ".join(map(str, items[:most]))
    return f"{listed} and {len(items) - most:,} more" if len(items) > most else listed


def shorten(value: object, length: int = 40) -> str:
    """Quote a user's value in a message without flooding the terminal."""
    text = str(value)
    return f"`{text}`" if len(text) <= length else f"`{text[:length]}...`"


def suggest(word: str, known: Iterable[str]) -> str:
    """The remedy for a name that isn't one of `known`."""
    from difflib import get_close_matches

    names = list(known)
    close = get_close_matches(word[:80], names, n=1, cutoff=0.7)
    if close:
        return f"did you mean `{close[0]}`?"
    return "use one of: " + ", ".join(names[:30]) + (", ..." if len(names) > 30 else "")
