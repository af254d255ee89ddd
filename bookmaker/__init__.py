"""Print-ready books of nonograms and Ripple Effect puzzles."""
