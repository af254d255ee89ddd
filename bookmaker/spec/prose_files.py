"""The Markdown files and images of a book's prose, read into it."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from bookmaker.errors import InputError, shorten
from bookmaker.inputs.limits import PAGE_IMAGES, PROSE_CHARACTERS, SPEC_BYTES
from bookmaker.inputs.markdown import Paragraph, parse_markdown
from bookmaker.inputs.textfile import read_text
from bookmaker.spec.artwork import read_artwork
from bookmaker.spec.document import Problem, Trail, YamlFile
from bookmaker.spec.fields import prose
from bookmaker.spec.layout import Assets
from bookmaker.spec.paths import matching, portable
from bookmaker.spec.prose import TextPage
from bookmaker.spec.series import NEEDS_SERIES
from bookmaker.spec.settings import Settings
from bookmaker.words import fill_in, placeholders

if TYPE_CHECKING:
    from bookmaker.graphics.fonts import Fonts

_Page = TypeVar("_Page", bound=TextPage)
_OF_AN_ISSUE = {"issue", "date"}


class ProseFiles:
    """With no issue, it leaves the files that are one issue's own for a second reading."""

    def __init__(
        self, document: YamlFile, fonts: "Fonts", assets: Assets, issue: int | None = None
    ) -> None:
        self.document, self.fonts, self.assets, self.issue = document, fonts, assets, issue
        self.problems: list[Problem] = []
        self.warnings: list[str] = []
        self._characters = self._images = 0
        self._is_series = False
        self._values: Mapping[str, object] = {}

    def read(self, settings: Settings) -> Settings:
        self._is_series = bool(settings.series)
        if settings.series and self.issue:
            self._values = {"issue": self.issue, "date": settings.series.date_of(self.issue)}
        changes: dict[str, Any] = {}
        for key, matter in (("front", settings.front), ("back", settings.back)):
            if matter:
                pages = (self._page(p, (key, "pages", n)) for n, p in enumerate(matter.pages))
                changes[key] = matter.model_copy(update={"pages": tuple(pages)})
        changes["prose"] = tuple(
            self._page(section, ("sections", section.before + number))
            for number, section in enumerate(settings.prose)
        )
        return settings.model_copy(update=changes)

    def _page(self, page: _Page, trail: Trail) -> _Page:
        try:
            return self._with_images(*self._with_words(page))
        except (InputError, ValueError) as error:
            self.problems.append(self.document.problem(trail, str(error)))
            return page

    def _with_words(self, page: _Page) -> tuple[_Page, Path]:
        """And the folder that its Markdown's images are relative to."""
        folder = self.document.folder
        if self._characters > PROSE_CHARACTERS:  # refused already
            return page.model_copy(update={"markdown": None}), folder
        if page.file:
            path = matching([page.file], folder)[0]
            text = prose(read_text(path, SPEC_BYTES, "text page"))
            self._check_lines(path, text)
            page = page.model_copy(update={"text": text, "file": None})
        elif page.include and (included := self._find(page.include, folder)):
            markdown = read_text(included, SPEC_BYTES, "Markdown file")
            try:
                parse_markdown(markdown := prose(markdown))
            except ValueError as error:
                raise ValueError(f"{included}: {error}") from None
            self._check_lines(included, markdown)
            page = page.model_copy(update={"markdown": markdown, "include": None})
            folder = included.parent
        self._characters += len(page.markdown or "")
        if self._characters > PROSE_CHARACTERS:
            raise ValueError(
                f"too much Markdown; a book's limit is {PROSE_CHARACTERS:,} characters"
            )
        self._check_words(page)
        return page, folder

    def _check_lines(self, path: Path, text: str) -> None:
        for number, line in enumerate(text.split("\n"), 1):
            if fault := self.fonts.problem(" ".join(line.split())):
                self.problems.append(Problem(str(path), number, fault))

    def _check_words(self, page: TextPage) -> None:
        elements = parse_markdown(page.markdown) if page.markdown else ()
        words = " ".join(s.text for e in elements if isinstance(e, Paragraph) for s in e.spans)
        self._is_of_an_issue(words)
        if not self.problems and (fault := self.fonts.problem(" ".join(words.split()))):
            raise ValueError(f"`markdown`: {fault}")

    def _with_images(self, page: _Page, folder: Path) -> _Page:
        self._images += len(page.images)
        if self._images > PAGE_IMAGES:
            raise ValueError(f"too many images; the limit for a book is {PAGE_IMAGES}")
        assets = dict(page.assets)
        for image in page.images:
            if "://" in image:
                raise ValueError(f"{shorten(image, 80)} isn't fetched; save it, and name the file")
            home = self.document.folder if image == page.image else folder
            if not page.asset(image) and (path := self._find(image, home)):
                assets[portable(image)] = read_artwork(path, "image", self.assets, self.warnings)
        return page.model_copy(update={"assets": assets})

    def _is_of_an_issue(self, text: str) -> bool:
        names = sorted(placeholders(text) & _OF_AN_ISSUE)
        if names and not self._is_series:
            raise ValueError(f"`{{{names[0]}}}` {NEEDS_SERIES}")
        return bool(names)

    def _find(self, name: str, folder: Path) -> Path | None:
        """None if it must wait for an issue. Beside a Markdown file, or else beside the spec."""
        if self._is_of_an_issue(name) and not self.issue:
            return None
        name = fill_in(name, self._values)
        try:
            return matching([name], folder)[0]
        except ValueError:
            return matching([name], self.document.folder)[0]
