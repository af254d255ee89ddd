"""The studio: a local page for making books, and for drawing and solving puzzles."""
