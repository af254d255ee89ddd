"""A constraint engine that knows no puzzle: propagation, probing, search and digging."""
