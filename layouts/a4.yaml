# A4. Every other layout extends this one, so it shows every key.
page: 210mm x 297mm
margins: {top: 15mm, bottom: 12mm, inside: 15mm, outside: 15mm}
mirror: false            # true swaps inside and outside on left-hand pages
puzzles_per_page: auto   # as many as min_cell allows, or a number
answers_per_page: auto
min_cell: 5mm
max_cell: 14mm
max_lone_cell: 30mm      # for a puzzle that has a page to itself
min_answer_cell: 1.6mm
grid_numbers: false      # true numbers every fifth line of a grid, to count by
lines: {thin: 0.5pt, bold: 1.4pt, wall: 2.4pt}
type: {body: 9.5pt, smallest: 7pt}
grey: true               # false prints pure black and white
# fonts: {regular: my.ttf, bold: my-bold.ttf, display: my-black.ttf}   # default: the design's
