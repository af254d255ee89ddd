"""The colour nonogram's entry in the registry."""

from pathlib import Path

from bookmaker.core.grid import Size
from bookmaker.graphics.colours import to_hex
from bookmaker.inputs import values
from bookmaker.kinds.colour_nonogram import clauses, draw, explain, rules
from bookmaker.kinds.colour_nonogram.lessons import BOAT, FLOWER
from bookmaker.kinds.colour_nonogram.mend import mend
from bookmaker.kinds.colour_nonogram.puzzle import ColourNonogram
from bookmaker.kinds.gallery import Gallery
from bookmaker.kinds.kind import (
    PICTURE,
    Editor,
    Figures,
    Formats,
    Kind,
    Logic,
    Mender,
    Option,
    Player,
)
from bookmaker.kinds.puzzle import FromImage, Request
from bookmaker.kinds.runs import formats, passes
from bookmaker.kinds.runs.clues import OTHER_NAMES
from bookmaker.pictures.cells.pencils import PENCILS, USUAL_COLOURS

_NAMES = ("nonogram", *OTHER_NAMES)


def _gallery() -> Gallery:
    from bookmaker.kinds.colour_nonogram.gallery import GALLERY

    return GALLERY


def _from_image(path: Path, request: Request) -> FromImage:
    from bookmaker.kinds.colour_nonogram.from_image import image_puzzle

    return image_puzzle(path, request)


COLOUR_NONOGRAM: Kind[ColourNonogram] = Kind(
    name=ColourNonogram.kind,
    aliases=tuple(
        f"{colour} {name}"
        for colour in ("colour", "color", "coloured", "colored")
        for name in _NAMES
    ),
    sides=range(8, 51),
    default_size=Size(20, 20),
    handout={"size": "12x12", "count": 1},
    options=(
        Option(
            "colours",
            lambda typed: values.whole(typed, 2, 6),
            "The most colours in a colour nonogram, 2 to 6.",
            USUAL_COLOURS,
            other_names=("colors",),
            choices=("2", "3", "4", "5", "6"),
        ),
    ),
    example=FLOWER.puzzle,
    lesson=BOAT,
    childs_lesson=FLOWER,
    logic=Logic(
        model=rules.model,
        deduce=passes.deduce,
        probing=None,
        describe_rule=passes.describe_rule,
        encode=clauses.encode,
        steps=explain.steps,
        crux=explain.crux,
    ),
    figures=Figures(
        extent=draw.extent,
        draw=draw.draw,
        as_text=draw.as_text,
        bulkiest=draw.bulkiest,
        in_colour=True,
    ),
    formats=Formats(
        from_record=ColourNonogram.from_record,
        typed=lambda puzzle: formats.lists.typed(puzzle.to_transcript()),
        writers=formats.writers(ColourNonogram.to_transcript),
        forms=("typed or drawn with a letter for each colour", "PNG", ".non, .g", "webpbn XML"),
        from_transcript=ColourNonogram.from_transcript,
    ),
    player=Player(script=Path(__file__).with_name("play.js"), data=explain.player_data),
    gallery=_gallery,
    mender=Mender(
        mend=mend,
        write_draft=formats.draft_writer(ColourNonogram.to_transcript),
        needs_picture=True,
        write_image=formats.image_writer(ColourNonogram.to_transcript),
        editor=Editor(PICTURE, tuple((name, to_hex(colour)) for name, colour in PENCILS.items())),
    ),
    from_image=_from_image,
)
