"""Puzzles of a book's kinds and themes that aren't in it, so that its cover gives nothing away."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product

from bookmaker.book.deal.history import History, cover_history
from bookmaker.book.entry import Entry
from bookmaker.book.make.maker import make_all
from bookmaker.book.make.proofs import fault_by_engine
from bookmaker.book.model import Avoided, Book
from bookmaker.book.plan.cover import CoverPlan, cover_plan_of
from bookmaker.book.plan.planner import Plan
from bookmaker.book.plan.pool import offered
from bookmaker.core.grid import Size
from bookmaker.core.levels import AS_IT_COMES
from bookmaker.errors import InputError, UnmetError
from bookmaker.kinds.registry import KINDS
from bookmaker.pictures.catalogue import catalogue
from bookmaker.pictures.gallery.picture import PLAIN, SCENE
from bookmaker.spec.paths import portable
from bookmaker.spec.section import Section
from bookmaker.system.workers import Workers


def cover_puzzles(
    book: Book, earlier: Book | None, of_set: Callable[[], History], workers: Workers
) -> tuple[Entry, ...]:
    """The named subjects come first, and take the places of as many dealt pictures.

    `of_set` is called only for a volume's new cover, as it deals all the volumes before it.
    """
    cover = cover_plan_of(book)
    if not cover:
        return ()
    if earlier and _still_suits(earlier, book):
        return earlier.cover_entries
    inside = [entry.subject for entry in book.entries if entry.subject]
    history = cover_history(cover, of_set() if book.volume else None, book.avoided, inside)
    avoided = book.avoided.including(book.entries)

    def made(plan: Plan) -> tuple[Entry, ...]:
        return make_all(plan, history, workers, note=lambda _: None)  # nobody solves these

    named = made(cover.of_named(_named_sections(cover), avoided)) if cover.named else ()
    # The first picture is the largest, and a creature sells better than a thing.
    dealt = sorted(made(cover.dealt(avoided)), key=lambda entry: not _is_animal(entry))
    if not named:
        return _numbered(dealt)
    surplus = [entry for entry in dealt if entry.puzzle.kind == named[0].puzzle.kind][-len(named) :]
    return _numbered([*named, *(entry for entry in dealt if entry not in surplus)])


def _still_suits(earlier: Book, book: Book) -> bool:
    """An approved cover stays, unless it no longer fits the book or a new puzzle is on it."""
    shown = earlier.cover_entries
    if not shown or _what_shapes_a_cover(earlier) != _what_shapes_a_cover(book):
        return False
    had = {entry.fingerprint for entry in earlier.entries}
    new = Avoided().including([entry for entry in book.entries if entry.fingerprint not in had])
    gives_away = any(e.fingerprint in new.fingerprints or e.subject in new.subjects for e in shown)
    return not gives_away and not any(map(fault_by_engine, shown))


def _what_shapes_a_cover(book: Book) -> object:
    cover, avoid = cover_plan_of(book), list(map(portable, book.settings.avoid))
    shown = cover and (cover.named, cover.kinds, cover.themes, cover.excluded)
    return book.seed, shown, avoid, book.settings.audience


def _numbered(shown: Sequence[Entry]) -> tuple[Entry, ...]:
    return tuple(
        replace(entry, place=entry.place._replace(number=number))
        for number, entry in enumerate(shown, 1)
    )


def _named_sections(cover: CoverPlan) -> list[Section]:
    """A subject that the book has too is drawn afresh."""
    kinds = [KINDS[kind] for kind in cover.kinds if KINDS[kind].gallery]
    if not kinds:
        raise InputError("the cover: this book has no nonograms to picture; remove its `subjects`")
    kind = max(kinds, key=lambda kind: kind.figures.in_colour)
    sections = []
    for subject in cover.named:
        for style, side in product((SCENE, PLAIN), cover.sides):
            if subject in offered(kind.request(Size(side, side), AS_IT_COMES, {"style": style})):
                break
        else:
            raise UnmetError(
                f"the cover: `{subject}` makes no {kind.name}; `bookmaker pictures --kind "
                f"{kind.name}` lists those that do"
            )
        keys = {"size": side, "subjects": [subject], "style": PLAIN if style == PLAIN else None}
        sections.append(Section.model_validate({"kind": kind.name, **keys}))
    return sections


def _is_animal(entry: Entry) -> bool:
    subject = catalogue().get(entry.subject or "")
    return bool(subject and "animals" in subject.themes)
