"""Edition 1. Nothing here may change what a seed gives."""
