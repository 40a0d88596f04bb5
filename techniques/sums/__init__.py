"""Clues outside the grid that spell the sum of the first group of unshaded cells."""
