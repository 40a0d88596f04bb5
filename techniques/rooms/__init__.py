"""Runs that must be broken, and the shaded cells that a room can hold."""

CHAPTER = 23, "Runs and rooms"
