"""Neutral drawing marks, and the fonts that set text."""
