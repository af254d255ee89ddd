"""Ripple Effect's entry in the registry."""

from pathlib import Path

from bookmaker.core.grid import Size
from bookmaker.core.levels import EXPERT
from bookmaker.inputs import values
from bookmaker.kinds.kind import (
    ROOMS,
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
from bookmaker.kinds.puzzle import Request
from bookmaker.kinds.ripple import clashes, clauses, draw, explain, formats, rules
from bookmaker.kinds.ripple.crux import crux
from bookmaker.kinds.ripple.filling import ROOM_MIX
from bookmaker.kinds.ripple.generate import (
    FREE,
    GIVENS,
    MINIMAL,
    ROOM_SIZES,
    SYMMETRIC,
    WALLS,
    generate,
    is_out_of_reach,
)
from bookmaker.kinds.ripple.lessons import EXAMPLE, LESSON
from bookmaker.kinds.ripple.mend import mend
from bookmaker.kinds.ripple.puzzle import Ripple

_ROOMS = ROOM_SIZES | {str(largest): largest for largest in ROOM_MIX}
_GIVENS = {style: style for style in GIVENS} | {"symmetrical": SYMMETRIC}
_WALLS = {style: style for style in WALLS} | {"symmetrical": SYMMETRIC}


def _advice(request: Request) -> str:
    if is_out_of_reach(request):
        return (
            "small rooms with symmetric walls need both sides odd or both even: "
            "change one side by one, or use `rooms: 5` or `walls: free`"
        )
    if request.options["rooms"] < ROOM_SIZES["mixed"]:
        return "small rooms leave little doubt: use `rooms: mixed`, or ask for an easier level"
    return "use a larger `size`, `givens: free`, or an easier level"


def _effort(request: Request) -> int:
    slow = 4 if request.options["rooms"] == ROOM_SIZES["small"] or EXPERT in request.levels else 1
    return slow * request.size.cells // 5


RIPPLE: Kind[Ripple] = Kind(
    name=Ripple.kind,
    aliases=("ripple effect", "ripples", "hakyuu", "hakyuu kouka", "seismic"),
    sides=range(4, 31),
    default_size=Size(8, 8),
    handout={"size": "6x6", "count": 4},
    options=(
        Option(
            "rooms",
            lambda typed: values.choice(typed, _ROOMS, "a room size"),
            "Largest room: small (4), mixed (6), large (8), or 4 to 8.",
            ROOM_SIZES["mixed"],
            choices=tuple(ROOM_SIZES),
        ),
        Option(
            "givens",
            lambda typed: values.choice(typed, _GIVENS, "a pattern of givens"),
            "symmetric, free, or minimal (not one spare).",
            SYMMETRIC,
            sets_level=(MINIMAL,),
            label="Given digits",
            choices=tuple(GIVENS),
        ),
        Option(
            "walls",
            lambda typed: values.choice(typed, _WALLS, "a pattern of walls"),
            "free, or symmetric (the same after a half turn).",
            FREE,
            choices=WALLS,
            omit_default=True,
        ),
    ),
    example=EXAMPLE,
    lesson=LESSON,
    childs_lesson=LESSON,
    logic=Logic(
        model=rules.model,
        deduce=rules.deduce,
        probing=rules.WHAT_IF,
        describe_rule=rules.describe_rule,
        encode=clauses.encode,
        steps=explain.steps,
        crux=crux,
        clash=clashes.clash,
    ),
    figures=Figures(
        extent=draw.extent,
        draw=draw.draw,
        as_text=draw.as_text,
        bulkiest=draw.bulkiest,
        cell_scale=1.5,
    ),
    formats=Formats(
        from_record=Ripple.from_record,
        typed=formats.typed,
        writers={"url": formats.write_link},
        forms=formats.NAMES,
        read=formats.read,
    ),
    player=Player(script=Path(__file__).with_name("play.js")),
    generator=Generator(generate=generate, advice=_advice, effort=_effort),
    mender=Mender(mend=mend, write_draft=formats.write_draft, editor=Editor(ROOMS)),
)
