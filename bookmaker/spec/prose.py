"""A user's own words and images: pages at the front or back, and prose among the puzzles."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import Field, PlainSerializer, ValidationInfo, field_validator, model_validator
from pydantic.json_schema import SkipJsonSchema

from bookmaker.inputs.limits import MARKDOWN_CHARACTERS, PROSE_CHARACTERS, PROSE_LINES
from bookmaker.inputs.markdown import Illustration, parse_markdown
from bookmaker.inputs.values import key_of
from bookmaker.spec import fields
from bookmaker.spec.document import Trail
from bookmaker.spec.fields import IMAGE_FILE, Line, Model, Prose, Switch, counting, parsed
from bookmaker.spec.paths import OnePath, portable
from bookmaker.spec.section import Section

_SOURCES = ("text", "file", "markdown", "include")


class MarkdownTally:
    """A book's Markdown, counted before any of it is parsed."""

    def __init__(self) -> None:
        self._characters = self._lines = 0

    def add(self, text: str) -> str | None:
        """The fault, once the book is past a limit."""
        self._characters += len(text)
        self._lines += len(text.splitlines())
        if self._characters > PROSE_CHARACTERS:
            return f"too much Markdown; a book's limit is {PROSE_CHARACTERS:,} characters; cut some"
        if self._lines > PROSE_LINES:
            return f"too much Markdown; a book's limit is {PROSE_LINES:,} lines; cut some"
        return None


def _markdown(typed: Any) -> str:
    text = fields.prose(typed, MARKDOWN_CHARACTERS)
    parse_markdown(text)
    return text


# Such a file may be one issue's own, so it is looked for only when it is read.
_LatePath = Annotated[str, fields.AS_TYPED, PlainSerializer(portable), fields.TEXT]


class TextPage(Model):
    title: Line | None = Field(None, title="Heading")
    file: OnePath | None = Field(
        None, title="Text file", description="A plain text file, in place of the text."
    )
    text: Prose = Field("", description="Plain paragraphs, with a blank line between them.")
    markdown: Annotated[str, parsed(_markdown), fields.PARAGRAPHS] | None = Field(
        None,
        title="Formatted text",
        description="Markdown: # headings, **bold**, *italics*, lists and images.",
    )
    include: _LatePath | None = Field(
        None, title="Markdown file", description="Its name may have {issue}."
    )
    image: _LatePath | None = Field(
        None, description="A PNG, JPEG or SVG, over the words.", json_schema_extra=IMAGE_FILE
    )
    box: Switch = Field(False, title="In a box", description="Set it apart in a panel.")
    # In a lock, the asset for each image's path.
    assets: SkipJsonSchema[dict[str, str]] = Field(default_factory=dict)

    @field_validator("assets")
    @classmethod
    def _only_in_a_lock(cls, assets: dict[str, str], info: ValidationInfo) -> dict[str, str]:
        if info.context:
            raise ValueError("only a lock has this key; name a picture with `image`")
        return assets

    @model_validator(mode="after")
    def _has_one_source(self) -> "TextPage":
        given = [key for key in _SOURCES if getattr(self, key)]
        if len(given) > 1 and given != ["text", "file"]:
            raise ValueError(f"`{given[0]}` and `{given[-1]}` both give the words; keep one")
        return self

    @property
    def images(self) -> list[str]:
        """Their paths, as typed."""
        elements = parse_markdown(self.markdown) if self.markdown else ()
        inline = [element.path for element in elements if isinstance(element, Illustration)]
        return [self.image, *inline] if self.image else inline

    def asset(self, image: str) -> str | None:
        return self.assets.get(portable(image))


class ProseSection(TextPage):
    before: SkipJsonSchema[Annotated[int, counting(0, 10**6)]] = 0  # the next section of puzzles


class Back(Model):
    pages: tuple[TextPage, ...] = Field((), description="They come after the answers.")


def is_prose(section: Any) -> bool:
    if not isinstance(section, Mapping):
        return False
    if any(Section.field_for(key) in ("kind", "files", "collect") for key in section):
        return False
    return any(key_of(key) in ("text", "markdown", "include", "image") for key in section)


class SplitSpec(NamedTuple):
    """A spec's data with its prose under a key of its own, where it can't move a puzzle."""

    data: dict[str, Any]
    typed_at: dict[Trail, int]  # each item's place under `sections`

    def trail(self, trail: Trail) -> Trail:
        place = self.typed_at.get(trail[:2])
        return trail if place is None else ("sections", place, *trail[2:])


def split_prose(data: Mapping[str, Any]) -> SplitSpec:
    if not isinstance(data.get("sections"), list):
        return SplitSpec(dict(data), {})
    lists: dict[str, list[Any]] = {"sections": [], "prose": []}
    typed_at: dict[Trail, int] = {}
    for place, section in enumerate(data["sections"]):
        key = "prose" if is_prose(section) else "sections"
        typed_at[key, len(lists[key])] = place
        if key == "prose":
            section = {**section, "before": len(lists["sections"])}
        lists[key].append(section)
    return SplitSpec({**data, **lists}, typed_at)
