"""Seeded copies of pixel art, as people bring them, give the art back or are refused."""

import random
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

from bookmaker.core.grid import Size
from bookmaker.errors import UnmetError
from bookmaker.pictures.cells.masks import trimmed
from bookmaker.pictures.user_images.opening import open_subject

pytestmark = pytest.mark.usefixtures("folder")

SIDE, PITCH = 14, 16
BOX = Size(SIDE, SIDE)
COLOURS = np.array([(255, 255, 255), (0, 0, 0), (220, 40, 50), (50, 100, 200)], dtype=np.uint8)
NEAREST = Image.Resampling.NEAREST
SMOOTH = [Image.Resampling.BILINEAR, Image.Resampling.BICUBIC, Image.Resampling.LANCZOS]


def drawn(rng, inks):
    """Each cell's colour, with a blank margin."""
    art = Image.new("L", (SIDE - 2, SIDE - 2))
    ImageDraw.Draw(art).ellipse((0, 0, SIDE - 3, SIDE - 3), 1)
    for ink in range(8):
        ends = [rng.randrange(SIDE - 2) for _ in range(4)]
        ImageDraw.Draw(art).line(ends, ink % (inks + 1))
    return np.pad(np.asarray(art), 1)


def smoothed(art, rng):
    side = round(SIDE * rng.uniform(3, 16))
    return art.resize((side, side), rng.choice(SMOOTH))


def screenshot(art, rng):
    side = round(SIDE * rng.uniform(7, 14))
    window = Image.new("RGB", (side + 71, side + 50), rng.choice(["white", "#aaa", "#456"]))
    window.paste(art.resize((side, side), NEAREST), (rng.randint(9, 60), rng.randint(9, 40)))
    return window


def chart(art, rng):
    picture, colour = art.resize((SIDE * PITCH,) * 2, NEAREST), rng.choice(["black", "#999"])
    for line in range(SIDE + 1):
        place, width = line * PITCH, 1 if line % 5 else 3
        ImageDraw.Draw(picture).line((place, 0, place, picture.height), colour, width)
        ImageDraw.Draw(picture).line((0, place, picture.width, place), colour, width)
    return picture


def cells_of(art):
    for x, y in np.ndindex(art.size):
        yield (2 * x + 1) * PITCH, (2 * y + 1) * PITCH, art.getpixel((x, y))


def beads(art, rng):
    picture, hole = Image.new("RGB", (2 * SIDE * PITCH,) * 2, "#eee"), rng.uniform(4, 7.5)
    draw = ImageDraw.Draw(picture)
    for x, y, colour in cells_of(art):
        if min(colour) < 255:
            draw.circle((x, y), PITCH - 1, colour)
        draw.circle((x, y), hole, "#ccc")  # the peg
    return picture.reduce(2)


def stitches(art, rng):
    picture, width = Image.new("RGB", (2 * SIDE * PITCH,) * 2, "white"), rng.randint(5, 9)
    for x, y, colour in cells_of(art):
        for way in (13, -13):
            ImageDraw.Draw(picture).line((x - 13, y - way, x + 13, y + way), colour, width)
    return picture.reduce(2)


def photographed(art, rng):
    turned = beads(art, rng).rotate(rng.uniform(2, 4), SMOOTH[1], expand=True, fillcolor="#eee")
    light = np.linspace(1, 0.85, turned.width)[:, None]
    noise = np.random.default_rng(1).normal(0, 3, (turned.height, turned.width, 3))
    return Image.fromarray((np.asarray(turned) * light + noise).clip(0, 255).astype(np.uint8))


@pytest.mark.parametrize("copy", [smoothed, screenshot, chart, beads, stitches, photographed])
@pytest.mark.parametrize(("suffix", "inks"), [("png", 1), ("jpg", 3), ("webp", 1)])
def test_a_copy_gives_the_art_back(copy, suffix, inks):
    rng, path = random.Random(copy.__name__ + suffix), Path(f"art.{suffix}")
    cells = drawn(rng, inks)
    copy(Image.fromarray(COLOURS[cells]), rng).save(path, quality=60)
    sprite = np.asarray(open_subject(path, {}, BOX).image.convert("RGB")).astype(int)
    nearest = np.abs(sprite[:, :, None] - COLOURS).sum(axis=-1).argmin(axis=-1)
    assert np.array_equal(trimmed(nearest), trimmed(cells))
    assert len(np.unique(sprite.reshape(-1, 3), axis=0)) == len(np.unique(cells))


def test_beads_seen_at_a_slant_are_refused_unless_they_are_to_be_traced():
    rng = random.Random(1)
    picture = beads(Image.fromarray(COLOURS[drawn(rng, 3)]), rng)
    slant = (1, 0, 0, 0, 1, 0, 0, 0.08 / picture.height)
    picture.transform(picture.size, Image.Transform.PERSPECTIVE, slant, SMOOTH[1]).save("art.png")
    with pytest.raises(UnmetError, match=r"art.png: it is made of cells, .* square on"):
        open_subject(Path("art.png"), {}, BOX)
    assert open_subject(Path("art.png"), {"threshold": 50}, BOX).image.size == picture.size
