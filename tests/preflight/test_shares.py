"""Workers take an interior's pages in turns, and must find what one alone finds."""

from pathlib import Path

import pikepdf

import bookmaker
from bookmaker.api.checking import check, preflight_book
from bookmaker.book.lock.reading import read_lock
from bookmaker.system.workers import Notes, Workers
from tests.support.books import write_spec

SECTIONS = "sections: [{kind: ripple, size: 6, count: 30, difficulty: easy}]"


def test_the_shares_find_each_failure_once_and_in_order(folder):
    built = bookmaker.build(write_spec("layout: letter", SECTIONS))
    path = Path(built.folder, "book.pdf")
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        for _ in range(3):
            pdf.add_blank_page()
        pdf.pages.extend(pdf.pages[:2])
        for page in pdf.pages[-2:]:
            page.MediaBox = [0, 0, 500, 700]
        pdf.save()
    whole = check(path, "kdp", Workers(1, Notes())).findings
    assert {"bookmarks", "blank-pages", "page-size"} <= {finding.rule for finding in whole}
    book = read_lock(built.folder).book
    assert preflight_book(built.folder, book, Workers(2, Notes()), "kdp") == whole
