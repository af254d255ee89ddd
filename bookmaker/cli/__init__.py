"""The command line. Each command imports its heavy modules itself, so that --help is quick."""

import signal
import threading
from importlib import import_module
from typing import Any

import click

from bookmaker.cli import terminal
from bookmaker.errors import BookmakerError, reason

_INTERRUPTED = 130

# Each command's module and summary, in the order that they are listed.
_COMMANDS = {
    "studio": ("studio", "Make a book, or draw and solve puzzles, in your browser."),
    "new": ("books", "Write a commented starter spec."),
    "build": ("books", "Generate, prove and print a book."),
    "reprint": ("books", "Print the same puzzles again, without the spec."),
    "answers": ("books", "Write the answer key alone."),
    "reroll": ("books", "Replace some puzzles and keep the others."),
    "handout": ("books", "Make classroom sheets and the teacher's key."),
    "export": ("books", "Write single puzzles for other tools, or a playable page."),
    "check": ("books", "Prove every puzzle with a second solver; preflight the PDFs."),
    "generate": ("puzzles", "Print puzzles to the terminal."),
    "solve": ("solve", "Give the verdict, answer and level of any puzzle."),
    "mend": ("mend", "Turn a drawing or rooms into a fair puzzle."),
    "pictures": ("pictures", "Search the picture catalogue, or draw a contact sheet."),
    "census": ("puzzles", "Measure how often a random grid is a puzzle."),
}


def _is_interrupt(error: BaseException | None) -> bool:
    """Some libraries turn a Ctrl-C during their import into an error of their own."""
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    return error is not None


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, _ = _COMMANDS[cmd_name]
        command: click.Command = getattr(import_module(f"bookmaker.cli.{module}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in _COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        terminal.prepare()
        try:
            return super().invoke(ctx)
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


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="bookmaker")
def main() -> None:
    """Print-ready books of nonograms and Ripple Effect puzzles.

    Start with `bookmaker build weekly`, or with `bookmaker new my-book`.
    """
    # The command is imported and about to start: from here, being stopped means tidying up.
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        if callable(signal.getsignal(signal.SIGINT)):  # not if the caller has it ignored
            signal.signal(signal.SIGINT, signal.default_int_handler)
