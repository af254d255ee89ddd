"""From a spec to proved puzzles, and the lock that keeps them."""
