"""What every layer speaks of: grids, levels and seeds."""
