"""The catalogue, font glyphs and images, as grey coverage of a grid. Knows no puzzle."""
