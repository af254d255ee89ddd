# yaml-language-server: $schema=spec.schema.json
# A paperback for print on demand: upload book.pdf and cover.pdf.
title: Pictures & Ripples
subtitle: 120 logic puzzles, from easy to hard
author: The Puzzle Desk
seed: volume one
layout:
  extends: kdp-8.5x11                # or kdp-8x10, kdp-6x9
  min_cell: 5.5mm                    # roomy squares, and enough pages for a title on the spine
design:
  extends: classic                   # or modern, elegant, playful
  footer: ""                         # keeps the seed off the copyright page
print: {printer: kdp, paper: white}  # or lulu, ingram; white or cream
# avoid: [../output/volume-1/book.lock.json]   # repeat nothing from earlier volumes
hints: true                          # each puzzle's hardest step, before the answers
front:
  year: 2027
  # isbn: your own
  dedication: For everyone who does them in pen
  pages:
    - title: Welcome
      text: |
        There are two kinds of puzzle in this book. In a nonogram, the numbers around an empty
        grid tell you which squares to fill, and a picture appears as you go. In Ripple Effect, you
        fill rooms with numbers that have to keep their distance.

        Each puzzle has exactly one solution, and you can reach it by reasoning alone. If you
        feel like guessing, there is a step that you haven't spotted yet: look again at the
        longest clues, or at the smallest rooms.

        Each puzzle is marked as easy, medium or hard, with one, two or three stars. The book gets
        harder as it goes, so if either kind is new to you, begin with the worked examples and
        then take the puzzles in order.

        Use a pencil, keep an eraser close, and cross out the squares that you know are empty. The
        pictures' names are printed only with the answers, so nothing spoils the surprise.

        If you are stuck, the hints near the back point to each puzzle's hardest step.
back:
  pages:
    - title: Thank you
      markdown: |
        We hope that these puzzles were good company. If they were, **a short review** will help
        other solvers to find them.

        ---
cover:
  design: showcase                   # or poster, ornate, carnival, gallery; or `image: front.jpg`
  colour: navy                       # a name, or "#14532d" in quotes
  subjects: [cat, lighthouse, puffin, pirate ship]   # the pictures to show, the largest first
  blurb: |
    Fill in a few squares, and a picture starts to appear. Place one number, and it ripples across
    the grid.

    Here are 80 picture nonograms and 40 Ripple Effect puzzles, rising gently from a coffee break
    to a whole evening. Every one has a single solution, and none needs a guess.

    There are worked examples for beginners, hints for when you are stuck, and all the answers at the back.
sections:
  - title: First pictures
    kind: nonogram
    size: 15x15
    count: 24
    difficulty: easy
    pictures: [animals, food, nature, travel, holidays, toys, fantasy]
  - {title: First ripples, kind: ripple, size: 9x9, count: 16, difficulty: easy}
  - {title: Finer detail, kind: nonogram, size: 20x20, count: 32, difficulty: medium, pictures: any}
  - {title: Wider ripples, kind: ripple, size: 10x10, count: 12, difficulty: medium}
  - {title: Deep water, kind: ripple, size: 12x12, count: 12, difficulty: hard, rooms: large}
  - {title: The gallery, kind: nonogram, size: 25x25, count: 24, difficulty: hard, pictures: any}
