"""Counts of shaded cells along a line, where every other cell is on the loop."""

CHAPTER = 145, "Arrows"
