"""Techniques for white and black pearls."""

CHAPTER = 60, "Pearls"
