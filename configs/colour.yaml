# yaml-language-server: $schema=spec.schema.json
# A paperback of colour nonograms: upload book.pdf and cover.pdf, and order a colour interior.
title: Colour by Logic
subtitle: 60 picture puzzles for coloured pencils
author: The Puzzle Desk
seed: colour one
design: {footer: ""}                 # keeps the seed off the copyright page
layout: kdp-8.5x11
print: {printer: kdp, ink: colour}   # `ink: black` prints the same puzzles with letters alone
hints: true
front:
  year: 2027
  pages:
    - title: Welcome
      text: |
        Every grid in this book hides a picture in colour. The clues around it tell you how many
        squares to colour and with which pencil, and working out where they go is the puzzle.

        You need an ordinary box of coloured pencils. No picture takes more than five, and they
        are named under its grid. Any shade that is near will do.

        Each colour also has a letter, which is printed on its clues. If two colours look alike
        to you, or your pencils are at home, write the letters in the squares instead.

        Each puzzle has exactly one solution, and you never need to guess. Colour is hard to rub
        out, so wait until you are sure of a cell, and put a light cross in those that stay blank.

        The pictures' names are printed only with the answers, so nothing spoils the surprise.
cover:
  design: gallery
  colour: teal
  subjects: [toucan, fox, owl]
  blurb: |
    Sharpen your pencils. Follow the clues one line at a time, and a picture appears in colour.

    Here are 60 colour nonograms, from ten-minute miniatures to scenes that fill an evening.
    Every one has a single solution, and none needs a guess. Each clue has a letter as well as a
    colour, so colour-blind solvers can do them all.

    With a worked example, hints for when you are stuck, and the answers in full colour.
sections:
  - {title: Miniatures, kind: colour-nonogram, size: 12, count: 12, difficulty: easy, colours: 4}
  - {title: Portraits, kind: colour-nonogram, size: 15, count: 12, difficulty: easy}
  - {title: Out and about, kind: colour-nonogram, size: 20, count: 14, difficulty: easy}
  - {title: A closer look, kind: colour-nonogram, size: 20, count: 14, difficulty: medium}
  - {title: The gallery, kind: colour-nonogram, size: 25, count: 8, difficulty: hard}
