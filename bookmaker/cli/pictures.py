"""The pictures command."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from bookmaker.cli import options
from bookmaker.cli.options import PATH, parsed, split, working
from bookmaker.cli.terminal import error, say, say_json, warn
from bookmaker.core.grid import Size
from bookmaker.errors import BookmakerError, InputError, UnmetError, counted, shorten
from bookmaker.inputs import values
from bookmaker.kinds.registry import KINDS, kind_name
from bookmaker.pictures.catalogue import THEMES
from bookmaker.pictures.sources import SOURCES

if TYPE_CHECKING:
    from bookmaker.api.browsing import Listing
    from bookmaker.pages.loose import Contact

_SHEET_SIZE = Size(20, 20)
_PICTURE_KINDS = [name for name, kind in KINDS.items() if kind.gallery]


def _size(typed: str, kind: str) -> Size:
    size, sides = parsed("--size", values.size, typed), KINDS[kind].sides
    if not all(side in sides for side in size):
        raise InputError(
            f"--size: {size} is out of range; the limit is {sides[0]} to {sides[-1]} a side"
        )
    return size


def _kind(typed: str) -> str:
    kind = parsed("--kind", kind_name, typed)
    if kind not in _PICTURE_KINDS:
        raise InputError(f"--kind: a {kind} has no picture; use {' or '.join(_PICTURE_KINDS)}")
    return kind


@click.command(short_help="Search the picture catalogue, or draw a contact sheet.")
@click.argument("images", nargs=-1)
@click.option(
    "--theme", "themes", multiple=True, metavar="NAME", help=f"One of: {', '.join(THEMES)}."
)
@click.option("--find", default="", metavar="TEXT", help="Only subjects with this name or theme.")
@click.option(
    "--size", help=f"Only pictures that read at this size. A sheet's default: {_SHEET_SIZE}."
)
@click.option("--kind", default=_PICTURE_KINDS[0], help=f"{' or '.join(_PICTURE_KINDS)}.")
@click.option("--invert/--no-invert", default=None, help="Fill an image's light or dark parts.")
@click.option("--threshold", metavar="PERCENT", help="Where dark ends in an image, as in 60%.")
@click.option("--crop", metavar="L,T,R,B", help="Percent to trim from each side of an image.")
@click.option("--image", metavar="KEYS", help='All three at once, as in "invert, threshold=60%".')
@click.option("--to", type=PATH, metavar="FILE", help="Draw a contact sheet, as PDF or PNG.")
@options.as_json
def pictures(
    images: tuple[str, ...],
    themes: tuple[str, ...],
    find: str,
    size: str | None,
    kind: str,
    image: str | None,
    to: Path | None,
    as_json: bool,
    **adjusting: Any,
) -> None:
    """List or search the picture catalogue, or try your own IMAGES as grids."""
    from bookmaker.api import browsing

    options.check_drawable(to)
    kind = _kind(kind)
    grid = _size(size, kind) if size else None
    adjustments = _adjustments(image, adjusting)
    if adjustments and not images:
        raise InputError("--invert, --threshold and --crop adjust your own IMAGES; name some")
    if images:
        raise SystemExit(_try_images(kind, images, grid or _SHEET_SIZE, adjustments, to, as_json))
    chosen = [
        parsed("--theme", values.choice, name, (*THEMES, "any"), "a theme")
        for name in split(themes)
    ]
    chosen = [] if "any" in chosen else chosen
    found = browsing.subjects(kind, chosen, grid or (_SHEET_SIZE if to else None), find)
    if not found:
        raise _nothing_found(
            find, [one.title for one in browsing.listings(kind, None)], bool(grid or to)
        )
    for listing in found:
        if as_json:
            say_json({**listing._asdict(), "source": _source(listing)})
        elif not to:
            say(f"{listing.title:<24} from {listing.smallest:<3} {', '.join(listing.themes)}")
    if to:
        titles = [listing.title for listing in found]
        with working() as workers:
            contacts = browsing.catalogue_contacts(
                kind, titles, chosen, grid or _SHEET_SIZE, workers
            )
        _draw_sheet(contacts, to, as_json)


def _source(listing: "Listing") -> str:
    source = SOURCES.get(listing.glyphs[0].partition(":")[0]) if listing.glyphs else None
    return source.name if source else "bookmaker"


def _nothing_found(text: str, titles: Sequence[str], is_sized: bool) -> UnmetError:
    from bookmaker.spec.subjects import nearest_names

    remedy = "try another --size or --theme" if is_sized else "try another --theme or fewer letters"
    if not text:
        return UnmetError(f"there is no such picture; {remedy}")
    near = nearest_names(text, "en", titles)
    nearest = f"; the nearest names are {near}" if near else ""
    return UnmetError(f"no such picture has {shorten(text)} in its name{nearest}; {remedy}")


def _adjustments(typed: str | None, flags: Mapping[str, Any]) -> dict[str, Any]:
    from bookmaker.pictures.user_images.adjustments import parse_adjustments

    adjustments = parsed("--image", parse_adjustments, typed)
    for name, value in flags.items():
        adjustments |= parsed(f"--{name}", parse_adjustments, {name: value})
    return adjustments


def _try_images(
    kind: str,
    patterns: Sequence[str],
    size: Size,
    adjustments: Mapping[str, Any],
    to: Path | None,
    as_json: bool,
) -> int:
    from bookmaker.api.browsing import image_contact
    from bookmaker.spec.paths import matching

    contacts, status = [], 0
    for path in parsed("IMAGES", matching, patterns, Path()):
        contact, faults = image_contact(kind, path, size, adjustments)
        contacts.append(contact)
        if isinstance(faults, BookmakerError):
            error(str(faults))
            status = max(status, faults.exit_status)
            continue
        if as_json and contact.made:
            facts = {"difficulty": contact.made.level, "changed": len(contact.changed)}
            facts |= contact.made.puzzle.size._asdict() | {"warnings": faults}
            say_json({"title": contact.title, "themes": [], "source": str(path), **facts})
        else:
            say(f"{path}: {contact.title}, {contact.remark}")
        for warning in faults:
            warn(warning)
    if to:
        _draw_sheet(contacts, to, as_json)
    return status


def _draw_sheet(contacts: Sequence["Contact"], to: Path, as_json: bool) -> None:
    from bookmaker.api.loose_pages import plain_style, write_pages
    from bookmaker.pages.loose import contact_sheets

    write_pages(contact_sheets(plain_style(), contacts), to)
    (warn if as_json else say)(f"Wrote {to} ({counted(len(contacts), 'picture')})")
