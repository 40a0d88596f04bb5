"""Numbers that count the sides of their cell on the loop."""
