# US Letter.
page: 8.5in x 11in
margins: {top: 0.55in, bottom: 0.45in, inside: 0.6in, outside: 0.6in}
