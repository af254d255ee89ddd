# 18 pt for all but picture credits. Two-digit clues then need cells of 8.5 mm.
extends: letter
margins: {top: 0.5in, bottom: 0.4in, inside: 0.5in, outside: 0.5in}
min_cell: 8.5mm
max_cell: 20mm
max_lone_cell: 30mm
min_answer_cell: 3.5mm
lines: {thin: 0.9pt, bold: 2.2pt, wall: 5pt}
type: {body: 18pt, smallest: 18pt}
grey: false
