"""The catalogue, its artwork and images, as coverage of a grid. Knows no puzzle."""
