"""Nonograms: clues list the runs of filled cells in each row and column."""
