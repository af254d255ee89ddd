"""A book as positioned pages. Pure: no canvas and no files."""
