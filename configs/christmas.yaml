# yaml-language-server: $schema=spec.schema.json
# A gift paperback in which every picture is festive or wintry: upload book.pdf and cover.pdf.
title: Christmas Nonograms
subtitle: 100 festive picture puzzles for winter evenings
author: The Puzzle Desk
seed: christmas one
design: {extends: elegant, colour: "#a01c28", footer: ""}
layout: {extends: kdp-8.5x11, min_cell: 4.5mm}   # a 30x30 gets a little under the usual 5 mm
print: {printer: kdp, paper: white}
front:
  year: 2027
  pages:
    - title: Welcome
      text: |
        Every grid in this book hides a picture of Christmas or of winter. The numbers around it
        tell you which squares to fill, and the picture appears as you work them out.

        The first puzzles are small enough to finish while the kettle boils. They grow as the book
        goes on, and the last will keep you company for a whole evening. If nonograms are new to
        you, begin with the worked example and then take them in order.

        Each puzzle has exactly one solution, and you never need to guess. Use a pencil, and cross
        out the squares that you know are empty: they tell you as much as the filled ones.

        Like any good present, each picture stays wrapped until you open it. Its name is printed
        only with its answer, at the back.

        Merry Christmas, and happy solving.
cover:
  colour: "#14532d"
  subjects: [snowman, reindeer, christmas tree, gingerbread man, robin]
  blurb: |
    Put the kettle on, find a pencil, and unwrap a picture one square at a time.

    Here are 100 nonograms of Christmas and winter, rising gently from ten-minute stocking fillers
    to scenes that last an evening. Every one has a single solution, and none needs a guess.

    With a worked example for beginners, and all the answers at the back.
exclude: [bare tree]
sections:   # these use nearly all the festive subjects, so with another seed one or two may come twice
  - {title: Stocking fillers, kind: nonogram, size: 15, count: 12, difficulty: easy, pictures: [christmas, winter]}
  - {title: First snow, kind: nonogram, size: 20, count: 14, difficulty: easy, pictures: [christmas, winter]}
  - {title: Winter wonderland, kind: nonogram, size: 30, count: 14, difficulty: easy, pictures: [christmas, winter]}
  - {title: Deck the halls, kind: nonogram, size: 25, count: 14, difficulty: medium, pictures: [christmas, winter]}
  - {title: By the fireside, kind: nonogram, size: 30, count: 20, difficulty: medium, pictures: [christmas, winter]}
  - {title: The longest night, kind: nonogram, size: 30, count: 26, difficulty: hard, pictures: [christmas, winter]}
