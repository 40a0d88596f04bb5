"""The loop with the shading, and its one visit to a growing region."""
