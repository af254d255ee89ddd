"""A handout's sheets, and which pupil gets which."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from bookmaker.book.model import Book, Copy, Sheet
from bookmaker.errors import shorten, some_of
from bookmaker.rosters import Pupil
from bookmaker.spec.handout import Handout
from bookmaker.spec.settings import Settings

_MOST_NAMED = 5


def sheets_of(settings: Settings, pupils: Sequence[Pupil]) -> tuple[Sheet, ...]:
    """A group has all its versions, however few its pupils, so a newcomer moves no number."""
    handout = settings.handout
    if not handout:
        return ()
    own = _own_sheets(handout, pupils)
    if not handout.versions:
        return own or (Sheet(),)
    present = {sheet.group for sheet in own} or {None}
    groups = [group for group in (None, *(handout.groups or ())) if group in present]
    return tuple(
        Sheet(_letters(number), group=group)
        for group in groups
        for number in range(handout.versions)
    )


def _own_sheets(handout: Handout, pupils: Sequence[Pupil]) -> tuple[Sheet, ...]:
    seen: Counter[str] = Counter()
    named = []
    for name, _, group, _ in pupils:
        seen[name] += 1
        pupil = name if seen[name] == 1 else f"{name} ({seen[name]})"
        named.append(Sheet(pupil=pupil, group=handout.group_named(group)))
    return tuple(named)


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def former_names_in(
    old: Book | None, settings: Settings, pupils: Sequence[Pupil]
) -> dict[str, str]:
    """What the old book calls each pupil that it has."""
    if not (old and settings.handout):
        return {}
    from bookmaker.rosters.renames import former_names

    sheets = _own_sheets(settings.handout, pupils)
    return former_names(old.pupils, {own.key: pupil.row for own, pupil in zip(sheets, pupils)})


def rename_notes(former: Mapping[str, str]) -> Iterator[str]:
    changes = [f"{shorten(was)} as {shorten(now)}" for now, was in former.items() if was != now]
    if changes:
        yield f"taken for the same pupil under a new name: {some_of(sorted(changes), _MOST_NAMED)}"


def handed_out(
    settings: Settings,
    pupils: Sequence[Pupil],
    sheets: Sequence[Sheet],
    old: Book | None,
    former: Mapping[str, str],
) -> tuple[Copy, ...]:
    """Versions go round each group in turn, but a pupil keeps the one that the old book gave."""
    handout = settings.handout
    if not (handout and handout.versions and pupils):
        return ()
    had = _versions_had(old, handout)
    listed = _own_sheets(handout, pupils)
    given: dict[str | None, int] = {}
    for group in {sheet.group for sheet in sheets}:
        places = {own.version: place for place, own in enumerate(sheets) if own.group == group}
        members = [own for own in listed if own.group == group]
        kept = [places.get(had.get(own._replace(pupil=former.get(own.key)))) for own in members]
        given |= zip((own.pupil for own in members), _in_turn(kept, list(places.values())))
    return tuple(Copy(given[own.pupil], own.pupil) for own in listed)


def _versions_had(old: Book | None, handout: Handout) -> dict[Sheet, str | None]:
    """None once the order or the number of versions changes, as neighbours are to differ."""
    before = old.settings.handout if old else None
    if not (old and before and (before.versions, before.sort) == (handout.versions, handout.sort)):
        return {}
    sheets = ((copy.pupil, old.sheets[copy.sheet]) for copy in old.handed_out)
    return {Sheet(pupil=pupil, group=sheet.group): sheet.version for pupil, sheet in sheets}


def _in_turn(kept: Sequence[int | None], choices: Sequence[int]) -> Iterator[int]:
    """Each gap gets the least used of the sheets that neither neighbour has."""
    uses = Counter(kept)
    before = None
    for own, after in pairwise([*kept, None]):
        if own is None:
            own = min(choices, key=lambda sheet: (sheet in (before, after), uses[sheet]))
            uses[own] += 1
        yield own
        before = own


def neighbour_notes(book: Book) -> Iterator[str]:
    """Keeping everyone's version can bring two of a kind together, when a pupil leaves."""
    handout = book.settings.handout
    pairs = [
        f"{shorten(first.pupil)} and {shorten(second.pupil)}"
        for first, second in pairwise(book.handed_out)
        if first.sheet == second.sheet
    ]
    if pairs and handout and handout.versions != 1:
        yield (
            f"everyone keeps their sheet, so these neighbours in the list have the same one: "
            f"{some_of(pairs, _MOST_NAMED)}; `--fresh` hands the sheets round again"
        )
