"""Edition 2: scenes, small pictures and colour, from each kind's own gallery."""
