"""Shaded and open cells: kept apart, connected, and never filling a block."""
