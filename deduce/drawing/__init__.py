"""Pictures of a position, made from plain data."""
