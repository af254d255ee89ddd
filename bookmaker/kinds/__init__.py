"""The kinds of puzzle, and the work that is the same for all of them."""
