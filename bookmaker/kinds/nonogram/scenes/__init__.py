"""The catalogue's subjects in their settings, as black and white nonograms from 15x15 up."""
