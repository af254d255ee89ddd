# A paperback of 6 x 9 inches.
extends: kdp-8.5x11
page: 6in x 9in
margins: {top: 0.45in, bottom: 0.4in, inside: 0.6in, outside: 0.4in}
type: {body: 9pt}
