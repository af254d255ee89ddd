# A paperback of 8 x 10 inches.
extends: kdp-8.5x11
page: 8in x 10in
