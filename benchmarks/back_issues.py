"""Stand-ins for years of the weekly's locks, which would take minutes to build."""

import json
from pathlib import Path

import bookmaker
from bookmaker.book.lock.reading import LOCK_NAME
from bookmaker.book.model import folder_name
from bookmaker.book.plan.issues import IssuePlans


def write_back_issues(out: Path, last: int) -> None:
    """Each has issue 1's grids, under the subjects that the series deals to it."""
    spec = bookmaker.load_spec("weekly")
    first = bookmaker.build(spec, issue=1, out=out)
    lock = json.loads((first.folder / LOCK_NAME).read_text(encoding="utf-8"))
    pictures = [record for record in lock["puzzles"] if record.get("glyph")]
    schedule = IssuePlans(spec).schedule(first.seed)
    for issue in range(2, last + 1):
        for record, pick in zip(pictures, schedule.picks(issue).values(), strict=True):
            record["title"] = pick.subject
        folder = out / folder_name(spec.name, issue)
        folder.mkdir()
        (folder / LOCK_NAME).write_text(json.dumps(lock), encoding="utf-8")
