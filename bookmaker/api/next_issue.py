"""Keeping the next issue's answers in step, when an issue changes after that one was drafted."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bookmaker.api.publishing import as_printed, publish
from bookmaker.book.kept_fonts import with_fonts_kept
from bookmaker.book.lock.closing import why_closed
from bookmaker.book.lock.continuity import next_issue
from bookmaker.book.lock.reading import Lock
from bookmaker.book.lock.store import Permission
from bookmaker.book.lock.writing import lock_of
from bookmaker.book.model import Book
from bookmaker.errors import RefusedError, UnmetError
from bookmaker.spec.settings import NEXT_ISSUE
from bookmaker.system.workers import Workers


@contextmanager
def next_issue_in_step(old: Lock | None, new: Lock, workers: Workers) -> Iterator[None]:
    """Around the writing of `new` in the place of `old`."""
    was_closed = bool(old and why_closed(old))
    yield
    _update_next_issue(old, new, was_closed, workers)


def _update_next_issue(old: Lock | None, new: Lock, was_closed: bool, workers: Workers) -> None:
    """Readers may have had a closed issue as it was, so there the editor must decide."""
    book = new.book
    is_newly_promised = old and book.settings.answers == NEXT_ISSUE != old.book.settings.answers
    if book.sheets or (old and book.entries == old.book.entries and not is_newly_promised):
        return
    following = next_issue(new)
    if not following or following.book.previous == book.entries:
        return
    if following.book.previous_issue != book.issue and not is_newly_promised:
        return
    note = workers.reporter.note
    if was_closed or why_closed(following):
        note(f"issue {following.book.issue} prints the old answers until it is built again")
        return

    def with_new_answers(other: Book) -> Book:
        return with_fonts_kept(replace(other, previous=book.entries, previous_issue=book.issue))

    lock = lock_of(with_new_answers(following.book), following.path)
    printed = with_new_answers(as_printed(following, workers.reporter))
    try:
        publish(printed, lock, False, workers, Permission(based_on=following))
    except UnmetError as error:  # its flags would repeat the change that has just been made
        raise UnmetError(
            f"{new.path.parent} was written, but issue {following.book.issue} still prints its "
            f"old answers; build that issue again, once this is mended:\n"
            f"{error.reason if isinstance(error, RefusedError) else error}"
        ) from None
    note(f"{following.path.parent} now prints this issue's new answers")
