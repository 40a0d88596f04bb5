"""The loop with the shading, and its one visit to a growing region."""

CHAPTER = 140, "The loop and the shading"
