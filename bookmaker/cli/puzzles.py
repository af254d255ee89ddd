"""The commands that need no book: generate, pictures and census."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from bookmaker.cli import options
from bookmaker.cli.options import PATH, parsed, working
from bookmaker.cli.terminal import error, say, say_json, warn
from bookmaker.core.grid import Size
from bookmaker.core.rng import fresh_seed
from bookmaker.editions.first.catalogue import PICTURE_KIND, THEMES
from bookmaker.errors import InputError, UnmetError, counted
from bookmaker.inputs import values
from bookmaker.kinds.puzzle import Found
from bookmaker.kinds.registry import KINDS

_SHEET_SIZE = Size(20, 20)


def _split(given: Sequence[str]) -> list[str]:
    return [part for text in given for part in text.split(",") if part.strip()]


@click.command()
@click.argument("kind")
@options.section_keys
@options.seed
@options.jobs
@click.option("--answers", is_flag=True, help="Show the puzzles solved.")
@options.as_json
def generate(
    kind: str, seed: str | None, jobs: int | None, answers: bool, as_json: bool, **keys: Any
) -> None:
    """Print puzzles to the terminal. KIND is nonogram or ripple."""
    from bookmaker.api.generating import generate_section

    chosen_seed = fresh_seed() if seed is None else seed
    with working(jobs) as workers:
        entries = generate_section(kind, keys, chosen_seed, workers)
    if seed is None:
        warn(f"--seed {chosen_seed} gives these puzzles again")
    for entry in entries:
        if as_json:
            say_json(entry.to_record())
            continue
        own, title = KINDS[entry.puzzle.kind], f": {entry.title}" if answers and entry.title else ""
        say(f"{entry.number}. {own.name} {entry.puzzle.size}, {entry.difficulty}{title}")
        say("\n".join(own.as_text(entry.puzzle, entry.solution if answers else None, ())))
        say(own.writers["url"](Found(entry.puzzle)) if "url" in own.writers else "")


def _picture_size(typed: str) -> Size:
    size, sides = parsed("--size", values.size, typed), KINDS[PICTURE_KIND].sides
    if not all(side in sides for side in size):
        raise InputError(
            f"--size: {size} is out of range; the limit is {sides[0]} to {sides[-1]} a side"
        )
    return size


@click.command()
@click.argument("images", nargs=-1)
@click.option(
    "--theme", "themes", multiple=True, metavar="NAME", help=f"One of: {', '.join(THEMES)}."
)
@click.option(
    "--size", help=f"Only pictures that read at this size. A sheet's default: {_SHEET_SIZE}."
)
@click.option("--to", type=PATH, metavar="FILE", help="Draw a contact sheet, as PDF or PNG.")
@options.as_json
def pictures(
    images: tuple[str, ...],
    themes: tuple[str, ...],
    size: str | None,
    to: Path | None,
    as_json: bool,
) -> None:
    """List the picture catalogue, or try your own IMAGES as grids."""
    from bookmaker.api import browsing

    options.check_drawable(to)
    grid = _picture_size(size) if size else None
    if images:
        raise SystemExit(_try_images(images, grid or _SHEET_SIZE, to, as_json))
    chosen = [
        parsed("--theme", values.choice, name, (*THEMES, "any"), "a theme")
        for name in _split(themes)
    ]
    chosen = [] if "any" in chosen else chosen
    subjects = browsing.subjects(chosen, grid or (_SHEET_SIZE if to else None))
    if not subjects:
        raise UnmetError("no such picture reads at this size; try a --size from 15 to 30")
    for title, (first, *others) in subjects.items():
        if as_json:
            glyphs = [picture.glyph for picture in (first, *others)]
            say_json(
                {
                    "title": title,
                    "themes": first.themes,
                    "source": first.source.name,
                    "smallest": first.smallest,
                    "glyphs": glyphs,
                }
            )
        elif not to:
            say(f"{title:<24} from {first.smallest:<3} {', '.join(first.themes)}")
    if to:
        with working() as workers:
            _draw_sheet(
                browsing.catalogue_contacts(chosen, grid or _SHEET_SIZE, workers), to, as_json
            )


def _try_images(patterns: Sequence[str], size: Size, to: Path | None, as_json: bool) -> int:
    from bookmaker.api.browsing import image_contact
    from bookmaker.spec.paths import matching

    contacts, status = [], 0
    for path in parsed("IMAGES", matching, patterns, Path()):
        contact, failure = image_contact(path, size)
        contacts.append(contact)
        if failure:
            error(str(failure))
            status = max(status, failure.exit_status)
        elif as_json and contact.made:
            facts = {"difficulty": contact.made.level, "changed": len(contact.changed)}
            say_json({"title": contact.title, "themes": [], "source": str(path), **facts})
        else:
            say(f"{path}: {contact.title}, {contact.remark}")
    if to:
        _draw_sheet(contacts, to, as_json)
    return status


def _draw_sheet(contacts: Sequence[Any], to: Path, as_json: bool) -> None:
    from bookmaker.api.loose_pages import plain_style, write_pages
    from bookmaker.pages.loose import contact_sheets

    write_pages(contact_sheets(plain_style(), contacts), to)
    (warn if as_json else say)(f"Wrote {to} ({counted(len(contacts), 'picture')})")


def _densities(given: Sequence[str]) -> list[float]:
    """`0,3` is one density; `0.3,0.4` and `30%,40%` are two."""
    typed = [
        part
        for text in given
        for part in ([text] if re.fullmatch(r"0,\d+", text) else _split([text]))
    ]
    densities = [parsed("--density", values.fraction, text) for text in typed]
    if any(density > 1 for density in densities):
        raise InputError("--density: the limit is 0 to 1; write 0.3 or 30%")
    return densities or [tenths / 10 for tenths in range(2, 9)]


@click.command()
@click.option("--size", "sizes", multiple=True, help="One or more sizes. Default: 5,10,15.")
@click.option("--density", "densities", multiple=True, help="One or more. Default: 20% to 80%.")
@click.option(
    "--samples", type=click.IntRange(1, 10**7), default=500, metavar="N", help="Default: 500."
)
@click.option("--seed", default="census", metavar="TEXT", help="Any text.")
@click.option("--exhaustive", is_flag=True, help="Count every grid of a small size. Default: 4x4.")
@options.as_json
def census(
    sizes: tuple[str, ...],
    densities: tuple[str, ...],
    samples: int,
    seed: str,
    exhaustive: bool,
    as_json: bool,
) -> None:
    """Measure how often a random grid is a unique nonogram, and a line-solvable one."""
    from bookmaker.api.census import exhaustive_counts, sampled_counts

    grids = [
        parsed("--size", values.size, text)
        for text in _split(sizes or ["4" if exhaustive else "5,10,15"])
    ]
    if exhaustive:
        for size, counts in exhaustive_counts(grids):
            if as_json:
                say_json({**size._asdict(), **counts._asdict()})
            else:
                say(
                    f"{size}: {counts.grids:,} grids, {counts.clue_sets:,} clue sets, "
                    f"{counts.unique:,} unique; the most shared set fits {counts.most_shared:,}"
                )
        return
    shares = _densities(densities)
    with working() as workers:
        tallies = sampled_counts(grids, shares, samples, seed, workers)
    if as_json:
        for (size, density), tally in tallies.items():
            say_json({**size._asdict(), "density": density, **tally._asdict()})
        return
    say(f"Percent of {samples:,} random grids that are unique (and of those, line-solvable)")
    say(f"{'Grid':<7}" + "".join(f"{share:>10.0%}" for share in shares))
    for size in grids:
        row = (tallies[size, share] for share in shares)
        cells = (
            f"{100 * t.unique / samples:.0f}"
            + (f" ({100 * t.line_solvable / t.unique:.0f})" if t.unique else "")
            for t in row
        )
        say(f"{size!s:<7}" + "".join(f"{cell:>10}" for cell in cells))
