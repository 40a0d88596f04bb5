"""Bulbs that light their row and column."""

CHAPTER = 27, "Lighting every cell"
