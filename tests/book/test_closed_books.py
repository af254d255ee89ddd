"""What was printed stays printed."""

import os
import re
import shutil
import signal
from datetime import date, timedelta
from pathlib import Path

import pytest

import bookmaker
from bookmaker.book.lock import closing
from tests.support.books import (
    SERIES,
    built_yesterday,
    contents,
    edit_lock,
    issue_folder,
    lock,
    solutions,
    text_of,
    write_spec,
)

pytestmark = pytest.mark.usefixtures("folder")

RIPPLES = "sections: [{kind: ripple, size: 5, count: 2}]"
LARGER = RIPPLES.replace("5", "6")
WEEKLY = f"{SERIES}\nanswers: next-issue"
FUTURE = f"series: {{first_issue: {date.today() + timedelta(days=7)}}}\nanswers: next-issue"
ONE, TWO, THREE = map(issue_folder, (1, 2, 3))


def everything():
    return {path: path.read_bytes() for path in Path("output").rglob("*") if path.is_file()}


def refused(run, line):
    before = everything()
    message = run(line, 1).stderr
    assert everything() == before
    return message


@pytest.fixture
def next_day(monkeypatch):
    return lambda: monkeypatch.setattr(closing, "today", lambda: date.today() + timedelta(days=1))


def answers_in(folder):
    return [record["solution"] for record in lock(folder)["previous"]]


def test_last_weeks_command_again_leaves_what_was_printed(run):
    write_spec(WEEKLY, RIPPLES)
    run("build book.yaml --issue 1-2")
    built_yesterday(ONE, TWO)
    printed = solutions(TWO)
    write_spec(f"{WEEKLY}\nsubtitle: Week three", LARGER)
    message = refused(run, "build book.yaml --issue 1-2")
    for part in (
        "puzzles 1, 2 would be replaced",
        "`subtitle` would change",
        f"bookmaker reprint {TWO}",
        "changes: [{from: 3",
        "bookmaker build book.yaml --issue 2 --replace",
    ):
        assert part in message
    before = contents(ONE), contents(TWO)
    assert "issue 2 is closed" in run("build book.yaml --issue 1-3").stderr
    assert (contents(ONE), contents(TWO)) == before
    assert answers_in(THREE) == printed


def test_the_command_for_one_issue_has_previous_only_if_that_was_for_it(run):
    write_spec(WEEKLY, RIPPLES)
    run("build book.yaml --issue 1-3")
    built_yesterday(ONE, TWO, THREE)
    write_spec(WEEKLY, LARGER)
    line = f"build book.yaml --issue 2-3 --previous {ONE}"
    assert "build book.yaml --issue 3 --replace" in refused(run, line)
    shutil.rmtree(TWO)
    Path(TWO).mkdir()
    shutil.copy(f"{ONE}/book.pdf", TWO)
    shutil.rmtree(THREE)
    assert f"build book.yaml --issue 2 --previous {ONE} --replace" in refused(run, line)


@pytest.mark.parametrize(
    "command", ["reroll {0} 1", "reroll {0} --all", "build book.yaml --issue 1"]
)
def test_a_later_issue_closes_one_and_replace_keeps_the_old_lock(run, command):
    write_spec(SERIES, RIPPLES)
    run("build book.yaml --issue 1-2")
    old = contents(ONE)["book.lock.json"]
    write_spec(SERIES, RIPPLES, head="title: Other words\nseed: s\n")
    assert "issue 2 is built" in refused(run, command.format(ONE))
    run(f"{command.format(ONE)} --replace")
    assert contents(ONE)["book.lock.1.json"] == old != contents(ONE)["book.lock.json"]
    assert "is closed" in refused(run, f"reprint {ONE}/book.lock.1.json")


def test_a_build_that_changes_no_puzzle_or_word_succeeds_and_the_book_stays_closed(run):
    write_spec(SERIES, RIPPLES)
    run("build book.yaml --issue 1")
    built_yesterday(ONE)
    assert not run("build book.yaml --issue 1").stderr
    assert "the old lock is kept" in run("build book.yaml --issue 1 --layout letter").stderr
    refused(run, f"reroll {ONE} 1")


def test_the_api_refuses_too():
    write_spec(SERIES, RIPPLES)
    first = bookmaker.build("book.yaml", issue=1)
    built_yesterday(ONE)
    write_spec(SERIES, LARGER)
    with pytest.raises(bookmaker.UnmetError, match=r"(?s)is closed.*replace=True"):
        bookmaker.build("book.yaml", issue=1)
    assert bookmaker.build("book.yaml", issue=1, replace=True).code != first.code


def test_a_seal_closes_any_book_until_it_is_undone(run):
    write_spec(sections=RIPPLES)
    run("build book.yaml")
    run("seal output/book")
    run("build book.yaml")
    run("check output/book")
    write_spec("author: Pat", RIPPLES)
    for line in ("build book.yaml", "build book.yaml --fresh", "reroll output/book 1"):
        assert "bookmaker seal --undo output/book" in refused(run, line)
    Path("output/book/book.lock.json").write_text("{")
    refused(run, "build book.yaml --fresh")
    run("build book.yaml --fresh --replace")
    assert "is open" in run("seal output/book --undo").stdout
    run("reroll output/book 1")


def test_this_weeks_issue_is_edited_freely_and_each_state_is_kept(run):
    for number, extra in enumerate(("", "subtitle: One", "subtitle: Two")):
        write_spec(f"{SERIES}\n{extra}", RIPPLES)
        run("build book.yaml --issue 1")
        assert len(list(Path(ONE).glob("book.lock.*.json"))) == number


def test_drafts_are_edited_freely_and_the_next_ones_answers_follow(run):
    write_spec(FUTURE, RIPPLES)
    run("build book.yaml --issue 1-4")
    built_yesterday(*map(issue_folder, range(1, 5)))
    write_spec(FUTURE, LARGER)
    run("build book.yaml --issue 1-2")
    run(f"reroll {THREE} 1")
    for issue in (2, 3, 4):
        assert answers_in(issue_folder(issue)) == solutions(issue_folder(issue - 1))
        run(f"check {issue_folder(issue)}")
    run(f"seal {issue_folder(4)}")
    assert "prints the answers to issue 3" in refused(run, f"reroll {THREE} 1")


def test_a_pupil_joins_a_closed_class_and_the_others_keep_their_sheets(run):
    Path("class.txt").write_text("Ann\nCy\n")
    write_spec(f"{SERIES}\nhandout: {{roster: class.txt}}", RIPPLES)
    run("build book.yaml --issue 1")
    built_yesterday(ONE)
    before = solutions(ONE)
    Path("class.txt").write_text("Ann\nBo\nCy\n")
    run("build book.yaml --issue 1")
    assert solutions(ONE)[:2] + solutions(ONE)[4:] == before
    refused(run, f"reroll {ONE} 1")


@pytest.mark.parametrize("title", ["Test", "A new name"])
def test_a_renamed_spec_finds_its_issues(run, title):
    write_spec(WEEKLY, RIPPLES)
    run("build book.yaml --issue 1")
    run(f"reroll {ONE} 1")
    Path("book.yaml").unlink()
    write_spec(WEEKLY, LARGER, "sunday", f"title: {title}\nseed: s\n")
    run("build sunday.yaml --issue 2")
    assert answers_in("output/sunday-0002") == solutions(ONE)
    built_yesterday(ONE)
    assert f"{ONE} is closed" in refused(run, "build sunday.yaml --issue 1")


def test_a_draft_follows_the_one_before_it_across_a_new_name_and_title(run):
    write_spec(FUTURE, RIPPLES)
    run("build book.yaml --issue 1")
    Path("book.yaml").unlink()
    write_spec(FUTURE, RIPPLES, "sunday", "title: A new name\nseed: s\n")
    run("build sunday.yaml --issue 2")
    run(f"reroll {ONE} 1")
    assert answers_in("output/sunday-0002") == solutions(ONE)


def test_a_copy_of_a_spec_goes_on_with_its_series_or_runs_beside_it(run):
    write_spec(WEEKLY, RIPPLES)
    run("build book.yaml --issue 1-2")
    write_spec(WEEKLY, LARGER, "later")
    run("build later.yaml --issue 3")
    assert answers_in("output/later-0003") == solutions(TWO)
    write_spec(WEEKLY, LARGER, "twin")
    run("build twin.yaml --issue 1-2")
    assert answers_in("output/twin-0002") == solutions("output/twin-0001") != solutions(ONE)


@pytest.mark.parametrize(("first", "second"), [("seed: a\n", "seed: b\n"), ("", "")])
@pytest.mark.parametrize("title", ["Test", "Other"])
def test_two_series_of_one_file_name_never_take_each_others_answers(run, first, second, title):
    write_spec(WEEKLY, RIPPLES, "a/book", f"title: Test\n{first}")
    write_spec(WEEKLY, RIPPLES, "b/book", f"title: {title}\n{second}")
    run("build a/book.yaml --issue 1")
    assert "--previous" in refused(run, "build b/book.yaml --issue 2")


def test_with_last_issue_lost_its_answers_come_only_by_a_book_or_a_code(run):
    write_spec(WEEKLY, RIPPLES)
    run("build book.yaml --issue 1")
    unrolled, first = lock(ONE)["code"], solutions(ONE)
    run(f"reroll {ONE} 1")
    shutil.move(ONE, "archive")
    message = refused(run, "build book.yaml --issue 2")
    assert all(f"--issue 2 --previous {way}" in message for way in ("BOOK", "CODE", "none"))
    assert "What is needed" in refused(
        run, f"build book.yaml --issue 2 --previous {lock('archive')['code']}"
    )
    for previous, expected in (("none", []), (unrolled, first), ("archive", solutions("archive"))):
        run(f"build book.yaml --issue 2 --previous {previous}")
        run("build book.yaml --issue 2 --fresh")
        assert answers_in(TWO) == expected
    assert "its lock is gone" in refused(run, "build book.yaml --issue 1")
    Path("output/.bookmaker-issues.jsonl").unlink()
    assert "prints the answers to issue 1" in refused(run, "build book.yaml --issue 1")


def test_a_new_year_neither_overwrites_nor_repeats_the_last(run):
    last_year, this_year = (f"series: {{first_issue: {year}-01-06}}" for year in (2024, 2025))
    write_spec(last_year, RIPPLES)
    run("build book.yaml --issue 1-2")
    write_spec(this_year, RIPPLES)
    message = refused(run, "build book.yaml --issue 1")
    assert "the date would change from `2024-01-06` to `2025-01-06`" in message
    assert "a new `seed`" in message
    write_spec(this_year, RIPPLES, "again")
    assert "came out with these puzzles" in refused(run, "build again.yaml --issue 1")
    write_spec(this_year, RIPPLES, "again", "title: Test\nseed: new\n")
    run(f"build again.yaml --issue 1 --previous {TWO}")
    assert "Answers to issue 2" in text_of("output/again-0001/book.pdf")
    run("check output/again-0001")


def test_a_series_that_skips_a_week_keeps_its_answers(run):
    write_spec(WEEKLY, RIPPLES)
    run("build book.yaml --issue 1")
    write_spec(WEEKLY.replace("01-05", "01-12"), RIPPLES)
    run("build book.yaml --issue 2")
    assert answers_in(TWO) == solutions(ONE)


def test_a_change_to_one_volume_changes_no_other_and_check_names_the_clash(run):
    pictures = "sections: [{kind: nonogram, size: 10, count: 3}]"
    write_spec("", pictures, "one")
    write_spec("avoid: output/one", pictures, "two", "title: Tow\nseed: t\n")
    write_spec("", "sections: [{collect: output/one}]", "best")
    for name in ("one", "two", "best"):
        run(f"build {name}.yaml")
    approved, best = solutions("output/two"), solutions("output/best")
    subject = lock("output/two")["puzzles"][1]["subject"]
    run(["reroll", "output/one", "1", "--subject", subject])
    assert "puzzle 1 of" in run("check output/two", 1).stdout
    write_spec("avoid: output/one", pictures, "two", "title: Two\nseed: t\n")
    run("build two.yaml")
    run("build best.yaml")
    assert (solutions("output/two"), solutions("output/best")) == (approved, best)
    assert re.search(r"puzzle 2: .*output/one.*\[avoid\]", run("check output/two", 1).stdout)
    run("reroll output/two 2")
    run("check output/two")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=["ctrl-c", "terminated"])
@pytest.mark.parametrize("moment", range(1, 5))
def test_an_interrupt_never_parts_the_lock_from_its_pdfs(run, monkeypatch, how, moment):
    write_spec(sections=RIPPLES)
    run("build book.yaml")
    calls, real = [], os.replace

    def interrupted(*paths):
        real(*paths)
        calls.append(paths)
        if len(calls) == moment:
            signal.raise_signal(how)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", interrupted)
        run("build book.yaml --seed new", 130)
    assert "the PDFs match the lock" in run("check output/book").stdout


def test_a_rebuild_that_doesnt_fit_leaves_the_book_that_was_there(run):
    write_spec("", RIPPLES)
    run("build book.yaml --booklet")
    tiny = "layout: {extends: a5, page: 80mm x 80mm, type: {smallest: 12pt}}"
    write_spec(tiny, RIPPLES.replace("]", ", {kind: nonogram, size: 50}]"))
    assert "is left as it was" in refused(run, "build book.yaml")


def test_a_next_issue_that_cant_follow_is_named_and_nothing_asks_for_a_second_reroll(run):
    write_spec(FUTURE, RIPPLES)
    run("build book.yaml --issue 1-2")
    with Path(TWO, "book.pdf").open("ab") as edited:
        edited.write(b" ")
    message = run(f"reroll {ONE} 1", 1).stderr
    assert f"{ONE} was written, but issue 2 still prints its old answers" in message
    assert "--replace" not in message
    run("build book.yaml --issue 2 --replace")
    assert answers_in(TWO) == solutions(ONE)


def test_previous_must_be_an_earlier_issue_even_in_a_range_that_starts_closed(run):
    write_spec(FUTURE, RIPPLES)
    run("build book.yaml --issue 1-3")
    assert "isn't an earlier" in run(f"build book.yaml --issue 1 --previous {THREE}", 2).stderr
    run(f"seal {ONE}")
    assert "no book and no code" in run("build book.yaml --issue 1-2 --previous junk", 2).stderr


def test_a_key_never_takes_the_place_of_a_books_pdf(run):
    write_spec(FUTURE, RIPPLES)
    run("build book.yaml --issue 1-2 --booklet")
    before = everything()
    for target in (f"{ONE}/booklet.pdf", f"{TWO}/book.pdf", f"{TWO}/answers.pdf"):
        run(f"answers {ONE} --to {target}", 2)
    assert everything() == before


def test_a_range_leaves_an_issue_that_is_out_when_it_builds_a_later_one(run):
    write_spec(WEEKLY, RIPPLES)
    run("build book.yaml --issue 1-2")
    printed = solutions(TWO)
    write_spec(WEEKLY, LARGER)
    run("build book.yaml --issue 1-3")
    assert solutions(TWO) == answers_in(THREE) == printed


def test_in_a_range_the_offer_to_replace_is_for_one_issue(run):
    write_spec(FUTURE, RIPPLES)
    run("build book.yaml --issue 1-2")
    with Path(TWO, "book.pdf").open("ab") as edited:
        edited.write(b" ")
    assert "--issue 2 --replace" in run("build book.yaml --issue 1-2", 1).stderr


def test_one_readers_reprint_doesnt_stand_in_the_way_of_anothers(run):
    write_spec(WEEKLY, RIPPLES)
    run("build book.yaml --issue 1")
    first = lock(ONE)["code"]
    run(f"reroll {ONE} 1")
    run(f"reprint book.yaml --code {first}")
    built_yesterday(issue_folder(1, "reprints"))
    run(f"reprint book.yaml --code {lock(ONE)['code']}")
    assert solutions(issue_folder(1, "reprints")) == solutions(ONE)


def test_a_seed_that_older_issues_printed_is_pointed_out(run):
    write_spec(WEEKLY, RIPPLES)
    assert "printed this seed" not in run("build book.yaml --issue 1-2").stderr
    edit_lock(lambda data: data.pop("code"), TWO)
    assert "printed this seed" in run("build book.yaml --issue 3").stderr


def test_a_copied_project_has_the_same_issues_closed(run, monkeypatch):
    write_spec(WEEKLY, RIPPLES)
    with monkeypatch.context() as yesterday:
        yesterday.setattr(closing, "today", lambda: date.today() - timedelta(days=1))
        run("build book.yaml --issue 1")
    shutil.copytree("output", "clone", copy_function=shutil.copy)
    assert "built before today" in run("reroll clone/book-0001 1", 1).stderr
    run("reroll clone/book-0001 1 --replace")
    run("reroll clone/book-0001 2")


def test_a_lost_issue_is_not_made_anew_for_the_next_to_answer(run, next_day):
    write_spec(WEEKLY, RIPPLES)
    run("build book.yaml --issue 1-2")
    run(f"reroll {TWO} 1")
    code, printed = lock(TWO)["code"], solutions(TWO)
    shutil.move(TWO, "backup")
    next_day()
    assert f"as {code}, and its lock is gone" in refused(run, "build book.yaml --issue 2")
    assert "book.yaml --issue 3 --previous BOOK" in refused(run, "build book.yaml --issue 1-3")
    shutil.copytree("backup", TWO)
    run("build book.yaml --issue 1-3")
    assert answers_in(THREE) == printed


def test_a_lost_issue_comes_back_as_it_was_and_stays_closed(run, next_day):
    write_spec(SERIES, RIPPLES)
    run("build book.yaml --issue 1")
    before = contents(ONE)
    shutil.rmtree(ONE)
    next_day()
    write_spec(f"{SERIES}\nsubtitle: Next week", RIPPLES)
    assert "other words" in refused(run, "build book.yaml --issue 1")
    write_spec(SERIES, RIPPLES)
    run("build book.yaml --issue 1")
    assert contents(ONE) == before
    refused(run, f"reroll {ONE} 1")


def test_todays_trials_can_be_thrown_away_and_a_spoilt_register_stops_nothing(run):
    write_spec(WEEKLY, RIPPLES)
    run("build book.yaml --issue 1-2")
    for folder in (ONE, TWO):
        shutil.rmtree(folder)
    with Path("output/.bookmaker-issues.jsonl").open("ab") as register:
        register.write(b'<<<<<<< HEAD\n\xff\n{"issue": 1}\n')
    write_spec(WEEKLY, LARGER)
    run("build book.yaml --issue 1-2")
    assert answers_in(TWO) == solutions(ONE)


def test_a_register_whose_last_line_is_open_forgets_no_issue(run, next_day):
    write_spec(SERIES, RIPPLES)
    run("build book.yaml --issue 1")
    register = Path("output/.bookmaker-issues.jsonl")
    register.write_bytes(register.read_bytes().rstrip())
    run("build book.yaml --issue 2")
    next_day()
    write_spec(SERIES, LARGER)
    for issue, folder in enumerate((ONE, TWO), 1):
        shutil.rmtree(folder)
        assert "its lock is gone" in refused(run, f"build book.yaml --issue {issue}")


def test_last_years_issues_are_not_repeated_once_they_are_archived(run):
    write_spec("series: {first_issue: 2024-01-06}", RIPPLES)
    run("build book.yaml --issue 1")
    shutil.move(ONE, "archive")
    write_spec("series: {first_issue: 2025-01-06}", RIPPLES)
    assert "came out with these puzzles" in refused(run, "build book.yaml --issue 1")
    write_spec("series: {first_issue: 2025-01-06}", RIPPLES, head="title: Test\nseed: new\n")
    run("build book.yaml --issue 1")


def test_an_issue_that_was_asked_to_print_no_answers_passes_check(run):
    write_spec(WEEKLY, RIPPLES)
    run("build book.yaml --issue 1")
    run("build book.yaml --issue 2 --previous none")
    assert "that issue 1 promised" in run(f"check {TWO}").stderr


@pytest.mark.parametrize("twins_title", ["Kids", "Test"])
def test_a_renamed_spec_never_takes_the_answers_of_a_twin_that_is_gone(run, twins_title):
    write_spec(WEEKLY, RIPPLES)
    write_spec(WEEKLY, LARGER, "twin", f"title: {twins_title}\nseed: s\n")
    run("build book.yaml --issue 1")
    run("build twin.yaml --issue 1")
    Path("twin.yaml").unlink()
    Path("book.yaml").rename("sunday.yaml")
    if twins_title == "Test":
        assert "--previous" in refused(run, "build sunday.yaml --issue 2")
    else:
        run("build sunday.yaml --issue 2")
        assert answers_in("output/sunday-0002") == solutions(ONE)


def test_an_older_backup_is_not_taken_for_what_was_printed(run, next_day):
    write_spec(WEEKLY, RIPPLES)
    run("build book.yaml --issue 1")
    shutil.copytree(ONE, "backup")
    run(f"reroll {ONE} 1")
    next_day()
    shutil.copytree("backup", ONE, dirs_exist_ok=True)
    assert "older backup" in refused(run, "build book.yaml --issue 2")
    run(f"build book.yaml --issue 2 --previous {lock(ONE)['code']}")


def test_a_copy_of_a_spec_makes_no_second_version_of_a_printed_issue(run, next_day):
    write_spec(WEEKLY, RIPPLES)
    run("build book.yaml --issue 1")
    next_day()
    write_spec(WEEKLY, LARGER, "copy")
    assert "other puzzles" in refused(run, "build copy.yaml --issue 1")
    run("build copy.yaml --issue 1-2")
    assert answers_in("output/copy-0002") == solutions(ONE)


def test_going_back_to_an_earlier_lock_takes_the_next_draft_along(run):
    write_spec(FUTURE, RIPPLES)
    run("build book.yaml --issue 1-2")
    run(f"reroll {ONE} 1")
    run(f"reprint {ONE}/book.lock.1.json")
    assert answers_in(TWO) == solutions(ONE)


def test_a_new_year_in_the_same_spec_answers_the_old_years_last_issue(run):
    write_spec("series: {first_issue: 2024-01-06}", RIPPLES)
    run("build book.yaml --issue 2")
    shutil.move(TWO, "archive")
    write_spec(WEEKLY, RIPPLES, head="title: Test\nseed: new\n")
    run("build book.yaml --issue 1 --previous archive")
    assert answers_in(ONE) == solutions("archive")
