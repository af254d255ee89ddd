"""Specs, rosters, flags and API calls whose puzzles edition 1 gives for ever.

first.json holds what commit efb9813 gave. To add a case, run this file with that commit first on
PYTHONPATH: it uses only released calls.
"""

import hashlib
import json
import shlex
import shutil
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from click.testing import CliRunner
from PIL import Image, ImageDraw

import bookmaker
from bookmaker.cli import main

RECORDED = Path(__file__).with_name("first.json")
SPECS = Path(__file__).parents[1] / "fixtures" / "first"

RELEASED_KEYS = (
    "number kind seed width height difficulty title rows columns rooms givens solution slot "
    "section parameters sheet rerolls glyph style file changed author copyright"
)
SERIES = "series: {first_issue: 2026-01-05}\n"
NAMES = "Ada Ben Chloé Dev Ed Fay Gus Hana Ivo Jo Sam Sam".replace(" ", "\n")

# A spec's keys, and the commands to run on it.
BOOKS = {
    "weekly": ("", ["build weekly.yaml --issue 1-3", "build weekly.yaml --issue 42 --out late"]),
    "weekly, spent": ("", ["build weekly.yaml --issue 400 --seed 'another one'"]),
    "weekly, rerolled": ("", ["build weekly.yaml --issue 5", "reroll output/weekly-0005 1 5 7"]),
    "paperback": ("", ["build paperback.yaml --jobs 1"]),
    "classroom": ("", ["handout classroom.yaml", "handout classroom.yaml --size 12 --out b"]),
    "handout flags": (
        "",
        [
            "handout ripple --seed a --versions 3 --size 5x6 --rooms small",
            "handout nonogram --seed a --versions 2",
            "handout picross --seed 7 --size 15 --pictures animals,food --count 1 --out b "
            "--roster class.txt",
            "handout nonogram --seed a --size 7 --roster class.txt --out c --language de",
        ],
    ),
    "like sections": (
        "sections: [{kind: ripple, size: 5, count: 2}, {title: B, kind: ripple, size: 5}, "
        "{kind: ripple, size: 5}, {kind: ripple, size: 5}, {kind: nonogram, count: 2}, "
        "{title: B, kind: nonogram, pictures: any}, {kind: nonogram, pictures: abstract}]",
        ["build book.yaml", "reroll output/book 2 6"],
    ),
    "scarce and plentiful pools": (
        SERIES + "sections: [{kind: nonogram, size: 10, count: 4}, "
        "{kind: nonogram, size: 10, count: 2, pictures: music}, "
        "{kind: nonogram, size: 17x13, count: 2, difficulty: [easy, medium]}]",
        ["build book.yaml --issue 1-7", "build book.yaml --issue 30 --out late"],
    ),
    "next issue": (
        SERIES + "answers: next-issue\nsections: [{kind: nonogram, size: 12, count: 2}, "
        "{kind: ripple, size: 6, givens: minimal}]",
        ["build book.yaml --issue 9"],
    ),
    "versions in a series": (
        SERIES + "handout: {versions: 3, difficulty: medium}\n"
        "sections: [{kind: nonogram, size: 15}, {kind: ripple, size: 6}]",
        ["build book.yaml --issue 4"],
    ),
    "roster in a series": (
        SERIES + "handout: {roster: class.txt}\nsections: [{kind: nonogram, size: 10, count: 2}]",
        ["build book.yaml --issue 1", "build book.yaml --issue 6 --out late"],
    ),
    "avoid": (
        "avoid: [output/weekly-0001]\ncover: {spine_width: 5mm}\n"
        "sections: [{kind: nonogram, count: 12, difficulty: easy}, {kind: ripple, size: 7}]",
        ["build weekly.yaml --issue 1 --seed s", "build book.yaml"],
    ),
    "abstract cover": (
        SERIES + "cover: {spine_width: 5mm}\n"
        "sections: [{kind: nonogram, size: 8}, {kind: ripple, size: 5}]",
        ["build book.yaml --issue 2"],
    ),
    "own files and images": (
        SERIES + 'sections: [{files: [step.non, "ripple/5/4/ld8g2sug4g3u1"]}, '
        '{kind: nonogram, size: 18, count: 2, pictures: "*.png"}, '
        '{kind: nonogram, size: 25x14, pictures: "*.png", difficulty: [easy, medium, hard]}]',
        ["build book.yaml --issue 2"],
    ),
}
CALLS = {
    "defaults": [("nonogram", {}), ("ripple", {}), ("hanjie", {"size": 5, "count": 30})],
    "ramps": [
        (kind, {"size": size, "count": count, "difficulty": ["easy", "medium", "hard", "expert"]})
        for kind, size in (("nonogram", 12), ("ripple", "7x6"))
        for count in (None, 2, 3, 6)
    ],
    "options": [
        ("nonogram", {"size": "9x14", "density": "35%", "count": 3}),
        ("nonogram", {"size": 5, "density": 0.2, "count": 150}),
        *(("ripple", {"size": 7, "rooms": rooms, "count": 2}) for rooms in ("small", 5, 7, 8)),
        *(("ripple", {"givens": givens, "count": 2}) for givens in ("free", "minimal")),
    ],
    "picture sizes": [
        ("nonogram", {"size": size, "count": 3})
        for size in (9, 10, 11, 12, 16, 20, 25, 33, 40, 50, "15x10", "20x30", "40x12", "22x17")
    ],
    "picture levels": [
        ("nonogram", {"size": size, "count": 4, "difficulty": level})
        for size in (10, 15, 30)
        for level in ("easy", "medium", "hard")
    ],
    "themes": [
        ("nonogram", {"size": 20, "count": 2, "pictures": themes})
        for themes in (
            *("animals", "buildings,clothes", "fantasy", "food", "holidays", "home", "music"),
            *("nature", "people", "school", "space", "sport", "technology", "tools,toys"),
            *("travel", "weather"),
        )
    ],
}
SEEDS = ["lighthouse", "", "0123", "e2-e4", "Grüße", 42]


def digest(record):
    released = {key: record.get(key) for key in RELEASED_KEYS.split()}
    return hashlib.sha256(json.dumps(released).encode()).hexdigest()[:10]


def write_inputs():
    shutil.copytree(SPECS, ".", dirs_exist_ok=True)
    Path("class.txt").write_text(NAMES, encoding="utf-8")
    Path("step.non").write_text('by "A"\nwidth 2\nheight 2\nrows\n1\n2\ncolumns\n2\n1\n')
    for name, mode, ground, ink in (
        ("1-house", "L", 255, 0),
        ("2-night", "RGB", (10, 10, 60), (250, 240, 120)),
        ("3-clear", "RGBA", (0, 0, 0, 0), (200, 30, 30, 255)),
    ):
        image = Image.new(mode, (300, 260), ground)
        pen, shift = ImageDraw.Draw(image), 18 * int(name[0])
        for step in range(8):
            pen.rectangle((140 - 15 * step, 20 + 12 * step, 160 + 15 * step, 32 + 12 * step), ink)
        pen.rectangle((60, 110, 240, 240), ink)
        pen.rectangle((60 + shift, 130 + shift, 110 + shift, 240), ground)
        image.save(f"{name}.png")


def book_case(name):
    """Run in an empty folder: the digests of every lock's records."""
    keys, commands = BOOKS[name]
    write_inputs()
    Path("book.yaml").write_text(f"title: T\nseed: s\n{keys}\n", encoding="utf-8")
    for command in commands:
        result = CliRunner().invoke(main, shlex.split(command), catch_exceptions=False)
        assert result.exit_code == 0, result.output
    locks = {
        path.parent.as_posix(): json.loads(path.read_text(encoding="utf-8"))
        for path in sorted(Path().rglob("book.lock.json"))
    }
    return {
        f"{folder} {part}": " ".join(map(digest, lock[part]))
        for folder, lock in locks.items()
        for part in ("puzzles", "previous", "cover")
        if lock[part]
    }


def call_case(name):
    """For each call, the digests of its records, and then its fingerprints."""
    results = []
    for number, (kind, keys) in enumerate(CALLS[name]):
        entries = bookmaker.generate(kind, seed=SEEDS[number % len(SEEDS)], **keys)
        results.append(" ".join(digest(entry.to_record()) for entry in entries))
        results.append(" ".join(entry.fingerprint for entry in entries))
    return results


if __name__ == "__main__":
    recorded = {name: call_case(name) for name in CALLS}
    for name in BOOKS:
        with TemporaryDirectory() as folder, chdir(folder):
            recorded[name] = book_case(name)
    RECORDED.write_text(json.dumps(recorded, indent=1) + "\n")
