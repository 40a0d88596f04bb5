"""Numbers that count the cells in sight."""
