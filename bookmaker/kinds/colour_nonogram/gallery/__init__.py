"""The catalogue's colour artwork as colour nonograms, alone or in a setting."""
