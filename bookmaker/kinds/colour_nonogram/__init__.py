"""Colour nonograms: runs of one colour need a blank between them, and others may touch."""
