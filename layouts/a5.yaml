# A5. With --booklet it folds from A4.
page: 148mm x 210mm
margins: {top: 11mm, bottom: 9mm, inside: 11mm, outside: 11mm}
type: {body: 8.5pt}
