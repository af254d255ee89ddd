"""The studio command."""

import threading
import webbrowser
from pathlib import Path

import click

from bookmaker.bundled import bundled_files
from bookmaker.cli.terminal import say, warn


@click.command()
@click.argument("spec", required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help="Default: the folder's usual one, if it is free.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def studio(spec: str | None, port: int, no_browser: bool) -> None:
    """Make a book, or draw and solve puzzles, in your browser.

    It reads and writes only in the current folder, or in SPEC's if that is elsewhere.
    """
    from bookmaker.spec.loading import find_spec
    from bookmaker.studio.server import Server
    from bookmaker.studio.workspace import Workspace

    path = find_spec(spec) if spec else None
    if path is None or bundled_files("configs").get(spec or "") == path:
        workspace = Workspace(Path(), spec)
    elif path.is_dir():
        workspace = Workspace(path)
    else:
        path = path.resolve()
        # From here if it can, so that its books go where `bookmaker build` puts them.
        folder = Path.cwd() if path.is_relative_to(Path.cwd()) else path.parent
        workspace = Workspace(folder, path.relative_to(folder).as_posix())
    server = Server(workspace, port)
    say(server.address)
    warn(f"the studio is working in {workspace.folder}; press Ctrl-C here to stop it")
    if not no_browser:  # a browser in the terminal doesn't return until it is closed
        threading.Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
    server.run()
