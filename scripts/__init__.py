"""Tools that rebuild the indexes, the stored locks and the pictures of the docs."""
