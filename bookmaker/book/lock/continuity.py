"""A series has one history: each issue comes out once, and the next one answers that one."""

from bookmaker.book.lock import closing, register
from bookmaker.book.lock.back_issues import all_issues, grid_key, other_issues
from bookmaker.book.lock.differences import puzzles_of, words_digest
from bookmaker.book.lock.reading import LOCK_NAME, Lock, readable_lock
from bookmaker.book.lock.series import Identity, Kinship, identity_of, kinship
from bookmaker.errors import ClosedError, RefusedError
from bookmaker.spec.settings import NEXT_ISSUE


def next_issue(lock: Lock) -> Lock | None:
    following = other_issues(lock).get((lock.book.issue or 0) + 1)
    return readable_lock(following.path) if following else None


def refuse_a_contradiction(old: Lock | None, new: Lock) -> None:
    """Between a lock that is about to be written and what its series has printed elsewhere."""
    if old is None:
        if lost := register.lost_printing(new):
            _refuse_to_remake(lost, new)
        _refuse_a_second_version(new)
        _refuse_a_rerun(new)
    _refuse_other_puzzles_than_were_answered(old, new)


def _refuse_to_remake(lost: register.Printing, new: Lock) -> None:
    """A closed issue stays closed when its folder is lost: the next would answer the wrong one."""
    book, day = new.book, lost.identity.series.date_of(lost.issue)
    is_closed = (
        day
        and day <= closing.today()
        and (lost.written < closing.today() or closing.why_closed(new))
    )
    if not is_closed or (lost.code, lost.words) == (book.code, words_digest(book)):
        return
    what = "other words" if lost.code == book.code else "other puzzles"
    raise ClosedError(
        f"issue {lost.issue} came out on {day} as {lost.code}, and its lock is gone from "
        f"{new.path.parent.with_name(lost.folder)}; it would now have {what}, so nothing was "
        "written\n"
        "to have it as it was: restore that folder, or undo the edits to the spec\n"
        f"to print its puzzles, if the seeds still give them: bookmaker reprint SPEC --code "
        f"{lost.code}",
        {"to make it anew, if no reader had it": "--replace"},
    )


def _refuse_a_second_version(new: Lock) -> None:
    """A copy of a spec would make past issues anew, and then answer those and not the printed."""
    book = new.book
    if book.sheets or book.settings.answers != NEXT_ISSUE or not closing.is_out(book):
        return
    for printing, path in register.printings_by_folder(new):
        is_alike = printing.identity.title == book.settings.title and printing.code != book.code
        other = readable_lock(path) if is_alike and printing.written < closing.today() else None
        # If they answer different puzzles, they have been two series for some time.
        if other and puzzles_of(other.book.previous) == puzzles_of(book.previous):
            raise ClosedError(
                f"{path.parent} came out with this title, seed and date, and other puzzles; "
                "nothing was written. Build only later issues, or give a new series its own title",
                {"to make a second one all the same": "--replace"},
            )


def refuse_an_old_backup(last: Lock) -> None:
    """Last issue's answers must come from the lock that was printed, not one that it replaced."""
    later = register.superseding(last)
    if later and closing.is_out(last.book) and later.written < closing.today():
        folder = last.path.parent
        raise RefusedError(
            f"{folder} holds {last.book.code}, but it came out as {later.code}, so it seems to be "
            "from an older backup; nothing was written",
            {
                "to take the answers from a newer one": "--previous BOOK",
                f"if readers had {last.book.code} after all": f"--previous {last.book.code}",
            },
        )


def _refuse_other_puzzles_than_were_answered(old: Lock | None, new: Lock) -> None:
    """The next issue is a record of this one too, even if this one's lock is lost."""
    puzzles = puzzles_of(new.book.entries)
    if old and puzzles_of(old.book.entries) == puzzles:
        return
    following = next_issue(new)
    if not following or following.book.previous_issue != new.book.issue:
        return
    is_settled = closing.is_out(new.book) or closing.why_closed(following)
    if is_settled and puzzles_of(following.book.previous) != puzzles:
        advice = "undo the edit" if old else f"restore its {LOCK_NAME}"
        raise ClosedError(
            f"{following.path.parent} prints the answers to issue {new.book.issue}, and these "
            f"puzzles are others; nothing was written. To keep the two in step, {advice}",
            {"to write it all the same": "--replace"},
        )


def _refuse_a_rerun(new: Lock) -> None:
    """With new dates and the old seed, a series would print its old issues again."""
    book = new.book
    if not (book.issue and book.settings.series):
        return
    grids = {grid_key(entry.puzzle.kind, entry.solution) for entry in book.entries}

    def came_out_before(number: int, other: Identity) -> bool:
        day = other.series.date_of(number)
        is_earlier = bool(day and book.date and day <= closing.today() and day < book.date)
        is_another = kinship(identity_of(book), other) == Kinship.NONE
        return (number, other.seed) == (book.issue, book.seed) and is_another and is_earlier

    beside = (
        other.path.parent.name
        for other in all_issues(new.path.parent.parent)
        if came_out_before(other.number, other.identity)
        and any(grid in grids for _, grid in other.grids)
    )
    archived = (
        other.folder
        for other in register.printings(new)
        if other.code == book.code and came_out_before(other.issue, other.identity)
    )
    if earlier := next(beside, None) or next(archived, None):
        raise RefusedError(
            f"{new.path.parent.with_name(earlier)} came out with these puzzles, as it had the same "
            "seed; nothing was written. For new puzzles, give this series a `seed` of its own",
            {"to print them again": "--replace"},
        )
