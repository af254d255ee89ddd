"""Builds, edits, rerolls, renames, lost folders, copies and passing days, with no --replace."""

import json
import os
import shutil
from datetime import date, datetime, time, timedelta
from pathlib import Path

import pytest

from bookmaker.book.lock import closing
from bookmaker.core.rng import Rng

FIRST = date(2030, 1, 7)
LAST = 6


def solutions_in(records):
    return [record["solution"] for record in records]


class Desk:
    """It keeps its own account of what is closed, and of what readers were given."""

    def __init__(self, run, seed):
        self.run, self.rng, self.today = run, Rng(seed), FIRST - timedelta(days=2)
        self.name, self.size, self.greeting = "paper", 4, 0
        self.written_on, self.printed, self.outcomes = {}, {}, set()
        self.save()

    def save(self):
        Path(f"{self.name}.yaml").write_text(
            f"title: The {self.name}\nsubtitle: Day {self.greeting}\nseed: s\nanswers: next-issue\n"
            f"series: {{first_issue: {FIRST}}}\nsections: [{{kind: ripple, size: {self.size}}}]"
        )

    def books(self):
        found = [(json.loads(p.read_text()), p) for p in Path("output").glob("*/book.lock.json")]
        assert len({data["issue"] for data, _ in found}) == len(found)
        return {data["issue"]: (data, path) for data, path in found}

    def is_closed(self, issue, built):
        is_out = FIRST + timedelta(weeks=issue - 1) <= self.today
        return is_out and (issue < max(built, default=0) or self.written_on[issue] < self.today)

    def command(self, line):
        before = self.books()
        closed = {issue for issue in self.printed if self.is_closed(issue, before)}  # lost ones too
        files = {p: p.read_bytes() for p in Path("output").glob("*/*")}
        result = self.run(line, None)
        assert result.exit_code in (0, 1), result.output
        self.outcomes.add(result.exit_code)
        if result.exit_code:  # a range keeps the issues that it has reported as built
            now = {p: p.read_bytes() for p in Path("output").glob("*/*")}
            written = {path.parent for path, _ in files.items() ^ now.items()}
            assert all(str(folder) in result.stdout for folder in written), line
        after = self.books()
        assert before.keys() <= after.keys()
        for issue, (data, path) in after.items():
            if issue in closed:
                for key in ("puzzles", "previous", "spec"):
                    assert data[key] == self.printed[issue][key], line
            elif files.get(path) != path.read_bytes():
                self.written_on[issue], self.printed[issue] = self.today, data
            if files.get(path) != path.read_bytes():
                self.touch(path)
        for issue, (data, _) in after.items():
            last = self.printed[issue - 1]["puzzles"] if issue > 1 else []
            assert solutions_in(data["previous"]) == solutions_in(last), line

    def touch(self, path):
        os.utime(path, (0, datetime.combine(self.today, time(12)).timestamp()))

    def build(self):
        first = 1 + self.rng.below(min(LAST, max(self.books(), default=0) + 2))
        self.command(f"build {self.name}.yaml --jobs 1 --issue {first}")

    def build_a_range(self):
        self.command(f"build {self.name}.yaml --jobs 1 --issue 1-{2 + self.rng.below(3)}")

    def reroll(self):
        if books := list(self.books().values()):
            _, path = self.rng.choice(sorted(books, key=lambda book: book[1]))
            self.command(f"reroll {path.parent} 1")

    def edit(self):
        if self.rng.below(2):
            self.size = 9 - self.size
        else:
            self.greeting += 1
        self.save()

    def rename(self):
        Path(f"{self.name}.yaml").unlink()
        self.name = self.rng.choice(["paper", "sunday", "puzzles"])
        self.save()

    def lose_a_folder(self):
        if len(books := self.books()) > 1:
            shutil.rmtree(books[self.rng.choice(sorted(books))][1].parent)

    def copy_the_project(self):
        for _, path in self.books().values():
            self.touch(path)

    def wait(self):
        self.today += timedelta(days=self.rng.choice([1, 3, 7]))


@pytest.mark.parametrize("seed", range(4))
def test_no_closed_book_changes_and_answers_are_those_of_the_issue_before(run, monkeypatch, seed):
    desk = Desk(run, f"years {seed}")
    monkeypatch.setattr(closing, "today", lambda: desk.today)
    usual = [desk.build, desk.build, desk.reroll, desk.edit]
    steps = [
        *usual,
        *usual,
        desk.build_a_range,
        desk.rename,
        desk.lose_a_folder,
        desk.copy_the_project,
        desk.wait,
        desk.wait,
    ]
    for _ in range(60):
        desk.rng.choice(steps)()
    assert desk.outcomes == {0, 1}
