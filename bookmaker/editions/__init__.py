"""All that turns a request and a seed into puzzles, one package for each edition."""
