"""Single puzzles, for the Draw and Solve screens."""
