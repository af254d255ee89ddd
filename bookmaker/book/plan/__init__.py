"""From a spec to a job for each puzzle: orders, seeds, and which subject goes where."""
