# Half of US Letter. With --booklet it folds from Letter.
extends: a5
page: 5.5in x 8.5in
margins: {inside: 0.4in, outside: 0.4in}
