# Classroom sheets: room to work, and no grey for a photocopier to lose.
min_cell: 6mm
max_cell: 16mm
max_lone_cell: 30mm
lines: {thin: 0.75pt, bold: 1.8pt, wall: 3.2pt}
type: {body: 11pt, smallest: 8pt}
grey: false
