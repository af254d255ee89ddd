"""The lock's JSON as models. They check its form; whether a puzzle is right is for a proof."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Base64Bytes, BaseModel, ConfigDict, Field

from bookmaker.inputs.limits import LAST_ISSUE, NEWEST_EDITION
from bookmaker.inputs.textfile import one_line

FORMAT = 2

Text = Annotated[str, AfterValidator(one_line)]
Count = Annotated[int, Field(ge=0, lt=10**9)]
IssueNumber = Annotated[int, Field(ge=1, le=LAST_ISSUE)]
EditionNumber = Annotated[int, Field(ge=1, le=NEWEST_EDITION)]
IsoDate = Annotated[str, AfterValidator(lambda text: date.fromisoformat(text).isoformat())]


class _Stored(BaseModel):
    model_config = ConfigDict(strict=True, defer_build=True)


class StoredPrinting(_Stored):
    title: Text
    issue: IssueNumber | None
    number: Count
    date: IsoDate | None = None


class StoredPuzzle(_Stored):
    """A puzzle record, less the clues, the answer and the byline, which any record may have."""

    number: Count = 0
    seed: str = ""
    slot: str = ""
    section: Count = 0
    sheet: Count = 0
    width: int
    height: int
    difficulty: Literal["easy", "medium", "hard", "expert", "extreme"]
    parameters: dict[str, Any] | None = None
    edition: EditionNumber = 1
    rerolls: Count = 0
    style: Text | None = None
    scene: Text | None = None
    file: Text | None = None
    changed: Count = 0
    text: Text | None = None
    collected_from: StoredPrinting | None = None
    shared: bool = False


class StoredSheet(_Stored):
    version: Text | None
    pupil: Text | None
    group: Text | None = None


class StoredNames(_Stored):
    fingerprints: list[Text]
    subjects: list[Text]


class StoredBook(_Stored):
    name: Text
    source: Text
    command: list[str]
    edition: EditionNumber
    issue: IssueNumber | None
    generators: dict[Text, int]
    spec: dict[str, Any]
    layout: dict[str, Any]
    sheets: list[StoredSheet]
    avoided: StoredNames
    rejected: StoredNames
    count: int
    puzzles: list[Any]
    previous: list[Any]
    cover: list[Any]
    assets: dict[str, Annotated[Base64Bytes, Field(strict=False)]]
