"""The colour gallery keeps the promises of its index, and users' images become puzzles."""

from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from bookmaker.core.grid import Size
from bookmaker.core.levels import AS_IT_COMES
from bookmaker.core.rng import Rng
from bookmaker.errors import InputError, UnmetError
from bookmaker.graphics.colours import to_hex
from bookmaker.kinds.colour_nonogram.kind import COLOUR_NONOGRAM as KIND
from bookmaker.kinds.puzzle import Request
from bookmaker.kinds.sat import sat_solutions
from bookmaker.kinds.solving import solve_puzzle
from bookmaker.pictures.cells.pencils import PENCILS
from tests.support import oracle

LEAST_SUBJECTS = 500
SUPPLY = ((12, "easy", 60), (20, "easy", 150), (20, "medium", 40), (30, "hard", 20))
GALLERY = KIND.gallery()
NAME_OF = {to_hex(colour): name for name, colour in PENCILS.items()}


def request(width, levels=AS_IT_COMES, height=None, **options):
    return Request(KIND.name, Size(width, height or width), tuple(levels), options)


def some(wanted, count):
    return Rng(repr(wanted)).shuffled(GALLERY.subjects(wanted))[:count]


def check(made, wanted):
    outcome = solve_puzzle(made.puzzle)
    assert (outcome.solutions, outcome.difficulty) == ((made.solution,), made.level)
    assert made.level in wanted.levels
    assert len(made.puzzle.colours) == len(made.puzzle.palette) <= wanted.options.get("colours", 5)
    assert set(made.puzzle.palette) <= set(NAME_OF)


def test_the_supply():
    assert (
        len({n for side in KIND.sides for n in GALLERY.subjects(request(side))}) >= LEAST_SUBJECTS
    )
    for side, level, least in SUPPLY:
        assert len(GALLERY.subjects(request(side, [level]))) >= least


@pytest.mark.parametrize(
    ("style", "size"), [c for s in GALLERY.suppliers for c in s.index.columns], ids=str
)
def test_a_listed_subject_is_drawn_as_asked_and_again_from_its_record(style, size):
    for level, colours in (("easy", 2), ("easy", 5), ("medium", 4), ("hard", 6)):
        wanted = request(size.width, [level], style=style, colours=colours)
        assert GALLERY.is_certain(wanted)
        for subject in some(wanted, 1):
            made, picture, seed = GALLERY.draw(wanted, subject, "seed")
            check(made, wanted)
            assert made.puzzle.size == wanted.size and len(made.puzzle.palette) > 1
            assert (picture.subject, picture.style) == (subject, style)
            assert GALLERY.redraw(wanted, picture, seed) == made


def test_the_other_solvers_agree_on_small_pictures():
    for level in ("easy", "medium"):
        for subject in some(request(10, [level]), 4):
            made = GALLERY.draw(request(10, [level]), subject, "").made
            assert oracle.level({"kind": KIND.name, **made.puzzle.to_record()}) == level
            assert sat_solutions(KIND.logic.encode(made.puzzle, None)) == [made.solution]


@pytest.mark.parametrize(("width", "height"), [(9, 9), (14, 10), (15, 20), (30, 22), (50, 50)])
def test_at_other_sizes_the_seed_never_decides_whether_there_is_a_puzzle(width, height):
    wanted, made = request(width, height=height), []
    assert not GALLERY.is_certain(wanted)
    for subject in some(wanted, 3):
        first, second = (GALLERY.draw(wanted, subject, seed) for seed in "ab")
        assert bool(first) == bool(second)
        made += [first.made] if first else []
    assert {each.puzzle.size for each in made} == {wanted.size}
    for each in made:
        check(each, wanted)


def test_a_white_subject_is_blank_on_a_coloured_backdrop():
    made = GALLERY.draw(request(20, style="plain"), "Ghost", "").made
    assert made.solution[0][0] != 0 and made.solution[15][10] == 0


def test_what_is_not_offered_gives_nothing():
    assert not GALLERY.subjects(request(7)) and not GALLERY.subjects(request(51))
    assert GALLERY.draw(request(20), "No such thing", "") is None
    picture = GALLERY.draw(request(12), "Apple", "").picture
    assert GALLERY.redraw(request(12), picture, "edited") is None


SPRITE = ["..rr..", ".rrrr.", "rryrrr", "..bb..", "..bb..", "gggggg"]
PAINTS = {"r": "#e01020", "y": "#ffee00", "b": "#603010", "g": "#107020"}
SPRITE_PENCILS = {"r": "red", "y": "yellow", "b": "brown", "g": "dark-green", ".": None}


def pencils_of(made):
    names = [None, *map(NAME_OF.get, made.puzzle.palette)]
    return [[names[cell] for cell in row] for row in made.solution]


def save_sprite(zoom, ground="white"):
    image = Image.new("RGBA", (6, 6))
    for y, row in enumerate(SPRITE):
        for x, sign in enumerate(row):
            image.paste(PAINTS.get(sign, ground), (x, y, x + 1, y + 1))
    image.resize((6 * zoom, 6 * zoom), Image.Resampling.NEAREST).save("sprite.png")
    return Path("sprite.png")


@pytest.mark.parametrize(("zoom", "ground"), [(1, "white"), (1, "#00000000"), (40, "white")])
def test_pixel_art_is_taken_cell_for_cell(folder, zoom, ground):
    made, changed, warnings = KIND.from_image(save_sprite(zoom, ground), request(20))
    assert pencils_of(made) == [[SPRITE_PENCILS[sign] for sign in row] for row in SPRITE]
    assert (changed, warnings) == ((), ())


def test_spare_colours_are_merged_with_a_warning(folder):
    made, _, (warning,) = KIND.from_image(save_sprite(1), request(20, colours=2))
    check(made, request(20, colours=2))
    assert warning.startswith("sprite.png has 4 colours")


def test_a_drawing_keeps_its_shape_and_colours(folder):
    image = Image.new("RGB", (500, 500), "white")
    ImageDraw.Draw(image).ellipse((50, 140, 450, 360), "#f09010")
    ImageDraw.Draw(image).ellipse((130, 200, 200, 270), "#2040b0")
    image.save("fish.jpg")
    made = KIND.from_image(Path("fish.jpg"), request(20)).made
    check(made, request(20))
    cells = pencils_of(made)
    assert made.puzzle.size == (20, 11)
    assert (cells[0][0], cells[4][5], cells[5][14]) == (None, "dark-blue", "orange")


def test_a_drawing_may_be_one_cell_wide(folder):
    image = Image.new("RGB", (201, 407), "white")
    ImageDraw.Draw(image).rectangle((90, 20, 110, 200), "#e01020")
    ImageDraw.Draw(image).rectangle((90, 201, 110, 380), "#2040b0")
    image.save("pencil.png")
    made = KIND.from_image(Path("pencil.png"), request(20)).made
    check(made, request(20))
    assert [row[2] for row in pencils_of(made)] == ["red"] * 10 + ["dark-blue"] * 10


def test_images_that_make_no_such_puzzle_are_refused(folder):
    with pytest.raises(
        UnmetError, match=r"sprite\.png: makes a puzzle of level easy at 20x20, not hard"
    ):
        KIND.from_image(save_sprite(1), request(20, ["hard"]))
    for side in (10, 300):
        Image.new("RGB", (side, side), "white").save("blank.png")
        with pytest.raises(InputError, match=r"blank\.png: the image is all one tone"):
            KIND.from_image(Path("blank.png"), request(20))
