"""Capes, which have one neighbour of their own colour, and the cells that must not become capes."""

CHAPTER = 27, "Capes"
