"""Clues outside the grid that spell the sum of the first group of unshaded cells."""

CHAPTER = 160, "Sums outside the grid"
