# Classroom sheets on US Letter.
extends: handout-a4
page: 8.5in x 11in
margins: {top: 0.5in, bottom: 0.45in, inside: 0.6in, outside: 0.6in}
