"""The loop with the shading, and its one stretch through a growing region."""
