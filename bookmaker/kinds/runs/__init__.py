"""What the two nonogram kinds share. Here, black and white is the case of one colour."""
