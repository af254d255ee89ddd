"""From jobs to proved puzzles, and from those to a whole book."""
