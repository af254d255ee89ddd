"""The nonogram's entry in the registry."""

from collections.abc import Sequence
from pathlib import Path

from bookmaker.core.grid import Size
from bookmaker.core.levels import EASY, EXPERT, HARD, MEDIUM
from bookmaker.errors import shorten
from bookmaker.inputs import values
from bookmaker.kinds.gallery import Gallery
from bookmaker.kinds.kind import (
    ABSTRACT,
    PICTURE,
    Census,
    Editor,
    Figures,
    Formats,
    Generator,
    Kind,
    Logic,
    Mender,
    Option,
    Player,
)
from bookmaker.kinds.nonogram import clauses, compact, draw, explain, rules
from bookmaker.kinds.nonogram.generate import generate
from bookmaker.kinds.nonogram.lessons import CAT, HEART
from bookmaker.kinds.nonogram.mend import mend
from bookmaker.kinds.nonogram.puzzle import Nonogram
from bookmaker.kinds.puzzle import FromImage, Made, Request
from bookmaker.kinds.runs import formats, passes
from bookmaker.kinds.runs.clues import OTHER_NAMES


def _density(typed_value: object) -> float:
    density = values.fraction(typed_value)
    if not 0.2 <= density <= 0.8:
        raise ValueError(
            f"{shorten(typed_value)} is out of range; the limit is 0.2 to 0.8 (20% to 80%)"
        )
    return density


def _advice(request: Request) -> str:
    if request.options.get("density", 0.5) > 0.55:
        return "dense grids are nearly all easy: lower `density`, or ask for an easier level"
    if request.levels[-1] in (EASY, MEDIUM):
        return "sparse grids take many passes: raise `density`, or ask for a harder level"
    return "try a `density` near 0.5, a `size` from 10 to 30, or an easier level"


def _effort(request: Request) -> int:
    per_400_cells = {EASY: 1, MEDIUM: 2}.get(request.levels[-1], 5)
    misses = {HARD: 12, EXPERT: 30}.get(request.levels[0], 1)  # small grids are mostly easy
    return misses + per_400_cells * request.size.cells // 400


def _gallery() -> Gallery:
    from bookmaker.kinds.nonogram.gallery import GALLERY

    return GALLERY


def _from_image(path: Path, request: Request) -> FromImage:
    from bookmaker.kinds.nonogram.from_image import image_puzzle

    return image_puzzle(path, request)


def _from_text(text: str, size: Size | None, levels: Sequence[str]) -> Made:
    from bookmaker.kinds.nonogram.lettering import word_puzzle

    return word_puzzle(text, size, levels)


def _census() -> Census:
    from bookmaker.kinds.nonogram import census

    return Census(census.sample, census.exhaust)


NONOGRAM: Kind[Nonogram] = Kind(
    name=Nonogram.kind,
    aliases=OTHER_NAMES,
    sides=range(5, 51),
    default_size=Size(15, 15),
    handout={"size": "10x10", "count": 2},
    options=(
        Option(
            "density",
            _density,
            "Share of filled cells in an abstract grid, 0.2 to 0.8.",
            applies_to=(ABSTRACT,),
        ),
    ),
    example=HEART.puzzle,
    lesson=CAT,
    childs_lesson=HEART,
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
        shows_zero=draw.shows_zero,
    ),
    formats=Formats(
        from_record=Nonogram.from_record,
        typed=lambda puzzle: formats.lists.typed(puzzle.to_transcript()),
        writers=formats.writers(Nonogram.to_transcript) | {"url": compact.write_link},
        forms=(*formats.NAMES, *compact.NAMES),
        read=compact.read,
        from_transcript=Nonogram.from_transcript,
    ),
    player=Player(script=Path(__file__).with_name("play.js")),
    generator=Generator(generate=generate, advice=_advice, effort=_effort),
    gallery=_gallery,
    mender=Mender(
        mend=mend,
        write_draft=formats.draft_writer(Nonogram.to_transcript),
        needs_picture=True,
        write_image=formats.image_writer(Nonogram.to_transcript),
        editor=Editor(PICTURE),
    ),
    from_image=_from_image,
    from_text=_from_text,
    census=_census,
)
