"""A book: its puzzles and all else that printing needs. The lock holds exactly this."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from bookmaker.book.code import code_of
from bookmaker.book.entry import Collected, Entry
from bookmaker.spec.layout import Assets, Layout
from bookmaker.spec.settings import Settings
from bookmaker.words import Words, fill_in, placeholders


class Sheet(NamedTuple):
    """One set of a handout's puzzles: a pupil's own, or a version."""

    version: str | None = None
    pupil: str | None = None
    group: str | None = None  # one of the spec's `groups`

    @property
    def key(self) -> str:
        """What its puzzles' seeds follow from."""
        if self.version and self.group:
            return f"{self.group}/{self.version}"
        return self.pupil or self.version or "A"


class Copy(NamedTuple):
    """A sheet as it is printed, with a name on it or none."""

    sheet: int  # its place among the book's sheets
    pupil: str | None = None


class Rejected(NamedTuple):
    """What rerolls threw out, the earliest first."""

    fingerprints: tuple[str, ...] = ()
    subjects: tuple[str, ...] = ()


class Avoided(NamedTuple):
    """What earlier books hold."""

    fingerprints: frozenset[str] = frozenset()
    subjects: frozenset[str] = frozenset()

    def including(self, entries: Sequence[Entry]) -> "Avoided":
        return Avoided(
            self.fingerprints | {entry.fingerprint for entry in entries},
            self.subjects | {entry.title for entry in entries if entry.title},
        )


@dataclass(frozen=True)
class Book:
    name: str  # the spec's stem
    source: str  # the spec's folder and file name, to tell two specs with one stem apart
    settings: Settings  # with its seed
    layout: Layout
    issue: int | None
    entries: tuple[Entry, ...]
    sheets: tuple[Sheet, ...] = ()
    handed_out: tuple[Copy, ...] = ()  # where pupils share versions, who has which
    renamed: Mapping[str, str] = field(default_factory=dict)  # see `original_name`
    previous: tuple[Entry, ...] = ()  # last issue's puzzles, whose answers this one prints
    previous_issue: int | None = None  # its number
    cover_entries: tuple[Entry, ...] = ()
    avoided: Avoided = field(default_factory=Avoided)
    assets: Assets = field(default_factory=dict, repr=False)
    rejected: Rejected = field(default_factory=Rejected)
    command: tuple[str, ...] = ()  # the arguments that made a handout, less its seed

    @cached_property
    def words(self) -> Words:
        return Words(self.settings.language, self.settings.text)

    @cached_property
    def code(self) -> str:
        return code_of(self.issue, self.entries)

    @property
    def seed(self) -> str:
        return self.settings.seed or ""

    @property
    def date(self) -> date | None:
        series = self.settings.series
        return series.date_of(self.issue) if series and self.issue else None

    @property
    def volume(self) -> int | None:
        """Its number, if its series is a set of volumes."""
        series = self.settings.series
        return self.issue if series and series.volumes else None

    @property
    def title(self) -> str:
        return self.filled(self.settings.title)

    @property
    def subtitle(self) -> str:
        return self.filled(self.settings.subtitle or "")

    def filled(self, text: str) -> str:
        in_words = {"date": self.words.date(self.date)} if self.date else {}
        return fill_in(text, self._placeholders | in_words)

    def filled_path(self, text: str) -> str:
        """In a path or a web address, a date is in figures."""
        return fill_in(text, self._placeholders)

    @property
    def _placeholders(self) -> dict[str, object]:
        series = self.settings.series
        return series.values_of(self.issue) if series and self.issue else {}

    @property
    def dateline(self) -> list[str]:
        """The issue and its date in words, or the volume; nothing outside a series."""
        if self.volume:
            return [self.words("volume", volume=self.volume)]
        day = self.date
        return [self.words("issue", issue=self.issue), self.words.date(day)] if day else []

    @cached_property
    def copies(self) -> tuple[Copy, ...]:
        """What a handout prints, in order."""
        own = (Copy(place, sheet.pupil) for place, sheet in enumerate(self.sheets))
        return self.handed_out or tuple(own)

    @property
    def pupils(self) -> tuple[str, ...]:
        return tuple(copy.pupil for copy in self.copies if copy.pupil)

    def original_name(self, pupil: str) -> str:
        """The one under which the pupil was first listed, which outlasts any change of name."""
        return self.renamed.get(pupil, pupil)

    def copy_name(self, copy: Copy) -> str:
        return copy.pupil or self.sheet_name(self.sheets[copy.sheet])

    def volume_unless_in(self, *texts: str | None) -> str:
        """As in `Volume 2`; nothing if one of these has the number as a placeholder."""
        is_said = any(placeholders(text or "") & {"volume", "issue"} for text in texts)
        return self.dateline[0] if self.volume and not is_said else ""

    @property
    def title_with_volume(self) -> str:
        return ", ".join(filter(None, [self.title, self.volume_unless_in(self.settings.title)]))

    def sheet_name(self, sheet: Sheet) -> str:
        return sheet.pupil or (
            self.words("version", version=sheet.version) if sheet.version else ""
        )

    def printed_number(self, entry: Entry) -> int:
        """Each sheet of a handout counts from 1."""
        return entry.number - bisect_left(
            self.entries, entry.place.sheet, key=attrgetter("place.sheet")
        )

    def credit(self, entry: Entry) -> str:
        _, author, rights = entry.credits
        by = author and self.words("by", author=author)
        return " · ".join(filter(None, [by, rights]))

    def byline(self, entry: Entry) -> str:
        """What stands under a puzzle's caption: where it was first printed, and its credit."""
        printing = entry.origin.first_printed if isinstance(entry.origin, Collected) else None
        sections = enumerate(self.settings.sections)
        if printing and entry.place.section in (n for n, own in sections if own.sources is False):
            printing = None
        parts = []
        if printing and printing.issue and printing.date:
            day = self.words.date(date.fromisoformat(printing.date))
            parts = [self.words("from_issue", issue=printing.issue, date=day)]
        elif printing:
            parts = [self.words("from_book", title=printing.title)]
        return " · ".join(filter(None, [*parts, self.credit(entry)]))

    def picture_title(self, entry: Entry) -> str | None:
        """Only ever shown with the answer."""
        return self.words.picture(entry.subject) if entry.subject else entry.title


def folder_name(name: str, issue: int | None) -> str:
    return f"{name}-{issue:04}" if issue else name
