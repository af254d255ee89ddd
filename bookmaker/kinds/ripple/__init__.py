"""Ripple Effect: rooms hold 1 to n, and equal digits keep their distance."""
