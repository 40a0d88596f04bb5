"""Techniques for the rule that unvisited cells never face each other across a border."""

CHAPTER = 90, "Across a border"
