# yaml-language-server: $schema=spec.schema.json
# A paperback for children of seven and up: upload book.pdf and cover.pdf.
title: My First Picture Puzzles
subtitle: Nonograms for ages 7 and up
author: The Puzzle Desk
seed: treasure hunt
audience: children                   # subjects that they know, their rules, and large squares
language: en-US                      # or en, for British spelling
layout:
  extends: children                  # 8.5 x 11 inches
  min_cell: 8.7mm                    # four 7x7 grids share a page, and each 8x8 has its own
design: {extends: playful, footer: ""}
print: {printer: kdp, paper: white}  # or lulu, ingram
exclude: [heart]                     # the worked example
front:
  year: 2027
  sections_on_right: true            # an odd count leaves a page to draw on
  # isbn: your own
  dedication: |
    This book belongs to

    . . . . . . . . . . . . . . . . . . . . . . . . . . . . . .
  pages:
    - title: For grown-ups
      markdown: |
        These puzzles are called nonograms. A child who can count to fifteen can solve every one
        of them, by looking closely and thinking ahead. None needs a guess.

        ## Where to start

        The grids grow from five squares across to fifteen, so they are best taken in order.
        Work through the example together, and stay close for the first page or two.

        ## When they are stuck

        A question helps more than an answer. Try one of these:

        - Which row or column has the biggest number?
        - Is there a line that has all its squares already?
        - Where could that group fit? Where could it not?

        ## How long to keep going

        One puzzle at a sitting is plenty. The smallest take a minute or two, and the largest
        can be left and picked up again the next day. Between the later chapters there are
        blank grids, where they can draw pictures of their own.
    - title: Hello, puzzler!
      markdown: |
        A picture is hiding in every grid in this book. It might be an animal, or something to
        eat, or something that goes very fast. The numbers tell you which squares to fill in.
        All you need is a pencil and an eraser.

        ## Four tips

        1. **Start with the biggest numbers.** They fill the most squares.
        2. **Put an X** in every square that must stay empty. If a line says 0, cross it all out.
        3. **Look both ways.** Stuck on the rows? Try the columns.
        4. **Never guess.** There is always one more square that you can be sure of.

        ## When you have finished

        Hold the book at arm's length. What can you see? Write it on the line, and fill in your
        star. The answers are at the back.

        ## If it goes wrong

        Everybody makes mistakes, so press lightly with your pencil. Find the row or column that
        does not match its numbers, erase it, and count again.
back:
  pages:
    - title: You did it!
      markdown: |
        You started with five squares across, and finished with fifteen. That took sharp eyes
        and a lot of patience. Well done!

        ---

        ## Now make your own

        1. On graph paper, draw a box that is five squares across and five squares down.
        2. Fill in some of the squares to make a picture.
        3. In each row, count the squares in each filled group, and write those numbers beside it.
        4. Do the same for each column, and write its numbers at the top.
        5. Copy just the numbers around an empty box for a friend.

        Can they find your picture? If they get stuck, fill in one square to help them.

        ## What next?

        Go back to your favorite picture, and draw it again in color. Or copy the numbers of a
        puzzle that you liked, and see whether a grown-up can solve it as fast as you did.
cover:
  subjects:                          # the largest first
    [monkey, dog with a balloon, whale with a heart, running dinosaur, cat on a skateboard, acorn, puffin, tiger]
  blurb: |
    Count the squares, fill them in, and watch a picture appear!

    The first puzzles take a minute or two, and they grow as you do. There are big squares for small
    hands, an example to follow step by step, and all the answers at the back.
sections:                            # with no `size`, a section grows from 5x5 to 12x12
  - title: First steps
    kind: nonogram
    size: 5x5
    subjects: [stairs, t-shirt, chair, tree, house, ladder, cup, window]
  - title: One more square
    kind: nonogram
    size: 6x6
    subjects: [boot, top hat, bed, music note, umbrella, mushroom, television, happy face]
  - title: Lucky seven
    kind: nonogram
    size: 7x7
    subjects: [bell, fish, giraffe, duck, rocket, tulip, rabbit, teapot]
  - title: Off you go!
    kind: nonogram
    size: 8x8
    subjects: [airplane, horse, candle, clock, dress, star, cactus, anchor, camera]
  - {title: Count to ten, kind: nonogram, size: 10x10, count: 31, pictures: any}
  - title: Picture detective
    kind: nonogram
    size: 12x12
    count: 17
    difficulty: [easy, easy, easy, medium]
    pictures: any
  - title: Puzzle champion
    kind: nonogram
    size: 15x15
    difficulty: [easy, medium]
    subjects: [fox, squirrel, rabbit in a hat, wedding cake, parrot, king, cat in a box, bicycle,
               toy train, wizard, hedgehog, circus tent, queen, poodle, cowboy, cupcake, flamingo,
               helicopter, elephant]
