"""The `handout` key: whose sheets they are."""

from typing import Annotated

from pydantic import Field, ValidationInfo, field_validator

from bookmaker.inputs.limits import PUZZLES_IN_BOOK
from bookmaker.spec.fields import Model, counting, schema
from bookmaker.spec.section import OnePath


class Handout(Model):
    versions: Annotated[int, counting(1, PUZZLES_IN_BOOK), schema("integer")] | None = Field(
        None, description="How many different, equally hard sheets."
    )
    roster: OnePath | None = Field(None, description="A class list: one sheet for each pupil.")

    @field_validator("roster")
    @classmethod
    def _not_both(cls, roster: str, info: ValidationInfo) -> str:
        if info.data.get("versions"):
            raise ValueError("every pupil on a roster gets a sheet of their own; remove `versions`")
        return roster
