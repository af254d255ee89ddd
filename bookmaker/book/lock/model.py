"""The lock's JSON. The model checks its form; whether a puzzle is right is for a proof."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from bookmaker.inputs.limits import LAST_ISSUE
from bookmaker.inputs.textfile import one_line

FORMAT = 3  # a new one needs a step in migrations.py

Text = Annotated[str, AfterValidator(one_line)]
Count = Annotated[int, Field(ge=0, lt=10**9)]
IssueNumber = Annotated[int, Field(ge=1, le=LAST_ISSUE)]
IsoDate = Annotated[str, AfterValidator(lambda text: date.fromisoformat(text).isoformat())]


class _Stored(BaseModel):
    model_config = ConfigDict(strict=True, defer_build=True)


class StoredPrinting(_Stored):
    title: Text
    issue: IssueNumber | None
    number: Count
    date: IsoDate | None = None


class Record(_Stored):
    """What `Entry.to_record` writes, less the clues and the credits, which the kinds read."""

    number: Count = 0
    kind: str
    seed: str = ""
    slot: str = ""
    section: Count = 0
    sheet: Count = 0
    width: int
    height: int
    difficulty: Literal["easy", "medium", "hard", "expert", "extreme"]
    solution: list[Any]
    parameters: dict[str, Any] | None = None
    version: Text
    rerolls: Count = 0
    shared: bool = False
    subject: Text | None = None
    style: Text | None = None
    scene: Text | None = None
    file: Text | None = None
    digest: Text | None = None
    changed: Count = 0
    text: Text | None = None
    collected_from: StoredPrinting | None = None


class StoredSheet(_Stored):
    version: Text | None
    pupil: Text | None
    group: Text | None = None


class StoredCopy(_Stored):
    sheet: Count
    pupil: Text


class StoredNames(_Stored):
    fingerprints: list[Text]
    subjects: list[Text]


class LockFile(_Stored):
    """It has no timestamp and no absolute path, so the same book is the same file anywhere."""

    format: int = FORMAT
    name: Text
    source: Text
    command: list[str]
    seed: str
    code: Text | None = None  # for people to read; a book works out its own
    issue: IssueNumber | None
    date: IsoDate | None
    spec: dict[str, Any]
    layout: dict[str, Any]
    sheets: list[StoredSheet]
    handed_out: list[StoredCopy] = []
    renamed: dict[Text, Text] = {}
    avoided: StoredNames
    rejected: StoredNames
    count: int
    # Lists of records. Each is checked by itself, so that a fault is reported with its number.
    puzzles: list[Any]
    previous: list[Any]
    previous_issue: IssueNumber | None
    cover: list[Any]
    assets: dict[str, str]  # in base64
