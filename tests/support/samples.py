"""One small puzzle of each kind, in every form that can be read."""

from bookmaker.kinds.nonogram.puzzle import Nonogram
from bookmaker.kinds.ripple.puzzle import Ripple

GAPPY = Nonogram(((1, 2), (), (3,)), ((1, 1), (1,), (1, 1), (1,)))

NONOGRAM_FORMS = {
    "typed.txt": "Columns:\n1 1\n1\n1, 1\n1\n\nRows\n1 2\n0\n3\n",
    "drawn.txt": "#.##\n....\n###.\n",
    "blocks.txt": "█.██\n....\nXXX.\n",
    "bits.txt": "1 0 1 1\n0 0 0 0\n1 1 1 0\n",
    "zero.non": (
        'title "A &amp; B"\nlicense\nheight 3\nwidth 4\n'
        "\nrows\n1,2\n0\n3\n\ncolumns\n1,1\n1\n1,1\n1\n"
    ),
    "blank.non": "width 4\nheight 3\ncolumns\n1,1\n1\n1,1\n1\n\nrows\n1,2\n\n3\n\nsaved 1\n",
    "goal.non": 'width 4\nheight 3\ngoal "101100001110"\n',
    "a.nin": "4 3\n1 2\n0\n3\n1 1\n1\n1 1\n1\n",
    "a.mk": "3 4\n1 2\n0\n3\n#\n1 1\n1\n1 1\n1\n",
    "a.g": (
        "Free text\n#d\n 0:  #FFFFFF white\n 1:* #000000 black\n"
        ": rows\n1 2\n\n3\n: columns\n1 1\n1\n1 1\n1\n: end\n"
    ),
    "tatham.txt": "4x3:1.1/1/1.1/1/1.2//3\n",
    "link.txt": "http://pzv.jp/p.html?nonogram/4/3/111g111g21h3g\n",
    "clues.xml": """<?xml version="1.0"?>
<!DOCTYPE pbn SYSTEM "pbn-0.3.dtd">
<puzzleset><puzzle defaultcolor="white"><copyright>&copy; Us</copyright>
<clues type="rows"><line><count color="black">1</count><count color="black">2</count></line>
<line/><line><count color="black">3</count></line></clues><clues type="columns">
<line><count color="black">1</count><count color="black">1</count></line>
<line><count color="black">1</count></line>
<line><count color="black">1</count><count color="black">1</count></line>
<line><count color="black">1</count></line></clues></puzzle></puzzleset>
""",
    "goal.xml": (
        "<puzzleset><puzzle><solution><image>\n|X.XX|\n|....|\n"
        "|XXX.|\n</image></solution></puzzle></puzzleset>\n"
    ),
    "a.json": (
        '{"kind": "nonogram", "rows": [[1,2],[],[3]], '
        '"columns": [[1,1],[1],[1,1],[1]], "solution": 0}\n'
    ),
}

RIPPLE = Ripple.checked(
    ["ABBCC", "ABBDC", "EEDDC", "FFFFC"], [[0, 4, 0, 3, 0], [0] * 5, [0] * 5, [0, 0, 0, 0, 1]]
)

RIPPLE_FORMS = {
    "link.url": "https://puzz.link/p?ripple/5/4/ld8g2sug4g3u1\n",
    "part.url": "ripple/5/4/ld8g2sug4g3u1\n",
    "tight.txt": "rooms\nABBCC\nABBDC\nEEDDC\nFFFFC\ngivens\n.4.3.\n.....\n.....\n....1\n",
    "spaced.txt": "Givens:\n. 4 . 3 .\n. . . . .\n. . . . .\n. . . . 1\n\n"
    "Rooms:\nA B B C C\nA B B D C\nE E D D C\nF F F F C\n",
    "a.pzprv3": "pzprv3\nripple\n4\n5\n1 0 1 0\n1 0 1 1\n0 1 0 1\n0 0 0 1\n"
    "0 0 0 1 0\n1 1 1 0 0\n1 1 1 1 0\n"
    ". 4 . 3 .\n. . . . .\n. . . . .\n. . . . 1\n" + ". . . . .\n" * 4,
}
