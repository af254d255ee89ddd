# yaml-language-server: $schema=spec.schema.json
# A first lesson for seven-year-olds: a worked example on the front, and four pictures on the back.
title: My first picture puzzles
seed: acorn                 # change it for new puzzles
layout:
  extends: handout-a4       # or handout-letter
  puzzles_per_page: 4
  min_cell: 7mm             # room for a small hand's crosses
  type: {body: 13pt, smallest: 10pt}
exclude: [heart]            # the worked example's picture
handout:
  versions: 2               # or `roster: class.xlsx`, for a named sheet for each pupil
  worked_example: true
sections:                   # every sheet gets all of these
  - {kind: nonogram, size: 5x5, count: 1, difficulty: easy, pictures: any, style: plain}
  - {kind: nonogram, size: 6x6, count: 1, difficulty: easy, pictures: any, style: plain}
  - {kind: nonogram, size: 7x7, count: 1, difficulty: easy, pictures: any, style: plain}
  - {kind: nonogram, size: 8x8, count: 1, difficulty: easy, pictures: any, style: plain}
