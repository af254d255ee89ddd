"""Edition 1 gives what the first release gave. No expectation here may ever change."""

import hashlib
import json

import pytest

from bookmaker.bundled import package_file
from bookmaker.editions.first.catalogue import CATALOGUE_FILE, INDEX_FILE
from bookmaker.pictures.sources import SOURCES
from tests.editions import first_cases

RECORDED = json.loads(first_cases.RECORDED.read_text())


@pytest.mark.parametrize("name", first_cases.BOOKS)
def test_books(folder, name):
    assert first_cases.book_case(name) == RECORDED[name]


@pytest.mark.parametrize("name", first_cases.CALLS)
def test_calls_and_their_fingerprints(name):
    assert first_cases.call_case(name) == RECORDED[name]


def test_the_catalogue_its_index_and_its_fonts():
    fonts = [SOURCES[key] for key in ("fa", "mdi", "ph", "noto")]
    digest = hashlib.sha256()
    for path in (CATALOGUE_FILE, INDEX_FILE):
        digest.update(path.read_text(encoding="utf-8").encode())
    for font in fonts:
        digest.update(package_file(font.package, font.file).read_bytes())
    assert digest.hexdigest()[:16] == "a3fd7230718b5627"
