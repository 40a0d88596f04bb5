"""Techniques for a loop that visits each region once."""

CHAPTER = 70, "Visiting each region once"
