# A paperback's trim. With `print:`, margins and lines grow to the printer's minimums.
page: 8.5in x 11in
margins: {top: 0.5in, bottom: 0.45in, inside: 0.7in, outside: 0.5in}
mirror: true
lines: {thin: 0.75pt, bold: 1.7pt, wall: 3pt}
type: {body: 10pt}
min_answer_cell: 1.8mm
