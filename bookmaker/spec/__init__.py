"""Specs, layouts and rosters: read as people type them, with every error in its place."""
