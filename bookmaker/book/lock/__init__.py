"""A book as JSON, and its folder on the disk."""
