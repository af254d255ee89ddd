# yaml-language-server: $schema=spec.schema.json
# A large-print paperback for KDP, at 18 pt or more: upload book.pdf and cover.pdf.
title: Large Print Picture Puzzles
subtitle: 80 nonograms and number puzzles, one to a page
author: The Puzzle Desk
seed: easy on the eyes
language: en-US                      # or en, for British spelling
layout:
  extends: large-print               # 8.5 x 11 inches, in pure black
  margins: {top: 0.4in, inside: 0.6in, outside: 0.4in}
  min_cell: 9mm                      # puzzles whose clues leave less are passed over
  max_cell: 22mm                     # answers get three fifths of it
  max_lone_cell: 30mm
  puzzles_per_page: 1
  answers_per_page: 4
exclude:                             # the cover shows four solved; corn's clues are too deep
  [penguin, cup of coffee, rubber duck, poodle, quacking duck, sweetcorn]
fit: page                            # no grid runs over two pages
design:
  extends: classic
  footer: ""                         # keeps the code off the copyright page
print: {printer: kdp, paper: white}
front:
  year: 2027
  # isbn: your own
  pages:
    - title: Welcome
      text: |
        This book is made to be easy on the eyes. Every puzzle has a page to itself, with large
        squares, bold lines and numbers that you can read without a magnifier. The answers at
        the back are large too.

        Most of the puzzles are nonograms. The numbers around an empty grid tell you which squares
        to fill, and a picture appears as you go. Its name is printed only with the answer, so
        nothing spoils the surprise.

        For a change of pace there is Ripple Effect, in which you fill rooms with numbers that
        have to keep their distance.

        Each puzzle has exactly one solution. One star means easy,
        two medium and three hard. If a puzzle is new to you, start with the worked examples on
        the next pages.

        Use a soft pencil, keep an eraser close, and take your time.
back:
  pages:
    - title: Well done
      text: |
        That is all eighty, from the first small picture to the last tall one. Thank you for
        solving them with us.

        If a puzzle got the better of you, leave it for a week and come back. Copy one row from
        its answer, and see how far that takes you.

        And if you pressed lightly, an eraser will make the whole book new again, for you or
        for a friend.
cover:
  design: showcase
  colour: teal
  subjects: [penguin, cup of coffee, rubber duck, poodle]
  blurb: |
    Big squares, bold lines, and one puzzle to a page.

    Fill in the squares, and a picture appears. Here are 64 picture nonograms and 16 Ripple Effect
    number puzzles, rising gently from easy to hard. None needs a guess.

    Every clue, instruction and answer is in clear type, at least 18 points in size.
sections:
  - {title: First pictures, kind: nonogram, size: 15x15, count: 24, difficulty: easy, pictures: any}
  - {title: First ripples, kind: ripple, size: 7x7, count: 8, difficulty: easy}
  - {title: A little harder, kind: nonogram, size: 15x15, count: 24, difficulty: medium, pictures: any}
  - {title: Wider ripples, kind: ripple, size: 8x8, count: 8, difficulty: [medium, hard]}
  - title: The big picture
    kind: nonogram
    size: 15x18
    difficulty: [medium, hard]
    subjects: [camel, goat, running dinosaur, duckling, viking, alarm clock, strawberry, bat,
               island, sun, magpie, jellyfish, cupcake, swans in love, weather vane, clown]
