"""Blocks: a puzzle, its rules and last issue's answer, set to fill a newspaper's slot."""

import re
from itertools import product
from pathlib import Path

import pdfplumber
import pytest
from PIL import ImageOps

import bookmaker
from bookmaker.book.lock.reading import read_lock
from bookmaker.inputs.values import MM
from bookmaker.words import Words
from tests.support.books import text_of
from tests.support.printed import rendered

SPEC = """
title: "Sunday No. {issue}"
seed: slot
series: {first_issue: 2099-01-04, every: week}
design: DESIGN
answers: next-issue
sections:
  - {kind: nonogram, size: 15, count: 1, pictures: animals}
  - {kind: ripple, size: 6, count: 1, difficulty: easy}
"""


@pytest.fixture(scope="module")
def issues(tmp_path_factory):
    home = tmp_path_factory.mktemp("blocks")
    for design in ("classic", "playful"):
        spec = home / f"{design}.yaml"
        spec.write_text(SPEC.replace("DESIGN", design))
        for issue in (1, 2):
            bookmaker.build(spec, issue=issue, out=home)
    return home


def test_each_issue_gets_its_blocks_with_the_last_ones_answers(run, issues):
    first, second = issues / "classic-0001", issues / "classic-0002"
    run(["export", first, second, "--block", "150x130mm"])
    old, new = (read_lock(folder).book for folder in (first, second))
    text = " ".join(text_of(second / "export/block-01.pdf").split())
    for words in ("Sunday No. 2", "Previous answer", old.entries[0].title, new.code, "Each num"):
        assert words in text
    assert text.startswith("Nonogram")
    assert not re.search(r"(Puzzle|issue) \d", text)
    assert new.entries[0].title not in text
    assert "Example" in text_of(first / "export/block-02.pdf")
    assert "Previous" not in text_of(first / "export/block-02.pdf")


@pytest.mark.parametrize("slot", ["150x130mm", "120x120mm"])
def test_no_word_of_the_rules_is_left_alone_and_the_code_is_the_smallest_type(run, issues, slot):
    run(["export", issues / "playful-0002", "--block", slot, "--out", "."])
    for file, kind in (("block-01.pdf", "nonogram"), ("block-02.pdf", "ripple")):
        ending = " ".join(Words()(f"{kind}_rules").split()[-2:])
        with pdfplumber.open(file) as pdf:
            runs = pdf.pages[0].extract_words(keep_blank_chars=True, extra_attrs=["size"])
        assert any(" ".join(own["text"].split()).endswith(ending) for own in runs)
        assert min(runs, key=lambda own: own["size"])["text"].startswith("Ref. 2-")


def template_of(path):
    """The size and place of the headline, the title, and the first word of the rules."""
    with pdfplumber.open(path) as pdf:
        words = pdf.pages[0].extract_words(extra_attrs=["size"])
    firsts = [
        next(own for own in words if re.fullmatch(pattern, own["text"]))
        for pattern in ("Nonogram|Ripple", "Sunday", "Fill|Bold")
    ]
    return tuple(round(own[key], 1) for own in firsts for key in ("size", "x0", "top"))


@pytest.mark.parametrize("slot", ["150x130mm", "100x180mm"])
def test_a_slot_has_one_template_whatever_the_puzzle_the_week_or_the_command(run, issues, slot):
    for issue, number in product((1, 2), repeat=2):
        book = issues / f"classic-000{issue}"
        run(["export", book, "--block", slot, "--only", number, "--out", issue])
    assert "Example" in text_of("1/block-01.pdf") and "Example" not in text_of("2/block-01.pdf")
    templates = [template_of(path) for path in Path().glob("?/block-*.pdf")]
    assert templates == templates[:1] * 4


@pytest.mark.parametrize(("size", "number"), [((130, 130), 2), ((180, 110), 1), ((95, 170), 1)])
def test_a_block_is_one_page_filled_to_its_edges(run, issues, size, number):
    slot = "{}x{}mm".format(*size)
    run(["export", issues / "classic-0002", "--block", slot, "--only", number, "--out", "."])
    path = Path(f"block-0{number}.pdf")
    with pdfplumber.open(path) as pdf:
        (page,) = pdf.pages
        assert [page.width / MM, page.height / MM] == pytest.approx(size, abs=0.01)
    image = rendered(path, 1, 1).convert("L")
    left, top, right, bottom = ImageOps.invert(image).getbbox()
    assert max(left, image.width - right) <= 1
    assert max(top, image.height - bottom) <= 3 * MM


@pytest.mark.parametrize(
    ("book", "flags", "is_black"),
    [("classic", [], True), ("playful", [], False), ("playful", ["--ink", "black"], True)],
)
def test_pure_black(run, issues, book, flags, is_black):
    command = ["export", issues / f"{book}-0002", "--block", "6x5in", "--format", "svg"]
    run([*command, "--out", ".", "--only", 2, *flags])
    svg = "".join(path.read_text() for path in Path().glob("block-*.svg"))
    assert (set(re.findall(r'"(#\w{6})"', svg)) == {"#000000", "#ffffff"}) == is_black
    assert "<text" not in svg


def test_a_small_slot_is_refused_with_the_least_that_would_do(run, issues):
    command = ["export", issues / "classic-0001", issues / "classic-0002", "--out", "sent"]
    command += ["--only", 1]
    said = run([*command, "--block", "50x40mm"], status=1).output
    assert not Path("sent").exists()
    width, height = map(int, re.search(r"would do is (\d+)x(\d+)mm", said).groups())
    run([*command, "--block", f"{width - 1}x{height - 1}mm"], status=1)
    run([*command, "--block", f"{width}x{height}mm"])
    first, second = Path("sent").glob("classic-000?/block-0?.pdf")
    assert template_of(first) == template_of(second)  # they give way together


@pytest.mark.parametrize(
    ("flags", "remedy"),
    [
        ("--block 150x130", "150x130mm"),
        ("--block 900x9in", "the limit is"),
        ("--block 150x130mm --format html", "pdf, svg or png"),
        ("--block 150x130mm --width 9cm", "drop --width"),
        ("--ink black", "--block"),
    ],
)
def test_flags_that_make_no_block(run, issues, flags, remedy):
    result = run(["export", issues / "classic-0001", *flags.split()], status=None)
    assert result.exit_code
    assert remedy in result.output
