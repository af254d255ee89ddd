"""What is really in the grids that are made of users' drawings."""

import random
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

import bookmaker
from bookmaker.core.grid import Size
from bookmaker.core.levels import AS_IT_COMES
from bookmaker.errors import BookmakerError, InputError, UnmetError
from bookmaker.kinds.nonogram.from_image import image_puzzle
from bookmaker.kinds.puzzle import Request
from bookmaker.kinds.registry import image_converter_of
from bookmaker.kinds.solving import solve_puzzle
from bookmaker.pictures.cells.masks import filled_in, patches
from bookmaker.pictures.user_images.adjustments import parse_adjustments
from bookmaker.pictures.user_images.tracing import Traced, Tracing

pytestmark = pytest.mark.usefixtures("folder")

CASES = Path(__file__).parents[1] / "fixtures" / "images"
INVADER = """
..#.....#..
...#...#...
..#######..
.##.###.##.
###########
#.#######.#
#.#.....#.#
...##.##...
"""


def converted(picture, side=20, image=None, levels=AS_IT_COMES, name="art.png", **saving):
    if not isinstance(picture, Path):
        picture.save(name, **saving)
        picture = Path(name)
    request = Request("nonogram", Size(side, side), levels, {"image": parse_adjustments(image)})
    return image_puzzle(picture, request)


def grid(*arguments, **keys):
    """The cells of a fair puzzle that came with no warning."""
    made, changed, warnings = converted(*arguments, **keys)
    assert warnings == ()
    assert len(changed) <= max(4, made.puzzle.size.cells // 80)
    outcome = solve_puzzle(made.puzzle)
    assert outcome.solutions == (made.solution,)
    assert outcome.difficulty == made.level in AS_IT_COMES
    return np.array(made.solution, dtype=bool)


def part(cells, left, top, right, bottom):
    """The cells in a box that is given in percent."""
    height, width = cells.shape
    return cells[top * height // 100 : bottom * height // 100][
        :, left * width // 100 : right * width // 100
    ]


def holes(cells):
    return patches(filled_in(cells) & ~cells, corners=False).max()


def test_the_angel_has_a_body_and_wings():
    cells = grid(CASES / "black-and-pale-angel.png", 35)
    assert part(cells, 40, 70, 60, 100).all()
    assert part(cells, 10, 35, 25, 50).all() and part(cells, 78, 35, 90, 50).all()
    assert part(cells, 45, 18, 55, 28).all()
    assert not part(cells, 0, 75, 20, 100).any() and not part(cells, 20, 0, 30, 18).any()


def test_santa_has_a_hat_a_face_and_a_beard():
    cells = grid(CASES / "outlined-santa.png", 35)
    assert part(cells, 35, 15, 65, 30).all()
    beard = part(cells, 0, 75, 100, 100)
    assert beard.any(axis=1).all() and not part(cells, 30, 75, 70, 90).any()
    assert part(filled_in(cells), 30, 75, 70, 90).all()
    for left, top, right, bottom in ((28, 46, 45, 56), (57, 46, 75, 56), (43, 55, 62, 63)):
        feature = part(cells, left, top, right, bottom)
        assert feature.any() and not feature.all()


@pytest.mark.parametrize("side", [20, 35])
def test_the_face_comes_off_its_squared_paper(side):
    cells = grid(CASES / "face-on-squared-paper.png", side)
    body = filled_in(cells)
    assert 0.72 < body.mean() < 0.86  # a disc
    skin = part(cells, 40, 50, 60, 65)
    assert skin.all() or not skin.any()
    for left, top in ((31, 33), (68, 33), (49, 79)):
        assert (part(cells, left, top, left + 4, top + 4) != skin[0, 0]).any()


def house(pen="black", paper="white", width=3, mode="RGB"):
    """A roof, a wall and a door: three closed spaces."""
    picture = Image.new(mode, (480, 480), paper)
    draw = ImageDraw.Draw(picture)
    draw.line([(90, 220), (240, 70), (390, 220), (90, 220), (90, 420), (390, 420)], pen, width)
    draw.line([(390, 220), (390, 420), (280, 420), (280, 300), (200, 300), (200, 420)], pen, width)
    return picture


def on_paper(picture, squared, rule=(150, 175, 215)):
    """As a phone sees it: a little skewed, noisy, and darker to one side."""
    page = Image.new("RGB", (700, 700), (247, 244, 235))
    draw = ImageDraw.Draw(page)
    for place in range(0, 700, 26):
        draw.line((0, place, 700, place), rule, 2)
        if squared or place == 156:
            draw.line((place, 0, place, 700), rule if squared else (225, 130, 140), 2)
    page = page.rotate(3, Image.Resampling.BICUBIC).crop((110, 110, 590, 590))
    light = np.linspace(0.95, 0.6, 480)[None, :, None]
    noise = np.random.default_rng(1).normal(0, 3, (480, 480, 3))
    pixels = np.asarray(page) / 255 * np.asarray(picture) * light + noise
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def on_desk(page):
    desk = Image.new("RGB", (640, 600), (105, 70, 40))
    desk.paste(page, (90, 50))
    return desk


def turned(picture):
    exif = Image.Exif()
    exif[0x0112] = 6
    return picture.rotate(90), {"name": "art.jpg", "exif": exif}


JPEG = {"name": "art.jpg", "quality": 60}
HOUSES = {
    "hairline": lambda: (house(width=1), {}),
    "chalk": lambda: (house("white", "#243"), JPEG),
    "yellow pen": lambda: (house("#fe5"), {}),
    "white on nothing": lambda: (house("white", (0, 0, 0, 0), mode="RGBA"), {}),
    "black on nothing": lambda: (house("black", (0, 0, 0, 0), mode="RGBA"), {}),
    "pencil on ruled paper": lambda: (on_paper(house("#666"), squared=False), JPEG),
    "blue pen on squared paper": lambda: (on_paper(house("#23a"), squared=True), JPEG),
    "page on a desk": lambda: (on_desk(on_paper(house(), squared=False)), JPEG),
    "turned cmyk": lambda: turned(house().convert("CMYK")),
    "palette": lambda: (house().quantize(4), {"name": "art.gif"}),
    "16 bits": lambda: (Image.fromarray(np.asarray(house(mode="L")).astype("u2") * 200 + 999), {}),
}


@pytest.mark.parametrize("name", HOUSES)
def test_a_line_drawing_keeps_its_lines_and_gains_none(name):
    picture, saving = HOUSES[name]()
    cells = grid(picture, **saving)
    assert holes(cells) == 3 and patches(cells).max() == 1
    assert cells[-1].all() and not part(cells, 0, 0, 20, 15).any()


def test_blank_ruled_paper_is_refused():
    with pytest.raises(InputError, match=r"art.png: nothing stands out from the paper's ruled"):
        converted(on_paper(Image.new("RGB", (480, 480), "white"), squared=True))


def disc(fill, paper="white"):
    picture = Image.new("RGBA", (480, 480), paper)
    ImageDraw.Draw(picture).ellipse((15, 15, 465, 465), fill)
    return picture


def test_dark_and_white_parts_both_show_on_nothing():
    picture = disc("white", (0, 0, 0, 0))
    ImageDraw.Draw(picture).pieslice((15, 15, 465, 465), 180, 360, "black")
    cells = grid(picture)
    assert min(cells.shape) >= 18 and 0.7 < filled_in(cells).mean() < 0.9
    assert not part(cells, 30, 20, 70, 80).all() and part(cells, 30, 15, 70, 35).all()


def test_colours_of_one_lightness_stay_apart():
    picture = disc((230, 70, 70))
    ImageDraw.Draw(picture).rectangle((160, 160, 320, 320), (40, 165, 70))
    assert holes(grid(picture)) == 1


@pytest.mark.parametrize(("width", "side"), [(3, 20), (6, 50)])
def test_thin_light_lines_show_on_a_dark_shape(width, side):
    picture = disc("navy", (0, 0, 0, 0))
    ImageDraw.Draw(picture).rectangle((150, 150, 330, 330), outline="white", width=width)
    cells = grid(picture, side)
    assert holes(cells) == 1 and patches(cells).max() == 2


def test_a_gradient_is_one_colour():
    picture = Image.new("RGB", (480, 480), "white")
    red = ImageOps.colorize(Image.linear_gradient("L").resize((480, 480)), "#800", "#f98")
    picture.paste(red, mask=disc("white", "black").convert("L"))
    cells = grid(picture)
    assert holes(cells) == 0 and cells.mean() > 0.7


@pytest.mark.parametrize(("height", "rows"), [(200, range(9, 12)), (50, [5])])
def test_a_wide_image_gets_a_wide_grid(height, rows):
    cells = grid(disc("black").resize((480, height)).rotate(0.5, fillcolor="white"), 25)
    assert cells.shape[1] > 20 and len(cells) in rows
    assert len(cells) == 5 or cells.any(axis=1).all()


@pytest.mark.parametrize("size", [(11, 8), (88, 64), (260, 189), (1320, 960)])
@pytest.mark.parametrize("colours", [("black", "white"), ("#fd2", "white"), ("lime", "#0000")])
def test_pixel_art_is_taken_cell_for_cell(size, colours):
    cells = np.array([[sign == "#" for sign in row] for row in INVADER.split()])
    ink, paper = (Image.new("RGBA", (11, 8), colour) for colour in colours)
    sprite = Image.composite(ink, paper, Image.fromarray(cells))
    made, changed, _ = converted(sprite.resize(size, Image.Resampling.NEAREST), 15)
    assert np.flatnonzero(np.array(made.solution) != cells).tolist() == list(changed)
    assert len(changed) <= 2


def test_invert_says_which_tone_is_filled():
    dark, light = disc("black"), disc("white", "black")
    for picture, image, middle_is_filled in (
        (light, None, True),
        (light, "invert", True),
        (light, "invert=false", False),
        (dark, "invert", False),
    ):
        cells = grid(picture, 12, image)
        assert (cells[5, 5], cells[0, 0]) == (middle_is_filled, not middle_is_filled)


def test_threshold_and_crop_choose_what_is_kept():
    picture = Image.new("L", (600, 300), "white")
    draw = ImageDraw.Draw(picture)
    draw.ellipse((20, 20, 280, 280), 40)
    draw.polygon([(320, 280), (450, 20), (580, 280)], 170)
    assert patches(grid(picture, image="threshold=80%")).max() == 2
    circle, triangle = grid(picture, image="threshold=40%"), grid(picture, image="crop=50 0 0 0")
    assert min(circle.shape) >= 18 and 0.7 < circle.mean() < 0.9
    assert min(triangle.shape) >= 18 and 0.4 < triangle.mean() < 0.65
    with pytest.raises(InputError, match="all one tone after its `threshold`"):
        converted(picture, image="threshold=5%")


def test_lost_detail_is_refused_and_then_warned_of_until_the_size_is_enough():
    picture = disc("black")
    for place in range(110, 380, 42):
        ImageDraw.Draw(picture).rectangle((place, 130, place + 20, 350), "white")
    with pytest.raises(UnmetError, match=r"art.png: at 10x10 its subject would be lost"):
        converted(picture, 10)
    (warning,) = converted(picture, 15).warnings
    assert warning.startswith("art.png loses some of its detail") and "larger size" in warning
    assert holes(grid(picture, 30)) == 7


def test_a_photograph_of_mere_grain_is_refused():
    grain = np.random.default_rng(2).integers(90, 160, (80, 80), dtype=np.uint8)
    with pytest.raises(UnmetError, match="its subject would be lost"):
        converted(Image.fromarray(grain))


def test_a_level_may_cost_a_small_change_but_no_worse_tracing(monkeypatch):
    (harder,) = bookmaker.generate(
        "nonogram", size=10, difficulty="medium", pictures="abstract", seed="s"
    )
    tracings = [Tracing(np.array(harder.solution, dtype=bool), 0), None]
    traced = Traced(tracings, ())
    monkeypatch.setattr("bookmaker.kinds.nonogram.from_image.trace", lambda *_: traced)
    stairs = np.tri(10, dtype=bool)
    for worse in (Tracing(stairs, 100), Tracing(stairs, 30, percent_shown=80)):
        tracings[1] = worse
        best = converted(Path("art.png"), 11)
        assert best.warnings == () and best.made.level == "medium"
        with pytest.raises(UnmetError, match=r"of level medium at 11x11, not easy.*ask for that"):
            converted(Path("art.png"), 11, levels=("easy",))
    tracings[1] = Tracing(stairs, 12)
    (warning,) = converted(Path("art.png"), 11, levels=("easy",)).warnings
    assert "a little differently to make it easy and not medium" in warning


def blotches():
    blobs = np.random.default_rng(2).integers(0, 255, (7, 9, 3), dtype=np.uint8)
    return Image.fromarray(blobs).resize((180, 140))


def test_a_photograph_needs_a_bold_shape_unless_it_is_cropped_by_hand():
    with pytest.raises(UnmetError, match=r"art.png: .*mere blotches.*`image: \{crop"):
        converted(blotches())
    made, _, (warning,) = converted(blotches(), image="crop=1 1 1 1")
    assert made.puzzle.size == (20, 16) and warning.startswith("art.png looks like a photograph")
    figure = blotches().point(lambda tone: 128 + tone // 2)
    ImageDraw.Draw(figure).polygon([(30, 125), (90, 15), (150, 125)], "#222")
    cells = np.array(converted(figure).made.solution)
    assert part(cells, 40, 50, 60, 85).all() and not part(cells, 0, 0, 25, 50).any()


def specks():
    return Image.fromarray(np.random.default_rng(1).random((300, 300)) > 0.01)


def scratched_stone():
    stone = Image.fromarray(np.random.default_rng(1).normal(200, 6, (200, 200)).astype(np.uint8))
    ImageDraw.Draw(stone).line((20, 30, 170, 120, 60, 180), 160, 3)
    return stone


def block():
    picture = Image.new("L", (207, 191), "white")
    picture.paste(0, (13, 17, 190, 177))
    return picture


@pytest.mark.parametrize("picture", [blotches, specks, scratched_stone, block])
def test_a_lost_subject_is_refused_in_colour_too(picture):
    picture().save("art.png")
    request = Request("colour-nonogram", Size(20, 20), AS_IT_COMES)
    with pytest.raises(BookmakerError, match=r"art.png: .*(`image: |a coloured shape)"):
        image_converter_of(request.kind)(Path("art.png"), request)


def test_a_white_door_on_nothing_stays_open():
    markup = (CASES / "house.svg").read_text()
    Path("art.svg").write_text(markup.replace('<rect width="200" height="200" fill="#fff"/>', ""))
    cells = grid(Path("art.svg"))
    assert not cells[13:, 8:12].any() and holes(cells) == 2


@pytest.mark.parametrize("part", ['<image href="cat.png"/>', "<foreignObject/>"])
def test_an_svg_that_would_lack_a_part_is_refused(part):
    Path("art.svg").write_text(f'<svg viewBox="0 0 9 9"><circle r="5"/>{part}</svg>')
    with pytest.raises(InputError, match=r"art.svg: it .*`, which can't be drawn"):
        converted(Path("art.svg"))


def test_what_makes_no_puzzle_is_refused_with_the_reason():
    with pytest.raises(InputError, match=r"art.png: the image is all one tone"):
        converted(Image.new("RGB", (300, 200), "pink"))
    with pytest.raises(UnmetError, match=r"art.png: .*a solid block"):
        converted(block())
    dots = Image.new("L", (20, 20), "white")
    dots.putpixel((4, 7), 0)
    with pytest.raises(UnmetError, match=r"art.png: .*empty"):
        converted(dots)
    with pytest.raises(UnmetError, match="of level easy at 12x12, not expert"):
        converted(disc("black"), 12, levels=("expert",))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "BMP", "WEBP"])
def test_a_damaged_bitmap_gives_a_puzzle_or_a_clear_error(kind):
    whole, rng, refused = BytesIO(), random.Random(kind), 0
    disc("red").convert("RGB").resize((10, 10)).save(whole, kind)
    for _ in range(12):
        data = bytearray(whole.getvalue())
        for _ in range(rng.randint(1, 4)):
            data[rng.randrange(len(data))] = rng.randrange(256)
        Path("art").write_bytes(data[: rng.choice([len(data), rng.randrange(len(data))])])
        try:
            assert max(converted(Path("art"), 10).made.puzzle.size) <= 10
        except BookmakerError as error:
            assert str(error).startswith("art: ")
            refused += 1
    assert refused


def test_odd_shapes_give_a_puzzle_in_bounds_or_a_clear_error():
    rng, made = random.Random(3), 0
    for size in ((1, 1), (1, 300), (700, 2), (3, 40), (900, 30), (23, 17), (64, 64)):
        picture = Image.new("RGBA", size, rng.choice(["white", "black", "#0000"]))
        for _ in range(3):
            points = [(rng.randrange(size[0]), rng.randrange(size[1])) for _ in range(3)]
            ImageDraw.Draw(picture).polygon(points, rng.choice(["red", "gold", None]), "grey")
        side = rng.choice([5, 6, 12])
        with suppress(BookmakerError):
            puzzle = converted(picture, side, rng.choice([None, "invert"])).made.puzzle
            assert min(puzzle.size) >= 5 and max(puzzle.size) <= side
            made += 1
    assert made


@pytest.mark.parametrize("size", [7, 10, 20])
def test_a_tiny_plain_shape_is_not_taken_for_lost_detail(size):
    picture = Image.new("L", (24, 24), "white")
    ImageDraw.Draw(picture).polygon([(1, 22), (12, 1), (22, 22)], 0)
    assert 0.4 < grid(picture, size).mean() < 0.7
