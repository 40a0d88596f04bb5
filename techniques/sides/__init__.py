"""Numbers that count the lines round their cell."""
