"""The `cover` key."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import Field, ValidationInfo, field_validator

from bookmaker.inputs import values
from bookmaker.spec import fields
from bookmaker.spec.design import CLASSIC, ELEGANT, MODERN, PLAYFUL, HexColour
from bookmaker.spec.fields import Model, Prose, Switch, parsed, schema
from bookmaker.spec.section import Names, OnePath

DESIGN_FOR_LOOK = {CLASSIC: "showcase", MODERN: "poster", ELEGANT: "ornate", PLAYFUL: "carnival"}
COVER_DESIGNS = (*DESIGN_FOR_LOOK.values(), "gallery")
COVER_PICTURES = 8

_DESIGN_NAMES = {name: name for name in COVER_DESIGNS} | DESIGN_FOR_LOOK

CoverDesignName = Annotated[
    str,
    parsed(lambda typed: values.choice(typed, _DESIGN_NAMES, "a cover design")),
    schema("string", examples=list(COVER_DESIGNS)),
]
SpineWidth = Annotated[float, fields.length("0.02in", "4in"), fields.IN_POINTS, fields.LENGTH]


class Cover(Model):
    other_names: ClassVar[Mapping[str, str]] = {"color": "colour"}

    blurb: Prose = Field("", description="Text for the back.")
    image: OnePath | None = Field(None, description="Artwork for the front, or for the whole wrap.")
    design: CoverDesignName | None = Field(None, description="Default: the book's design's own.")
    colour: HexColour | None = Field(None, description="Default: the book's design's, or navy.")
    subjects: Names | None = Field(None, description="The pictures to show, the largest first.")
    lettering: Switch = Field(True, description="False if your image has the title on it.")
    spine_width: SpineWidth | None = Field(None, description="In place of the printer's formula.")

    @field_validator("subjects")
    @classmethod
    def _can_be_shown(cls, subjects: Names | None, info: ValidationInfo) -> Names | None:
        if subjects and info.data.get("image"):
            raise ValueError("your `image` takes the pictures' place; remove one of the two")
        if subjects and len(subjects) > COVER_PICTURES:
            raise ValueError(f"there are too many; the limit for a cover is {COVER_PICTURES}")
        return subjects and tuple(dict.fromkeys(subjects))
