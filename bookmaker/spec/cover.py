"""The `cover` key."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import Field

from bookmaker.spec import fields
from bookmaker.spec.fields import Model, Prose, Switch, one_of, schema
from bookmaker.spec.section import OnePath

COVER_COLOURS = ("navy", "teal", "red", "green", "purple", "black")
SpineWidth = Annotated[float, fields.length("0.02in", "4in"), fields.IN_POINTS, fields.LENGTH]


class Cover(Model):
    other_names: ClassVar[Mapping[str, str]] = {"color": "colour"}

    blurb: Prose = Field("", description="Text for the back.")
    image: OnePath | None = Field(None, description="Artwork for the front, or for the whole wrap.")
    colour: Annotated[
        str, one_of(COVER_COLOURS, "a cover colour"), schema("string", examples=list(COVER_COLOURS))
    ] = "navy"
    lettering: Switch = Field(True, description="False if your image has the title on it.")
    spine_width: SpineWidth | None = Field(None, description="In place of the printer's formula.")
