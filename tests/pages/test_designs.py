"""Designs, logos and footers, read back from the PDF."""

import shutil
from itertools import groupby
from pathlib import Path

import pdfplumber
import pytest
from PIL import Image

from bookmaker.book.lock.reading import read_lock
from bookmaker.pages.page import Role
from bookmaker.pages.press import lay_out
from bookmaker.spec.design import LOOKS
from tests.support.books import SERIES, issue_folder, lock, page_texts, text_of, write_spec
from tests.support.printed import inks, read_grids, rendered

pytestmark = pytest.mark.usefixtures("folder")

BOOK = "output/book/book.pdf"
SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">'
    '<circle cx="4" cy="4" r="4" fill="#0000ff"/></svg>'
)


def write_logo(name, side=600):
    """A blue square with clear corners, which are black underneath."""
    image = Image.new("RGBA", (side, side), (0, 0, 255, 255))
    image.paste((0, 0, 0, 0), (0, 0, side // 2, side // 2))
    if name.endswith(".svg"):
        Path(name).write_text(SVG)
    else:
        (image.convert("RGB") if name.endswith(".jpg") else image).save(name)


def test_each_design_has_its_own_type_and_colour_and_the_same_puzzles(run):
    faces, colours, puzzles = [], [], []
    for design in LOOKS:
        write_spec(f"design: {design}")
        run("build book.yaml --fresh")
        with pdfplumber.open(BOOK) as pdf:
            faces += {char["fontname"].split("+")[1].split("-")[0] for char in pdf.chars}
        colours.append(frozenset(ink for ink in inks(BOOK) if len(ink) == 3))
        puzzles.append(lock()["puzzles"])
    assert len(faces) == len(set(faces)) == 6
    assert len(set(colours)) == 4
    assert not colours[0]
    assert puzzles == [puzzles[0]] * 4


@pytest.mark.parametrize("design", LOOKS)
def test_a_design_prints_in_pure_black_and_white(run, design):
    write_logo("logo.png")
    write_spec(
        f"design: {{extends: {design}, logo: logo.png}}\nlayout: {{grey: false}}\n"
        "front: {dedication: For Ada}\nhints: true"
    )
    run("build book.yaml")
    assert inks(BOOK) == {(0,), (1,)}


@pytest.mark.parametrize("design", LOOKS)
def test_a_design_with_a_logo_passes_preflight_in_grey(run, design):
    write_logo("logo.png")
    write_spec(
        f"design: {{extends: {design}, logo: logo.png}}\nprint: {{printer: ingram}}\n"
        "layout: {extends: kdp-6x9, puzzles_per_page: 1}\nfront: true",
        "sections: [{title: One, kind: ripple, size: 4, count: 11}]",
    )
    run("build book.yaml")
    assert {len(ink) for ink in inks(BOOK)} == {1}
    with pdfplumber.open(BOOK) as pdf:
        (logo,) = pdf.pages[0].images
        assert logo["colorspace"][0].name == "DeviceGray"
        assert "SMask" not in logo["stream"].attrs


@pytest.mark.parametrize("name", ["logo.png", "logo.jpg", "logo.svg"])
def test_a_design_file_with_a_logo_reprints_from_the_lock_alone(run, name):
    Path("house").mkdir()
    write_logo(f"house/{name}")
    Path("house/style.yaml").write_text(
        f'extends: modern\ncolor: "#a01c28"\nlogo: {name}\nfooter: harbour.example\n'
    )
    write_spec("design: house/style.yaml", head="title: Test\nseed: secret\n")
    run("build book.yaml")
    assert (0.6275, 0.1098, 0.1569) in inks(BOOK)
    assert all("harbour.example" in page for page in page_texts(BOOK))
    assert "secret" not in text_of(BOOK) + text_of("output/book/answers.pdf")
    with pdfplumber.open(BOOK) as pdf:
        (logo,) = pdf.pages[0].images
    page = rendered(BOOK, 1, scale=1)
    red, _, blue = page.getpixel((logo["x0"] + 0.7 * logo["width"], logo["bottom"] - 15))
    assert (red < 20, blue > 235) == (True, True)
    if name != "logo.jpg":
        assert min(page.getpixel((logo["x0"] + 3, logo["top"] + 3))) > 245
    before = Path(BOOK).read_bytes()
    shutil.rmtree("house")
    Path(BOOK).unlink()
    run("reprint output/book")
    assert Path(BOOK).read_bytes() == before


def test_a_footer_keeps_the_seed_off_the_copyright_page_and_a_pupils_sheet(run):
    for keys in ("front: true", "handout: true"):
        write_spec(f"design: {{footer: Ours}}\n{keys}", head="title: Test\nseed: secret\n")
        run("build book.yaml --fresh")
        assert "Ours" in text_of(BOOK)
        assert "secret" not in text_of(BOOK)
        assert lock()["seed"] == "secret"


def test_a_soft_logo_is_named(run):
    write_logo("tiny.png", 40)
    write_spec("design: {logo: tiny.png}")
    assert "tiny.png will print soft" in run("build book.yaml").stderr


@pytest.mark.parametrize(
    ("design", "complaint"),
    [
        ("elegnat", "elegant"),
        ("{colour: reddish}", "isn't a colour"),
        ("\n  colour: #a01c28", "quote it"),
        ("{logo: none.png}", "none.png"),
        ("{logo: book.yaml}", "book.yaml"),
        ("{extends: loop.yaml}", "in a circle"),
        (f"{{footer: {'x' * 201}}}", "limit is 200"),
        ("{accents: [red, red, red, red, red, red, red]}", "limit is 6"),
    ],
)
def test_a_designs_mistakes_are_named(run, design, complaint):
    Path("loop.yaml").write_text("extends: loop.yaml")
    write_spec(f"design: {design}")
    assert complaint in run("build book.yaml", 2).stderr


def test_a_change_gives_one_issue_another_design(run):
    write_spec(f"{SERIES}\nchanges: [{{issue: 2, design: playful}}]")
    run("build book.yaml --issue 1-3")
    looks = [lock(issue_folder(issue))["spec"]["design"]["look"] for issue in (1, 2, 3)]
    assert looks == ["classic", "playful", "classic"]


def test_pages_know_their_roles_and_where_each_grid_lies(run):
    write_spec("front: {dedication: For Ada}\nhints: true\nback: {pages: [{text: Bye}]}")
    run("build book.yaml")
    interior = lay_out(read_lock("output/book").book)
    assert [role.name for role, _ in groupby(page.role for page in interior.pages)] == [
        *("TITLE", "IMPRINT", "DEDICATION", "CONTENTS", "LESSON"),
        *("PUZZLES", "HINTS", "ANSWERS", "PROSE"),
    ]
    pages, grids = interior.document().pages, read_grids(BOOK)
    assert len(grids) == sum(len(page.placements()) for page in pages) == 8
    for grid in grids:
        page = pages[grid.page - 1]
        (own,) = [own for own in page.placements() if own.number == grid.number]
        x, y, width, height = own.rect
        edges = (grid.left, grid.top, grid.xs[-1], grid.ys[-1])
        assert (x, y, x + width, y + height) == pytest.approx(edges, abs=1.5)
        assert own.is_answer == (page.role == Role.ANSWERS)
