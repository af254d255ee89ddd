# A children's paperback of 8.5 x 11 inches, with squares that a small hand can fill.
extends: kdp-8.5x11
min_cell: 9mm
max_cell: 12.5mm
max_lone_cell: 15mm
min_answer_cell: 3mm
type: {body: 13pt, smallest: 11pt}
