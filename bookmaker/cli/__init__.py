"""The command line."""

import os
import signal
import threading
from typing import Any

import click

from bookmaker.cli import books, mend, pictures, puzzles, solve, studio, terminal, wildcards
from bookmaker.errors import BookmakerError, RefusedError, reason

_INTERRUPTED = 130
_AS_TYPED = "bookmaker.command"

_COMMANDS = (
    studio.studio,
    books.new,
    books.build,
    books.reprint,
    books.answers,
    books.reroll,
    books.seal,
    books.handout,
    books.export,
    books.check,
    puzzles.generate,
    solve.solve,
    mend.mend,
    pictures.pictures,
    puzzles.census,
)


def _is_interrupt(error: BaseException | None) -> bool:
    """Some libraries turn a Ctrl-C during their import into an error of their own."""
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    return error is not None


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # in our order, where click would sort them

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta[_AS_TYPED] = tuple(args)
        if os.name == "nt" and args and (command := self.get_command(ctx, args[0])):
            args = [args[0], *wildcards.expanded(command, args[1:])]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        terminal.prepare()
        try:
            return super().invoke(ctx)
        except RefusedError as error:
            message, status = error.offering(ctx.meta[_AS_TYPED]), error.exit_status
        except BookmakerError as error:
            message, status = str(error), error.exit_status
        except MemoryError:
            message, status = "out of memory; use a smaller input, or fewer --jobs", 1
        except OSError as error:
            message, status = f"{error.filename or 'system'}: {reason(error)}", 1
        except (KeyboardInterrupt, Exception) as error:
            if not _is_interrupt(error):
                raise
            message, status = "interrupted; files written earlier are whole", _INTERRUPTED
        terminal.error(message)
        ctx.exit(status)


@click.group(
    cls=_Commands, commands=_COMMANDS, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="bookmaker")
def main() -> None:
    """Print-ready books of nonograms and Ripple Effect puzzles.

    Start with `bookmaker build weekly`, or with `bookmaker new my-book`.
    """
    # The command is about to start: from here, being stopped means tidying up.
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        if callable(signal.getsignal(signal.SIGINT)):  # not if the caller has it ignored
            signal.signal(signal.SIGINT, signal.default_int_handler)
