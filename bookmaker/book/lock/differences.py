"""How a new book would contradict one that was printed: in its puzzles, or in its words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bookmaker.book.entry import Entry
from bookmaker.book.lock.reading import digest
from bookmaker.book.model import Book, Sheet
from bookmaker.errors import shorten, some_of
from bookmaker.spec.handout import ROSTER_KEYS

_MOST_NAMED = 12
# Keys that shape only the puzzles, or how the pages look. Any other key is part of the words.
_NOT_WORDS: dict[str, object] = {
    **dict.fromkeys(("seed", "series", "avoid", "exclude", "fit", "sections", "print"), True),
    "design": {"look", "typeface", "colour", "accents", "logo"},
    "cover": {"image", "design", "colour", "subjects", "barcode", "spine_width"},
    "handout": {"versions", "roster", *ROSTER_KEYS, "sides", "per_page"},
    "front": {"sections_on_right"},
}


def differences(old: Book, new: Book) -> list[str]:
    """A new pupil's sheet is none, as it contradicts nothing that was handed out."""
    return [*_of_puzzles(old, new), *_of_words(old, new)]


def prints_alike(old: Book, new: Book) -> bool:
    """Whether even the look of its pages is the same."""

    def form(book: Book) -> object:
        dumps = [model.model_dump(mode="json") for model in (book.settings, book.layout)]
        return dumps, book.sheets, book.copies, set(book.assets)

    return form(old) == form(new) and not differences(old, new)


def words_digest(book: Book) -> str:
    """Of what it says beside its own puzzles, last issue's answers included."""
    return digest([_words(book), [entry.puzzle.to_record() for entry in book.previous]])


def changed_sheets(old: Book, new: Book) -> list[str]:
    """The names on the old sheets whose answers the new key lacks."""
    return [
        name or old.title
        for name, before, now in _before_and_after(old, new)
        if old.sheets and puzzles_of(before) != puzzles_of(now[: len(before)])
    ]


def puzzles_of(entries: Sequence[Entry]) -> list[object]:
    return [entry.puzzle for entry in entries]


def _before_and_after(old: Book, new: Book) -> Iterator[tuple[str, list[Entry], list[Entry]]]:
    """For each sheet that was printed, its name, its puzzles, and those that it would have."""
    before, after = _by_sheet(old), _by_sheet(new)
    by_key = {sheet.key: place for place, sheet in enumerate(new.sheets or [Sheet()])}
    by_pupil = {new.original_name(copy.pupil): copy.sheet for copy in new.copies if copy.pupil}
    if not old.sheets:
        yield "", before[0], after[by_key.get(Sheet().key)]
    for copy in old.copies:
        key = old.sheets[copy.sheet].key
        place = by_pupil.get(old.original_name(copy.pupil)) if copy.pupil else by_key.get(key)
        yield old.copy_name(copy), before[copy.sheet], after[place]


def _by_sheet(book: Book) -> dict[int | None, list[Entry]]:
    entries: dict[int | None, list[Entry]] = defaultdict(list)
    for entry in book.entries:
        entries[entry.place.sheet].append(entry)
    return entries


def _of_puzzles(old: Book, new: Book) -> Iterator[str]:
    changes: dict[str, list[int]] = {"replaced or moved": [], "dropped": [], "added": []}
    for _, before, now in _before_and_after(old, new):
        pairs = zip(before, now)
        changes["replaced or moved"] += [a.number for a, b in pairs if a.puzzle != b.puzzle]
        changes["dropped"] += [entry.number for entry in before[len(now) :]]
        changes["added"] += [entry.number for entry in now[len(before) :]]
    for how, found in changes.items():
        if numbers := sorted(set(found)):
            noun = "puzzles" if len(numbers) > 1 else "puzzle"
            yield f"{noun} {some_of(numbers, _MOST_NAMED)} would be {how}"
    if puzzles_of(old.previous) != puzzles_of(new.previous):
        yield "last issue's answers would change"
    if puzzles_of(old.cover_entries) != puzzles_of(new.cover_entries):
        yield "the cover's puzzles would change"


def _of_words(old: Book, new: Book) -> Iterator[str]:
    before, after = _words(old), _words(new)
    for name in dict.fromkeys([*before, *after]):
        was, now = before.get(name), after.get(name)
        if was != now and isinstance(was, str) and isinstance(now, str):
            yield f"{name} would change from {shorten(was)} to {shorten(now)}"
        elif was != now:
            yield f"{name} would change"
    bylines = {entry.puzzle: (old.byline(entry), entry.title) for entry in old.entries}
    for entry in new.entries:
        if bylines.get(entry.puzzle) not in (None, (new.byline(entry), entry.title)):
            yield f"the title or credit of puzzle {entry.number} would change"


def _words(book: Book) -> dict[str, object]:
    keys = book.settings.model_dump(mode="json", exclude_none=True, exclude=_NOT_WORDS)  # type: ignore[arg-type]
    prose = keys.pop("prose", None)
    return {
        **{f"`{key}`": value for key, value in keys.items()},
        "the text among the puzzles": prose,
        "the sections' headings": [own.title for own in book.settings.sections if own.title],
        "the date": book.date and book.date.isoformat(),
    }
